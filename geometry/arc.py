"""An instrument's scales: chains of numerals, set on their rings or axes and tied to their ticks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from geometry.axis import Axis
from geometry.chain import BACKWARDS_COST, Candidate, Meaning, find_chains
from geometry.parts import Parts, Pointer, Text, Ticks
from geometry.plane import Array, affine, wrap
from geometry.regions import Strip
from geometry.ring import Ring
from geometry.scale import Scale

MOST_SCALES = 4
STRONG_EVIDENCE = 2.0
SAME_SCALE = 0.2  # in steps between numerals: two columns that agree this well label one scale
SAME_RING = 0.12  # in radii: a fit this near the first guess adds nothing to it
FULL_TURN_SLACK_DEG = 4
PARALLAX_SHARE = 0.25  # how far to move from where a needle crosses the ring towards where it points
NEAR_RING = 0.05  # in radii: ticks that a label may be tied to
KINK_DEG = 2.5  # a label tied this far from an even scale's fit took the wrong tick
ANCHOR_SIGMA_DEG = 2.2  # how far from its tick the network puts a numeral's anchor
EVEN_DEG = 1.0  # a scale whose usual label lies this near a straight fit is even
MOST_PULL_DEG = 7  # a label further from that fit is a real kink


@dataclass(frozen=True, eq=False)
class Arc:
    """A scale on a ring. Its positions are degrees, counted the way that it climbs."""

    ring: Ring
    way: int
    scale: Scale
    labels: tuple[tuple[Text, Meaning], ...]
    evidence: float

    @property
    def is_strong(self) -> bool:
        return self.evidence > STRONG_EVIDENCE

    def positions(self, bearings_deg: Array | float) -> Array:
        """Bearings as positions, with the wrap in the middle of the scale's gap."""
        scale = self.scale
        middle, zero = sum(scale.extent) / 2, scale.zero
        if scale.values[0] >= 0 and abs(scale.positions[-1] - zero - 360) < FULL_TURN_SLACK_DEG:
            middle = zero + 180 - FULL_TURN_SLACK_DEG  # where the top shares its tick with zero, a pointer reads zero
        return self.ring.nearest_turn(self.way * np.asarray(bearings_deg), middle)

    def values_at(self, points: Array) -> Array:
        return self.scale.value_at(self.positions(self.ring.polar(points)[0]))

    def position_of(self, pointer: Pointer) -> float:
        crossing, pointing = self.ring.crossing(pointer.base, pointer.tip)
        return float(self.positions(crossing + PARALLAX_SHARE * np.clip(wrap(pointing - crossing), -6, 6)))

    def point(self, position: Array | float, radius: float = 1.0) -> Array:
        return self.ring.point(self.way * position, radius)


def _first_guess(parts: Parts) -> Ring:
    straighten = np.linalg.inv(parts.region.axes)
    return Ring(affine(straighten, -straighten @ parts.pivot))


def find_arcs(parts: Parts, meanings: Sequence[Sequence[Meaning]]) -> list[Arc]:
    """The scales that a face's texts make, given what each text may mean. Best first."""
    guess, numerals = _first_guess(parts), _numerals(parts, meanings)
    arcs = _arcs(guess, numerals, parts.ticks)
    if not arcs or not arcs[0].is_strong:
        return arcs
    # The best ring shows the perspective better than the detector did, which may bring more numerals into line.
    best = arcs[0]
    if np.ptp(guess.polar(best.point(np.arange(0, 360, 30.0)))[1]) < SAME_RING:
        return arcs
    radius = np.median(guess.polar(best.point(best.scale.positions))[1])
    again = _arcs(Ring(affine(radius * np.eye(2)) @ best.ring.to_face), numerals, parts.ticks)
    return again if again and again[0].evidence > best.evidence else arcs


def find_lines(parts: Parts, meanings: Sequence[Sequence[Meaning]], rising: Array, backwards_cost: float) -> list[Arc]:
    """The same for a strip, whose scales most likely climb along the unit vector `rising`."""
    assert isinstance(parts.region, Strip)
    lines: list[Arc] = []
    for line in _arcs(
        Axis.of(parts.region, rising, parts.ticks.slant), _numerals(parts, meanings), parts.ticks, backwards_cost
    ):
        joined = [_joined(other, line) for other in lines]
        lines = [both or other for both, other in zip(joined, lines, strict=True)] + [line] * (not any(joined))
    return sorted(lines, key=lambda line: -line.evidence)


def _joined(line: Arc, other: Arc) -> Arc | None:
    """One scale from two columns of numerals, as on the two sides of a tube; None if they disagree."""
    positions = line.positions(line.ring.polar(other.point(other.scale.positions))[0])
    step = min(np.diff(one.scale.values).min() for one in (line, other))
    allowed = SAME_SCALE * (step + 0.5 * line.scale.slope * np.array([line.scale.overshoot(p) for p in positions]))
    if line.way != other.way or np.median(abs(line.scale.value_at(positions) - other.scale.values) / allowed) > 1:
        return None
    values, index = np.unique(np.r_[line.scale.values, other.scale.values], return_inverse=True)
    means = np.bincount(index, np.r_[line.scale.positions, positions]) / np.bincount(index)
    scale = replace(line.scale, positions=means, values=values) if (np.diff(means) > 0.5).all() else line.scale
    return replace(line, scale=scale, labels=line.labels + other.labels, evidence=line.evidence + other.evidence)


def arc_through(parts: Parts, labels: Sequence[tuple[Text, Meaning]]) -> Arc | None:
    """The scale of a few rising labels. It runs the shorter way round, or the way of its ticks and pointer."""
    guess, anchors = _first_guess(parts), np.array([text.box.anchor for text, _ in labels])
    (start, end), marks = guess.polar(anchors[[0, -1]])[0], guess.polar(parts.ticks.points)[0]
    tips = guess.polar(np.reshape([pointer.tip for pointer in parts.pointers[:1]], (-1, 2)))[0]
    sweep = (end - start) % 360
    votes = [np.sum(np.sign(sweep - (some - start) % 360)) / (len(some) + 1) for some in (marks, tips)]
    way = 1 if sum(votes) + (180 - sweep) / 50 > 0 else -1
    ring, scale = _tie_to_ticks(guess, anchors, np.array([meaning.value for _, meaning in labels]), way, parts.ticks)
    evidence = 1.5 * sum(meaning.evidence for _, meaning in labels)
    return Arc(ring, way, scale, tuple(labels), evidence) if (np.diff(scale.positions) > 10).all() else None


def _numerals(parts: Parts, meanings: Sequence[Sequence[Meaning]]) -> list[tuple[Text, Sequence[Meaning]]]:
    return [(text, senses) for text, senses in zip(parts.texts, meanings, strict=True) if senses]


def _arcs(
    guess: Ring,
    numerals: Sequence[tuple[Text, Sequence[Meaning]]],
    ticks: Ticks,
    backwards_cost: float = BACKWARDS_COST,
) -> list[Arc]:
    if len(numerals) < 2:
        return []
    anchors = np.array([text.box.anchor for text, _ in numerals])
    (bearings, rings), lanes = guess.polar(anchors), guess.polar(np.array([text.box.centre for text, _ in numerals]))[1]
    strays = guess.polar(np.array([text.box.home for text, _ in numerals]))[1] / np.maximum(lanes, 0.4)
    candidates = []
    for i, (text, senses) in enumerate(numerals):
        doubt = np.clip(2 * (strays[i] - 0.35), 0, 1) + np.clip(4 * (0.25 - lanes[i]), 0, 1)  # of a sub-dial, or a logo
        senses = [meaning._replace(evidence=meaning.evidence - doubt * guess.CLOSED) for meaning in senses]
        candidates.append(Candidate(bearings[i], (lanes[i], rings[i]), text.box.height, senses))
    arcs = []
    for chain in islice(find_chains(candidates, backwards_cost), MOST_SCALES):
        values = np.array([meaning.value for meaning in chain.meanings])
        marks = guess.anchors([numerals[i][0].box for i in chain.members], ticks)
        ring, scale = _tie_to_ticks(guess, marks, values, chain.way, ticks)
        if (np.diff(scale.positions) > 0.5).all():
            labels = tuple(zip((numerals[i][0] for i in chain.members), chain.meanings, strict=True))
            arcs.append(Arc(ring, chain.way, scale, labels, chain.evidence))
    return arcs


