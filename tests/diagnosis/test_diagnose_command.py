import json

import pytest
from typer.testing import CliRunner

from baseline.benchmarks.datasets import load_dataset
from baseline.cli import app

MARKUP = '"><script>alert(1)</script>'


def run(*words):
    CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A picture that is read rightly, one whose label is wrong, one that is missing, and one said to be digital."""
    run("synth", "-o", folder := tmp_path_factory.mktemp("set"), "-n", 1, "--seed", 4)
    [row] = json.loads((folder / "data.json").read_text())
    wrong = {"evaluator_kwargs": {"interval": [7777, 7778], "units": [MARKUP]}}
    rows = [
        row | {"question_id": "right"},
        row | wrong | {"question_id": MARKUP, "question": MARKUP, "image_type": MARKUP},
        row | {"question_id": "missing", "img_path": "img/none.jpg"},
        row | wrong | {"question_id": "digital", "design": "digital"},
    ]
    (folder / "data.json").write_text(json.dumps(rows))
    return folder


@pytest.mark.parametrize(
    ("options", "stages"),
    [
        ([], [None, "value", "input", "unsupported instrument"]),
        (["--no-geometry"], [None, "several stages", "input", "unsupported instrument"]),
        (["--no-labels"], [None, None, "input", None]),
    ],
)
def test_each_kind_of_label_gives_a_report(folder, tmp_path, options, stages):
    run("diagnose", folder, "-o", tmp_path, *options)
    report, page = json.loads((tmp_path / "report.json").read_text()), (tmp_path / "index.html").read_text("utf-8")
    assert [row["stage"] for row in report["questions"].values()] == stages
    assert ("swaps" in report["tables"]) == (not options)
    assert page.count("<article") == sum(map(bool, stages))
    assert "<script>alert" not in page and "http" not in page


def test_swept_sets_are_exported(folder, tmp_path):
    sweeps = ["--sweep", "tilt=30", "--sweep", "appearance", "--sweep", "domain", "--sweep-size", 1]
    run("diagnose", folder, "-o", tmp_path, "--export", tmp_path / "sets", "--gallery", 0, "--no-geometry", *sweeps)
    report = json.loads((tmp_path / "report.json").read_text())
    assert [row["n"] for row in report["tables"]["sweep-domain"]] == [1, 3]
    assert {path.name for path in (tmp_path / "sets").iterdir()} == {"none", "tilt-30", "familiar", "held-out"}
    assert [question.id for question in load_dataset(tmp_path / "sets/tilt-30")] == list(report["sweeps"]["tilt"]["30"])
    with pytest.raises(ValueError, match="not an empty folder"):
        run("diagnose", folder, "-o", tmp_path, "--export", tmp_path / "sets", *sweeps)
