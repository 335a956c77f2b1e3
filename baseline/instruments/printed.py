"""The units and the multiplier that are printed on a face."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from baseline.units import UNITS, Unit
from geometry.parts import Text, TextKind
from geometry.plane import length
from ocr.alphabet import fold
from ocr.numerals import SUFFIXES

LONE_LETTER = 0.6  # any speck reads as some letter, so doubt about one counts twice too
LEAST_PROBABILITY = 0.15  # a fainter unit is mostly a piece of some other word
BESIDE = 5  # in text heights
FUZZY = 4  # the power of a near miss's likeness that gives its safety
SPREAD = 0.5  # blurred print spreads its probability over many near misses: this much of what is lost is given back


def _plain(text: str) -> str:
    return re.sub(r"^[o0](?=[cf]$)", "°", text).replace("²", "2").replace(".", "").strip("-")


_FORMS = {_plain(fold(form)): unit for unit in UNITS.values() for form in unit.printed}
_LONG_FORMS = [form for form in _FORMS if len(form) > 2]
_STROKES = "li/"  # what a needle beside the unit reads as
_NUMERAL = re.compile(rf"^[1-9]\d*(?=({SUFFIXES})$)")
_DIVISION = re.compile(r"0?\.(0{1,3}[125])(mm|in)")
_MULTIPLIER = re.compile(r"x(10{1,4})(?!\d)|(?<![\d.])(10{1,4})(?:x|(?=r/?min|rpm|/min))")


@dataclass(frozen=True)
class PrintedUnit:
    unit: Unit
    text: Text
    probability: float


@lru_cache(maxsize=4096)
def _unit_in(text: str) -> tuple[Unit, float] | None:
    """The unit that a string names, and how safe that is. Lone letters and near misses are less so."""
    text = _plain(_NUMERAL.sub("", _MULTIPLIER.sub("", text)))
    if text in _FORMS:
        return _FORMS[text], LONE_LETTER if len(text) == 1 and text != "%" else 1.0
    if (
        len(text) > 1
        and (bare := text[1:] if text[0] in _STROKES else text[:-1] if text[-1] in _STROKES else "") in _FORMS
    ):
        return _FORMS[bare], 0.4 if len(bare) == 1 else 0.7
    within = [form for form in _FORMS if (len(form) > 2 or "°" in form or "%" in form) and form in text]
    if within and len(text) <= 2 * len(form := max(within, key=len)) + 1:
        return _FORMS[form], 0.6 if "°" in form else 0.8 * len(form) / len(text)
    close = extractOne(text, _LONG_FORMS, scorer=Indel.normalized_similarity, score_cutoff=0.66)
    return (_FORMS[close[0]], close[1] ** FUZZY) if close else None


def printed_units(texts: Sequence[Text]) -> list[PrintedUnit]:
    found = []
    for text in texts:
        odds: dict[Unit, float] = {}
        share = sum(probability for _, probability in text.readings) ** (SPREAD * (text.box.kind == TextKind.UNIT))
        for string, probability in text.readings:
            if not string.strip("-.0123456789") or not (named := _unit_in(string)):
                continue
            unit, safety = named
            fitting = text.box.kind == TextKind.UNIT or (safety == 1 and len(string) > 2)
            probability *= safety / share * (1 if fitting else 0.5) * min(1, text.box.score / 0.5)
            odds[unit] = odds.get(unit, 0) + (probability if len(string) > 1 else probability**2 / safety)
        found += [PrintedUnit(unit, text, p) for unit, p in odds.items() if p > LEAST_PROBABILITY]
    return found


def printed_multiplier(texts: Sequence[Text], labels: Sequence[PrintedUnit], unit: Unit | None) -> float | None:
    """The factor for a scale in this unit. One that stands beside another unit, as in "x100 kPa", is that scale's."""
    odds: Counter[int] = Counter()
    for text in texts:
        # "10 lb x 1 oz" is a capacity, not a factor.
        found = [(_MULTIPLIER.search(string), string, p) for string, p in text.readings]
        factors = [(int(m[1] or m[2]), p) for m, string, p in found if m and (m[0] == string or _unit_in(string))]
        near = [
            label
            for label in labels
            if factors and length(label.text.box.centre - text.box.centre) < BESIDE * text.box.height
        ]
        owner = min(
            near,
            key=lambda label: float(length(label.text.box.centre - text.box.centre)) - label.probability,
            default=None,
        )
        for factor, probability in [] if owner and unit and owner.unit != unit else factors:
            odds.update({factor: probability})
    return next((float(factor) for factor, probability in odds.most_common(1) if probability > 0.3), None)


def printed_division(texts: Sequence[Text]) -> tuple[float, Unit] | None:
    """What a dial indicator says that one division is, as in "0.01mm"."""
    found = [(m, p) for text in texts for string, p in text.readings if (m := _DIVISION.match(string)) and p > 0.3]
    if not found:
        return None
    digits, unit = max(found, key=lambda one: one[1])[0].groups()
    return float(f"0.{digits}"), UNITS["mm" if unit == "mm" else "inch"]
