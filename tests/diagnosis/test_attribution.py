from dataclasses import replace

import numpy as np
import pytest

from baseline.benchmarks.measurebench import Candidate, IntervalLabel
from baseline.benchmarks.question import Question
from baseline.diagnosis.attribution import attribute
from baseline.diagnosis.blame import unsupported
from baseline.diagnosis.changes import changed_answers, other_end
from baseline.diagnosis.findings import examine
from baseline.instruments.scale import Known
from baseline.question import parse_question
from baseline.synthetic.folder import Case, MadePhoto, time_label
from geometry.parts import Pointer
from geometry.warp import Face

SIZE = np.array([800.0, 400])
PHOTO = MadePhoto("none", b"")
TAIL = 0.1 + 2 / 3  # the share of the sweep that lies opposite 0.1


def label(value, unit="bar"):
    return IntervalLabel((Candidate(value - 0.05, value + 0.05, (unit,)),))


@pytest.mark.parametrize(
    ("dials", "truth", "stage", "cause"),
    [
        ([{}, {"pointers": [(0.7, 0.7)], "x": 600}], label(7), "detect", "another instrument"),
        ([], label(7), "detect", "was found"),
        ([{"pointers": [(0.3, 1), (0.7, 0.5)]}], label(7), "pointer", "another pointer"),
        ([{"pointers": [(TAIL, 1)]}], label(1), "pointer", "other end"),
        ([{"pointers": []}], label(7), "pointer", "no pointer"),
        ([{"pointers": [(0.3, 0.15)]}], label(7), "pointer", "faint"),
        ([{}], label(3.2), "ticks", "fine precision"),
        ([{}], label(-3), "ocr", "sign"),
        ([{}], label(300), "ocr", "power of ten"),
        ([{}], label(3, "psi"), "ocr", "unit"),
        ([{"scales": ["0 2 4 6 8 10", "0 5 10 15"]}], label(4.5), "value", "another scale"),
        ([{}], label(0.207), "value", "another unit"),  # 3 psi
        ([{"pointers": [(0.3, 1), (0.7, 0.5)]}, {"pointers": [(0.7, 0.3)], "x": 600}], label(7), "ambiguous", "or"),
        ([{"pointers": [(TAIL, 1)]}], label(100), "several stages", "other end is right), and ocr"),
        ([{}], label(5.5), "several stages", "no single change"),
        ([{}], label(0), "several stages", "no single change"),  # although 3 / 1000 is within the label
    ],
)
def test_the_change_that_makes_it_right_is_named(reader, dial, dials, truth, stage, cause):
    def interpret(instruments):
        return reader.interpret(instruments, parse_question(""), Known(), SIZE)

    found = [dial(**one) for one in dials]
    blame = attribute(interpret(found), truth, interpret, lambda region: replace(found[0], region=region))
    assert (blame.stage, cause in blame.cause) == (stage, True), blame


def test_a_second_look_shows_that_a_region_was_misplaced(reader, dial):
    def interpret(instruments):
        return reader.interpret(instruments, parse_question(""), Known(), SIZE)

    whole, wrong = dial(), dial(pointers=[(0.55, 1)])
    moved = replace(wrong, region=replace(wrong.region, centre=wrong.region.centre + [70, 0]))
    blames = [
        attribute(interpret([one]), label(3), interpret, lambda region: replace(whole, region=region))
        for one in (moved, wrong)
    ]
    assert [blame.cause for blame in blames] == ["the region is misplaced", "no single change makes it right"]


@pytest.mark.parametrize(("question", "span"), [("", 10), ("In kPa?", 1000)])
def test_the_span_is_in_the_answers_unit(reader, dial, question, span):
    result = reader.interpret([dial()], parse_question(question), Known(), SIZE)
    assert result.readings[0].working.span == pytest.approx(span)


@pytest.mark.parametrize(("answer", "near"), [("10:06", True), ("10:20", False), ("1:00", False)])
def test_a_time_can_only_be_a_near_miss(answer, near):
    truth = time_label(10 * 3600 + 8 * 60, 60)
    changes = changed_answers(f"Final Answer: {answer}", 12 * 3600, truth.candidates)
    assert [(one.stage, truth.judge(one.answer).correct) for one in changes] == [("ticks", True)] * near


def test_a_level_stays_on_its_line_when_reversed():
    level = other_end(Pointer(np.array([0.0, 5]), np.array([4.0, 5])), np.array([2.0, 40]))
    assert np.allclose([level.base, level.tip], [[4, 5], [0, 5]])


@pytest.mark.parametrize(
    ("design", "kind", "expected"),
    [
        ("dial", "pressure_gauge", False),
        ("mine", "mine", False),
        ("dial", "wall_clock", False),
        ("length", "steelyard", True),
        ("digital", "x", True),
    ],
)
def test_unsupported_instruments(design, kind, expected):
    assert bool(unsupported(Question(1, "", PHOTO, None, design, kind))) == expected


@pytest.mark.parametrize(
    ("seen", "stage", "cancelling"),
    [
        ({}, None, []),
        (None, "detect", []),
        ({"pointers": [(0.6, 1)]}, "pointer", []),
        ({"scales": ["0 20 40 60 80 100"]}, "ocr", []),
        ({"pointers": [(0.6, 1)], "scales": ["0 20 40 60 80 100"]}, "several stages", []),
        ({"pointers": [(0.6, 1)], "scales": ["0 1 2 3 4 5"]}, None, ["pointer", "ocr"]),
    ],
)
def test_the_truth_is_swapped_in_for_each_stage(reader, dial, monkeypatch, seen, stage, cancelling):
    found = dial(**seen or {})
    stages = replace(
        reader.stages,
        detect=lambda photo: [] if seen is None else [Face.of(photo, found.region)],
        pointer=lambda face: (found.pivot, found.pointers),
        ticks=lambda face: found.ticks,
        ocr=lambda face: found.texts,
    )
    monkeypatch.setattr(reader, "stages", stages)
    truth = dial(scales=["0,0 2,0 4,0 6,0 8,0 10,0"], unit="BAR")  # as printed, not as the recognisers spell it
    finding = examine(reader, Case(Question(1, "", PHOTO, label(3)), (truth,)), np.zeros((400, 400, 3), np.uint8))
    assert finding.to_json()["stage"] == stage
    assert finding.cancelling == cancelling
    pointer_found = finding.swaps.metrics["pointer", "true pointers among the strongest found"]
    assert pointer_found == ["pointers" not in (seen or {})]
