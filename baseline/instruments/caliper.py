"""The value stage for vernier calipers: a main scale, and a finer one that slides along it."""

from dataclasses import replace

import numpy as np

from baseline.instruments.level import levels_on
from baseline.instruments.ruler import lengths_on
from baseline.instruments.scale import Known, Options, ScaleReading, Settled
from baseline.instruments.straight import Line, find_scales
from baseline.question import Question
from baseline.units import UNITS
from geometry.arc import Arc
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role
from geometry.plane import length
from geometry.vernier import read_vernier

MAIN_DIVISIONS = {"mm": (1.0,), "cm": (0.1,), "inch": (0.025, 0.0625, 0.05)}
NO_VERNIER = 2.0, Failure(Stage.TICKS, "unsure: the vernier's lines could not be made out")
SAME_ZERO_DEG = 6
MOST_STEPS = 6.5  # the longest that a vernier is, in steps between the main scale's numerals
CLEAR_VERNIER = 2.0  # its evidence
CLEAR_INDEX = 0.6  # the score of a zero that the vernier's lines bear out


def read_caliper(parts: Parts, question: Question, known: Known) -> Options:
    lines = find_scales(parts, question, known)
    return lines if isinstance(lines, Failure) else _read(parts, lines, question)


def read_bar(parts: Parts, question: Question, known: Known) -> Options:
    """What looks like a ruler is a caliper's beam if a vernier's numerals and lines both show on it."""
    lines = find_scales(parts, question, known)
    if isinstance(lines, Failure):
        return lines
    if any(line.arc.is_strong for line in _verniers(lines)):
        options = _read(replace(parts, pointers=()), lines, question)
        if isinstance(options, list) and options[0].settled:
            return options
    return lengths_on(lines, parts, question)


def _read(parts: Parts, lines: list[Line], question: Question) -> Options:
    """A vernier's own numerals make a scale too, but one that starts at the index."""
    verniers = _verniers(lines)
    zeros = tuple(_zero_of(line.arc) for line in verniers)
    mains = [line for line in lines if not any(line is vernier for vernier in verniers)]
    options = levels_on(mains, replace(parts, pointers=parts.pointers + zeros), question)
    if isinstance(options, Failure):
        return options
    best, *others = options
    # The vernier's numerals tell its first line from its second better than the look of the slider does.
    named = (one for one in options if one.pointer in zeros and one.arc is best.arc)
    near = next((one for one in named if abs(one.position - best.position) < SAME_ZERO_DEG), best)
    return [_with_vernier(parts, replace(near, score=best.score)), *others]


def _verniers(lines: list[Line]) -> list[Line]:
    """The scales that count up to ten within a few steps of the main one."""
    reaches = [float(length(np.subtract(*line.arc.point(line.arc.scale.positions[[0, -1]])))) for line in lines]
    longest = lines[int(np.argmax(np.multiply(reaches, [line.arc.evidence for line in lines])))]
    room = np.diff(longest.arc.scale.positions).min() * MOST_STEPS
    return [
        line
        for line in lines
        if line is not longest and line.arc.scale.values[-1] <= 10 and 10 / line.arc.scale.slope < room
    ]


def _zero_of(vernier: Arc) -> Pointer:
    last, zero = vernier.point(np.array([vernier.scale.positions[-1], vernier.scale.zero]))
    return Pointer(last, zero, score=min(1, vernier.evidence / CLEAR_VERNIER), role=Role.LEVEL)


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
