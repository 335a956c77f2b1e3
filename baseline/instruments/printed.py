"""The units and the multiplier that are printed on a face."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from baseline.units import UNITS, Unit
from geometry.parts import Text, TextKind
from ocr.alphabet import fold


def _plain(text: str) -> str:
    return text.replace("²", "2").replace(".", "").strip("-")


_FORMS = {_plain(fold(form)): unit for unit in UNITS.values() for form in unit.printed}
_MULTIPLIER = re.compile(r"x(10{1,4})(?!\d)|(?<![\d.])(10{1,4})(?=x|r/?min|rpm|/min)")


@dataclass(frozen=True)
class PrintedUnit:
    unit: Unit
    text: Text
    probability: float


@lru_cache(maxsize=4096)
def _unit_in(text: str) -> tuple[Unit, float] | None:
    """The unit that a string names, and how safe that is. Lone letters and near misses are less so."""
    text = _plain(_MULTIPLIER.sub("", text))
    if text in _FORMS:
        return _FORMS[text], 0.6 if len(text) == 1 and text != "%" else 1.0
    within = [form for form in _FORMS if (len(form) > 2 or "°" in form or "%" in form) and form in text]
    if within and len(text) <= 2 * len(form := max(within, key=len)) + 1:
        return _FORMS[form], 0.6 if "°" in form else 0.8 * len(form) / len(text)
    close = get_close_matches(text, [form for form in _FORMS if len(form) > 2], 1, 0.66) if 3 <= len(text) <= 12 else []
    return (_FORMS[close[0]], 0.3) if close else None


def printed_units(texts: Sequence[Text]) -> list[PrintedUnit]:
    found = []
    for text in texts:
        odds: dict[Unit, float] = {}
        for string, probability in text.readings[:4]:
            if not string.strip("-.0123456789") or not (named := _unit_in(string)):
                continue
            unit, safety = named
            fitting = text.box.kind == TextKind.UNIT or (safety == 1 and len(string) > 2)
            odds[unit] = odds.get(unit, 0) + probability * safety * (1 if fitting else 0.5)
        found += [PrintedUnit(unit, text, p * min(1, text.box.score / 0.4)) for unit, p in odds.items() if p > 0.03]
    return found


def printed_multiplier(texts: Sequence[Text]) -> float | None:
    """A factor that stands alone or beside a unit. "10 lb x 1 oz" is a capacity, not a factor."""
    odds: Counter[int] = Counter()
    for string, probability in (reading for text in texts for reading in text.readings):
        if (found := _MULTIPLIER.search(string)) and (found[0] == string or _unit_in(string)):
            odds.update({int(found[1] or found[2]): probability})
    return next((float(factor) for factor, probability in odds.most_common(1) if probability > 0.3), None)
