"""What a stage returns when it cannot do its job."""

from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """Where a reading can fail."""

    INPUT = "input"
    DETECT = "detect"
    POINTER = "pointer"
    TICKS = "ticks"
    OCR = "ocr"
    VALUE = "value"
    QUESTION = "question"


@dataclass(frozen=True)
class Failure:
    """The stage that failed, and why. An unreadable photo is a result; exceptions are for misuse."""

    stage: Stage
    reason: str

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"{self.stage}: {self.reason}"

    def to_json(self) -> dict[str, str]:
        return {"stage": self.stage.value, "reason": self.reason}
