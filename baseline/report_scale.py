"""From the value stage's best reading to what is reported: rounded, converted, and trusted or not."""

import math

import numpy as np

from baseline.instruments.clock import clock_text
from baseline.instruments.naming import Name
from baseline.instruments.scale import Options, ScaleReading
from baseline.question import Question
from baseline.reading import Reading, box_around, plain
from baseline.trust import judge
from baseline.units import NEVER_NEGATIVE, Unit
from geometry.failure import Failure
from geometry.parts import Parts, Role
from geometry.plane import Array
from geometry.regions import Instrument

UNCERTAINTY_DEG = 1.5  # the half-width of a reading's interval
SNAP_DEG, SNAP_DIVISIONS = 0.8, 0.25  # a pointer this near a tick, by both measures, is on it
AT_REST_DEG = 20  # a pointer this far below a scale's zero rests on its stop


def _measure(best: ScaleReading) -> Array:
    """The value and the ends of its interval, in the scale's own unit."""
    if best.settled:
        return best.settled.value + best.settled.uncertainty * np.array([0, -1, 1])
    scale = best.arc.scale
    value, low, high = scale.value_at(best.position + np.array([0, -UNCERTAINTY_DEG, UNCERTAINTY_DEG]))
    per_degree = (high - low) / (2 * UNCERTAINTY_DEG)
    quantity = best.name.unit and best.name.unit.quantity
    no_ticks_below = quantity != "temperature" and scale.value_at(scale.extent[0]) > -3 * per_degree
    if (no_ticks_below or quantity in NEVER_NEGATIVE) and -AT_REST_DEG * per_degree < value < 0:
        value, high = 0, max(high, 0)
    step = np.diff(scale.values).min()  # a pointer may hide the numeral that it stands on
    marks, near = (
        [*scale.values, scale.values[0] + round((value - scale.values[0]) / step) * step],
        SNAP_DEG * per_degree,
    )
    if division := scale.division(best.position):
        marks.append(round(value / division) * division)
        near = min(near, SNAP_DIVISIONS * division)
    nearest = min(marks, key=lambda mark: abs(mark - value))
    return np.array([nearest if abs(nearest - value) < near else value, low, high]) * best.multiplier


def _notes(best: ScaleReading, unit: Unit | None) -> tuple[str, ...]:
    notes = []
    for repair in ("minus sign", "decimal point"):
        if values := [plain(meaning.value) for _, meaning in best.arc.labels if meaning.repair == repair]:
            notes.append(f"restored the {repair} of {', '.join(values)}")
    if best.rejected:
        notes.append(f"rejected the labels {', '.join(text.best for text in best.rejected)}")
    if best.multiplier != 1 and best.pointer.role != Role.MINUTE:
        notes.append(f"multiplied by {plain(best.multiplier)}")
    return (*notes, *unit_notes(best.name, unit))


def unit_notes(name: Name, reported: Unit | None) -> tuple[str, ...]:
    if not name.unit:
        return ()
    inferred = (f"{name.unit.symbol} is inferred, not read off the face",) * (not name.printed)
    return inferred + (f"converted from {name.unit.symbol}",) * (name.unit != reported)


def report_scale(parts: Parts, options: Options, question: Question, size: Array, least: float) -> tuple[Reading, str]:
    """An instrument's reading, and the answer that it gives to a benchmark.

    Args:
        size: The photo's.
        least: The lowest confidence at which a value is reported.
    """
    box, design = box_around(parts.region.outline, size), parts.region.kind.design
    if isinstance(options, Failure):
        return Reading(None, None, None, 0.0, design, box, options, (), parts, None), ""
    best = options[0]
    numbers, (unit, *_) = zip(*(best.in_unit_asked(number, question) for number in _measure(best)), strict=True)
    confidence, failure = judge(parts, options, least)
    digits = -math.floor(math.log10(abs(numbers[2] - numbers[1]) / 12))  # a last digit of a quarter degree or less
    value, low, high = (round(float(number), digits) + 0.0 for number in numbers)
    symbol = unit.symbol if unit else None
    # A multiple such as "x1000 r/min" can't follow the value: a scorer would take its digits for the value.
    suffix = f" {symbol}" if symbol and question.multiple == 1 else ""
    answer = f"Final Answer: {plain(value / question.multiple)}{suffix}"
    if parts.region.kind == Instrument.CLOCK:
        value, answer = best.value, f"Final Answer: {clock_text(best)}"
    notes = _notes(best, unit)
    if failure is not None:
        return Reading(None, None, None, confidence, design, box, failure, notes, parts, best), answer
    return Reading(
        value, symbol, (min(low, high), max(low, high)), confidence, design, box, None, notes, parts, best
    ), answer
