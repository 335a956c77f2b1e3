"""A user's own instrument, as a TOML file describes it. None stands for whatever is left to chance."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from PIL import ImageColor

from baseline.synthetic.chance import Colour
from baseline.text_files import read_text
from baseline.units import UNITS, Unit, unit_named

MOST_STEPS, MOST_TICKS = 40, 500  # more would run together
LARGEST, FINEST = 99_999, 1e-4  # numerals beyond these would be printed with an exponent


@dataclass(frozen=True)
class ScaleDescription:
    range: tuple[float, float]
    unit: Unit | None = None
    major: float | None = None
    minor: float | None = None
    colour: Colour | None = None


@dataclass(frozen=True)
class Description:
    name: str
    scales: tuple[ScaleDescription, ...]
    shape: str = "dial"
    sweep: float | None = None
    middle: float | None = None
    indicator: str | None = None
    face: Colour | None = None
    ink: Colour | None = None
    pointer: Colour | None = None


def _number(value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    if type(value) not in (int, float) or not low <= value <= high:
        raise ValueError(f"expected a number from {low:g} to {high:g}, not {value!r}")
    return float(value)


def _step(value: Any) -> float:
    return _number(value, FINEST)


def _range(value: Any) -> tuple[float, float]:
    if not (isinstance(value, list) and len(value) == 2 and _number(value[0]) < _number(value[1])):
        raise ValueError(f"expected the lowest value and then the highest, such as [0, 16], not {value!r}")
    return float(value[0]), float(value[1])


def _sweep(value: Any) -> float:
    if abs(sweep := _number(value, -360, 360)) < 30:
        raise ValueError(f"expected at least 30 degrees either way, not {value!r}")
    return sweep


def _text(value: Any) -> str:
    if not (isinstance(value, str) and value.strip() and value.strip().replace("\xa0", " ").isprintable()):
        raise ValueError(f"expected a line of text in quotes, not {value!r}")
    return unicodedata.normalize("NFC", " ".join(value.split()))


def _unit(value: Any) -> Unit:
    try:
        return UNITS.get(_text(value)) or unit_named(_text(value))
    except ValueError as error:
        raise ValueError(f"{error}; leave out a unit that is none of these") from None


def _colour(value: Any) -> Colour:
    with suppress(ValueError):
        red, green, blue, *_ = ImageColor.getrgb(_text(value))
        return red, green, blue
    raise ValueError(f'expected a colour such as "navy" or "#1e90ff", not {value!r}')


def _one_of(*words: str) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if (word := str(value).strip().lower()) not in words:
            raise ValueError(f"expected {' or '.join(map(repr, words))}, not {value!r}")
        return word

    return check


_SCALE = {"range": _range, "unit": _unit, "major": _step, "minor": _step}
_KEYS = _SCALE | {
    "name": _text,
    "shape": _one_of("dial", "straight"),
    "sweep": _sweep,
    "middle": lambda value: _number(value, -360, 360),
    "indicator": _one_of("column", "marker"),
    "colours": dict.fromkeys(("face", "ink", "pointer"), _colour),
    "second": _SCALE | {"colour": _colour},
}
_ONLY_FOR = {"sweep": "dial", "middle": "dial", "indicator": "straight"}


@dataclass(frozen=True)
class _File:
    path: Path
    text: str

    def fail(self, keys: tuple[str, ...], cause: str) -> NoReturn:
        """tomllib keeps no places, so a key's line is where the shortest start of the file that holds it goes on."""
        lines, whole = self.text.split("\n"), 0
        for count in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError):
                table: Any = tomllib.loads("\n".join(lines[:count]))
                for key in keys[:-1]:
                    table = table.get(key, {})
                if not keys or keys[-1] in table:
                    break
                whole = count
        raise ValueError(f"{self.path}, line {whole + 1}: {'.'.join(keys)}{': ' * bool(keys)}{cause}")

    def checked(self, table: Any, checks: Mapping[str, Any], within: tuple[str, ...] = ()) -> dict[str, Any]:
        if not isinstance(table, dict):
            self.fail(within, f"expected a table, which starts with the line [{within[-1]}]")
        fields = {}
        for key, value in table.items():
            if key not in checks:
                self.fail((*within, key), f"unknown key; the keys here are {', '.join(checks)}")
            if isinstance(checks[key], dict):
                fields[key] = self.checked(value, checks[key], (*within, key))
                continue
            try:
                fields[key] = checks[key](value)
            except ValueError as error:
                self.fail((*within, key), str(error))
        return fields

    def scale(self, fields: dict[str, Any], *within: str) -> ScaleDescription:
        if "range" not in fields:
            self.fail(within, "the range is missing; add one such as range = [0, 16]")
        scale = ScaleDescription(**fields)
        (low, high), major, minor = scale.range, scale.major, scale.minor
        if high - low < max(10 * FINEST, max(abs(low), abs(high)) / 1000):
            self.fail((*within, "range"), "its ends are too close for numerals of five digits")
        numerals = math.floor(high / major + 1e-6) - math.ceil(low / major - 1e-6) + 1 if major else 2
        if not 2 <= numerals <= MOST_STEPS + 1:
            self.fail((*within, "major"), f"the range must hold 2 to {MOST_STEPS + 1} numerals, not {numerals}")
        if minor and not major:
            self.fail((*within, "minor"), "it needs major too, the step between numerals")
        if minor and major and not math.isclose(major / minor, round(major / minor), rel_tol=1e-3):
            self.fail((*within, "minor"), f"{minor:g} does not divide the major step of {major:g}")
        if minor and (high - low) / minor > MOST_TICKS:
            self.fail((*within, "minor"), f"it gives more than {MOST_TICKS} ticks")
        return scale


def _parsed(file: _File) -> dict[str, Any]:
    try:
        return tomllib.loads(file.text + "\n")
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", place)) else file.text.count("\n") + 1
        raise ValueError(f"{file.path}, line {line}: not TOML: {cause}") from None


def read_description(path: Path) -> Description:
    file = _File(path, read_text(path))
    fields = file.checked(_parsed(file), _KEYS)
    for key, shape in _ONLY_FOR.items():
        if key in fields and fields.get("shape", "dial") != shape:
            file.fail((key,), f'it is only for shape = "{shape}"')
    scales = [file.scale({key: fields.pop(key) for key in _SCALE if key in fields})]
    if (second := fields.pop("second", None)) is not None:
        unit, other = scales[0].unit, second.get("unit")
        if unit and other and unit.quantity == other.quantity:
            second.setdefault("range", tuple(unit.convert(end, other) for end in scales[0].range))
            if max(map(abs, second["range"])) > LARGEST:
                file.fail(("second", "unit"), "in it the range needs numerals of more than five digits")
        scales.append(file.scale(second, "second"))
    name, colours = fields.pop("name", path.stem).replace("_", " "), fields.pop("colours", {})
    return Description(name, tuple(scales), **fields, **colours)
