import json

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from baseline.cli.ask import ask
from baseline.cli.compare import compare
from baseline.cli.score import score


@pytest.fixture
def run():
    app = typer.Typer()
    for command in (ask, compare, score):
        app.command()(command)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def dataset(tmp_path):
    """Writes a FlagEvalMM folder with ids from 1. Each argument replaces fields of one row."""

    def write(*changes):
        folder = tmp_path / "set"
        folder.mkdir(exist_ok=True)
        Image.new("RGB", (64, 48), "red").save(folder / "photo.png")
        row = {"img_path": "photo.png", "design": "dial", "image_type": "gauge", "evaluator": "interval_matching"}
        row["evaluator_kwargs"] = {"interval": [4.2, 4.4], "units": ["bar"]}
        rows = [{"question_id": n, "question": f"Q{n}", **row, **change} for n, change in enumerate(changes, 1)]
        (folder / "data.json").write_text(json.dumps(rows))
        return folder

    return write
