"""A meter's small dials, each of which shows one digit. The finer one settles the coarser."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from baseline.instruments.naming import Name
from baseline.instruments.number import Doubt, NumberReading, Solved
from baseline.instruments.scale import Known
from baseline.question import Question
from baseline.units import UNITS
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.full_turn import full_turns
from geometry.parts import Parts, Pointer
from geometry.plane import Array, bearing, length, normal, normalised, ray
from geometry.regions import Instrument, Strip

LEAST_IN_ROW = 3
ALIGNED = 3.0  # the log odds of a zero that lies the way that the meter's print stands
SIGMA = 0.2  # in digits: how far a hand strays from where the finer dial puts it
ON_DIGIT = 0.2  # a last wheel, or the last hand of a register, is on a digit when it lies this near before it
GAP_RADII = 3.8  # dials further apart have a hidden one between them
USUAL_WAY, USUAL_ORDER, LABEL_WEIGHT = 2.0, 2.5, 3.0  # log odds
FIRST_BEARING_DEG = 145  # the first small dial lies on the right, or a little below
USUAL_PLACES = 4  # after the point, on wheels and dials together
MOST_SAG = 2.2  # in radii: how far a row of dials may curve
_LABEL = re.compile(r"x?0\.?(0{0,4})1")


class Hand(NamedTuple):
    dial: Parts
    pointer: Pointer
    position: float  # from 0 to 10


class Run(NamedTuple):
    """Dials that follow one another, coarsest first."""

    hands: tuple[Hand, ...]
    digits: str
    share: float  # of a turn of the first, by them all
    misses: tuple[float, ...]  # in digits: how far each hand lies from where the next puts it

    @property
    def agreement(self) -> float:
        """The log odds that they belong in this order."""
        return sum(math.log(0.15 + 1.7 * math.exp(-((miss / SIGMA) ** 2) / 2)) for miss in self.misses)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        faintest = min((hand.pointer.score for hand in self.hands), default=1)
        worst = max(map(abs, self.misses), default=0)
        return (
            (10 * max(0, worst - 0.3), Failure(Stage.VALUE, "unsure: the small dials disagree")),
            (5 * max(0, 0.4 - faintest), Failure(Stage.POINTER, "unsure: a small dial's hand is faint")),
        )


def _hand(dial: Parts, way: int, up: Array) -> Hand:
    arc = full_turns(dial, [[] for _ in dial.texts], 10, way, ALIGNED, up)[0]
    return Hand(dial, dial.pointers[0], float(arc.scale.value_at(arc.position_of(dial.pointers[0]))) % 10)


def run_of(hands: Sequence[Hand], on_digit: float = 0) -> Run:
    """The last hand counts as on a digit when it lies `on_digit` before it."""
    if not hands:
        return Run((), "", 0, ())
    value = hands[-1].position
    value = max(value, math.floor(value + on_digit)) % 10
    digits, misses = str(int(value)), []
    for hand in reversed(hands[:-1]):
        value, miss = carry(hand.position, value / 10, 1)
        value, digits = value % 10, str(math.floor(value + 1e-9) % 10) + digits
        misses.append(miss)
    return Run(tuple(hands), digits, value / 10, tuple(misses))


def _backwards(dial: Parts) -> float:
    return float(np.clip(dial.ticks.turn.backwards, -4, 4)) if dial.ticks.turn else 0.0


def _steps(dials: Sequence[Parts]) -> np.ndarray:
    """How many places each dial lies after the first."""
    gaps = length(np.diff([dial.region.centre for dial in dials], axis=0).reshape(-1, 2))
    pitch = min(GAP_RADII / 1.5 * float(np.median([dial.region.radius for dial in dials])), gaps.min(initial=np.inf))
    return np.r_[0, np.cumsum(1 + (gaps > 1.55 * pitch))]


def _labels(counter: Parts, dials: Sequence[Parts]) -> Iterator[tuple[Parts, int, float]]:
    """Each dial that has a factor such as x0.01 beside it, that factor's place after the point, and its probability."""
    for text in counter.texts:
        dial = min(dials, key=lambda dial: float(dial.region.reach(text.box.centre)))
        for string, probability in text.readings if 0.8 < dial.region.reach(text.box.centre) < 1.8 else ():
            if (found := _LABEL.fullmatch(string)) and ("x" in string or "." in string):
                yield dial, len(found[1]) + 1, probability


