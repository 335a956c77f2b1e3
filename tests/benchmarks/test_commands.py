import json

import pytest
import typer
from typer.testing import CliRunner

from baseline.cli.predict import predict
from baseline.cli.score import score


@pytest.fixture
def run(monkeypatch, fake_reader):
    monkeypatch.setattr("baseline.Reader", fake_reader, raising=False)
    app = typer.Typer()
    app.command()(predict)
    app.command()(score)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_predict_then_score(run, parquet, tmp_path):
    dataset, output = parquet([b"4.3 bar", b"4.3 psi"]), tmp_path / "predictions.json"
    predicted = run("predict", dataset, "-o", output)
    assert (predicted.exit_code, predicted.stderr) == (0, "")
    report = json.loads(run("score", dataset, output, "--json").stdout)
    assert report["questions"] == {
        "q1": {"correct": True, "overall": 1, "value": 1, "unit": 1},
        "q2": {"correct": False, "overall": 0, "value": 1, "unit": 0},
    }


def test_each_faulty_image_gets_one_line(run, flageval, tmp_path):
    folder = flageval([b"broken", None, b"crash", b"blank", b"4.3"], "[red]" + "long name " * 9 + "set")
    result = run("predict", folder, "-o", tmp_path / "predictions.json", "--workers", 2)
    assert result.exit_code == 0
    assert sorted(result.stderr.splitlines()) == [
        f"warning: {folder / 'img/1.jpg'}: nothing there",
        f"warning: {folder / 'img/2.jpg'}: No such file or directory",
        f"warning: {folder / 'img/3.jpg'}: unexpected error: RuntimeError: out of range",
    ]
    assert "answered 1 of 5" in result.stdout


def test_score_prints_names_as_text_and_warns_of_ids(run, flageval, tmp_path):
    output = tmp_path / "predictions.json"
    output.write_text('[{"question_id": "1", "answer": "4.3 bar"}]')
    result = run("score", flageval([None, None], image_type="[/b]:smile:"), output)
    assert "[/b]:smile: 2 50.0 (9-91)" in " ".join(result.stdout.split())
    assert result.stderr == f"warning: {output}: missing ids, counted as wrong (1): 2\n"
