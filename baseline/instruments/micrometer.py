"""The value stage for micrometers: the sleeve at the thimble's edge, settled by the thimble."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baseline.instruments.naming import Name
from baseline.instruments.scale import POINTER_WEIGHT, Known, Options, ScaleReading, Settled, best_first
from baseline.question import Question
from baseline.units import UNITS
from geometry.arc import Arc
from geometry.axis import Axis
from geometry.carry import carry
from geometry.chain import Meaning
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role, Text
from geometry.plane import Array, normal
from geometry.regions import Strip
from geometry.scale import Scale
from ocr.numerals import meanings


class Make(NamedTuple):
    unit: str
    turn: float  # how far the thimble moves in one, which is also how far apart the sleeve's marks are
    divisions: int  # of the thimble
    step: int  # between the sleeve's numerals
    counts: float  # what those numerals count
    odds: float


MAKES = [Make("mm", 0.5, 50, 5, 1, 0), Make("mm", 1, 100, 5, 1, -1), Make("inch", 0.025, 25, 1, 0.1, -0.7)]
# Lengths are in half widths of the strip, which is as wide as the thimble.
PITCHES = np.geomspace(0.07, 0.3, 160)[:, None]  # of a millimetre
USUAL_PITCH, NUMERAL_SIGMA, END_SIGMA = 0.14, 0.08, 0.3
READINGS_MM = np.arange(0, 51, 0.04)
THIMBLE_RADII = np.geomspace(0.7, 1.8, 30)
NUMERAL_WEIGHT, POINTED = (
    3.0,
    2.0,
)  # in clear marks: a sleeve's numeral, and the way that the pointer stage says it runs
MISSING_MARK = 0.2  # in the same, for each that a reading implies beyond those that were found
LEAST_IN_ROW, LEAST_FIT = 3, 1.5
NO_THIMBLE = 2.5, Failure(Stage.OCR, "unsure: the thimble's numerals could not be read")
NO_SLEEVE = 2.0, Failure(Stage.OCR, "unsure: the sleeve's numerals could not be read")


class Sleeve(NamedTuple):
    fit: float
    pitch: float
    reading: float  # at the thimble's edge, in the make's unit
    labels: tuple[tuple[Text, Meaning], ...]


def read_micrometer(parts: Parts, question: Question, known: Known) -> Options:
    """A sleeve may show a single numeral, so its scale is fitted to marks and numerals together, for each make."""
    strip, edges = parts.region, [one for one in parts.pointers if one.role == Role.LEVEL][:2]
    assert isinstance(strip, Strip)
    if not edges:
        return Failure(Stage.POINTER, "the thimble's edge was not found")
    trials = [(edge, way * strip.direction, make) for edge in edges for way in (1, -1) for make in MAKES]
    readings = [reading for trial in trials if (reading := _reading(parts, strip, question, *trial))]
    return best_first(readings) or Failure(Stage.TICKS, "the marks on the sleeve could not be made out")


def _reading(
    parts: Parts, strip: Strip, question: Question, edge: Pointer, outward: Array, make: Make
) -> ScaleReading | None:
    frame = np.array([outward, normal(outward)]) / strip.half_width
    clear = parts.ticks.scores > 0.25
    marks, scores = (parts.ticks.points[clear] - edge.tip) @ frame.T, np.minimum(1, 2 * parts.ticks.scores[clear])
    own = (marks[:, 0] < 0.02) & (abs(marks[:, 1]) < 0.5)
    line = _index_line(marks[own])
    texts = [(text, frame @ (text.box.centre - edge.tip), meanings(text, signed=False)) for text in parts.texts]
    numerals = [one for one in texts if one[1][0] < 0.1 and 0.1 < abs(one[1][1]) < 0.9]
    side = np.sign(sum(text.box.score * place[1] for text, place, _ in numerals) or -1)
    rows = side * np.sign(marks[own, 1] - np.polyval(line, marks[own, 0]))
    start = float(((strip.ends - edge.tip) @ frame[0]).min())
    sleeve = _sleeve(make, marks[own, 0], rows, scores[own], numerals, start)
    if sleeve.fit < LEAST_FIT:
        return None
    # The thimble's numerals rise to the left of the way to it.
    votes = [
        (line[1] - frame[1] @ (text.box.anchor - edge.tip), one.value / make.divisions, one.evidence)
        for text, place, senses in texts
        for one in senses[:1]
        if 0.3 < place[0] < 1.4 and one.value in range(0, make.divisions, make.step) and one.evidence > 0.3
    ]
    doubts, settled, agreement = [NO_SLEEVE] * (not sleeve.labels), None, 0.0
    if votes:
        share, agreement = _thimble_turn(*np.array(votes).T)
        size = make.turn / make.divisions
        value, off = carry(sleeve.reading, round(share * make.divisions) % make.divisions * size, make.turn)
        settled = Settled(max(value, 0), size)
        doubts.append(
            (8 * max(0, abs(off) - 0.25), Failure(Stage.VALUE, "unsure: the thimble disagrees with the sleeve"))
        )
    arc = _arc(parts, strip, edge, outward, make, sleeve)
    fit = sleeve.fit + NUMERAL_WEIGHT * agreement + POINTED * bool(edge.direction @ outward > 0) + make.odds
    score = 3 * math.log1p(max(0, fit)) + POINTER_WEIGHT * math.log(edge.score) / 2
    name, position = Name(UNITS[make.unit], 0), arc.position_of(edge)
    return ScaleReading(
        arc, name, edge, position, make.counts, score, (), question, settled, tuple(doubts + [NO_THIMBLE] * (not votes))
    )


def _sleeve(
    make: Make,
    along: Array,
    rows: Array,
    scores: Array,
    numerals: Sequence[tuple[Text, Array, list[Meaning]]],
    start: float,
) -> Sleeve:
    """The pitch and reading that suit the sleeve best. `rows` is 1 for a mark on the numerals' side, and else -1."""
    size = UNITS[make.unit].size

    def comb(period_mm: float, weights: Array) -> Array:
        waves = np.exp(2j * np.pi * along / PITCHES / period_mm) @ weights
        return (waves[:, None] * np.exp(2j * np.pi * READINGS_MM / period_mm)).real

    fits = comb(make.turn * size, scores)
    if make.turn == 0.5:  # the half millimetres have a row of their own
        fits = (fits + comb(1, scores * rows)) / 2
    zeros = -READINGS_MM * PITCHES
    fits -= np.searchsorted(np.sort(along), zeros - 0.06) + np.minimum(((zeros - start) / END_SIGMA) ** 2, 4) / 2
    fits -= MISSING_MARK * np.maximum(0, READINGS_MM / size / make.turn - len(along))
    fits -= np.log(PITCHES / USUAL_PITCH) ** 2 / 0.4
    places = [
        (text, one, lambda zero, pitch, at=place[0], mm=one.value * make.counts * size: zero + mm * pitch - at)
        for text, place, senses in numerals
        for one in senses[:2]
        if one.value % make.step == 0 and one.evidence > 0 and not one.repair
    ]
    for _, one, miss in places:
        fits += NUMERAL_WEIGHT * one.evidence * np.exp(-((miss(zeros, PITCHES) / NUMERAL_SIGMA) ** 2) / 2)
    row, column = np.unravel_index(fits.argmax(), fits.shape)
    pitch = float(PITCHES[row, 0])
    labels = tuple((t, one) for t, one, miss in places if abs(miss(zeros[row, column], pitch)) < 2 * NUMERAL_SIGMA)
    return Sleeve(float(fits[row, column]), pitch, float(READINGS_MM[column] / size), labels)


