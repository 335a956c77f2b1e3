"""The value stage for one number on a screen: its digits, sign and point, and the caption and unit beside it."""

import math
import re
from functools import partial

from rapidfuzz.distance import Indel

from baseline.captions import CAPTIONS
from baseline.instruments.naming import Name
from baseline.instruments.number import Doubt, NumberReading, faint_row, places_of, unclear, unit_beside
from baseline.instruments.scale import Known
from baseline.question import Question
from baseline.units import UNITS
from geometry.failure import Failure, Stage
from geometry.parts import HIDDEN, Parts, Text, TextKind
from geometry.regions import Instrument, Strip

SHOWN = 0.38  # the score of a character or a point that counts
MOST_DIGITS = 9
CAPTION_WEIGHT, UNIT_WEIGHT, UNASKED_TIME = 8.0, 6.0, 4.0  # log odds
ABOVE, BELOW = 0.6, 0.35  # how far print in those places belongs to a number, beside 1 for print in its own line
USUAL_UNITS = {"humidity": "%", "temperature": "°C", "voltage": "V", "current": "A", "resistance": "Ω", "length": "mm"}
WITHOUT_SCREEN = (Instrument.VESSEL, Instrument.RULER, Instrument.COMPASS)
NO_SCREEN = 4.0, Failure(Stage.QUESTION, "the kind of instrument that is asked about has no screen")
CLEAR_CAPTION = 0.2


def read_display(parts: Parts, question: Question, known: Known) -> NumberReading | Failure:
    strip, places = parts.region, places_of(parts)
    assert isinstance(strip, Strip)
    signs = [text for text in places if text.best in ".:" and text.box.score > SHOWN]
    if [text.best for text in signs].count(".") > 1 and min(text.box.score for text in signs) > 2 * SHOWN:
        return Failure(Stage.VALUE, "the digits have several points, as a date has")
    surest = max(signs, key=lambda text: text.box.score, default=None)
    kept = [text for text in signs if text is surest or surest and text.best == surest.best == ":"]
    shown = [text for text in places if text in kept or text.best not in ".:" and text.box.score > SHOWN]
    characters, sureness = zip(*map(_character, shown), strict=True) if shown else ((), ())
    digits = "".join(characters).rstrip(".:")
    if not re.fullmatch(rf"-?\d{{0,{MOST_DIGITS}}}(\.\d+|\d)|\d\d?(:[0-5]\d){{1,2}}", digits):
        return Failure(Stage.OCR, f"the screen's characters make no number ({digits or 'none were read'})")
    nearness = partial(_nearness, strip)
    captions = {name: _caption_support(parts, strip, one.printed) for name, one in CAPTIONS.items()}
    caption = question.caption or max(captions, key=lambda name: captions[name])
    usual = UNITS.get(CAPTIONS[caption].unit) if question.caption or captions[caption] > CLEAR_CAPTION else None
    name = unit_beside(parts, nearness, question.unit or usual)
    if known.unit or not name.unit or (usual and name.unit.quantity != usual.quantity and name.evidence < 0.5):
        name = Name(known.unit or question.unit or usual or UNITS.get(USUAL_UNITS.get(question.quantity or "", "")), 0)
    support = UNIT_WEIGHT * min(1, 2 * name.evidence) * bool(name.unit and name.unit.quantity == question.quantity)
    if question.caption:
        support += CAPTION_WEIGHT * (captions[caption] - max(captions.values()) / 2)
    support -= UNASKED_TIME * ((":" in digits) != (question.kind == Instrument.CLOCK))
    doubts: tuple[Doubt, ...] = unclear(list(sureness), "character"), _faint_mark(places), faint_row(strip)
    doubts += (NO_SCREEN,) * (question.kind in WITHOUT_SCREEN)
    return NumberReading(digits, Name(None, 0) if ":" in digits else name, question, tuple(shown), doubts, support)


def _character(text: Text) -> tuple[str, float]:
    """A screen's digits stand still, so only whole ones count."""
    whole = [(name, share) for name, share in text.readings if len(name) == 1 and name != HIDDEN]
    return whole[0] if whole else (HIDDEN, 0.0)


def _faint_mark(places: list[Text]) -> Doubt:
    """For the character or point that is nearest to being missed, or to being taken."""
    closeness = max(1 - abs(text.box.score - SHOWN) / 0.3 for text in places)
    return 3 * max(0, closeness), Failure(Stage.OCR, "unsure: a digit, a sign or a decimal point is faint")


def _nearness(strip: Strip, text: Text) -> float:
    up, along = strip.local(text.box.centre)
    beyond = max(0, abs(along) - 1) * strip.half_length / strip.half_width
    if abs(up) < 1.1:
        return math.exp(-beyond / 10)
    return (ABOVE if up > 0 else BELOW) * math.exp(-beyond / 4 - max(0, abs(up) - 1.7) * 2)


def _caption_support(parts: Parts, strip: Strip, forms: tuple[str, ...]) -> float:
    """From 0 to 1. A short caption must be read exactly."""
    words = [
        (text, *reading) for text in parts.texts if text.box.kind < TextKind.DIGIT for reading in text.readings[:3]
    ]
    return max(
        (
            math.sqrt(probability)
            * _nearness(strip, text)
            * Indel.normalized_similarity(form, string.strip("./%-"), score_cutoff=0.66 if len(form) > 2 else 1) ** 2
            for text, string, probability in words
            for form in forms
        ),
        default=0,
    )
