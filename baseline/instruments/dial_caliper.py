"""A dial caliper: the beam is read at the slider's edge, and the dial on the slider settles that."""

import math
from dataclasses import replace

from baseline.instruments.number import Solved
from baseline.instruments.printed import printed_division
from baseline.instruments.scale import ScaleReading, Settled
from baseline.units import UNITS
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.parts import Parts
from geometry.regions import Instrument, Strip

TOPS = (1, 2, 5, 10, 100, 200)  # what one turn may be marked up to
UNCERTAINTY_TURNS = 0.005


def _rides_on(dial: Parts, beam: Parts) -> bool:
    """The beam's scale may show on one side of the dial only."""
    strip, region = beam.region, dial.region
    if not isinstance(strip, Strip) or region.kind.straight or not 1.3 < region.radius / strip.half_width < 9:
        return False
    across, along = abs(strip.local(region.centre)) * [strip.half_width, strip.half_length]
    return bool(across < region.radius and along < strip.half_length + 2.5 * region.radius)


def _settled(beam: ScaleReading, dial: Parts, hand: ScaleReading) -> ScaleReading:
    """A dial's numerals count hundredths of a millimetre or thousandths of an inch, or whole millimetres if small."""
    scale, printed = hand.arc.scale, printed_division(dial.texts)
    unit = printed[1] if printed else beam.name.unit or UNITS["mm"]
    top = min(min(TOPS, key=lambda top: abs(math.log(top / 360 / scale.slope))), 100)  # 0 to 100 twice is alike
    turn = 0.1 if unit.symbol == "inch" else 1 if top == 100 or (top == 10 and printed and printed[0] < 0.05) else top
    coarse = float(beam.arc.scale.value_at(beam.position)) * beam.multiplier
    coarse = beam.name.unit.convert(coarse, unit) if beam.name.unit else coarse
    value, off = carry(coarse, float(scale.value_at(hand.position)) / top % 1 * turn, turn)
    doubt = 10 * max(0, abs(off) - 0.3), Failure(Stage.VALUE, "unsure: the dial disagrees with the beam")
    settled = Settled(value, UNCERTAINTY_TURNS * turn, (hand.pointer,), (dial,))
    return replace(beam, name=replace(beam.name, unit=unit), settled=settled, doubts=(doubt,), score=beam.score + 3)


def with_dial_calipers(solved: list[Solved]) -> list[Solved]:
    """Join each beam to the dial that rides on it."""
    joined = dict(solved)
    for beam, options in solved:
        dials = [(dial, hands) for dial, hands in solved if isinstance(hands, list) and _rides_on(dial, beam)]
        if beam.region.kind == Instrument.CALIPER and isinstance(options, list) and dials:
            dial, hands = max(dials, key=lambda one: one[1][0].score)
            if hands[0].arc.is_strong and dial in joined:
                del joined[dial]
                joined[beam] = [_settled(options[0], dial, hands[0])]
    return list(joined.items())
