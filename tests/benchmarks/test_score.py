from dataclasses import replace

import pytest

from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.predictions import read_answers
from baseline.benchmarks.score import Estimate, score_answers


@pytest.mark.parametrize(
    ("right", "n", "interval"), [(5, 10, (23.66, 76.34)), (0, 10, (0, 27.75)), (100, 100, (96.30, 100))]
)
def test_wilson_interval(right, n, interval):
    estimate = Estimate.of([1] * right + [0] * (n - right))
    assert (estimate.percent, estimate.n) == (100 * right / n, n)
    assert estimate.interval == pytest.approx(interval, abs=0.005)


def test_tables(scalebench):
    report = score_answers(load_dataset(scalebench, "val"), [("1", "21"), ("2", "-7"), ("4", "")]).to_json()
    assert report["total"]["choice"]["percent"] == 75
    assert {name: (row["n"], row["open"]["percent"]) for name, row in report["by_design"].items()} == {
        "clock": (1, 0),
        "needle": (2, 50),
    }
    assert list(report["by_type"]) == ["clock", "gauge"]
    assert report["questions"]["2"] == {"correct": False, "choice": 1, "open": 0}


def test_faulty_ids_are_named_and_earn_nothing(scalebench):
    answers = [("1", "99"), ("1", "20"), ("2", "Error code: 1"), ("7", "1")]
    report = score_answers(load_dataset(scalebench, "val"), answers)
    assert (report.missing, report.failed, report.repeated, report.unknown) == (["4"], ["2"], ["1"], ["7"])
    assert [verdict.scores["choice"] for verdict in report.verdicts.values()] == [1, 0, 0]
    assert [warning[-1] for warning in report.warnings()] == ["4", "2", "1", "7"]


def test_unit_accuracy_counts_only_labels_with_a_unit(flageval):
    with_unit = load_dataset(flageval([None] * 2))
    without = load_dataset(flageval([None], question_id=3, evaluator_kwargs={"interval": [1, 2], "units": []}))
    unit = score_answers(with_unit + without, [("1", "9 bar")]).total.metrics["unit"]
    assert (unit.percent, unit.n) == (50, 2)
    assert score_answers(without, []).total.metrics["unit"] is None


def test_unlabelled_questions_cannot_be_scored(scalebench):
    with pytest.raises(ValueError, match="has no labels"):
        score_answers(load_dataset(scalebench, "extra"), [])
    first, second, _ = load_dataset(scalebench, "val")
    with pytest.raises(ValueError, match="have no label: 2$"):
        score_answers([first, replace(second, label=None)], [])


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ('[{"question_id": 1, "answer": "4 A", "more": 0}]', "4 A"),
        ('{"question_id": "1", "answer": 3.24}\n', "3.24"),
        ('[{"question_id": 1.0, "answer": 1e-7}]', "0.0000001"),
        ('[{"question_id": " 1", "answer": null}]', ""),
        ('[{"question_id": 1, "answer": NaN}]', ""),
    ],
)
def test_read_answers(tmp_path, content, answer):
    (tmp_path / "a.json").write_text(content)
    assert read_answers(tmp_path / "a.json") == [("1", answer)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"id": 1, "answer": "4"}]', 'a.json, row 1: "question_id" is missing'),
        ('[{"question_id": 1}]', 'a.json, row 1: "answer" is missing'),
        ('[{"question_id": 1, "answer": ["4"]}]', 'a.json, row 1: "answer" must be text or a number'),
        ('[{"question_id": 1,\n"ans', "a.json, line 2, column 1: not JSON"),
    ],
)
def test_bad_predictions(tmp_path, content, message):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(ValueError, match=message):
        read_answers(tmp_path / "a.json")
