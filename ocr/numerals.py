"""The numbers that a piece of print may stand for."""

import math
import re
from collections.abc import Mapping

from geometry.chain import Meaning
from geometry.parts import Text

MOST_MEANINGS = 5
TEXT_WEIGHT = 0.25  # evidence lost for each factor of e in the recogniser's doubt
BOX_WEIGHT = 0.6  # the same for the detector's
LOST_SIGN, LOST_POINT, STRAY_MARK = 0.3, 0.5, 0.55  # evidence lost by each repair

SUFFIXES = r"ml?|cc|oz|cups?|qt\.?|cm|mm"  # units that may be printed with a numeral
_LOOK_ALIKES = str.maketrans("oli°", "0110")


def _repairs(text: str, signed: bool) -> list[tuple[float, float, str]]:
    """Values, what each costs, and what had to be assumed."""
    if fraction := re.fullmatch(r"(\d?)([1-7])/([12348])", text):
        return [(int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]), 0.0, "")]
    match = re.fullmatch(rf"([-+]?)(\d*\.?\d+)(?:[-.°%]|{SUFFIXES})?", text) or re.fullmatch(
        r"([-+]?)(\d*\.?\d+)", text.translate(_LOOK_ALIKES)
    )
    if not match or len(match[2]) > 6:
        return []
    sign, digits = match.groups()
    sizes = [(float(digits), 0.0, "")]
    if re.fullmatch(r"0\d+", digits):
        sizes = [(float("0." + digits[1:]), 0.05, "decimal point"), (float(digits), STRAY_MARK, "")]
    elif "." not in digits and len(digits) <= 3:
        sizes.append((float(digits) / 10, LOST_POINT + 0.15 * (len(digits) == 1), "decimal point"))
    elif "." in digits and not digits.startswith("0"):
        sizes.append((float(digits.replace(".", "")), STRAY_MARK, ""))
    elif "." in digits:
        sizes.append((float(digits.replace(".", "")), STRAY_MARK + 0.3, ""))
    signs = [(-1, 0.0, ""), (1, 0.4, "")] if sign == "-" else [(1, 0.0, ""), (-1, LOST_SIGN, "minus sign")]
    signs = signs if signed else [(1, 0.0, "")]
    return [
        (way * size + 0.0, cost + more, repair or other) for size, cost, repair in sizes for way, more, other in signs
    ]


def meanings(text: Text, names: Mapping[str, float] | None = None, signed: bool = True) -> list[Meaning]:
    """Best first. Minus signs and decimal points are small, often lost, and sometimes never printed.

    `names` are the words that stand for values on this kind of face.
    """
    best: dict[float, Meaning] = {}
    for string, probability in text.readings:
        evidence = 1 + TEXT_WEIGHT * math.log(probability) + BOX_WEIGHT * math.log(min(1, text.box.score / 0.6))
        for value, cost, repair in (
            [(names[string], 0.0, "")] if names and string in names else _repairs(string, signed)
        ):
            if evidence - cost > (best[value].evidence if value in best else -0.2):
                best[value] = Meaning(value, evidence - cost, repair)
    return sorted(best.values(), key=lambda meaning: -meaning.evidence)[:MOST_MEANINGS]
