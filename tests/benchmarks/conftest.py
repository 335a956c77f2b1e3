"""Small data sets in each layout. Their "images" are the text that the fake reader answers with."""

import json
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from geometry.failure import Failure, Stage

LABEL = {"interval": [4.2, 4.4], "units": ["bar"]}
COMMON = {"question": "What is the reading?", "image_type": "Gauge", "design": "dial", "evaluator": "interval_matching"}


class FakeReader:
    description = "fake (weights 0123abcd)"

    def __init__(self, weights="weights", threads=1, stop_at=None):
        self.fingerprint, self.stop_at, self.seen = str(weights), stop_at, []

    def read(self, image, question):
        if image == self.stop_at:
            raise KeyboardInterrupt
        self.seen.append((image, question))
        if image == b"crash":
            raise RuntimeError("out of\nrange")
        stage = {b"broken": Stage.INPUT, b"blank": Stage.DETECT}.get(image)
        if stage:
            return SimpleNamespace(answer="", confidence=0.0, failure=Failure(stage, "nothing there"))
        return SimpleNamespace(answer=image.decode(), confidence=0.5, failure=None)


@pytest.fixture
def fake_reader():
    return FakeReader


@pytest.fixture
def flageval(tmp_path):
    """Writes a FlagEvalMM folder with ids from 1. An image of None is missing; other arguments replace fields."""

    def write(images, name="set", **fields):
        folder = tmp_path / name
        (folder / "img").mkdir(parents=True, exist_ok=True)
        rows = []
        for number, image in enumerate(images, 1):
            if image is not None:
                (folder / f"img/{number}.jpg").write_bytes(image)
            row = {"question_id": number, "img_path": f"img/{number}.jpg", "evaluator_kwargs": LABEL, **COMMON}
            rows.append(row | fields)
        (folder / "data.json").write_text(json.dumps(rows))
        return folder

    return write


@pytest.fixture
def parquet(tmp_path):
    """Writes a parquet file with MeasureBench's schema."""

    def write(images, name="set.parquet", prefix="q", **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        fields = {**COMMON, "evaluator_kwargs": json.dumps(LABEL), "meta_info": "{}"}
        rows = [
            {"question_id": f"{prefix}{number}", "image": {"bytes": image, "path": None}, **fields}
            for number, image in enumerate(images, 1)
        ]
        pq.write_table(pa.Table.from_pylist(rows), path, **options)
        return path

    return write


@pytest.fixture
def scalebench(tmp_path):
    """A ScaleBench folder: `val` has labels, and `extra` has none."""
    folder = tmp_path / "scalebench"
    (folder / "Dataset/dataset").mkdir(parents=True)
    (folder / "Images").mkdir()
    (folder / "Images/pressure-gauge-1.jpg").write_bytes(b"20")
    gauge = {"image": "pressure-gauge-1.jpg", "question": "Pressure?"}
    clock = {"image": "time-clock-1.jpg", "question": "Time?"}
    val = [
        {"id": 1, **gauge, "options": ["A.10", "B.20", "C.24", "D.40"], "answer": "B"},
        {"id": 2, **gauge, "options": ["A.1", "B.2", "C.3", "D.4"], "answer": "A"},
        {"id": 4, **clock, "options": ["A.1:00", "B.2:00", "C.3:00", "D.4:00"], "answer": "C"},
    ]
    for split, rows in {"val": val, "extra": [{"id": 9, **gauge}]}.items():
        (folder / f"Dataset/dataset/{split}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder
