"""Which numerals make a scale: the runs whose values climb steadily along it. A misread numeral is outvoted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from geometry.plane import Array

WIDEST_GAP_DEG = 140
FULL_GAP_DEG = 20  # closer numerals count for less each, or the small figures between the main ones would outvote them
BEND_COST, MOST_BEND_COST = 0.45, 1.3  # for a change of slope by a fifth, and for any change short of doubling
LANE_COST, HEIGHT_COST = 4.0, 0.9
BACKWARDS_COST = 0.8  # most scales climb clockwise
LEAST_EVIDENCE = 0.3
SKIP_COST, FREE_SKIPS = 0.25, 1  # for the clear numerals that a step passes over in its own row: one may be misread


class Meaning(NamedTuple):
    value: float
    evidence: float  # about 1 for a numeral that was read clearly
    repair: str = ""  # the mark that had to be assumed


@dataclass(frozen=True)
class Candidate:
    """A numeral's place, and what it may stand for."""

    position: float  # degrees clockwise
    lanes: tuple[float, float]  # the distances of the numeral and of its tick from the pivot
    height: float
    meanings: Sequence[Meaning]


@dataclass(frozen=True)
class Chain:
    members: list[int]  # indices of candidates, by rising value
    meanings: list[Meaning]
    way: int  # 1 for clockwise, -1 for anticlockwise
    evidence: float


def _oddness(steps: Array) -> Array:
    """0 for steps of 1, 2 and 5 times a power of ten, and more for those that scales seldom have."""
    leading = np.round(steps / 10 ** np.floor(np.log10(steps) + 1e-6), 4)
    usual = [np.isin(leading, group) for group in ([1, 2, 5], [1.5, 2.5, 3, 4], [6, 7.5, 8, 9])]
    return np.select(usual, [0, 0.12, 0.3], 0.7)


def _skipped(places: Array, clear: np.ndarray, way: int) -> Array:
    """For each pair of candidates, how many clear ones lie between them, as large as the first and in its lane."""
    position, lane, _, height = places.T
    gaps = way * (position - position[:, None]) % 360
    alike = (abs(np.log(lane / lane[:, None])) < 0.07) & (abs(np.log(height / height[:, None])) < 0.25) & clear
    rows = np.arange(len(places))[:, None] * 720  # keeps each candidate's gaps apart in one sorted list
    passed = np.sort((rows + gaps)[alike & (gaps > 3)])
    return np.searchsorted(passed, rows + gaps - 3) - np.searchsorted(passed, rows).astype(float)


class _Links:
    """Every step from one meaning to a higher one further round, and the cost of each step after each other."""

    def __init__(self, table: Array, skipped: Array, way: int, cost: float) -> None:
        owner, value, evidence, position, lane, ring, height = table.T
        gaps, rises = way * (position - position[:, None]) % 360, value - value[:, None]
        same_lane = abs(np.log(lane / lane[:, None])) < 0.35
        self.ends, self.starts = np.nonzero(((gaps > 3) & (gaps < WIDEST_GAP_DEG) & (rises > 1e-9) & same_lane).T)
        start, end = self.starts, self.ends
        self.way, self.gaps, rise = way, gaps[start, end], rises[start, end]

        self.origins = way * position[start]

        def jump(sizes: Array, free: float) -> Array:
            return np.maximum(0, abs(np.log(sizes[end] / sizes[start])) - free)

        off_grid = abs(2 * value[end] / rise - np.round(2 * value[end] / rise)) > 1e-6
        gain = evidence[end] - _oddness(rise) - 0.2 * off_grid - np.maximum(0, self.gaps - 70) / 150
        gain *= np.where(gain > 0, np.minimum(1, self.gaps / FULL_GAP_DEG), 1)
        gain -= LANE_COST * (jump(lane, 0.07) + 0.6 * jump(ring, 0.04)) + HEIGHT_COST * jump(height, 0.15)
        gain -= SKIP_COST * np.maximum(0, skipped[owner[start].astype(int), owner[end].astype(int)] - FREE_SKIPS)
        self.opening = evidence[start] + gain - 0.5 - cost

        # Links are sorted by their end, so those that lead into a link are one slice.
        first = np.searchsorted(end, start)
        counts = np.searchsorted(end, start, "right") - first
        self.after = np.repeat(np.arange(len(start)), counts)
        self.before = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
        slope = np.log(rise / self.gaps)
        bend = abs(slope[self.after] - slope[self.before])
        even = abs(rise[self.after] - rise[self.before]) < 1e-9
        most = MOST_BEND_COST * (1 - 0.4 * even) + 1.2 * np.maximum(0, bend - 0.75)
        cost = np.minimum(BEND_COST * (bend / 0.2) ** 1.5, most) - 0.15 * even
        decades = np.log10(np.maximum(value, 1e-9))
        tenfold = abs(decades[end] - decades[start] - 1) < 1e-6
        logarithmic = tenfold[self.after] & tenfold[self.before] & (abs(bend - np.log(10)) < 0.2)
        self.gain = gain[self.after] - np.where(logarithmic, -0.15, cost)

    def best(self, free: np.ndarray) -> tuple[float, list[int]]:
        """The evidence for the best run of free rows that goes round at most once, and those rows."""
        usable = free[self.starts] & free[self.ends]
        evidence, links = self._longest(usable)
        if self.gaps[links].sum() > 358:  # it used numerals twice, with two meanings: try each place to cut the circle
            cuts = np.unique(self.origins[links]) + 0.01
            runs = [self._longest(usable & ((cut - self.origins) % 360 > self.gaps)) for cut in cuts]
            evidence, links = max(runs, key=lambda run: run[0])
        return evidence, [*self.starts[links[:1]], *self.ends[links]]

    def _longest(self, usable: np.ndarray) -> tuple[float, list[int]]:
        if not usable.any():
            return -np.inf, []
        totals = np.where(usable, self.opening, -np.inf)
        kept = usable[self.after] & usable[self.before]
        before, after, gain = self.before[kept], self.after[kept], self.gain[kept]
        while (better := (offers := totals[before] + gain) > totals[after] + 1e-9).any():
            np.maximum.at(totals, after[better], offers[better])
        links = [int(totals.argmax())]
        while totals[links[0]] > self.opening[links[0]] + 1e-9:
            into = after == links[0]
            links.insert(0, int(before[into][offers[into].argmax()]))
        return float(totals[links[-1]]), links


def find_chains(candidates: Sequence[Candidate], backwards_cost: float = BACKWARDS_COST) -> Iterator[Chain]:
    """Scales that share no numeral, best first."""
    options = [(index, meaning) for index, candidate in enumerate(candidates) for meaning in candidate.meanings]
    if not options:
        return
    places = np.array([(c.position, *np.maximum(c.lanes, 1e-3), c.height) for c in candidates])
    owners = np.array([index for index, _ in options])
    table = np.c_[owners, [(meaning.value, meaning.evidence) for _, meaning in options], places[owners]]
    clear = np.array([any(meaning.evidence > 0.6 for meaning in c.meanings) for c in candidates])
    both_ways = [_Links(table, _skipped(places, clear, way), way, cost) for way, cost in [(1, 0), (-1, backwards_cost)]]
    free = np.ones(len(options), bool)
    while True:
        evidence, rows, way = max(((*links.best(free), links.way) for links in both_ways), key=lambda run: run[0])
        if evidence < LEAST_EVIDENCE:
            return
        yield Chain([options[row][0] for row in rows], [options[row][1] for row in rows], way, evidence)
        free &= ~np.isin(owners, owners[rows])
