"""The value stage for vernier calipers and micrometers: a main scale, and a finer one that slides along it."""

from dataclasses import replace

import numpy as np

from baseline.instruments.level import levels_on, read_level
from baseline.instruments.scale import Known, Options, ScaleReading, Settled, best_first
from baseline.instruments.straight import Line, find_scales
from baseline.question import Question
from baseline.units import UNITS
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role
from geometry.plane import Array, length, normal
from geometry.regions import Strip
from geometry.vernier import read_vernier
from ocr.numerals import meanings

MAIN_DIVISIONS = {"mm": (1.0,), "cm": (0.1,), "inch": (0.025, 0.0625, 0.05)}
NO_VERNIER = 2.0, Failure(Stage.TICKS, "unsure: the vernier's lines could not be made out")
SAME_ZERO_DEG = 6
CLEAR_INDEX = 0.6  # the score of a zero that the vernier's lines bear out
EVERYWHERE = np.arange(-180.0, 181)
NO_THIMBLE = 2.5, Failure(Stage.OCR, "unsure: the thimble's numerals could not be read")
# For each unit: the thimble's divisions, the length of one, and what the sleeve's numerals count.
THIMBLES = {"mm": (50, 0.01, 1.0), "inch": (25, 0.001, 0.1)}
LEAST_IN_ROW = 3
THIMBLE_RADII = np.geomspace(0.7, 1.8, 30)  # at its edge, in half widths of the strip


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
        position = float(np.interp(settled.value, arc.scale.value_at(EVERYWHERE), EVERYWHERE))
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


def read_micrometer(parts: Parts, question: Question, known: Known) -> Options:
    strip, edge = parts.region, next((one for one in parts.pointers if one.role == Role.LEVEL), None)
    assert isinstance(strip, Strip)
    if edge is None:
        return Failure(Stage.POINTER, "the thimble's edge was not found")
    outward = strip.direction * np.sign((edge.tip - strip.centre) @ strip.direction)
    sleeve = tuple(text for text in parts.texts if (text.box.centre - edge.tip) @ outward < 0)
    own, ticks = (parts.ticks.points - edge.tip) @ outward < 0, parts.ticks
    ticks = replace(ticks, points=ticks.points[own], scores=ticks.scores[own], major=ticks.major[own])
    options = read_level(replace(parts, texts=sleeve, ticks=ticks, pointers=(edge,)), question, known)
    if isinstance(options, Failure):
        return options
    reading, *others = options
    in_inches = bool(np.diff(reading.arc.scale.values).min() == 1)
    unit = UNITS["inch" if in_inches else "mm"]
    divisions, size, multiplier = THIMBLES[unit.symbol]
    reading = replace(reading, name=replace(reading.name, unit=unit), multiplier=multiplier)
    index = _index_at(parts, strip, edge.tip, outward)
    # The thimble's numerals rise to the left of the way to it.
    marks = [
        ((text.box.anchor - index) @ -normal(outward) / strip.half_width, one.value / divisions, one.evidence)
        for text in parts.texts
        for one in meanings(text)[:1]
        if text not in sleeve and one.value in range(0, divisions, 1 if in_inches else 5) and one.evidence > 0.3
    ]
    if not marks:
        return [replace(reading, doubts=(NO_THIMBLE,)), *others]
    fine = round(_thimble_turn(*np.array(marks).T) * divisions) % divisions * size
    value, off = carry(reading.value, fine, divisions * size)
    doubt = 8 * max(0, abs(off) - 0.25), Failure(Stage.VALUE, "unsure: the thimble disagrees with the sleeve")
    return [replace(reading, settled=Settled(value, size), doubts=(doubt,)), *others]


def _index_at(parts: Parts, strip: Strip, edge: Array, outward: Array) -> Array:
    """Where the sleeve's line meets the thimble: it runs between the two rows of marks, if both were found."""
    frame = np.array([outward, normal(outward)]) * strip.half_width
    along, across = np.linalg.solve(frame.T, (parts.ticks.points - edge).T)
    own = (along < -0.05) & (abs(across) < 0.5) & (parts.ticks.scores > 0.3)
    along, across = along[own], across[own]
    if len(along) < 2 * LEAST_IN_ROW:
        return edge
    line = np.polyfit(along, across, 1)
    for _ in range(3):
        sides = np.sign(across - np.polyval(line, along))
        *line, gap = np.linalg.lstsq(np.c_[along, np.ones(len(along)), sides], across)[0]
    clear = gap > 3 * np.std(across - np.polyval(line, along) - gap * sides) and gap > 0.04
    return edge + line[1] * frame[1] if clear and len(sides) - abs(sides.sum()) >= 2 * LEAST_IN_ROW else edge


def _thimble_turn(offsets: Array, turns: Array, evidence: Array) -> float:
    """The share of a turn at the index line, from numerals beside it on a cylinder of the radius that suits them."""
    angles = np.arcsin(np.clip(offsets / THIMBLE_RADII[:, None], -1, 1))
    votes = np.exp(1j * (2 * np.pi * turns - angles)) * evidence
    best = np.argmax(abs(votes.sum(axis=1)) - 0.01 * abs(np.log(THIMBLE_RADII)))
    return float(np.angle(votes[best] @ (1 / (0.2 + abs(angles[best])))) / (2 * np.pi))
