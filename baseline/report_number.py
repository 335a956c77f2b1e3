"""From a row of digits to what is reported: converted, and trusted or not."""

from baseline.instruments.number import NumberReading
from baseline.reading import Reading, box_around, plain
from baseline.report_scale import unit_notes
from baseline.trust import judge
from geometry.parts import Parts
from geometry.plane import Array


def report_number(parts: Parts, number: NumberReading, size: Array, least: float) -> tuple[Reading, str]:
    """The reading, and the answer that it gives to a benchmark. A counter's value is the step that it has passed."""
    step, design = 60.0 if number.is_time else 10.0**-number.decimals, parts.region.kind.design
    start = number.value - step / 2 * (design == "digital" and not number.is_time)
    (value, unit), (low, _), (high, _) = (
        number.in_unit_asked(one, number.question) for one in (number.value, start, start + step)
    )
    value, low, high = (
        float(f"{one:.{12 if unit == number.name.unit else len(number.digits) + 1}g}") for one in (value, low, high)
    )
    symbol, (confidence, failure) = unit.symbol if unit else None, judge(parts, number, least)
    answer = f"Final Answer: {number.digits if number.is_time else plain(value)} {symbol or ''}".rstrip()
    box, notes = box_around(parts.region.outline, size), (*number.notes, *unit_notes(number.name, unit))
    if failure is not None:
        return Reading(None, None, None, confidence, design, box, failure, notes, parts, number), answer
    return Reading(value, symbol, (low, high), confidence, design, box, None, notes, parts, number), answer
