"""A user's own data set: a folder of photos, and a CSV file of their names and readings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from baseline.benchmarks.answers import LOOKALIKES, seconds
from baseline.benchmarks.measurebench import Candidate, IntervalLabel
from baseline.benchmarks.question import UNKNOWN, Question
from baseline.benchmarks.rows import Row
from baseline.benchmarks.sheet_rows import Album, sheet_rows
from baseline.units import UNITS, Unit, unit_named

SUFFIXES = (".csv", ".tsv", ".txt")
TOLERANCE = 0.02  # of the largest reading that the file has in the same unit
TOLERANCE_MINUTES = 1.0
TIME = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d))?( ?[ap]\.?m\.?)?", re.IGNORECASE)
AMOUNT = re.compile(r"(?P<number>[-+]?[.,]?\d(?:[\d.,]|[ '’](?=\d{3}\b))*)(?P<power>[eE][-+]?\d\d?)? ?(?P<unit>.*)")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # its mark may be a decimal one, or part the thousands


class Amount(NamedTuple):
    value: float  # in seconds, for a time of day
    unit: Unit | None = None
    is_time: bool = False


def _decimal_mark(rows: Sequence[Row], delimiter: str) -> str | None:
    """The one that the file's other numbers use, if that is clear."""
    cells = (AMOUNT.match(row.fields.get(name, "")) for row in rows for name in ("reading", "tolerance"))
    numbers = [found["number"] for found in cells if found and not GROUPED.fullmatch(found["number"])]
    marks = {mark for number in numbers for mark in re.findall(r"[.,]", number)[-1:] if number.count(mark) == 1}
    return marks.pop() if len(marks) == 1 else "." if delimiter == "," and not marks else None


def _number(text: str, decimal_mark: str | None) -> float:
    text = re.sub(r"[ '’]", "", text)
    if not (grouped := GROUPED.fullmatch(text)):
        decimal_mark = next((mark for mark in re.findall(r"[.,]", text)[-1:] if text.count(mark) == 1), None)
    elif decimal_mark is None:
        raise ValueError(f"{text} is ambiguous: write {text.replace(grouped[1], '')} or {text}0")
    whole, _, fraction = text.partition(decimal_mark or " ")
    if not re.fullmatch(r"[-+]?(\d*|\d{1,3}([.,]\d{3})+)", whole):
        raise ValueError(f"{text!r} is not a number")
    return float(f"{re.sub('[.,]', '', whole)}.{fraction}")


def _unit(name: str) -> Unit | None:
    try:
        return UNITS.get(name) or unit_named(name.replace("º", "°").replace("° ", "°")) if name else None
    except ValueError:
        if name[0].isdigit():
            raise ValueError(f"{name!r} is no unit: is a decimal comma parting the reading into two cells?") from None
        raise ValueError(f"unknown unit {name!r}: leave it out, and the number alone is compared") from None


def _amount(text: str, decimal_mark: str | None) -> Amount:
    if not (found := AMOUNT.fullmatch(text.translate(LOOKALIKES))) or found["unit"].startswith((":", "-", "/")):
        raise ValueError(f"{text!r} is not a number or a time, such as 4.3, 4,3 bar or 10:08")
    return Amount(_number(found["number"], decimal_mark) * float("1" + (found["power"] or "")), _unit(found["unit"]))


def _reading(row: Row, decimal_mark: str | None) -> Amount:
    if not row.has("reading"):
        raise ValueError("the reading is missing")
    if time := TIME.fullmatch(row.text("reading")):
        return Amount(seconds(time.groups("0")[:3]), is_time=True)
    (value, unit, _), beside = _amount(row.text("reading"), decimal_mark), _unit(row.fields.get("unit", ""))
    if unit and beside and unit != beside:
        raise ValueError(f"the reading is in {unit.symbol}, but its unit is given as {beside.symbol}")
    return Amount(value, unit or beside)


def _tolerance(text: str, reading: Amount, decimal_mark: str | None) -> float:
    size, unit, _ = _amount(re.sub(r"^(±|\+/?-) ?", "", text), decimal_mark)
    own = UNITS["min"] if reading.is_time else reading.unit
    if size < 0:
        raise ValueError(f"the tolerance {text} is negative")
    if unit == UNITS["%"] != own and not reading.is_time:
        return size / 100 * abs(reading.value)
    return abs(unit.convert(size, own) - unit.convert(0, own)) if unit and own else size


def _label(row: Row, reading: Amount, largest: float, decimal_mark: str | None) -> IntervalLabel:
    from baseline.synthetic.folder import time_label  # importing the generators is slow

    tolerance = TOLERANCE_MINUTES if reading.is_time else TOLERANCE * largest
    if row.has("tolerance"):
        tolerance = _tolerance(row.text("tolerance"), reading, decimal_mark)
    if reading.is_time:
        return time_label(reading.value, 60 * tolerance)
    low, high = (float(f"{reading.value + way * tolerance:.12g}") for way in (-1, 1))
    return IntervalLabel((Candidate(low, high, (reading.unit.symbol,) if reading.unit else ()),))


def _asking(reading: Amount) -> str:
    if reading.is_time:
        return "What time is it?"
    return f"What is the reading in {reading.unit.symbol}?" if reading.unit else "What is the reading?"


def questions(path: Path, labels: bool) -> Iterator[tuple[Row, Question]]:
    """A question's id is its photo's name as written, and from a second question on, " #2" and so on."""
    album = Album(path.parent)
    rows, delimiter = sheet_rows(path, album)
    decimal_mark, readings, largest = _decimal_mark(rows, delimiter), [], defaultdict[object, float](float)
    for row in rows:
        with row.blamed():
            readings.append(one := _reading(row, decimal_mark) if labels or row.has("reading") else Amount(0))
            largest[one[1:]] = max(largest[one[1:]], abs(one.value))
    asked, counts = dict[tuple[str, str], str](), Counter[str]()
    for row, reading in zip(rows, readings, strict=True):
        with row.blamed():
            name, text = row.fields.get("file", ""), row.fields.get("question") or _asking(reading)
            photo = album.photo(name)
            if (first := asked.setdefault((photo.key, text), row.place)) != row.place:
                raise ValueError(f"{name} already has a reading at {first}; give each its own question")
            label = _label(row, reading, largest[reading[1:]], decimal_mark) if labels else None
        counts[name] += 1
        key = name if counts[name] == 1 else f"{name} #{counts[name]}"
        yield row, Question(key, text, photo, label, "clock" if reading.is_time else UNKNOWN)
