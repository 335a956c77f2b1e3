"""What a question asks for: a unit, a quantity, an instrument's place, a pointer's colour."""

import re
import unicodedata
from dataclasses import dataclass

from baseline.units import UNITS, Unit

_QUANTITIES = {
    "temperature": r"temperature|thermometer",
    "humidity": r"humidity|hygrometer",
    "pressure": r"pressure|barometer|manometer",
    "rotation": r"rotational speed|engine speed|tachometer",
    "speed": r"speed|anemometer",
    "mass": r"weigh",
    "voltage": r"voltage|voltmeter",
    "current": r"ammeter|amperage|electric(al)? current|current intensity",  # "current" alone means "now"
}
COLOURS = {
    "black": (25, 25, 25),
    "white": (235, 235, 235),
    "silver": (170, 170, 170),
    "red": (190, 40, 40),
    "orange": (230, 120, 30),
    "yellow": (220, 200, 40),
    "gold": (175, 145, 75),
    "brown": (110, 70, 40),
    "green": (40, 140, 60),
    "blue": (35, 55, 120),
}
METALS = ("gold", "silver", "brown", "yellow")  # the colours of set hands
_PLACES = {"left": (-1, 0), "right": (1, 0), "upper|above|top": (0, -1), "lower|below|bottom": (0, 1)}


@dataclass(frozen=True)
class Question:
    unit: Unit | None = None
    multiple: float = 1  # 1000 in "in x1000 r/min"
    quantity: str | None = None
    place: tuple[int, int] | None = None  # x and y, each -1, 0 or 1; (0, 0) is the middle
    colour: str | None = None  # of the pointer
    weather: bool = False  # whether it is about a barometer


def _unit(text: str) -> Unit | None:
    """The unit whose mention is longest: "pounds per square inch" is not "pounds"."""
    mentions = []
    for unit in UNITS.values():
        symbol = re.escape(unicodedata.normalize("NFKC", unit.symbol))
        # A short symbol may be a word or an initial, so it counts only after "in" or in brackets, and in its own case.
        short = (
            unit.symbol.isascii()
            and unit.symbol.isalpha()
            and len(unit.symbol) <= 2
            and unit.symbol not in ("kg", "lb", "oz", "pH")
        )
        names = [rf"(?:(?<=[iI]n )|(?<=\()){symbol}(?! [a-z])" if short else f"(?i:{symbol})"]
        names += [f"(?i:{unit.words})"] if unit.words else []
        for name in names:
            mentions += [(len(m[0]), m.start(), unit) for m in re.finditer(rf"(?<![A-Za-z/]){name}(?![A-Za-z/])", text)]
    return max(mentions, key=lambda mention: mention[:2])[2] if mentions else None


def parse_question(question: str) -> Question:
    text = " ".join(unicodedata.normalize("NFKC", question).split())
    lower, unit = text.lower(), _unit(text)
    quantity = next((name for name, words in _QUANTITIES.items() if re.search(words, lower)), None)
    multiple = re.search(r"\bin [x×] ?(10+)\b", lower)
    steps = [step for words, step in _PLACES.items() if re.search(rf"\b({words})(most)?\b(?! now)", lower)]
    place = (
        (sum(x for x, _ in steps), sum(y for _, y in steps))
        if steps or re.search(r"\b(middle|cent(er|re|ral))\b", lower)
        else None
    )
    colour = re.search(rf"\b({'|'.join(COLOURS)})(?:en)? (pointer|needle|hand)", lower)
    return Question(
        unit,
        float(multiple[1]) if multiple else 1,
        unit.quantity if unit else quantity,
        place,
        colour[1] if colour else None,
        bool(re.search(r"baromet|atmospheric", lower)),
    )
