"""The predictions file: a JSON list with one answer for each question."""

import json
import math
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from baseline.benchmarks.rows import Row, json_rows
from geometry.failure import Failure, Stage

FIELDS = {"question_id", "answer", "confidence", "failure", "system"}


@dataclass(frozen=True)
class Prediction:
    """What a reader made of one question."""

    answer: str
    confidence: float | None  # a VLM gives none
    failure: Failure | None

    def to_json(self) -> dict[str, Any]:
        failure = None if self.failure is None else self.failure.to_json()
        return {"answer": self.answer, "confidence": self.confidence, "failure": failure}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Prediction":
        failure = fields["failure"]
        if failure is not None:
            failure = Failure(Stage(failure["stage"]), failure["reason"])
        return cls(fields["answer"], fields["confidence"], failure)


def read_answers(path: Path) -> list[tuple[str, str]]:
    """The question id and the answer of each row, from any system. Further fields are ignored."""
    return [row_answer(row) for row in json_rows(path)]


def row_answer(row: Row) -> tuple[str, str]:
    with row.blamed():
        question_id = str(row.id("question_id"))
        match answer := row.field("answer"):
            case str():
                return question_id, answer
            case None:
                return question_id, ""
            case float() if not math.isfinite(answer):  # a data frame's null
                return question_id, ""
            case int() | float() if not isinstance(answer, bool):
                return question_id, f"{Decimal(str(answer)):f}"  # the evaluator cannot read an exponent
        raise ValueError(f'"answer" must be text or a number, not {answer!r:.60}')


def check_replaceable(path: Path) -> None:
    """Raise ValueError unless the path is free, or holds a file with nothing in it but predictions."""
    if path.exists() and not (path.is_file() and _holds_only_predictions(path)):
        raise ValueError(f"{path} exists and is not a predictions file; remove it or choose another output")


def _holds_only_predictions(path: Path) -> bool:
    try:
        # A data set may have "question_id" and "answer" too, so any further field protects a file.
        return all({"question_id", "answer"} <= row.fields.keys() <= FIELDS for row in json_rows(path))
    except ValueError:
        return False


def write_predictions(path: Path, predictions: Iterable[tuple[str | int, Prediction]], system: str) -> None:
    """Replace the file in one step, so that it is never seen half written. Every row names the system that made it."""
    check_replaceable(path)
    rows = (json.dumps({"question_id": key, **one.to_json(), "system": system}) for key, one in predictions)
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write("[\n" + ",\n".join(rows) + "\n]\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
