"""Print that was found in pieces: large numerals, those that a tick or a tube runs through, and units."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geometry.parts import Text, TextBox, TextKind
from geometry.plane import length, normalised

WIDEST_GAP, TOUCHING = 0.75, 0.45  # in heights
LEAST_PROBABILITY = 0.2
MOST_SCORE = 0.5  # a guess, which no one should miss if no scale takes it


def _digits(text: Text) -> list[tuple[str, float]]:
    return [(string, p) for string, p in text.readings if string.isdecimal() and p > LEAST_PROBABILITY]


def _joined(first: Text, second: Text) -> Text | None:
    left, right = first.box, second.box
    way, offset = normalised(left.right), right.centre - left.centre
    gap = (offset @ way - length(left.right) - length(right.right)) / left.height
    in_line = way @ normalised(right.right) > 0.9 and abs(offset @ normalised(left.down)) < 0.25 * left.height
    if not (in_line and -0.2 < gap < WIDEST_GAP and 0.75 < left.height / right.height < 1.33):
        return None
    readings = [(a + b, p * q) for a, p in _digits(first) for b, q in _digits(second) if len(a + b) <= 4]
    start, end = left.centre - left.right, right.centre + right.right
    box = replace(left, centre=(start + end) / 2, right=(end - start) / 2, anchor=(left.anchor + right.anchor) / 2)
    box = replace(box, score=min(left.score, right.score, MOST_SCORE))
    return Text(box, tuple(sorted(readings, key=lambda reading: -reading[1]))) if readings else None


def with_joined(texts: Sequence[Text]) -> tuple[Text, ...]:
    """The texts, and after them each numeral that two would make. The value stage takes whichever fit a scale."""
    pieces = [text for text in texts if text.box.kind == TextKind.NUMERAL and _digits(text)]
    near = (pair for pair in itertools.permutations(pieces, 2) if _are_near(pair[0].box, pair[1].box))
    return (*texts, *filter(None, itertools.starmap(_joined, near)))


def with_merged(boxes: Sequence[TextBox]) -> list[TextBox]:
    """The boxes, which stand alike, and one round each two that touch: a raised 3 or a degree sign is found apart."""
    merged = []
    for first, second in (pair for pair in itertools.permutations(boxes, 2) if _are_near(*pair)):
        frame = normalised(np.array([first.right, first.down]))
        own, other = (box.corners @ frame.T for box in (first, second))
        gap, overlap = (
            other[:, 0].min() - own[:, 0].max(),
            np.ptp(own[:, 1]) + np.ptp(other[:, 1]) - np.ptp([own[:, 1], other[:, 1]]),
        )
        if abs(gap) < TOUCHING * max(first.height, second.height) and overlap > 0.4 * min(first.height, second.height):
            low, high = np.min([own, other], axis=(0, 1)), np.max([own, other], axis=(0, 1))
            right, down = frame * (high - low)[:, None] / 2
            centre, score = np.linalg.solve(frame, (low + high) / 2), min(first.score, second.score)
            merged.append(replace(first, centre=centre, right=right, down=down, kind=TextKind.UNIT, score=score))
    return [*boxes, *merged]


def _are_near(first: TextBox, second: TextBox) -> bool:
    return math.dist(first.centre, second.centre) < 3 * first.height
