"""The value stage for vernier calipers: a main scale, and a finer one that slides along it."""

from dataclasses import replace

import numpy as np

from baseline.instruments.level import levels_on
from baseline.instruments.scale import Known, Options, ScaleReading, Settled, best_first
from baseline.instruments.straight import Line, find_scales
from baseline.question import Question
from baseline.units import UNITS
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role
from geometry.plane import length
from geometry.vernier import read_vernier

MAIN_DIVISIONS = {"mm": (1.0,), "cm": (0.1,), "inch": (0.025, 0.0625, 0.05)}
NO_VERNIER = 2.0, Failure(Stage.TICKS, "unsure: the vernier's lines could not be made out")
SAME_ZERO_DEG = 6
CLEAR_INDEX = 0.6  # the score of a zero that the vernier's lines bear out


def read_caliper(parts: Parts, question: Question, known: Known) -> Options:
    """A vernier's own numerals make a scale too, but one that starts at the index."""
    lines = find_scales(parts, question, known)
    zeros = _vernier_zeros(lines)
    options = levels_on(lines, replace(parts, pointers=parts.pointers + zeros), question)
    if isinstance(options, Failure):
        return options
    own = [
        replace(one, score=one.score - 5 * (abs(one.value) < 0.15 * np.diff(one.arc.scale.values).min()))
        for one in options
    ]
    best, *others = best_first(own)
    # The vernier's numerals tell its first line from its second better than the look of the slider does.
    named = (one for one in own if one.pointer in zeros and one.arc is best.arc)
    near = next((one for one in named if abs(one.position - best.position) < SAME_ZERO_DEG), best)
    return [_with_vernier(parts, replace(near, score=best.score)), *others]


def _vernier_zeros(lines: list[Line] | Failure) -> tuple[Pointer, ...]:
    """Where each scale that counts up to ten would start, if it lies within a longer one."""
    ends = (
        []
        if isinstance(lines, Failure)
        else [(line.arc, line.arc.point(line.arc.scale.positions[[0, -1]])) for line in lines]
    )
    longest = max((float(length(last - first)) for _, (first, last) in ends), default=0)
    return tuple(
        Pointer(last, arc.point(arc.scale.zero), score=min(0.9, arc.evidence / 3), role=Role.LEVEL)
        for arc, (first, last) in ends
        if arc.scale.values[-1] <= 10 and length(last - first) < 0.9 * longest
    )


def _with_vernier(parts: Parts, reading: ScaleReading) -> ScaleReading:
    arc, unit = reading.arc, reading.name.unit
    assert unit
    positions, radii = arc.ring.polar(parts.ticks.points[parts.ticks.scores > 0.25])
    numerals = arc.ring.polar(np.array([text.box.centre for text in reading.numerals]))[1].mean()
    lanes = np.log(radii) * -np.sign(np.log(numerals))  # rising away from the main scale's numerals
    values = arc.scale.value_at(arc.positions(positions))
    main, lines = np.sort(values[abs(lanes) < 0.04]), np.sort(values[(lanes > 0.055) & (lanes < 0.26)])
    division = max(
        MAIN_DIVISIONS.get(unit.symbol, (1.0,)), key=lambda size: abs(np.exp(2j * np.pi * main / size).sum())
    )
    found = read_vernier(main / division, lines / division, reading.value / division)
    settled = found and Settled(round(found[0] * found[1]) / found[1] * division, division / found[1])
    if settled:
        position = arc.scale.position_of(settled.value)
        index = replace(reading.pointer, tip=arc.point(position), score=max(reading.pointer.score, CLEAR_INDEX))
        reading = replace(reading, pointer=index, position=position, settled=settled)
    else:
        reading = replace(reading, doubts=(NO_VERNIER,))
    if unit.symbol == "cm":  # calipers are read in millimetres, whatever their numerals count
        settled = settled and Settled(10 * settled.value, 10 * settled.uncertainty)
        return replace(
            reading, name=replace(reading.name, unit=UNITS["mm"], printed=False), multiplier=10, settled=settled
        )
    return reading
