"""The value stage for compasses: the bearing of one end of the needle, on the card."""

import math

import numpy as np

from baseline.instruments.naming import Name
from baseline.instruments.scale import POINTER_WEIGHT, Known, Options, ScaleReading, Settled, best_first, scale_score
from baseline.question import COLOURS, Question, unlike_colour
from baseline.units import UNITS
from geometry.failure import Failure, Stage
from geometry.full_turn import full_turns
from geometry.parts import Parts, Pointer
from ocr.numerals import meanings

POINTS = {name: 45.0 * index for index, name in enumerate(["n", "ne", "e", "se", "s", "sw", "w", "nw"])}
UPRIGHT = 1.0  # log odds
PAINT_WEIGHT, VIVID = 3.0, 35.0  # log odds, and the distance from grey of a painted end
UNCERTAINTY_DEG = 3.0


def read_compass(parts: Parts, question: Question, known: Known) -> Options:
    if not parts.pointers:
        return Failure(Stage.POINTER, "no needle was found")
    name, readings = Name(UNITS["°"], 0, printed=True), []
    for arc in full_turns(parts, [meanings(text, POINTS) for text in parts.texts], 360, upright=UPRIGHT):
        for end in parts.pointers:
            position = arc.position_of(end)
            settled = Settled(round(float(arc.scale.value_at(position))) % 360, UNCERTAINTY_DEG)
            score = scale_score(arc, name, None) + POINTER_WEIGHT * _fit(end, parts.pointers, question)
            readings.append(ScaleReading(arc, name, end, position, 1, score, (), question, settled))
    return best_first(readings)


def _fit(end: Pointer, ends: tuple[Pointer, ...], question: Question) -> float:
    """Log odds. Unless the question says which end it means, that is the north one."""
    other = max((one.score for one in ends if one.direction @ end.direction < -0.95), default=1e-3)
    north, needle = math.log(end.score / (end.score + other)), math.log(end.score + other)
    south = math.log(other / (end.score + other))
    if question.end:
        return needle + 3 * float(np.sign(end.direction @ question.end))
    if question.colour:
        named, seen = (np.subtract(colour, np.mean(colour)) for colour in (COLOURS[question.colour], end.colour))
        if named.any():
            return needle + 0.3 * north + PAINT_WEIGHT * float(np.tanh(seen @ named / np.linalg.norm(named) / VIVID))
        bare = (
            -PAINT_WEIGHT * float(np.tanh(np.linalg.norm(seen) / VIVID / 2))
            - unlike_colour(end.colour, question.colour) / 2
        )
        return (
            needle + bare + 0.5 * (north if question.colour == "black" else south)
        )  # the painted end is the north one
    return needle + (south if question.south else north)
