"""PP-OCR's say on a screen's digits. It loses points and takes in units, but has seen far more real print."""

import re
from collections import Counter
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from geometry.parts import Text, TextBox, TextKind
from geometry.regions import Strip
from geometry.warp import Photo
from ocr.recognisers import Recogniser
from ocr.stances import blend

SURE = 0.9  # a place that scores this, with a reading this likely, stands whatever the other says
LEAST_PROBABILITY, WEIGHT = 0.7, 0.6


def _is_sure(text: Text) -> bool:
    return text.box.score > SURE and text.readings[0][1] > SURE


def with_second_opinion(careful: Recogniser, photo: Photo, row: Strip, texts: tuple[Text, ...]) -> tuple[Text, ...]:
    """Doubtful digits are confirmed, corrected or dropped. None is added."""
    digits = [text for text in texts if text.readings and text.best not in "-.:"]
    if all(map(_is_sure, digits)):
        return texts
    box = TextBox(row.centre, row.axes[:, 1], -row.axes[:, 0], TextKind.NUMERAL, row.centre, row.centre)
    others: dict[str, float] = {}
    for string, probability in careful(photo, [box])[0].items():
        bare = "".join(re.findall(r"\d", re.split(r"(?<=\d)[a-z°%]", string)[0]))
        others[bare] = others.get(bare, 0) + probability
    other = max(others, key=others.__getitem__)
    if not other or others[other] < LEAST_PROBABILITY:
        return texts
    changed = {}
    for step in Levenshtein.opcodes("".join(text.best[0] for text in digits), other):
        for offset, text in enumerate(digits[step.src_start : step.src_end]):
            if step.tag == "delete":
                changed[text] = replace(text, box=replace(text.box, score=text.box.score * (1 - WEIGHT)))
            else:
                readings = blend(dict(text.readings), 1 - WEIGHT, {other[step.dest_start + offset]: 1}, WEIGHT)
                changed[text] = Text(
                    replace(text.box, score=max(text.box.score, SURE)), tuple(Counter(readings).most_common())
                )
    return tuple(text if text not in changed or _is_sure(text) else changed[text] for text in texts)