def _arc(parts: Parts, strip: Strip, edge: Pointer, outward: Array, make: Make, sleeve: Sleeve) -> Arc:
    axis, values = Axis.of(strip, outward), np.arange(0, sleeve.reading / make.counts + make.step, make.step)
    values = values if len(values) > 1 else np.array([0.0, make.step])
    along = (values * make.counts - sleeve.reading) * UNITS[make.unit].size * sleeve.pitch * strip.half_width
    scale = Scale(axis.polar(edge.tip + np.outer(along, outward))[0], values, axis.polar(parts.ticks.points)[0])
    return Arc(axis, 1, scale, sleeve.labels, sleeve.fit / 2)


def _index_line(marks: Array) -> Array:
    """The slope and offset of the sleeve's line: it runs between the two rows of marks, if both were found."""
    if len(marks) < 2 * LEAST_IN_ROW:
        return np.zeros(2)
    along, across = marks.T
    line = np.polyfit(along, across, 1)
    for _ in range(3):
        sides = np.sign(across - np.polyval(line, along))
        line, (gap,) = np.split(np.linalg.lstsq(np.c_[along, np.ones(len(along)), sides], across)[0], [2])
    clear = gap > 3 * np.std(across - np.polyval(line, along) - gap * sides) and gap > 0.04
    return line * (clear and len(sides) - abs(sides.sum()) >= 2 * LEAST_IN_ROW)


def _thimble_turn(offsets: Array, turns: Array, evidence: Array) -> tuple[float, float]:
    """The share of a turn at the index line, from numerals on the cylinder that suits them; and their fit."""
    angles = np.arcsin(np.clip(offsets / THIMBLE_RADII[:, None], -1, 1))
    votes = np.exp(1j * (2 * np.pi * turns - angles)) * evidence
    best = np.argmax(abs(votes.sum(axis=1)) - 0.01 * abs(np.log(THIMBLE_RADII)))
    turn = np.angle(votes[best] @ (1 / (0.2 + abs(angles[best]))))
    misses = np.angle(votes[best] * np.exp(-1j * turn))
    return float(turn / (2 * np.pi)), float(evidence @ np.exp(-((misses / 0.2) ** 2) / 2))
