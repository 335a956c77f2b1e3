"""What a question asks for: a unit, a quantity, an instrument's kind or place, a pointer's colour, a range."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from baseline.captions import CAPTIONS
from baseline.units import UNITS, Unit, as_volume
from geometry.regions import Instrument

_QUANTITIES = {
    "distance": r"\bodometer|mileage|里程",
    "temperature": r"temperature|thermometer|温度|体温",
    "humidity": r"humidity|hygrometer|湿度",
    "pressure": r"pressure|barometer|manometer|压力|压强|气压",
    "rotation": r"rotational speed|engine speed|tachometer|转速",
    "speed": r"speed|anemometer|速度|时速|车速|风速",
    "mass": r"weigh|重量|质量|体重",
    "voltage": r"voltage|voltmeter|电压",
    "current": r"ammeter|amperage|electric(al)? current|current intensity|电流",  # "current" alone means "now"
    "flow": r"flow|rotameter|流量",
    "volume": r"volume|(water|gas) meter|体积|容积|容量|水表|燃气表|用水量",
    "energy": r"energy|electricity|电能|电量|电表",
    "resistance": r"resistance|ohmmeter|电阻",
    "angle": r"angle|bearing|heading|protractor|of the (\w+ )?compass|角度|方位",
    "length": r"length|width|depth|thickness|diameter|rainfall|长度|宽度|厚度|深度|直径|雨量",
}
_KINDS = {
    Instrument.GAUGE: r"fuel|油量|油表",
    Instrument.STOPWATCH: r"stop ?watch|timer|秒表",
    Instrument.CLOCK: r"clock|watch|what time|the time\b|几点|时间|时钟|钟表|手表",
    Instrument.INDICATOR: r"dial (test )?indicator|百分表|千分表",
    Instrument.CALIPER: r"caliper|vernier|卡尺",
    Instrument.MICROMETER: r"micrometer|千分尺|测微",
    Instrument.RULER: r"ruler|tape|snow|[直卷]尺",
    Instrument.COMPASS: r"compass|指南针|罗盘",
    Instrument.RAIN_GAUGE: r"rain gauge|雨量",
    Instrument.VESSEL: r"cylinder|beaker|flask|syringe|measuring cup|test tube|量[筒杯]|烧[杯瓶]|注射器",
}
_MEASURED_BY = {
    "temperature": (Instrument.GAUGE, Instrument.THERMOMETER),
    "volume": (Instrument.GAUGE, Instrument.VESSEL),
    "flow": (Instrument.GAUGE, Instrument.VESSEL),
    "angle": (Instrument.GAUGE, Instrument.COMPASS),
    "time": (Instrument.CLOCK, Instrument.STOPWATCH),
    "length": (Instrument.INDICATOR, Instrument.RULER, Instrument.CALIPER, Instrument.MICROMETER),
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_AFTER_IN = ("cup", "min")  # symbols that are ordinary words too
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
    "purple": (110, 50, 140),
    "pink": (230, 120, 170),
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
    kind: Instrument | None = None
    rank: int = 0  # 1 in "the second from the left"
    liquid: str | None = None  # its colour
    side: tuple[int, int] | None = None  # of the scale to read, on an instrument with several
    end: tuple[int, int] | None = None  # of the ruler, or of the compass needle
    south: bool = False  # whether it means a compass needle's south end
    depth: bool = False  # whether the ruler stands in what it measures
    showing: bool = False  # whether it means the length of the ruler that shows
    thing: bool = False  # whether it names something that lies beside the ruler
    marked: bool = False  # whether it means a mark at the ruler's edge
    extended: bool = False  # whether it means how far a tape is pulled out
    range: float | None = None  # the one that is selected, in `unit`
    caption: str | None = None  # a key of CAPTIONS: the field of a display

    @property
    def expected(self) -> tuple[Instrument, ...]:
        """The kinds of instrument that could answer it."""
        if self.kind is not None:
            return (self.kind,)
        if self.thing and self.quantity == "length":
            return (Instrument.RULER,)
        return _MEASURED_BY.get(self.quantity, (Instrument.GAUGE,)) if self.quantity else ()


def unlike_colour(colour: tuple[float, ...], name: str) -> float:
    """0 for the named colour itself, and about 1 for a clearly different one."""
    return math.dist(colour, COLOURS[name]) / 90


def _direction(text: str) -> tuple[int, int] | None:
    steps = [step for words, step in _PLACES.items() if re.search(rf"\b({words})(most)?\b(?! now)", text)]
    if steps or re.search(r"\b(middle|cent(er|re|ral))\b", text):
        return sum(x for x, _ in steps), sum(y for _, y in steps)
    return None


def _taken(pattern: str, text: str) -> tuple[str, str]:
    """A phrase, and the text without it."""
    found = re.search(pattern, text)
    return (found[0], text.replace(found[0], " ")) if found else ("", text)


def _unit(text: str) -> Unit | None:
    """The longest mention, best after "in": "pounds per square inch" is not "pounds", nor "a stone in cm" a weight."""
    mentions = []
    for unit in UNITS.values():
        symbol = re.escape(unicodedata.normalize("NFKC", unit.symbol))
        # A short symbol may be a word or an initial, so it counts only after "in" or in brackets, and in its own case.
        short = (
            unit.symbol.isascii()
            and unit.symbol.isalpha()
            and len(unit.symbol) <= 2
            and unit.symbol not in ("kg", "lb", "oz", "pH")
        ) or unit.symbol in _AFTER_IN
        names = [rf"(?:(?<=[iI]n )|(?<=\()){symbol}(?! [a-z])" if short else f"(?i:{symbol})"]
        names += [rf"(?:(?<=\d)|(?<=\d )){symbol}(?= ?(range|量程))"]
        names += [f"(?i:{unit.words})"] if unit.words else []
        for name in names:
            for found in re.finditer(rf"(?<![A-Za-z/]){name}(?![A-Za-z/])", text):
                named = bool(re.search(r"(?i)\bin (degrees? )?$", text[: found.start()]))
                mentions.append((len(found[0]) + 6 * named, found.start(), unit))
    return max(mentions, key=lambda mention: mention[:2])[2] if mentions else None


@lru_cache(maxsize=256)
def parse_question(question: str) -> Question:
    text = " ".join(unicodedata.normalize("NFKC", question).split())
    lower, unit = text.lower(), _unit(text)
    quantity = next((name for name, words in _QUANTITIES.items() if re.search(words, lower)), None)
    multiple = re.search(r"\bin [x×] ?(10+)\b", lower)
    kinds = [kind for kind, words in _KINDS.items() if re.search(words, lower)]
    # What has its length taken may be a clock or a compass.
    kind = next(
        (kind for kind in kinds if not re.search(r"\b(length|width)\b", lower) or kind >= Instrument.INDICATOR), None
    )
    unit = as_volume(unit) if unit and (quantity == "volume" or kind == Instrument.VESSEL) else unit
    colours, places = "|".join(COLOURS), rf"(?:{'|'.join(_PLACES)})(?: ?-? ?(?:most|hand))?"
    colour = re.search(rf"\b({colours})(?:en)? (?:arrow )?(pointer|needle|hand)", lower)
    liquid = re.search(rf"\b({colours}) (liquid|water|solution|fluid|column)", lower)
    selected = re.search(r"(\d+(?:\.\d+)?) ?[a-zμ]{1,2} ?(?:range|量程)", lower)
    rank = re.search(rf"\b({'|'.join(_ORDINALS)}) [a-z ]*from the", lower)
    measured = re.search(
        r"\b(?:length|width|diameter|height|size) (?:shown by|of) (.*?)( (measured|shown|beside|in|on) |$)", lower
    )
    showing, rest = _taken(r"above the (\w+ )?surface|sticking out|protrud", lower)
    end, rest = _taken(rf"\b{places} (\w+ )?(end|pointer|tip)\b", rest)
    side, rest = _taken(rf"scale on the {places}( side)?|\b{places} scale of", rest)
    return Question(
        unit,
        float(multiple[1]) if multiple else 1,
        unit.quantity if unit else quantity,
        _direction(rest),
        colour[1] if colour else None,
        bool(re.search(r"baromet|atmospheric", lower)),
        kind,
        _ORDINALS.index(rank[1]) if rank else 0,
        liquid[1] if liquid else None,
        _direction(side),
        _direction(end),
        bool(re.search(r"\b(s|south)[ -](pointer|end|pole)", lower)),
        bool(re.search(r"\b(depth|deep|snow)\b|深度", lower)),
        bool(showing),
        bool(measured and not any(re.search(_KINDS[one], measured[1]) for one in _MEASURED_BY["length"])),
        bool(re.search(r"\b(mark(er)?|arrow)\b", lower)),
        bool(re.search(r"pulled out|extended|circumference", lower)),
        float(selected[1]) if selected and unit and float(selected[1]) else None,
        next((name for name, caption in CAPTIONS.items() if re.search(caption.words, lower)), None),
    )
