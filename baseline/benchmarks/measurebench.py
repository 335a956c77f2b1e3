"""MeasureBench's rows, and its official evaluator's rules with their quirks."""

import json
import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple

from baseline.benchmarks.answers import final_part, first_time_s, last_number, seconds, written
from baseline.benchmarks.photos import Photo
from baseline.benchmarks.question import UNKNOWN, Question, Verdict
from baseline.benchmarks.rows import Row, finite_number

SINGLE, MULTIPLE = "interval_matching", "multi_interval_matching"
TIME_BOUND = re.compile(r"\s*\d+(:\s*\d+\s*){1,2}")
ZERO_GUARD = 1e-6  # added to a bound before dividing by it


class Match(NamedTuple):
    value: bool
    unit: bool | None  # None if the label names no unit
    relative_error: float

    @property
    def points(self) -> int:
        return self.value + (self.unit is not False)

    @property
    def correct(self) -> bool:
        return self.points == 2


@dataclass(frozen=True)
class Candidate:
    """One right answer: a closed interval (in seconds, for a time of day), and the spellings of its unit."""

    low: float
    high: float
    units: tuple[str, ...] = ()
    is_time: bool = False

    def __str__(self) -> str:
        bounds = dict.fromkeys(written(bound, self.is_time) for bound in (self.low, self.high))
        return " ".join([" to ".join(bounds), *self.units[:1]])

    def value_in(self, text: str) -> float | None:
        return first_time_s(text) if self.is_time else last_number(text)

    def match(self, text: str) -> Match:
        unit = any(_folded(unit) in _folded(text) for unit in self.units) if self.units else None
        value = self.value_in(text)
        if value is None:
            return Match(False, unit, math.inf)
        if self.low <= value <= self.high:
            return Match(True, unit, 0.0)
        errors = (abs((value - bound) / (bound + ZERO_GUARD or ZERO_GUARD)) for bound in (self.low, self.high))
        return Match(False, unit, min(errors))


@dataclass(frozen=True)
class IntervalLabel:
    """The right answers to a question. A dual dial has one for each scale."""

    candidates: tuple[Candidate, ...]

    def __str__(self) -> str:
        return " or ".join(map(str, self.candidates))

    @property
    def truth(self) -> float:
        return (self.candidates[0].low + self.candidates[0].high) / 2

    def reading(self, answer: str) -> float | None:
        return self.candidates[0].value_in(final_part(answer))

    def interval(self) -> tuple[float, float] | None:
        """That of the first candidate."""
        first = self.candidates[0]
        return None if first.is_time else (first.low, first.high)

    def judge(self, answer: str) -> Verdict:
        text = final_part(answer)
        best, *others = (candidate.match(text) for candidate in self.candidates)
        for match in others:
            # A nearer value displaces an earlier candidate, even one with the right unit.
            if not best.correct and (match.points > best.points or match.relative_error < best.relative_error):
                best = match
        unit = None if best.unit is None else float(best.unit)
        return Verdict(best.correct, {"overall": float(best.correct), "value": float(best.value), "unit": unit})


def to_question(row: Row, image: Photo, labels: bool) -> Question:
    label = None
    if labels and row.has("evaluator_kwargs"):
        label = parse_label(row.text("evaluator"), row.field("evaluator_kwargs"))
    design, kind = row.group("design", UNKNOWN), row.group("image_type", UNKNOWN)
    return Question(row.id("question_id"), row.text("question"), image, label, design, kind)


def parse_label(evaluator: str, arguments: Any) -> IntervalLabel:
    """A label from a row's `evaluator` and `evaluator_kwargs`, the latter an object or a JSON string."""
    if evaluator not in (SINGLE, MULTIPLE):
        raise ValueError(f'"evaluator" must be {SINGLE} or {MULTIPLE}, not {evaluator!r}')
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments)
        except json.JSONDecodeError as error:
            raise ValueError(f'"evaluator_kwargs" is not JSON: {error.msg}') from error
    match arguments:
        case {"interval": bounds, "units": units} if evaluator == SINGLE:
            return IntervalLabel((_candidate(bounds, units),))
        case {"intervals": [_, *_] as intervals, "units": list(units)} if evaluator == MULTIPLE:
            return IntervalLabel(tuple(map(_candidate, intervals, units or [[]] * len(intervals))))
    needed = "interval" if evaluator == SINGLE else "intervals"
    raise ValueError(f'"evaluator_kwargs" of {evaluator} must hold "{needed}" and "units", not {arguments!r}')


def _candidate(bounds: Any, units: Any) -> Candidate:
    # Given text in place of a list of units, the official evaluator accepts any one of its characters.
    if not isinstance(units, list | str) or not all(isinstance(unit, str) for unit in units):
        raise ValueError(f'"units" must be a list of text, not {units!r}')
    match bounds:
        case [str(low), str(high)] if TIME_BOUND.fullmatch(low) and TIME_BOUND.fullmatch(high):
            return Candidate(seconds(low.split(":")), seconds(high.split(":")), tuple(units), is_time=True)
        case [low, high]:
            return Candidate(finite_number(low, "interval"), finite_number(high, "interval"), tuple(units))
    raise ValueError(f"an interval must be [low, high], not {bounds!r}")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text.lower())
