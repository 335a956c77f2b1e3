"""The ocr stage: what each box says, and which way up it is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geometry.parts import Text, TextBox, TextKind
from geometry.plane import length, normal, normalised
from geometry.warp import Photo
from ocr.ctc import BEAM, Readings
from ocr.recognisers import Recogniser

SURE = 0.9  # a text read with this probability needs no second opinion
MOST_SECOND_OPINIONS = 4  # each takes as long as twenty quick looks
LEAST_NEED = 0.12
WIDER = 1.2  # the boxes of words tend to clip their ends
TURNED_ODDS, STANCE_ODDS = 1.5, 0.7
SURE_UPRIGHT, SURE_STANCE = 0.85, 0.8
SAME_STANCE = 0.97  # a cosine
NUMERAL_NEED, WORD_NEED = 0.6, 0.4  # beside a unit's
FAINT = 0.38  # a box that scores less is seldom print, and gets one quick look


def read_texts(quick: Recogniser, careful: Recogniser, photo: Photo, boxes: Sequence[TextBox]) -> tuple[Text, ...]:
    """Read every box with the quick recogniser, and those most in doubt with the careful one too."""
    boxes, found = _read_in_best_stance(quick, photo, boxes)
    needs = [_need(box, readings) for box, readings in zip(boxes, found, strict=True)]
    chosen = sorted((i for i, need in enumerate(needs) if need > LEAST_NEED), key=lambda i: -needs[i])[
        :MOST_SECOND_OPINIONS
    ]
    if sum(box.kind == TextKind.NUMERAL and _certainty(one) > 0.4 for box, one in zip(boxes, found, strict=True)) < 3:
        chosen = []  # no scale is in sight, so its unit doesn't matter
    for i, second in zip(chosen, careful(photo, [_widened(boxes[i]) for i in chosen]), strict=True):
        found[i] = _blend(found[i], 0.5, second, 0.5)
    return tuple(
        Text(box, tuple((text, min(1.0, p)) for text, p in Counter(readings).most_common(BEAM) if text and p > 0.001))
        for box, readings in zip(boxes, found, strict=True)
    )


def _other_stances(box: TextBox) -> list[tuple[TextBox, float]]:
    """The box turned over, along its ring and level, or on a strip turned a quarter; each with its odds as found."""
    stances = [(box.turned_over(), min(1.0, 1.1 - box.upright) * TURNED_ODDS)]
    outward = normalised(box.centre - box.home)
    for facing in (
        [normal(outward), np.array([1.0, 0.0])] if outward.any() else normal(normalised(box.right)) * [[1], [-1]]
    ):
        if all(facing @ normalised(other.right) < SAME_STANCE for other in [box, *(other for other, _ in stances)]):
            stances.append((box.facing(facing), STANCE_ODDS))
    return stances


def _read_in_best_stance(
    recognise: Recogniser, photo: Photo, boxes: Sequence[TextBox]
) -> tuple[list[TextBox], list[Readings]]:
    """Where a box may be wrongly turned, the clearest of its stances leads, and the others' readings stay in play."""
    trials = [[(box, 1.0, readings)] for box, readings in zip(boxes, recognise(photo, boxes), strict=True)]
    retries = [
        (trial, *stance)
        for trial in trials
        for box, _, readings in trial
        if box.score > FAINT and (box.upright < SURE_UPRIGHT or _certainty(readings) < SURE_STANCE)
        for stance in _other_stances(box)
    ]
    for (trial, box, odds), readings in zip(retries, recognise(photo, [box for _, box, _ in retries]), strict=True):
        trial.append((box, odds, readings))
    chosen, found = [], []
    for trial in trials:
        (box, _, readings), *others = sorted(trial, key=lambda one: -one[1] * _certainty(one[2]))
        for _, odds, other in others:
            readings = _blend(readings, 1, other, odds / 2)
        chosen.append(box)
        found.append(readings)
    return chosen, found


def _widened(box: TextBox) -> TextBox:
    return box if box.kind == TextKind.NUMERAL else replace(box, right=box.right * WIDER)


def _certainty(readings: Readings) -> float:
    return max((probability for text, probability in readings.items() if text), default=0)


def _blend(first: Readings, first_weight: float, second: Readings, second_weight: float) -> Readings:
    return {text: first_weight * first.get(text, 0) + second_weight * second.get(text, 0) for text in first | second}


def _need(box: TextBox, readings: Readings) -> float:
    """How much a second opinion is worth. Other numerals can outvote a misread one, but a unit is printed once."""
    best = max(readings, key=lambda text: readings[text])
    doubt = SURE - _certainty(readings)
    if box.kind == TextKind.NUMERAL and re.fullmatch(r"[-+.\d]*", best):
        return NUMERAL_NEED * box.score**2 * doubt * (box.score > FAINT)
    short = bool(length(box.right) < 6 * length(box.down))  # long words are seldom units, and cost the most
    return box.score * (doubt + 0.05) * (1.0 if box.kind == TextKind.UNIT else WORD_NEED * short)
