"""Generated and swept sets."""

import numpy as np
import pytest

from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.question import Question
from baseline.benchmarks.scalebench import ChoiceLabel
from baseline.diagnosis.degradations import DEGRADATIONS, degraded
from baseline.diagnosis.swaps import with_truth
from baseline.diagnosis.sweeps import parse_sweeps
from baseline.images import open_image
from baseline.synthetic.cases import appearances, generate_cases
from baseline.synthetic.folder import Case, MadePhoto, write_folder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_seed_gives_the_same_bytes_and_nothing_is_overwritten(tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", -1)]:
        write_folder(tmp_path / name, generate_cases(2, seed))
    with pytest.raises(ValueError, match="not an empty folder"):
        write_folder(tmp_path / "a", generate_cases(1, 2))
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_a_folder_loads_with_its_labels_and_geometry(tmp_path):
    made = list(generate_cases(4, 0, [*appearances(held_out=True)[:3], "shapes"]))
    write_folder(tmp_path, made)
    loaded = with_truth(load_dataset(tmp_path))
    assert [one.question.label for one in loaded] == [one.question.label for one in made]
    assert [len(one.truth) for one in loaded] == [1, 1, 1, 0]
    assert np.allclose(loaded[0].truth[0].pivot, made[0].truth[0].pivot, atol=1e-3)


def test_held_out_and_unknown_appearances_are_not_drawn_unasked():
    assert appearances(held_out=True) and not {*appearances(held_out=True), "shapes"} & set(appearances())
    with pytest.raises(ValueError, match="known appearances are"):
        generate_cases(1, 0, ["sundial"])


@pytest.mark.parametrize(
    ("label", "answers"),
    [
        (ChoiceLabel("gauge", (4, 5), 4), ["3.4", "3.5", "4.5", "4.6"]),
        (ChoiceLabel("compass", (0, 20), 0), ["349", "355", "5", "11"]),
        (ChoiceLabel("clock", (0, 600), 0), ["11:58", "11:59", "12:01", "0:01", "12:02"]),
    ],
)
def test_an_exported_label_judges_as_the_original(tmp_path, label, answers):
    write_folder(tmp_path, [Case(Question(1, "?", MadePhoto("a", b""), label))])
    exported = load_dataset(tmp_path)[0].label
    assert [exported.judge(one).correct for one in answers] == [label.judge(one).correct for one in answers]


@pytest.mark.parametrize("name", DEGRADATIONS)
def test_the_truth_follows_a_degraded_photo(dial, name):
    truth, pixels = dial(), np.zeros((400, 500, 3), np.uint8)
    x, y = truth.pointers[0].tip.round().astype(int)
    pixels[y - 9 : y + 10, x - 9 : x + 10, 0] = 255
    case = Case(Question(1, "", MadePhoto.of("a", pixels)), (truth,))
    spoilt, again, plain = (degraded(case, one, DEGRADATIONS[name].levels[0], 0) for one in (name, name, None))
    assert spoilt.question.image == again.question.image != plain.question.image
    red, green, _ = open_image(spoilt.question.image.load()).astype(int).transpose(2, 0, 1)
    assert np.argwhere(red - green > 110).mean(axis=0)[::-1] == pytest.approx(spoilt.truth[0].pointers[0].tip, abs=1.5)


def test_sweeps_take_levels():
    assert parse_sweeps(["tilt=20,40.5", "all"])["tilt"] == (20, 40.5)


@pytest.mark.parametrize("word", ["fog", "tilt=", "tilt=90", "jpeg=nan", "domain=1"])
def test_a_bad_sweep_is_refused(word):
    with pytest.raises(ValueError, match="unknown sweep|a level of"):
        parse_sweeps([word])
