"""The ocr stage: what each box says, and which way up it is."""

import re
from collections import Counter
from collections.abc import Sequence

from geometry.parts import Text, TextBox, TextKind
from geometry.plane import length
from geometry.warp import Photo
from ocr.ctc import BEAM, Readings
from ocr.recognisers import Recogniser

SURE = 0.9  # a numeral read with this probability needs no second opinion
MOST_SECOND_OPINIONS = 8
FAINT = 0.33  # a box that scores less is seldom print, and gets one quick look


def read_texts(quick: Recogniser, careful: Recogniser, photo: Photo, boxes: Sequence[TextBox]) -> tuple[Text, ...]:
    """Read every box with the quick recogniser, and those most in doubt with the careful one too."""
    found = quick(photo, boxes)
    boxes = list(boxes)
    doubted = [
        i for i, box in enumerate(boxes) if box.score > FAINT and (box.upright < 0.8 or _certainty(found[i]) < 0.5)
    ]
    for i, turned in zip(doubted, quick(photo, [boxes[i].turned_over() for i in doubted]), strict=True):
        odds = min(0.85, boxes[i].upright)
        if _certainty(turned) * (1 - odds) > _certainty(found[i]) * odds:
            boxes[i], found[i], turned, odds = boxes[i].turned_over(), turned, found[i], 1 - odds
        found[i] = _blend(found[i], 1, turned, min(0.5, (1 - odds) / odds))
    needs = [_need(box, readings) for box, readings in zip(boxes, found, strict=True)]
    chosen = sorted((i for i, need in enumerate(needs) if need > 0), key=lambda i: -needs[i])[:MOST_SECOND_OPINIONS]
    for i, second in zip(chosen, careful(photo, [boxes[i] for i in chosen]), strict=True):
        found[i] = _blend(found[i], 0.5, second, 0.5)
    return tuple(
        Text(box, tuple((text, min(1.0, p)) for text, p in Counter(readings).most_common(BEAM) if text and p > 0.005))
        for box, readings in zip(boxes, found, strict=True)
    )


def _certainty(readings: Readings) -> float:
    return max((probability for text, probability in readings.items() if text), default=0)


def _blend(first: Readings, first_weight: float, second: Readings, second_weight: float) -> Readings:
    return {text: first_weight * first.get(text, 0) + second_weight * second.get(text, 0) for text in first | second}


def _need(box: TextBox, readings: Readings) -> float:
    """How much a second opinion is worth. Long words are seldom units, and cost the most."""
    certainty = _certainty(readings)
    if box.score < FAINT:
        return 0
    if box.kind == TextKind.UNIT:
        return box.score * (1.3 - certainty) * 2
    if box.kind == TextKind.NUMERAL:
        numeric = re.fullmatch(r"[-+.\d]+", max(readings, key=lambda text: readings[text]))
        return box.score**2 * (1.5 - certainty) if certainty < SURE or not numeric else 0
    return 0.4 * box.score**2 * (SURE - certainty) if length(box.right) < 5 * length(box.down) else 0
