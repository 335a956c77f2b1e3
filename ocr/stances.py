"""Which way up print is: the detector's guess is tried against others, and the clearest reading leads."""

from collections.abc import Sequence

import numpy as np

from geometry.parts import TextBox
from geometry.plane import normal, normalised
from geometry.regions import Strip
from geometry.warp import Photo
from ocr.ctc import Readings
from ocr.recognisers import Recogniser

TURNED_ODDS, STANCE_ODDS = 1.5, 0.7
SURE_UPRIGHT, SURE_STANCE = 0.85, 0.8
SAME_STANCE = 0.97  # a cosine
FAINT = 0.38  # a box that scores less is seldom print, and gets one quick look
SAMPLED = 4  # boxes on each side of a strip that are read in all four stances
AS_FOUND = 0.15  # the vote of each for the stance that it was found in, beside up to 1 for a clear numeral


def certainty(readings: Readings) -> float:
    return max((probability for text, probability in readings.items() if text), default=0)


def blend(first: Readings, first_weight: float, second: Readings, second_weight: float) -> Readings:
    return {text: first_weight * first.get(text, 0) + second_weight * second.get(text, 0) for text in first | second}


def _other_stances(box: TextBox) -> list[tuple[TextBox, float]]:
    """The box turned over, along its ring, and level, each with its odds against the way that it was found."""
    stances = [(box.turned_over(), min(1.0, 1.1 - box.upright) * TURNED_ODDS)]
    for facing in (normal(normalised(box.centre - box.home)), np.array([1.0, 0.0])):
        if all(facing @ normalised(other.right) < SAME_STANCE for other in [box, *(other for other, _ in stances)]):
            stances.append((box.facing(facing), STANCE_ODDS))
    return stances


def read_in_best_stance(
    recognise: Recogniser, photo: Photo, boxes: Sequence[TextBox]
) -> tuple[list[TextBox], list[Readings]]:
    """Where a box may be wrongly turned, the clearest of its stances leads, and the others' readings stay in play."""
    trials = [[(box, 1.0, readings)] for box, readings in zip(boxes, recognise(photo, boxes), strict=True)]
    retries = [
        (trial, *stance)
        for trial in trials
        for box, _, readings in trial
        if box.score > FAINT and (box.upright < SURE_UPRIGHT or certainty(readings) < SURE_STANCE)
        for stance in _other_stances(box)
    ]
    for (trial, box, odds), readings in zip(retries, recognise(photo, [box for _, box, _ in retries]), strict=True):
        trial.append((box, odds, readings))
    chosen, found = [], []
    for trial in trials:
        (box, _, readings), *others = sorted(trial, key=lambda one: -one[1] * certainty(one[2]))
        for _, odds, other in others:
            readings = blend(readings, 1, other, odds / 2)
        chosen.append(box)
        found.append(readings)
    return chosen, found


def read_along_strip(
    recognise: Recogniser, photo: Photo, boxes: Sequence[TextBox], strip: Strip
) -> tuple[list[TextBox], list[Readings]]:
    """The print on one side of a strip all stands one way, square to it. A box that was found otherwise tries both."""
    ways = np.array([strip.direction, normal(strip.direction), -strip.direction, -normal(strip.direction)])
    found = [int(np.argmax(ways @ box.right)) for box in boxes]
    sides = [bool(strip.local(box.centre)[0] > 0) for box in boxes]

    def stood(index: int, stance: int) -> TextBox:
        box = boxes[index].facing(ways[found[index]])
        for _ in range((stance - found[index]) % 4):
            box = box.turned_a_quarter()
        return box

    def read(wanted: set[tuple[int, int]]) -> dict[tuple[int, int], Readings]:
        return dict(zip(sorted(wanted), recognise(photo, [stood(*one) for one in sorted(wanted)]), strict=True))

    ranked = sorted(range(len(boxes)), key=lambda index: -boxes[index].score)
    sampled = [index for side in (False, True) for index in [i for i in ranked if sides[i] == side][:SAMPLED]]
    seen, votes = read({(index, stance) for index in sampled for stance in range(4)}), np.zeros((2, 4))
    for (index, stance), readings in seen.items():
        numeral = max((p for text, p in readings.items() if text.lstrip("-.")[:1].isdigit()), default=0)
        votes[int(sides[index]), stance] += boxes[index].score * (numeral + AS_FOUND * (stance == found[index]))
    usual = [int((votes[int(side)] + 0.25 * votes[1 - side]).argmax()) for side in sides]
    seen |= read({*enumerate(usual), *((i, found[i]) for i in ranked if boxes[i].score > FAINT)} - seen.keys())
    blended = [
        blend(seen[index, stance], 1, seen.get((index, found[index]), {}), 0.3 * (stance != found[index]))
        for index, stance in enumerate(usual)
    ]
    return [stood(*one) for one in enumerate(usual)], blended
