"""What a caller gets."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from baseline.instruments.clock import clock_text
from baseline.instruments.number import NumberReading
from baseline.instruments.scale import ScaleReading
from baseline.instruments.shapes import ShapeReading
from geometry.failure import Failure
from geometry.parts import Parts
from geometry.plane import Array
from geometry.shapes import Shape


def plain(number: float) -> str:
    """A decimal with no exponent, separator or trailing zero."""
    return np.format_float_positional(number + 0.0, precision=12, fractional=False, trim="-")


def box_around(points: Array, size: Array) -> tuple[int, int, int, int]:
    """The box of some (N, 2) points, cut to a photo of this width and height."""
    left, top, right, bottom = np.clip([points.min(axis=0), points.max(axis=0)], 0, size).round().astype(int).flat
    return int(left), int(top), int(right), int(bottom)


@dataclass(frozen=True)
class Reading:
    """One instrument. When it is unread or unsure, `value` and `interval` are None and `failure` says why."""

    value: float | None  # a clock's is seconds after twelve
    unit: str | None
    interval: tuple[float, float] | None
    confidence: float
    design: str
    box: tuple[int, int, int, int]  # left, top, right, bottom, in pixels of the upright photo
    failure: Failure | None
    notes: tuple[str, ...]  # what was repaired, rejected, converted or assumed
    parts: Parts | tuple[Shape, ...] = field(repr=False, compare=False)  # what the stages found
    working: ScaleReading | NumberReading | ShapeReading | None = field(repr=False, compare=False)  # the best reading's

    @property
    def digits(self) -> str | None:
        """As a display or a counter shows them, with leading zeros."""
        return self.working.digits if isinstance(self.working, NumberReading) and self.value is not None else None

    @property
    def summary(self) -> str:
        if self.value is None:
            return f"no reading ({self.failure})"
        if isinstance(self.working, ShapeReading):
            return f"{plain(float(f'{self.value:.4g}'))} {self.unit or ''}".rstrip()
        if isinstance(self.working, ScaleReading) and self.design == "clock":
            return clock_text(self.working)
        if isinstance(self.working, NumberReading) and self.working.is_time:
            return self.working.digits
        return f"{plain(self.value)} {self.unit or '(no unit)'}"

    def __str__(self) -> str:
        """A number about shapes means little without what was measured."""
        return f"{self.summary} ({'; '.join(self.notes)})" if isinstance(self.working, ShapeReading) else self.summary

    def to_json(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "unit": self.unit,
            "text": None if self.value is None else self.summary,
            "digits": self.digits,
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
