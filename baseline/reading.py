"""What a caller gets."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from baseline.instruments.dial import DialReading
from geometry.failure import Failure
from geometry.parts import Parts


def plain(number: float) -> str:
    """A decimal with no exponent, separator or trailing zero."""
    return np.format_float_positional(number + 0.0, precision=8, fractional=False, trim="-")


@dataclass(frozen=True)
class Reading:
    """One instrument. When it is unread or unsure, `value` and `interval` are None and `failure` says why."""

    value: float | None
    unit: str | None
    interval: tuple[float, float] | None
    confidence: float
    design: str
    box: tuple[int, int, int, int]  # left, top, right, bottom, in pixels of the upright photo
    failure: Failure | None
    notes: tuple[str, ...]  # what was repaired, rejected, converted or assumed
    parts: Parts = field(repr=False, compare=False)  # what the stages found
    working: DialReading | None = field(repr=False, compare=False)  # the parts that agreed best, trusted or not

    def __str__(self) -> str:
        if self.value is None:
            return f"no reading ({self.failure})"
        return f"{plain(self.value)} {self.unit or '(no unit)'}"

    def to_json(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "unit": self.unit,
            "interval": self.interval and list(self.interval),
            "confidence": self.confidence,
            "design": self.design,
            "box": list(self.box),
            "failure": None if self.failure is None else self.failure.to_json(),
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class Result:
    """One photo. `value`, `unit` and `confidence` are those of the first reading, which is the one asked about."""

    readings: tuple[Reading, ...]
    answer: str  # for benchmarks: the best reading that the evidence gives, trusted or not, or ""
    failure: Failure | None

    @classmethod
    def failed(cls, failure: Failure) -> "Result":
        return cls((), "", failure)

    @property
    def value(self) -> float | None:
        return self.readings[0].value if self.readings else None

    @property
    def unit(self) -> str | None:
        return self.readings[0].unit if self.readings else None

    @property
    def confidence(self) -> float:
        return self.readings[0].confidence if self.readings else 0.0

    def lines(self) -> list[str]:
        """One for each instrument, with its box when there are several."""
        if len(self.readings) > 1:
            return [f"{reading} at {list(reading.box)}" for reading in self.readings]
        return [str(self.readings[0]) if self.readings else f"no reading ({self.failure})"]

    def to_json(self) -> dict[str, Any]:
        failure = None if self.failure is None else self.failure.to_json()
        return {"answer": self.answer, "failure": failure, "readings": [reading.to_json() for reading in self.readings]}
