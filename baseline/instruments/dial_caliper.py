"""A dial caliper: the beam is read at the slider's edge, and the dial on the slider settles that."""

from dataclasses import replace

import numpy as np

from baseline.instruments.counted import top_of
from baseline.instruments.number import Solved
from baseline.instruments.printed import printed_division
from baseline.instruments.scale import ScaleReading, Settled
from baseline.units import UNITS
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Role
from geometry.plane import normal, normalised
from geometry.regions import Instrument, Region, Strip

TOPS = (1, 2, 5, 10, 100, 200)  # what one turn may be marked up to
UNCERTAINTY_TURNS = 0.005


def _is_slider_edge(beam: ScaleReading, strip: Region, dial: Region) -> bool:
    """Whether a dial stands on this beam, just up its scale from the indicator."""
    if not isinstance(strip, Strip) or strip.kind.design != "length" or not 1.3 < dial.radius / strip.half_width < 9:
        return False
    edge, on = beam.arc.point(beam.position + np.array([0, 1]))
    rising = normalised(on - edge)
    along, across = (dial.centre - edge) @ np.array([rising, normal(rising)]).T / dial.radius
    return bool(0.9 < along < 2.8 and abs(across) < 1.2 and beam.pointer.role != Role.OBJECT)


def _settled(beam: ScaleReading, dial: Parts, hand: ScaleReading) -> ScaleReading:
    """A dial's numerals count hundredths of a millimetre or thousandths of an inch, or whole millimetres if small."""
    scale, printed = hand.arc.scale, printed_division(dial.texts)
    unit = printed[1] if printed else beam.name.unit or UNITS["mm"]
    top = min(top_of(TOPS, scale)[0], 100)  # 0 to 100 twice is alike
    turn = 0.1 if unit.symbol == "inch" else 1 if top == 100 or (top == 10 and printed and printed[0] < 0.05) else top
    unit = UNITS["mm"] if unit.symbol == "cm" else unit
    coarse = float(beam.arc.scale.value_at(beam.position)) * beam.multiplier
    coarse = beam.name.unit.convert(coarse, unit) if beam.name.unit else coarse
    value, off = carry(coarse, float(scale.value_at(hand.position)) / top % 1 * turn, turn)
    doubt = 10 * max(0, abs(off) - 0.3), Failure(Stage.VALUE, "unsure: the dial disagrees with the beam")
    settled = Settled(value, UNCERTAINTY_TURNS * turn, (hand.pointer,), (dial,))
    return replace(beam, name=replace(beam.name, unit=unit), settled=settled, doubts=(doubt,))


def with_dial_calipers(solved: list[Solved]) -> list[Solved]:
    """Join each beam to the dial that rides on it."""
    joined = dict(solved)
    scales = [(parts, options) for parts, options in solved if isinstance(options, list) and options[0].arc.is_strong]
    for dial, (hand, *_) in (one for one in scales if one[0].region.kind in (Instrument.INDICATOR, Instrument.GAUGE)):
        beams = [(p, one) for p, options in scales for one in options if _is_slider_edge(one, p.region, dial.region)]
        if beams and (dial.region.kind == Instrument.INDICATOR or beams[0][0].region.kind == Instrument.CALIPER):
            beam, edge = max(beams, key=lambda one: one[1].pointer.score * one[1].arc.evidence)
            rest = [p for p, _ in scales if p.region.kind.straight and abs(beam.region.local(p.region.centre)[0]) < 1.5]
            joined = {parts: one for parts, one in joined.items() if parts not in (dial, *rest)}
            joined[beam] = [replace(_settled(edge, dial, hand), score=hand.score + 3)]
    return list(joined.items())
