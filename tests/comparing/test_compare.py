import json

import pytest

from baseline.benchmarks.bias import is_round, is_ten_past_ten
from baseline.benchmarks.paired import difference
from baseline.benchmarks.question import Verdict

CLOCK = {"design": "clock", "image_type": "clock", "evaluator_kwargs": {"interval": ["3:00", "3:02"], "units": []}}
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def compare(run, tmp_path):
    """Compares files of these rows, whose ids count from 1; returns report.json."""

    def compared(folder, files, *more):
        for name, rows in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(json.dumps([{"question_id": n, **row} for n, row in enumerate(rows, 1)]))
        run("compare", folder, *(tmp_path / name for name in files), "-o", tmp_path / "report", *more)
        return json.loads((tmp_path / "report/report.json").read_text())

    return compared


def cells(table, *columns):
    return [[cell["percent"] if isinstance(cell := row[key], dict) else cell for key in columns] for row in table]


def test_two_systems_side_by_side(compare, dataset, tmp_path):
    system = "ours (weights 0123abcd, from scratch, 5 minutes)"
    ours = [("4.3 bar", 0.9), ("4.3 psi", 0.25), ("", 0.9), ("3:01", 0.6)]
    ours = [{"answer": answer, "confidence": confidence, "system": system} for answer, confidence in ours]
    vlm = [{"answer": answer} for answer in (f"{MARKUP} 5 bar", "4.3 bar", "Error code: 500", "10:10")]
    folder = dataset({"question": MARKUP}, {"img_path": "gone.png"}, {}, CLOCK)
    report = compare(folder, {"ours.json": ours, "vlm.json": vlm})
    tables = report["tables"]

    assert cells(tables["overall"], "system", "n", "overall %", "value %", "subset", "weights", "failed requests") == [
        ["ours", 4, 50, 75, "set, all", "0123abcd", 0],
        ["vlm", 4, 25, 25, "set, all", "not recorded", 1],
    ]
    assert cells(tables["by-design"], "design", "n", "failed requests")[1::2] == [["clock", 1, 0], ["dial", 3, 1]]
    assert cells(tables["value-and-unit"], "n", "only value %", "only unit %") == [[3, 33.3333, 0], [3, 0, 33.3333]]
    assert cells(tables["differences"], "overall A − B", "only A right", "only B right")[0] == [25, 2, 1]
    fallback = {below: rest for below, *rest in cells(tables["fallback"], "below", "passed on", "overall %")}
    assert [fallback[below] for below in ("0", "0.1", "0.3", "0.6", "1")] == [
        [0, 50],
        [1, 50],
        [2, 75],
        [2, 75],
        [4, 25],
    ]
    assert cells(tables["bias-10-10"], "n", "of answers %", "of labels %") == [[1, 0, 0], [1, 100, 0]]
    assert cells(tables["bias-round"], "n", "of answers %", "of wrong answers %") == [[2, 0, 0], [2, 50, 100]]
    assert cells(tables["published-measurebench"], "source", "n", "overall %")[0] == ["published", 1272, 30.2]
    assert report["disagreements"] == ["1", "2", "4"]
    assert report["questions"]["4"]["label"] == "3:00 to 3:02"
    assert report["questions"]["2"]["systems"]["vlm"]["correct"] is True

    page = (tmp_path / "report/index.html").read_text()
    assert MARKUP not in page and "&lt;script&gt;alert(1)" in page and "http" not in page
    assert system in (tmp_path / "report/tables/by-type.tex").read_text()


def test_a_subset_and_files_of_one_name(compare, dataset):
    files = {"a/p.json": [{"answer": "4.3 bar"}] * 2, "b/p.json": [{"answer": "1", "confidence": "high"}]}
    report = compare(dataset({}, {}, CLOCK), files, "--design", "dial")
    assert cells(report["tables"]["overall"], "n", "missing", "subset") == [[2, 0, "set, dial"], [2, 1, "set, dial"]]
    assert len(report["systems"]) == 2 and "fallback" not in report["tables"]


def test_a_file_from_another_data_set_is_refused(compare, dataset, tmp_path):
    with pytest.raises(ValueError, match="a.json answers none of these questions"):
        compare(dataset({}), {"a.json": [{"question_id": "other", "answer": "1"}]})
    assert not (tmp_path / "report").exists()


def test_pairing_narrows_the_interval():
    first, second = ([Verdict(number < right, {}) for number in range(400)] for right in (220, 200))
    gap = difference(first, second)
    assert (gap.percent, gap.n) == (5, 400)
    assert gap.interval == pytest.approx((2.9, 7.1), abs=0.3)  # 5 ± 1.96 × √(5 × 95 / 400); unpaired, ± 6.9
    assert str(difference(first, first)) == "+0.0 (+0.0 to +0.0)"


def test_favoured_values():
    values = [0, 0.3, 0.1 + 0.2, -2.5, 40, 150, 12, 4.3, 125]
    assert list(map(is_round, values)) == [True] * 6 + [False] * 3
    assert list(map(is_ten_past_ten, [36600, 36659, 79800, 36599, 36660])) == [True] * 3 + [False] * 2
