"""The ocr stage: what each box says."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from geometry.parts import Text, TextBox, TextKind
from geometry.plane import length
from geometry.regions import Strip
from geometry.warp import Face
from ocr.ctc import BEAM, Readings
from ocr.pieces import with_joined, with_merged
from ocr.recognisers import Recogniser
from ocr.stances import FAINT, blend, certainty, read_along_strip, read_in_best_stance

SURE = 0.9  # a text read with this probability needs no second opinion
MOST_SECOND_OPINIONS = 4  # each takes as long as twenty quick looks
SURE_REGION = 0.7  # such a face may have letters in place of numerals
LEAST_NEED = 0.12
WIDER = 1.2  # the boxes of words tend to clip their ends
NUMERAL_NEED, WORD_NEED = 0.6, 0.4  # beside a unit's


def read_texts(quick: Recogniser, careful: Recogniser, face: Face, boxes: Sequence[TextBox]) -> tuple[Text, ...]:
    """Read every box with the quick recogniser, and those most in doubt with the careful one too."""
    photo, region = face.photo, face.region
    if isinstance(region, Strip) and region.kind.numeric:  # the print round a row of digits stands as they do
        boxes = with_merged(
            [
                box.facing(region.direction) if box.right @ region.direction < 0.7 * length(box.right) else box
                for box in boxes
            ]
        )
        found = quick(photo, boxes)
    elif isinstance(region, Strip):
        boxes, found = read_along_strip(quick, photo, boxes, region)
    else:
        boxes, found = read_in_best_stance(quick, photo, boxes)
    needs = [_need(box, readings) for box, readings in zip(boxes, found, strict=True)]
    if region.kind.numeric:  # its caption and unit are close by, and numerals don't matter
        nearness = [1 / (1 + 0.3 * float(region.local(box.centre)[0]) ** 2) for box in boxes]
        needs = [
            need * near * (1 if box.kind != TextKind.NUMERAL else 0.5) * 2
            for need, near, box in zip(needs, nearness, boxes, strict=True)
        ]
    chosen = sorted((i for i, need in enumerate(needs) if need > LEAST_NEED), key=lambda i: -needs[i])[
        :MOST_SECOND_OPINIONS
    ]
    read = sum(box.kind == TextKind.NUMERAL and certainty(one) > 0.4 for box, one in zip(boxes, found, strict=True))
    if read < 3 and region.score < SURE_REGION and not region.kind.numeric:
        chosen = []  # no scale is in sight, so its unit doesn't matter
    for i, second in zip(chosen, careful(photo, [_widened(boxes[i]) for i in chosen]), strict=True):
        found[i] = blend(found[i], 0.5, second, 0.5)
    texts = [
        Text(box, tuple((text, min(1.0, p)) for text, p in Counter(readings).most_common(BEAM) if text and p > 0.001))
        for box, readings in zip(boxes, found, strict=True)
    ]
    return with_joined(texts)


def _widened(box: TextBox) -> TextBox:
    return box if box.kind == TextKind.NUMERAL else replace(box, right=box.right * WIDER)


def _need(box: TextBox, readings: Readings) -> float:
    """How much a second opinion is worth. Other numerals can outvote a misread one, but a unit is printed once."""
    best = max(readings, key=lambda text: readings[text])
    doubt = SURE - certainty(readings)
    if box.kind == TextKind.NUMERAL and re.fullmatch(r"[-+.\d]*", best):
        return NUMERAL_NEED * box.score**2 * doubt * (box.score > FAINT)
    short = bool(length(box.right) < 6 * length(box.down))  # long words are seldom units, and cost the most
    return box.score * (doubt + 0.05) * (1.0 if box.kind == TextKind.UNIT else WORD_NEED * short)
