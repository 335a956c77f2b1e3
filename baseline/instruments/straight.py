"""The scales on a strip, each with its unit. Levels and lengths both start from these."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from baseline.instruments.naming import ASKED, PRINTED, Name
from baseline.instruments.printed import PrintedUnit, printed_units
from baseline.instruments.scale import Known, Senses, left_over, scale_score, why_no_scale
from baseline.question import Question
from baseline.units import UNITS, Unit, as_volume
from geometry.arc import Arc, find_lines
from geometry.chain import Meaning
from geometry.failure import Failure
from geometry.parts import Parts, Role, Text
from geometry.plane import Array, length, normal, normalised
from geometry.regions import Instrument, Strip
from ocr.numerals import meanings

# The units that each kind is made in, with the log odds of each when nothing else speaks.
USUAL_UNITS = {
    Instrument.THERMOMETER: {"°C": 0.3, "°F": 0},
    Instrument.VESSEL: {"ml": 1.5}
    | dict.fromkeys(["L", "fl oz", "cup", "pint", "quart", "L/min", "L/h", "m³/h", "gpm"], 0),
    Instrument.RAIN_GAUGE: {"mm": 0.2, "inch": 0.3, "cm": -1},
    Instrument.RULER: {"cm": 0.4, "inch": 0.2, "mm": 0},
    Instrument.CALIPER: {"mm": 0.5, "cm": 0.3, "inch": 0},
    Instrument.MICROMETER: {"mm": 0.5, "inch": 0},
}
# The least and the most that numerals in a unit usually step by.
USUAL_STEPS = {"°C": (0.5, 10), "°F": (1, 50), "mm": (5, 100), "cm": (0.5, 10), "inch": (0.05, 2), "L": (0.1, 2)}
USUAL_STEPS |= {"cup": (0.2, 2), "pint": (0.2, 2), "quart": (0.2, 2), "fl oz": (1, 16)}
ODD_STEP, ODD_RANGE, DIVIDED = 3.0, 2.5, 3.0  # log odds
LOST_TENS = 0.3  # the evidence lost by a numeral that is printed without its tens
STROKE = 0.1  # the same for one that is read with a stroke after it
SIDE_WEIGHT, PAIRED = 4.0, 7.0
RULER_MM, ODD_WIDTH = (10, 33), 4.0  # how wide rulers are, and the log odds against a unit that makes one far otherwise


class Line(NamedTuple):
    arc: Arc
    name: Name
    score: float
    rejected: tuple[Text, ...]


def _senses(parts: Parts) -> Senses:
    """Only thermometers go below zero: on other scales, a minus sign is a tick."""
    kind = parts.region.kind
    senses = [meanings(text, signed=kind == Instrument.THERMOMETER) for text in parts.texts]
    if kind in (Instrument.THERMOMETER, Instrument.RULER):
        senses = [[one for one in options if one.repair != "decimal point"] for options in senses]
    firsts = [options[0].value for options in senses if options and options[0].evidence > 0.6]
    # Tapes and clinical thermometers may print the tens only now and then, and tapes in millimetres the hundreds.
    least, lost = (10, LOST_TENS / 3) if kind == Instrument.RULER else (20, LOST_TENS)
    tens = {value // 10 * 10 - back for value in firsts if value >= least and value % 5 == 0 for back in (0, 10)} - {0}
    tens = tens if kind in (Instrument.RULER, Instrument.THERMOMETER) and len(tens) <= 4 else set()
    hundreds = {value - back for value in firsts if value in range(100, 1000, 100) for back in (0, 100)} - {0}
    for options in senses:
        digits = [one for one in options[:2] if abs(one.value) in range(1, 10)]
        options += [Meaning(ten + one.value, one.evidence - lost) for one in digits[:1] for ten in tens]
        if kind == Instrument.RULER and options and (first := options[0]).value in range(10, 100, 10):
            options += [Meaning(hundred + first.value, first.evidence - lost) for hundred in hundreds]
        if options and (first := options[0]).value in range(11, 100, 10):  # a tick or a litre's L passes for a 1
            options.append(Meaning(first.value // 10, first.evidence - STROKE))
        if kind == Instrument.CALIPER:  # a vernier's last numeral may be a 0
            options += [Meaning(10.0, one.evidence - STROKE) for one in options[:1] if one.value == 0]
        if kind == Instrument.RAIN_GAUGE or kind == Instrument.VESSEL:  # a bare half lies between any two wholes
            halves = [one for one in options[:1] if one.value == 0.5]
            options += [Meaning(whole + 0.5, one.evidence - LOST_TENS) for one in halves for whole in range(1, 6)]
        if kind == Instrument.THERMOMETER:  # the tube may part a numeral from its zero; no scale counts from 1 to 9
            options[:] = [one._replace(evidence=one.evidence - 2 * LOST_TENS * (one in digits)) for one in options]
            options += [one._replace(value=10 * one.value, evidence=one.evidence - LOST_TENS) for one in digits]
    return senses


def _rising(parts: Parts, strip: Strip) -> tuple[Array, float]:
    """The way that the scale most likely climbs, and the cost of the other way. Liquids fill from below."""
    vote = 0.3 * strip.direction[0] * (strip.kind != Instrument.RULER)
    if strip.kind.design == "level":
        level = next((one for one in parts.pointers if one.role == Role.LEVEL), None)
        vote = 1.5 * level.score * float(level.direction @ strip.direction) if level else 0
        vote -= (0.5 if strip.kind == Instrument.VESSEL else 2.5) * strip.direction[1] ** 3
    return strip.direction * (1 if vote >= 0 else -1), abs(float(vote))


def _side(strip: Strip, points: Array) -> float:
    return float(strip.local(points)[..., 0].mean())


def _centres(arc: Arc) -> Array:
    return np.array([text.box.centre for text, _ in arc.labels])


def _in_inches(arc: Arc) -> float:
    """From 1 for ticks in eighths and sixteenths, to -1 for ticks in tenths."""
    values = arc.scale.value_at(arc.scale.ticks)
    eighths, sixteenths, tenths = (abs(np.exp(2j * np.pi * n * values).sum()) / (len(values) + 8) for n in (8, 16, 10))
    return float(np.clip(2 * (max(eighths, sixteenths) - tenths), -1, 1))


def _odds(arc: Arc, unit: Unit, strip: Strip, labels: Sequence[PrintedUnit], asked: Unit | None) -> float:
    values, (least, most) = arc.scale.values, USUAL_STEPS.get(unit.symbol, (0, math.inf))
    odds = ASKED * (unit == asked) + ASKED * (asked is not None and unit.quantity == asked.quantity)
    odds -= ODD_STEP * (not 0.99 * least <= np.diff(values).min() <= 1.01 * most)
    if unit.symbol == "°C":
        odds -= (
            ODD_RANGE * (values[-1] > 65) * (1.3 if values[0] < -15 or values[-1] <= 140 and values[0] > 15 else 0.6)
        )
    elif unit.symbol == "°F":
        odds -= ODD_RANGE * (values[-1] < 65) * min(1, len(values) / 8 + (np.diff(values).min() < 3))
    elif unit.symbol == "inch" and strip.kind == Instrument.RULER:
        odds += DIVIDED * _in_inches(arc)
    if strip.kind == Instrument.RULER:
        per_unit = length(np.subtract(*arc.point(arc.scale.positions[[0, -1]]))) / arc.scale.span
        width_mm = 2 * strip.half_width / per_unit * unit.size
        odds -= ODD_WIDTH * np.clip(max(math.log(RULER_MM[0] / width_mm), math.log(width_mm / RULER_MM[1])), 0, 1)
    side = _side(strip, _centres(arc))
    printed = [
        math.sqrt(label.probability) * (1 if side * _side(strip, label.text.box.centre) > -0.1 else -0.25)
        for label in labels
        if label.unit == unit
    ]
    return odds + PRINTED * max(printed, default=0)


def _paired(mine: list[float], unit: Unit, theirs: list[float], partner: Unit, step: float, kind: Instrument) -> float:
    """1 if two scales' values at two places would agree in these units. A ruler's two may start at opposite ends."""
    spans = abs(mine[1] - mine[0]) * unit.size, abs(theirs[1] - theirs[0]) * partner.size
    if unit.quantity != partner.quantity or abs(math.log(unit.size / partner.size)) < 0.3 or not all(spans):
        return 0
    stretch, shift = (
        abs(math.log(spans[1] / spans[0])),
        abs(partner.convert(sum(theirs) / 2, unit) - sum(mine) / 2) / step,
    )
    return (stretch < 0.08) * (1 if shift < 0.4 else {Instrument.THERMOMETER: 0.4, Instrument.RULER: 0.8}.get(kind, 0))


def find_scales(parts: Parts, question: Question, known: Known) -> list[Line] | Failure:
    strip, senses = parts.region, _senses(parts)
    assert isinstance(strip, Strip)
    if not (arcs := find_lines(parts, senses, *_rising(parts, strip))):
        return why_no_scale(parts, senses)
    labels, asked = printed_units(parts.texts), known.unit or question.unit
    labels = [replace(one, unit=as_volume(one.unit)) for one in labels]
    usual = {UNITS[symbol]: odds for symbol, odds in USUAL_UNITS[strip.kind].items()}
    if asked and asked not in usual and (known.unit or Instrument.THERMOMETER < strip.kind < Instrument.CALIPER):
        usual[asked] = 0  # a plain tube or bar may measure anything
    priors = [{unit: odds + _odds(arc, unit, strip, labels, asked) for unit, odds in usual.items()} for arc in arcs]
    lines = []
    for arc, prior in zip(arcs, priors, strict=True):
        totals, ends, step = dict(prior), _centres(arc)[[0, -1]], float(np.diff(arc.scale.values).min())
        mine = arc.values_at(ends).tolist()
        for other, theirs in ((other, theirs) for other, theirs in zip(arcs, priors, strict=True) if other is not arc):
            strength = min(1, min(arc.evidence, other.evidence) / 2)
            beside = other.values_at(ends).tolist()
            for unit, partner in itertools.permutations(usual, 2):
                support = PAIRED * _paired(mine, unit, beside, partner, step, strip.kind) + min(0, theirs[partner]) / 2
                totals[unit] = max(totals[unit], prior[unit] + strength * support)
        unit = known.unit or max(totals, key=lambda unit: totals[unit])
        name = Name(unit, totals[unit], any(label.unit == unit for label in labels))
        score = scale_score(arc, name, asked)
        if question.side:
            outward = normal(strip.direction) * (normal(strip.direction) @ (_centres(arc).mean(axis=0) - strip.centre))
            score += SIDE_WEIGHT * float(normalised(outward) @ question.side)
        lines.append(Line(arc, name, score, left_over(parts, senses, arcs)))
    return lines
