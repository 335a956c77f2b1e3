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
    if sum(text.best == "." and text.box.score > 2 * SHOWN for text in places) > 1:
        return Failure(Stage.VALUE, "the digits have several points, as a date has")
    shown = _shown(places)
    characters = [_character(text) for text in shown]
    digits = "".join(character for character, _ in characters).rstrip(".:")
    if not re.fullmatch(rf"-?\d{{0,{MOST_DIGITS}}}(\.\d+|\d)|\d\d?(:[0-5]\d){{1,2}}", digits):
        return Failure(Stage.OCR, f"the screen's characters make no number ({digits or 'none were read'})")
    captions = {name: _caption_support(parts, strip, one.printed) for name, one in CAPTIONS.items()}
    own = max(captions, key=captions.__getitem__) if max(captions.values()) > CLEAR_CAPTION else None
    name = Name(None, 0) if ":" in digits else _name(parts, strip, question, known, question.caption or own)
    support = UNIT_WEIGHT * min(1, 2 * name.evidence) * bool(name.unit and name.unit.quantity == question.quantity)
    support -= UNASKED_TIME * ((":" in digits) != (question.kind == Instrument.CLOCK))
    doubts = [unclear([sureness for _, sureness in characters], "character"), _faint_mark(places), faint_row(strip)]
    doubts += [NO_SCREEN] * (question.kind in WITHOUT_SCREEN)
    if question.caption:
        support += CAPTION_WEIGHT * captions[question.caption]
        if own and captions[own] > 2 * captions[question.caption]:
            other = Failure(Stage.QUESTION, f"this number is captioned {own}, not {question.caption}")
            doubts.append((CAPTION_WEIGHT * captions[own] / 2, other))
    return NumberReading(digits, name, question, tuple(shown), tuple(doubts), support)


def _shown(places: list[Text]) -> list[Text]:
    """The clear characters, with the surest point or with any colons."""
    clear = [text for text in places if text.box.score > SHOWN]
    surest = max((text for text in clear if text.best in ".:"), key=lambda text: text.box.score, default=None)
    colons = surest is not None and surest.best == ":"
    return [text for text in clear if text.best not in ".:" or text is surest or (colons and text.best == ":")]


def _name(parts: Parts, strip: Strip, question: Question, known: Known, caption: str | None) -> Name:
    """Faint print gives way to the unit that the caption implies."""
    usual = UNITS.get(CAPTIONS[caption].unit) if caption else None
    name = unit_beside(parts, partial(_nearness, strip), question.unit or usual)
    if known.unit or not name.unit or (usual and name.unit.quantity != usual.quantity and name.evidence < 0.5):
        return Name(known.unit or question.unit or usual or UNITS.get(USUAL_UNITS.get(question.quantity or "", "")), 0)
    return name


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
