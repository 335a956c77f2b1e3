"""The value stage for needle gauges: the scale, pointer and unit that agree best, and the value that they give."""

import math
from dataclasses import dataclass, replace

import numpy as np

from baseline.instruments.naming import WEATHER_UNITS, Name, is_air_pressure, name_arcs
from baseline.instruments.printed import printed_multiplier, printed_units
from baseline.question import COLOURS, METALS, Question
from baseline.units import NEVER_NEGATIVE, Unit
from geometry.arc import Arc, arc_between_ends, find_arcs
from geometry.chain import Meaning
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Text, TextKind
from geometry.plane import length, normal, normalised, transform
from ocr.numerals import meanings

LEAST_POINTER_SCORE = 0.06
SCALE_WEIGHT, POINTER_WEIGHT, NAME_WEIGHT, ASKED_UNIT = 3.0, 3.0, 0.35, 1.5
MARKER_COST = 1.0
AIR_BONUS, AIR_COST, NEGATIVE_COST = 0.3, 0.6, 0.7
OVERSHOOT_DEG = 25  # each costs as much as halving a pointer's score


@dataclass(frozen=True)
class Known:
    """What a user knows about a gauge whose face is worn."""

    range: tuple[float, float] | None = None
    unit: Unit | None = None


@dataclass(frozen=True, eq=False)
class DialReading:
    """One way to read a dial. The scale's numerals times `multiplier` are in `name.unit`."""

    arc: Arc
    name: Name
    pointer: Pointer
    position: float
    multiplier: float
    score: float  # comparable between readings of any dial in the photo
    rejected: tuple[Text, ...] = ()  # numerals on the face that no scale took
    question: Question = Question()

    @property
    def value(self) -> float:
        return float(self.arc.scale.value_at(self.position)) * self.multiplier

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
        return (self.pointer,)

    def in_unit_asked(self, value: float, question: Question) -> tuple[float, Unit | None]:
        """A value of this scale, converted if the question names another unit of its quantity."""
        unit = self.name.unit
        if unit and question.unit and unit.quantity == question.unit.quantity:
            return unit.convert(value, question.unit), question.unit
        return value, unit


def read_dial(parts: Parts, question: Question, known: Known) -> list[DialReading] | Failure:
    """Every reading that the parts allow, best first."""
    senses = [[_weighed(meaning, question) for meaning in meanings(text)] for text in parts.texts]
    arcs = find_arcs(parts, senses)
    pointers = [pointer for pointer in parts.pointers if pointer.score > LEAST_POINTER_SCORE]
    if known.range:
        arcs = _arcs_in_range(parts, arcs, *known.range)
    if not arcs and (parts.ticks.scores > 0.3).sum() < 4:
        return Failure(Stage.TICKS, "no graduation marks were found")
    if not pointers:
        return Failure(Stage.POINTER, "no pointer was found")
    if not arcs and known.range:
        return Failure(Stage.TICKS, "the ends of the scale were not found")
    if not arcs:
        count = sum(map(bool, senses))
        if count < 3:
            return Failure(Stage.OCR, f"too few numerals could be read ({count})")
        return Failure(Stage.VALUE, f"the {count} numerals that were read make no scale")

    labels = printed_units(parts.texts)
    names = name_arcs(arcs, labels, replace(question, unit=known.unit or question.unit))
    taken = {text for arc in arcs for text, _ in arc.labels}
    rejected = tuple(
        t for t, m in zip(parts.texts, senses, strict=True) if m and t.box.kind == TextKind.NUMERAL and t not in taken
    )
    readings = []
    for arc, name in zip(arcs, names, strict=True):
        score = SCALE_WEIGHT * math.log1p(arc.evidence) + NAME_WEIGHT * name.evidence
        score += ASKED_UNIT * (name.unit is not None and name.unit == (known.unit or question.unit))
        name = replace(name, unit=known.unit) if known.unit and (known.range or not name.printed) else name
        multiplier = (
            1.0 if known.range else _multiplier(printed_multiplier(parts.texts, labels, name.unit), arc, name, question)
        )
        for pointer in pointers:
            position = arc.position_of(pointer)
            fit = _pointer_fit(pointer, arc, question) - 0.7 * min(3, arc.scale.overshoot(position) / OVERSHOOT_DEG)
            readings.append(
                DialReading(arc, name, pointer, position, multiplier, score + POINTER_WEIGHT * fit, rejected, question)
            )
    return sorted(readings, key=lambda reading: -reading.score)


def _weighed(meaning: Meaning, question: Question) -> Meaning:
    """A barometer has few main numerals among many others, but only they can be the pressure of the air."""
    change = -NEGATIVE_COST * (meaning.value < 0 and question.quantity in NEVER_NEGATIVE)
    if question.weather:
        change += AIR_BONUS if any(is_air_pressure(meaning.value, unit) for unit in WEATHER_UNITS) else -AIR_COST
    return meaning._replace(evidence=meaning.evidence + change)


def _arcs_in_range(parts: Parts, arcs: list[Arc], low: float, high: float) -> list[Arc]:
    """Numerals still beat the ends of the ticks, as long as they bear the range out."""
    ends, slack = sorted([low, high]), 0.1 * abs(high - low)
    strong = [arc for arc in arcs if arc.evidence > 2]
    fitting = [arc for arc in strong if (abs(arc.scale.value_at(np.array(arc.scale.extent)) - ends) < slack).all()]
    return fitting or [arc for arc in [arc_between_ends(parts, low, high)] if arc]


def _multiplier(printed: float | None, arc: Arc, name: Name, question: Question) -> float:
    if name.unit and name.unit.quantity == "rotation":  # no engine is measured in tens of revolutions a minute
        top = arc.scale.values[-1]
        usual = 1000.0 if top <= 20 else 100.0 if top <= 160 else 1.0
        return printed if printed and 500 <= printed * top <= 30_000 else usual
    return printed or question.multiple


def _pointer_fit(pointer: Pointer, arc: Arc, question: Question) -> float:
    """The log odds that this is the pointer to read."""
    base, tip = transform(arc.ring.to_face, [pointer.base, pointer.tip])
    miss = abs(normal(normalised(tip - base)) @ tip)
    fit = math.log(pointer.score) - min(2, (miss / 0.3) ** 2) - 2 * max(0, 0.5 - float(length(tip)))
    if question.colour:
        unlike = np.linalg.norm(np.subtract(pointer.colour, COLOURS[question.colour])) / 90
        return float(fit - unlike + _set_hand_odds(question.colour) * pointer.marker)
    return float(fit - MARKER_COST * pointer.marker)


def _set_hand_odds(colour: str) -> float:
    """A thin hand's colour is hard to measure, but set hands are bare metal and measuring hands are dark."""
    return 1.0 if colour in METALS else -MARKER_COST * (colour in ("black", "blue"))
