"""The value stage for needle gauges: the scale, pointer and unit that agree best, and the value that they give."""

import math
from dataclasses import replace

import numpy as np

from baseline.instruments.fuel import fuel_scale
from baseline.instruments.naming import WEATHER_UNITS, Name, is_air_pressure, name_arcs
from baseline.instruments.printed import printed_multiplier, printed_units
from baseline.instruments.scale import (
    POINTER_WEIGHT,
    Known,
    Options,
    ScaleReading,
    best_first,
    left_over,
    overshoot_cost,
    scale_score,
    why_no_scale,
)
from baseline.question import METALS, Question, unlike_colour
from baseline.units import NEVER_NEGATIVE, SELDOM_ON_DIALS, UNITS
from geometry.arc import Arc, arc_between_ends, find_arcs
from geometry.chain import Meaning
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer
from geometry.plane import length, normal, normalised, transform
from geometry.regions import Instrument
from ocr.numerals import meanings

LEAST_POINTER_SCORE = 0.06
MARKER_COST = 1.0
AIR_BONUS, AIR_COST, NEGATIVE_COST = 0.3, 0.6, 0.7
OWN_RANGE = 2.0  # the log odds of a scale whose top is the range that is selected
AS_FUEL = (None, "volume", "humidity")  # what a question about a fuel gauge may seem to ask for: "%" is a humidity


def read_dial(parts: Parts, question: Question, known: Known) -> Options:
    """Every reading that the parts allow, best first."""
    senses = [[_weighed(meaning, question) for meaning in meanings(text)] for text in parts.texts]
    arcs = find_arcs(parts, senses)
    pointers = [pointer for pointer in parts.pointers if pointer.score > LEAST_POINTER_SCORE]
    if known.range:
        arcs = _arcs_in_range(parts, arcs, *known.range)
    is_other = known.range or question.weather or question.quantity not in AS_FUEL or (arcs and arcs[0].evidence > 3)
    fuel = None if is_other else fuel_scale(parts, question.kind == Instrument.GAUGE)
    missing = why_no_scale(parts, senses)
    if not (arcs or fuel) and missing.stage == Stage.TICKS:
        return missing
    if not pointers:
        return Failure(Stage.POINTER, "no pointer was found")
    if not (arcs or fuel):
        return Failure(Stage.TICKS, "the ends of the scale were not found") if known.range else missing

    asked = known.unit or question.unit
    labels = [
        one for one in printed_units(parts.texts) if one.unit.quantity not in SELDOM_ON_DIALS or one.unit == asked
    ]
    arcs, names = ([fuel], [Name(None, 0)]) if fuel else (arcs, name_arcs(arcs, labels, replace(question, unit=asked)))
    rejected, readings = left_over(parts, senses, arcs), []
    for arc, name in zip(arcs, names, strict=True):
        score = scale_score(arc, name, asked)
        name = replace(name, unit=known.unit) if known.unit and (known.range or not name.printed) else name
        name = name if name.unit else Name(UNITS["°"] if _is_protractor(arc) else None if fuel else asked, 0)
        printed = printed_multiplier(parts.texts, labels, name.unit)
        multiplier = 1.0 if known.range or fuel else _multiplier(printed, arc, name, question)
        if question.range:
            multiplier, name = _for_range(arc, question.range), replace(name, unit=question.unit)
            score += OWN_RANGE * (multiplier == 1)
        for pointer in pointers:
            position = arc.position_of(pointer)
            fit = _pointer_fit(pointer, arc, question) - overshoot_cost(arc, position)
            readings.append(
                ScaleReading(arc, name, pointer, position, multiplier, score + POINTER_WEIGHT * fit, rejected, question)
            )
    return best_first(readings)


def _is_protractor(arc: Arc) -> bool:
    """Its numerals are the very angles that they stand at."""
    return (
        abs(arc.scale.slope - 1) < 0.03
        and arc.scale.span >= 60
        and 0 <= arc.scale.values[0] < arc.scale.values[-1] <= 180
    )


def _for_range(arc: Arc, selected: float) -> float:
    """The factor that puts the selected range at the scale's top, whose numeral may have gone unread."""
    step = float(np.diff(arc.scale.values).min())
    top = max(arc.scale.values[-1], round(float(arc.scale.value_at(arc.scale.extent[1])) / step) * step)
    return 1.0 if top <= 0 or -1e-6 < selected - top < 1.01 * step else selected / top


def _weighed(meaning: Meaning, question: Question) -> Meaning:
    """A barometer has few main numerals among many others, but only they can be the pressure of the air."""
    change = -NEGATIVE_COST * (meaning.value < 0 and question.quantity in NEVER_NEGATIVE)
    if question.weather:
        change += AIR_BONUS if any(is_air_pressure(meaning.value, unit) for unit in WEATHER_UNITS) else -AIR_COST
    return meaning._replace(evidence=meaning.evidence + change)


def _arcs_in_range(parts: Parts, arcs: list[Arc], low: float, high: float) -> list[Arc]:
    """Numerals still beat the ends of the ticks, as long as they bear the range out."""
    ends, slack = sorted([low, high]), 0.1 * abs(high - low)
    strong = [arc for arc in arcs if arc.is_strong]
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
        unlike = unlike_colour(pointer.colour, question.colour)
        return float(fit - unlike + _set_hand_odds(question.colour) * pointer.marker)
    return float(fit - MARKER_COST * pointer.marker)


def _set_hand_odds(colour: str) -> float:
    """A thin hand's colour is hard to measure, but set hands are bare metal and measuring hands are dark."""
    return 1.0 if colour in METALS else -MARKER_COST * (colour in ("black", "blue"))
