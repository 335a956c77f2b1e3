"""Which unit each scale of a dial is in. Print, the question, the ranges and the scales' ratios all have a say."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from baseline.instruments.printed import PrintedUnit
from baseline.question import Question
from baseline.units import UNITS, Unit
from geometry.arc import Arc

PRINTED, ASKED, PAIRED, ODD_RANGE, NEARER = 4.0, 2.2, 4.5, 3.0, 1.0  # the evidence that each gives
CLEAR_PRINT = 0.2
ASKED_QUANTITY = LEAST_TO_NAME = 1.0

# Where the top numeral of a scale lies on the instruments that people make, and the lowest that its bottom one goes.
_USUAL = {
    "°C": (25, 650, -70), "°F": (65, 1200, -80), "%": (50, 120, 0),
    "bar": (0.1, 1600, -1), "psi": (3, 20000, -30), "MPa": (0.05, 160, -0.1), "kPa": (1, 70000, -100),
    "kg/cm²": (0.5, 1000, -1), "kgf/cm²": (0.5, 1000, -1), "Pa": (30, 5000, -2500),
    "hPa": (1000, 1100, 850), "cmHg": (75, 82, 60), "inHg": (20, 33, 0), "mmHg": (200, 820, 0),
    "km/h": (40, 420, 0), "mph": (20, 260, 0), "kg": (1, 500, 0), "lb": (1, 1000, 0), "g": (50, 10000, 0),
}  # fmt: skip
# Two scales in one of these ratios name their units with no print: no other pair on a dial has it.
TELLING_PAIRS = [{"°C", "°F"}, {"psi", "bar"}, {"psi", "kPa"}, {"psi", "MPa"}, {"km/h", "mph"}]
# A scale that spans only the air's pressure shows its unit by its values.
WEATHER_UNITS = [UNITS[symbol] for symbol in ("hPa", "mmHg", "cmHg", "inHg")]
_SEA_LEVEL_PA = 101_325


@dataclass(frozen=True)
class Name:
    unit: Unit | None
    evidence: float
    printed: bool = False


def is_air_pressure(value: float, unit: Unit) -> bool:
    """Whether a barometer could print this numeral."""
    return unit.quantity == "pressure" and 0.8 < value * unit.size / _SEA_LEVEL_PA < 1.1


def _weather_unit(arc: Arc) -> Unit | None:
    low, high = arc.scale.values[[0, -1]].tolist()
    return next((unit for unit in WEATHER_UNITS if is_air_pressure(low, unit) and is_air_pressure(high, unit)), None)


def _oddness(arc: Arc, unit: Unit) -> float:
    low, high = arc.scale.values[[0, -1]]
    if weather := _weather_unit(arc):
        return -1.0 if math.isclose(unit.size, weather.size) else 1.5
    if unit.quantity == "pressure" and -1.02 < low * unit.size / _SEA_LEVEL_PA < -0.6 and high <= 0:  # a vacuum gauge
        return 0
    least, most, lowest = _USUAL.get(unit.symbol, (-math.inf, math.inf, -math.inf))
    outdoor_fahrenheit = unit.symbol == "°C" and low <= -20 and 80 <= high <= 160
    if not (least <= high <= most and low >= lowest) or outdoor_fahrenheit:
        return 1.0
    # Of two units that both fit, the one whose usual ranges lie nearer is a little likelier.
    return 0.04 * abs(math.log(high / math.sqrt(least * most))) if unit.quantity == "pressure" and least > 0 else 0


def _pairings(arc: Arc, other: Arc, units: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """The units in which two scales would give the same quantity all along."""
    middle = len(other.scale.values) // 2
    here = arc.values_at(other.point(other.scale.positions[middle]))
    sizes = np.log([unit.size for unit in units])
    ratios = sizes - sizes[:, None]
    fitting = (abs(ratios - math.log(arc.scale.slope / other.scale.slope)) < 0.08) & (abs(ratios) > 0.1)
    for mine, theirs in np.argwhere(fitting & (arc.way == other.way)):
        unit, partner = units[mine], units[theirs]
        if (
            unit.quantity == partner.quantity
            and abs(here - partner.convert(other.scale.values[middle], unit)) < 10 * arc.scale.slope
        ):
            yield unit, partner


def _nearness(arc: Arc, arcs: Sequence[Arc], label: PrintedUnit, labels: Sequence[PrintedUnit]) -> float:
    """1 if the unit is printed in its scale's lane, or in the same order as the scales lie; down to -1 if not."""
    rivals = [other for other in labels if other.unit != label.unit and other.probability > 0.25]
    others = [other for other in arcs if other is not arc and other.is_strong]
    if not rivals or not others:
        return 0
    rival = max(rivals, key=lambda other: other.probability)
    mine, theirs = arc.ring.polar(np.array([label.text.box.centre, rival.text.box.centre]))[1]
    lanes = [np.mean(arc.ring.polar(np.array([text.box.centre for text, _ in a.labels]))[1]) for a in (arc, others[0])]
    return float(np.clip((mine - theirs) / 0.1, -1, 1) * np.sign(lanes[0] - lanes[1]))


def name_arcs(arcs: Sequence[Arc], labels: Sequence[PrintedUnit], question: Question) -> list[Name]:
    seen = {label.unit: label for label in sorted(labels, key=lambda label: label.probability)}
    quantities = {unit.quantity for unit in seen} | {question.quantity, "temperature", "pressure", "speed"}
    units = [unit for unit in UNITS.values() if unit.quantity in quantities]

    def told(arc: Arc, unit: Unit) -> float:
        evidence = ASKED * (unit == question.unit) + ASKED_QUANTITY * (unit.quantity == question.quantity)
        if label := seen.get(unit):
            evidence += math.sqrt(label.probability) * (PRINTED + NEARER * _nearness(arc, arcs, label, labels))
        return evidence

    priors = [{unit: told(arc, unit) - ODD_RANGE * _oddness(arc, unit) for unit in units} for arc in arcs]
    names = []
    for arc, prior in zip(arcs, priors, strict=True):
        totals = dict(prior)
        for other, other_prior in zip(arcs, priors, strict=True):
            strength = min(1, min(arc.evidence, other.evidence) / 2.5)
            for unit, partner in _pairings(arc, other, units):
                mine, theirs = prior[unit], other_prior[partner]
                if unit.quantity == "temperature":  # their zeros differ too, so the pair proves itself at any range
                    mine, theirs = told(arc, unit), told(other, partner)
                telling = mine + theirs > LEAST_TO_NAME + 2 * ASKED_QUANTITY * (unit.quantity == question.quantity)
                telling |= {unit.symbol, partner.symbol} in TELLING_PAIRS and min(mine, theirs) > -1
                totals[unit] = max(totals[unit], mine + strength * (PAIRED * telling + 0.5 * theirs))
        names.append(_likeliest(totals, seen))
    return names


def _likeliest(totals: dict[Unit, float], seen: dict[Unit, PrintedUnit]) -> Name:
    """Clear print names a scale of any range. Without print, one unit must stand out."""
    clear = [unit for unit, label in seen.items() if label.probability > CLEAR_PRINT]
    named = [unit for unit, total in totals.items() if total >= LEAST_TO_NAME] or clear
    if not named:
        return Name(None, 0)
    unit = max(named, key=lambda unit: totals[unit])
    rivals = [
        other for other in totals if totals[other] > totals[unit] - 0.5 and abs(other.size / unit.size - 1) > 0.01
    ]
    return Name(None, 0) if rivals and unit not in seen else Name(unit, totals[unit], unit in seen)
