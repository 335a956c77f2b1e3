"""Writes questions as a FlagEvalMM folder, with their geometry labels beside them."""

import io
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from baseline.benchmarks.measurebench import MULTIPLE, SINGLE, Candidate, IntervalLabel
from baseline.benchmarks.question import Label, Question
from baseline.benchmarks.scalebench import CLOCK_TOLERANCE_S, PERIODS, ChoiceLabel
from baseline.labels import LABELS_FILE, PhotoLabels
from geometry.parts import Parts
from geometry.plane import Pixels

QUALITY = 95
HALF_DAY_S = PERIODS["clock"]


@dataclass(frozen=True)
class MadePhoto:
    """A JPEG file that is only in memory."""

    name: str
    content: bytes

    @classmethod
    def of(cls, name: str, pixels: Pixels, quality: int = QUALITY) -> "MadePhoto":
        Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=0)
        return cls(name, file.getvalue())

    @property
    def key(self) -> str:
        return self.name

    def load(self) -> bytes:
        return self.content


@dataclass(frozen=True)
class Case:
    """A question, and the true parts of the instruments in its photo if they are known."""

    question: Question
    truth: tuple[Parts, ...] = ()
    appearance: str = ""  # of a generated one


def time_label(seconds: float, tolerance: float) -> IntervalLabel:
    """The official evaluator does not wrap round, so each way to write the time is a candidate."""
    middles = [seconds % HALF_DAY_S + turns * HALF_DAY_S for turns in (0, 1, -1)]
    ends = [(max(0, round(middle - tolerance)), round(middle + tolerance)) for middle in middles]
    return IntervalLabel(tuple(Candidate(low, high, is_time=True) for low, high in ends if high >= 0))


def candidates_of(label: Label) -> tuple[Candidate, ...]:
    """Any benchmark's label as the intervals that pass its main test."""
    if isinstance(label, IntervalLabel):
        return label.candidates
    if isinstance(label, ChoiceLabel) and label.kind == "clock":
        return time_label(label.truth, CLOCK_TOLERANCE_S).candidates
    if (interval := label.interval()) is None:
        return ()
    (low, high), period = interval, PERIODS.get(label.kind, 0) if isinstance(label, ChoiceLabel) else 0
    shifts = [0] + ([period] if period and low <= 0 else [-period] if period and high >= period else [])
    return tuple(Candidate(low + shift, high + shift) for shift in shifts)


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def evaluator_fields(label: Label | None) -> dict[str, Any]:
    if label is None or not (candidates := candidates_of(label)):
        return {}
    intervals = [[clock_time(end) if one.is_time else end for end in (one.low, one.high)] for one in candidates]
    units = [list(one.units) for one in candidates]
    if len(candidates) == 1:
        return {"evaluator": SINGLE, "evaluator_kwargs": {"interval": intervals[0], "units": units[0]}}
    return {"evaluator": MULTIPLE, "evaluator_kwargs": {"intervals": intervals, "units": units}}


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} exists and is not an empty folder: name another")


def write_folder(folder: Path, cases: Iterable[Case]) -> None:
    """Write cases whose photos are JPEG files into a new or empty folder. `data.json` comes last."""
    check_unused(folder)
    (folder / "img").mkdir(parents=True)
    rows, lines = [], []
    for number, case in enumerate(cases):
        question, path = case.question, f"img/{number:05}.jpg"
        (folder / path).write_bytes(question.image.load())
        row: dict[str, Any] = {"question_id": question.given_id, "question": question.text, "question_type": "open"}
        row |= {"image_type": question.type, "design": question.design, "img_path": path}
        row |= {"meta_info": {"appearance": case.appearance}} if case.appearance else {}
        rows.append(json.dumps(row | evaluator_fields(question.label)))
        lines += [PhotoLabels(path, case.truth, complete=bool(case.appearance)).to_line() + "\n"] if case.truth else []
    if lines:
        (folder / LABELS_FILE).write_bytes("".join(lines).encode())
    (folder / "data.json").write_bytes(("[\n" + ",\n".join(rows) + "\n]\n").encode())
