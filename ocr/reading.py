"""The ocr stage: what each box says."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from geometry.parts import Text, TextBox, TextKind
from geometry.plane import length
from geometry.regions import Strip
from geometry.warp import Face, Photo
from ocr.ctc import BEAM, Readings
from ocr.pieces import with_joined, with_merged
from ocr.recognisers import Recogniser
from ocr.stances import FAINT, blend, certainty, read_along_strip, read_in_best_stance

SURE = 0.9  # a text read with this probability needs no second opinion
MOST_SECOND_OPINIONS = 4  # each takes as long as twenty quick looks
MOST_AROUND_ROW, UNIT_REACH = 2, 2.3  # the latter is half the length of a unit, in half heights of its row
SURE_REGION = 0.7  # such a face may have letters in place of numerals
LEAST_NEED = 0.12
WIDER = 1.2  # the boxes of words tend to clip their ends
NUMERAL_NEED, WORD_NEED = 0.6, 0.5  # beside a unit's


def read_texts(quick: Recogniser, careful: Recogniser, face: Face, boxes: Sequence[TextBox]) -> tuple[Text, ...]:
    """Read every box with the quick recogniser, and those most in doubt with the careful one too."""
    photo, region = face.photo, face.region
    if isinstance(region, Strip):
        boxes, found = read_along_strip(quick, photo, boxes, region)
    else:
        boxes, found = read_in_best_stance(quick, photo, boxes)
    read = sum(box.kind == TextKind.NUMERAL and certainty(one) > 0.4 for box, one in zip(boxes, found, strict=True))
    matters = read >= 3 or region.score >= SURE_REGION  # where no scale is in sight, its unit doesn't
    needs = [_need(box, readings) * matters for box, readings in zip(boxes, found, strict=True)]
    return with_joined(_checked(careful, photo, boxes, found, needs))


def read_around_row(
    quick: Recogniser, careful: Recogniser, photo: Photo, row: Strip, boxes: Sequence[TextBox]
) -> list[Text]:
    """The captions, units and factors round a row of digits. They stand as the digits do, more or less."""
    way, down = row.direction, -row.axes[:, 0]
    boxes = with_merged([box.facing(way) if box.right @ way < 0.7 * length(box.right) else box for box in boxes])
    found = quick(photo, boxes)
    needs = [
        _need(box, readings) * (box.kind != TextKind.NUMERAL) * 2 / (1 + 0.3 * float(row.local(box.centre)[0]) ** 2)
        for box, readings in zip(boxes, found, strict=True)
    ]
    # A unit is often as large as the digits, which is too large for a box of its own.
    centre = row.ends[1] + way * row.half_width * (UNIT_REACH + 0.8)
    after = TextBox(centre, way * row.half_width * UNIT_REACH, 0.9 * down, TextKind.UNIT, centre, centre)
    return [*_checked(careful, photo, boxes, found, needs, MOST_AROUND_ROW), _text(after, careful(photo, [after])[0])]


def _checked(
    careful: Recogniser,
    photo: Photo,
    boxes: Sequence[TextBox],
    found: list[Readings],
    needs: Sequence[float],
    most: int = MOST_SECOND_OPINIONS,
) -> list[Text]:
    chosen = sorted((i for i, need in enumerate(needs) if need > LEAST_NEED), key=lambda i: -needs[i])[:most]
    for i, second in zip(chosen, careful(photo, [_widened(boxes[i]) for i in chosen]), strict=True):
        found[i] = blend(found[i], 0.5, second, 0.5)
    return list(map(_text, boxes, found))


def _text(box: TextBox, readings: Readings) -> Text:
    return Text(
        box, tuple((text, min(1.0, p)) for text, p in Counter(readings).most_common(BEAM) if text and p > 0.001)
    )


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