def _tie_to_ticks(guess: Ring, anchors: Array, values: Array, way: int, ticks: Ticks) -> tuple[Ring, Scale]:
    """Move each anchor onto the tick that it most likely means, fitting the ring before and after."""
    tied = anchors
    for _ in range(2):
        ring = guess.fitted(tied, ticks, values)
        held = abs(ring.polar(ticks.points)[1] - 1) < NEAR_RING
        marks = way * ring.polar(ticks.points[held])[0]
        seen = way * ring.polar(anchors)[0]
        seen = seen[0] + np.r_[0, np.cumsum((np.diff(seen) + 20) % 360 - 20)]
        current = seen + wrap(way * ring.polar(tied)[0] - seen)
        expected = current + _pull_to_line(current, values)
        positions = expected
        if held.any():
            offsets = wrap(marks - expected[:, None])
            fits = (ticks.major[held] + 0.08 * ticks.scores[held]) * np.exp(-((offsets / ANCHOR_SIGMA_DEG) ** 2) / 2)
            positions = expected + np.where(fits.max(1) > 0.02, offsets[np.arange(len(values)), fits.argmax(1)], 0)
        tied = ring.point(way * positions)
    pull = _pull_to_line(positions, values)
    positions = positions + np.where(abs(pull) > KINK_DEG, pull, 0)
    middle = (positions[0] + positions[-1]) / 2
    return ring, Scale(positions, values, middle + wrap(marks[ring.holds(ticks)[held]] - middle))


def _pull_to_line(positions: Array, values: Array) -> Array:
    """How far each label must move to lie on an even scale; nothing, if the scale is not even."""
    if len(values) < 4:
        return np.zeros(len(values))
    off_line = np.zeros(len(values))
    line = np.c_[np.ones(len(values)), values - values.mean()]
    for _ in range(4):
        weights = 1 / (1 + (off_line / EVEN_DEG) ** 2)
        off_line = line @ np.linalg.solve(line.T * weights @ line, line.T * weights @ positions) - positions
    return off_line * (abs(off_line) < MOST_PULL_DEG) * (np.median(abs(off_line)) < EVEN_DEG)


def arc_between_ends(parts: Parts, low: float, high: float) -> Arc | None:
    """An even, clockwise scale from the first tick of the fullest ring to its last, for a face with no numerals."""
    guess, ticks = _first_guess(parts), parts.ticks
    if len(ticks.points) < 5:
        return None
    radii = guess.polar(ticks.points)[1]
    together = abs(np.log(radii / radii[:, None] + 1e-9)) < 0.05
    ring = guess.fitted(ticks.points[together[(together @ ticks.scores * radii).argmax()]], ticks)
    marks = np.sort(ring.polar(ticks.points[ring.holds(ticks) & (ticks.scores > 0.3)])[0])
    gaps = np.diff(marks, append=marks[:1] + 360)
    if len(marks) < 5 or gaps.max() < 2.5 * np.median(gaps):
        return None
    marks = np.roll(marks, -gaps.argmax() - 1)
    marks = marks[0] + (marks - marks[0]) % 360
    evidence = min(6.0, len(marks) / 4) * float(np.mean(gaps < 2.5 * np.median(gaps)))
    way = 1 if low < high else -1
    marks = np.sort(way * marks)
    return Arc(ring, way, Scale(marks[[0, -1]], np.sort([low, high]).astype(float), marks), (), evidence)
