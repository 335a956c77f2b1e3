"""What the value stage gives for every analog instrument: an indicator's place on a scale, and what that means."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from baseline.instruments.naming import Name
from baseline.question import Question
from baseline.units import Unit
from geometry.arc import Arc
from geometry.chain import Meaning
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role, Text, TextKind

SCALE_WEIGHT, POINTER_WEIGHT, NAME_WEIGHT, ASKED_UNIT = 3.0, 3.0, 0.35, 2.0
OVERSHOOT_DEG = 25  # each costs as much as halving an indicator's score
CLEAR_BOX = 0.55  # a tick often passes for a 1 with less
Senses = Sequence[Sequence[Meaning]]  # what each of a face's texts may mean


@dataclass(frozen=True)
class Known:
    """What a user knows about an instrument whose face is worn."""

    range: tuple[float, float] | None = None
    unit: Unit | None = None


@dataclass(frozen=True)
class Settled:
    """A value that several indicators gave together."""

    value: float
    uncertainty: float
    others: tuple[Pointer, ...] = ()
    dials: tuple[Parts, ...] = ()  # the small ones that some of those lie on


class InUnit:
    """What every way of reading knows of its unit."""

    name: Name
    question: Question

    @property
    def quantity(self) -> str | None:
        return self.name.unit.quantity if self.name.unit else None

    @property
    def is_of_other_quantity(self) -> bool:
        return bool(self.quantity and self.question.quantity not in (None, self.quantity))

    def in_unit_asked(self, value: float, question: Question) -> tuple[float, Unit | None]:
        """A value in its own unit, converted if the question names another of its quantity."""
        unit = self.name.unit
        if unit and question.unit and unit.quantity == question.unit.quantity:
            return unit.convert(value, question.unit), question.unit
        return value, unit


@dataclass(frozen=True, eq=False)
class ScaleReading(InUnit):
    """One way to read an instrument. The scale's numerals times `multiplier` are in `name.unit`."""

    arc: Arc
    name: Name
    pointer: Pointer
    position: float
    multiplier: float
    score: float  # comparable between readings of any instrument in the photo
    rejected: tuple[Text, ...] = ()  # numerals on the face that no scale took
    question: Question = Question()
    settled: Settled | None = None
    doubts: tuple[tuple[float, Failure], ...] = ()  # those that only this design has, each with its cost in log odds

    @property
    def value(self) -> float:
        return self.settled.value if self.settled else float(self.arc.scale.value_at(self.position)) * self.multiplier

    @property
    def span(self) -> float:
        """From the scale's lowest numeral to its highest, in the answer's unit."""
        low, high = (self.in_unit_asked(end, self.question)[0] for end in (0, self.arc.scale.span * self.multiplier))
        return (high - low) / self.question.multiple

    @property
    def numerals(self) -> tuple[Text, ...]:
        return tuple(text for text, _ in self.arc.labels)

    @property
    def pointers(self) -> tuple[Pointer, ...]:
        return (self.pointer, *(self.settled.others if self.settled else ()))

    @property
    def quantity(self) -> str | None:
        return "time" if self.pointer.role == Role.MINUTE else super().quantity


Options = list[ScaleReading] | Failure  # best first


def best_first(readings: list[ScaleReading]) -> list[ScaleReading]:
    return sorted(readings, key=lambda reading: -reading.score)


def scale_score(arc: Arc, name: Name, asked: Unit | None) -> float:
    score = SCALE_WEIGHT * math.log1p(max(0, arc.evidence)) + NAME_WEIGHT * name.evidence
    return score + ASKED_UNIT * (name.unit is not None and name.unit == asked)


def overshoot_cost(arc: Arc, position: float) -> float:
    """In log odds, for an indicator that lies beyond the scale."""
    return 0.7 * min(3, arc.scale.overshoot(position) / OVERSHOOT_DEG)


def _is_overruled(text: Text, meaning: Meaning) -> bool:
    """Whether the scale needed other digits than those that were clearly read."""
    string, probability = text.readings[0]
    plain = re.fullmatch(r"\d*\.?\d+", string) and probability > CLEAR_BOX and not meaning.repair
    return bool(plain and "." in string and float(string) != meaning.value)


def left_over(parts: Parts, senses: Senses, arcs: Sequence[Arc]) -> tuple[Text, ...]:
    """The clear numerals that no scale took as they stand."""
    taken = {text for arc in arcs for text, meaning in arc.labels if not _is_overruled(text, meaning)}
    numerals = (
        text for text, meanings in zip(parts.texts, senses, strict=True) if meanings and text.box.score > CLEAR_BOX
    )
    return tuple(text for text in numerals if text.box.kind == TextKind.NUMERAL and text not in taken)


def why_no_scale(parts: Parts, senses: Senses) -> Failure:
    count = sum(map(bool, senses))
    if (parts.ticks.scores > 0.3).sum() < 3:
        return Failure(Stage.TICKS, "no graduation marks were found")
    if count < 3:
        return Failure(Stage.OCR, f"too few numerals could be read ({count})")
    return Failure(Stage.VALUE, f"the {count} numerals that were read make no scale")