def face_size(counter: Strip) -> float:
    """About how far a counter lies from the middle of its meter's face."""
    return max(counter.half_length, 5 * counter.half_width)


def sub_dials(counter: Parts, dials: Sequence[Parts], decimals: int) -> tuple[Run, bool]:
    """The dials that go on from a counter's last wheel, and whether a hidden one ends them.

    They mostly run clockwise round the face from its right. Their printed factors and their agreement have a say too.
    """
    strip = counter.region
    assert isinstance(strip, Strip)
    if not (dials := [dial for dial in dials if dial.pointers]):
        return run_of([]), False
    down = normal(strip.direction)
    frame, middle = np.array([strip.direction, down]), strip.centre + down * face_size(strip)
    bearings = {dial: float(bearing(frame @ (dial.region.centre - middle))) % 360 for dial in dials}
    dials.sort(key=bearings.__getitem__)
    hands = [_hand(dial, -1 if _backwards(dial) > USUAL_WAY else 1, -down) for dial in dials]
    labels, trials = list(_labels(counter, dials)), []
    orders = [(hands, 0, bearings[dials[0]]), (hands[::-1], -USUAL_ORDER, 360 - bearings[dials[-1]])]
    for order, odds, start_deg in orders:
        steps = _steps([hand.dial for hand in order])
        starts_late = start_deg > FIRST_BEARING_DEG and decimals + len(order) < USUAL_PLACES
        unbroken = [hand for index, hand in enumerate(order) if steps[index] == index]
        for skipped in range(USUAL_PLACES):
            places = {hand.dial: decimals + 1 + skipped + step for hand, step in zip(order, steps, strict=True)}
            fit = odds + sum(LABEL_WEIGHT * p * (1 if places[dial] == place else -0.5) for dial, place, p in labels)
            fit += run_of(unbroken).agreement - USUAL_ORDER * (bool(skipped) != starts_late)
            trials.append((fit, [] if skipped else unbroken))
    seen = max(trials, key=lambda trial: trial[0])[1]
    return run_of(seen), len(seen) < len(hands)


def _row_through(dials: Sequence[Parts]) -> Strip:
    """It reads the way that puts their zeros at the top."""
    centres = np.array([dial.region.centre for dial in dials])
    middle, radius = centres.mean(axis=0), float(np.median([dial.region.radius for dial in dials]))
    turns = [(dial.ticks.turn, dial.pivot) for dial in dials if dial.ticks.turn]
    up = sum((normalised(turn.points[0] - pivot) * min(1, turn.sureness / 4) for turn, pivot in turns), ray(0) / 2)
    way = np.linalg.svd(centres - middle)[2][0]
    way = way if normal(way) @ up < 0 else -way
    along = (centres - middle) @ way
    start, end = middle + np.outer([along.min() - radius, along.max() + radius], way)
    return Strip.between(start, end, radius, Instrument.ROLLERS, min(dial.region.score for dial in dials))


def read_register(dials: Sequence[Parts], question: Question, known: Known) -> Solved:
    """A row of dials and no wheels, read from the left. Neighbours mostly turn opposite ways."""
    strip = _row_through(dials)
    dials, up = sorted(dials, key=lambda dial: float(dial.region.centre @ strip.direction)), strip.axes[:, 0]
    parts = replace(Parts.bare(strip), pointers=tuple(hand for dial in dials for hand in dial.pointers[:1]))
    if np.ptp([strip.local(dial.region.centre)[0] for dial in dials]) > MOST_SAG:
        return parts, Failure(Stage.VALUE, "the small dials stand in no row, and no wheels show their places")
    if _steps(dials)[-1] >= len(dials) or not all(dial.pointers for dial in dials):
        return parts, Failure(Stage.POINTER, "one dial of the row is hidden")
    trials, alternating = [], (-1) ** np.arange(len(dials))
    for ways, odds in [(alternating, USUAL_WAY), (-alternating, USUAL_WAY), (abs(alternating), 0)]:
        run = run_of([_hand(dial, int(one), up) for dial, one in zip(dials, ways, strict=True)], ON_DIGIT)
        trials.append((odds + run.agreement - ways @ list(map(_backwards, dials)) / 2, run))
    run = max(trials, key=lambda trial: trial[0])[1]
    name = Name(known.unit or question.unit or UNITS["ft³" if question.quantity == "volume" else "kWh"], 0)
    return parts, NumberReading(run.digits, name, question, (), run.doubts, 2, parts.pointers, tuple(dials))
