"""Numerals that were found in pieces: large ones, and those that a tick or a tube runs through."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from geometry.parts import Text, TextKind
from geometry.plane import length, normalised

WIDEST_GAP = 0.75  # in heights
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
    near = (pair for pair in itertools.permutations(pieces, 2) if _are_near(*pair))
    return (*texts, *filter(None, itertools.starmap(_joined, near)))


def _are_near(first: Text, second: Text) -> bool:
    return math.dist(first.box.centre, second.box.centre) < 3 * first.box.height
