"""A predictions file from any source, scored, with what it says of the system that made it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from baseline.benchmarks.predictions import row_answer
from baseline.benchmarks.question import Question
from baseline.benchmarks.rows import json_rows
from baseline.benchmarks.score import Report, score_answers

NOT_RECORDED = "not recorded"
CHECKSUM = re.compile(r"(?<![\w.-])[0-9a-f]{8,}\b")  # not the date that ends a model's name


@dataclass(frozen=True)
class System:
    """One system's answers and their scores.

    Attributes:
        answers: By question id, without the missing answers and the failed requests.
        confidences: By question id, where the file gives one from 0 to 1.
    """

    name: str
    description: str
    answers: dict[str, str]
    confidences: dict[str, float]
    report: Report

    @property
    def checksum(self) -> str:
        """Of each set of weights that the description names."""
        return "+".join(dict.fromkeys(found[:8] for found in CHECKSUM.findall(self.description))) or NOT_RECORDED


def load_systems(questions: Sequence[Question], files: Sequence[Path]) -> list[System]:
    """Each is named after its file, with the folder too if two files have the same name."""
    if len({file.resolve() for file in files}) < len(files):
        raise ValueError("a predictions file is named twice")
    stems = [file.stem for file in files]
    return [_load(questions, file, file.stem if stems.count(file.stem) == 1 else str(file)) for file in files]


def _load(questions: Sequence[Question], file: Path, name: str) -> System:
    rows = json_rows(file)
    pairs = [row_answer(row) for row in rows]
    report = score_answers(questions, pairs)
    if len(report.missing) == len(questions):
        raise ValueError(f"{file} answers none of these questions: was it made from this data set and split?")
    last = {key: (answer, row) for (key, answer), row in zip(pairs, rows, strict=True) if key in report.verdicts}
    descriptions = dict.fromkeys(str(row.field("system")) for _, row in last.values() if row.has("system"))
    answers, confidences = {}, {}
    for key in last.keys() - report.failed:
        answers[key], row = last[key]
        if isinstance(confidence := row.fields.get("confidence"), int | float) and 0 <= confidence <= 1:
            confidences[key] = float(confidence)
    return System(name, "; ".join(descriptions) or NOT_RECORDED, answers, confidences, report)
