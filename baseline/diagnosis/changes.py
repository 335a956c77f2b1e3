"""The single changes that might put a wrong answer right, each in one stage. None is particular to an instrument."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from baseline.benchmarks.answers import final_part, first_time_s, last_number
from baseline.benchmarks.measurebench import Candidate
from baseline.instruments.scale import ScaleReading
from baseline.reading import Result, plain
from baseline.synthetic.folder import clock_time
from baseline.units import UNITS
from geometry.failure import Stage
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, affine, length, normal, normalised
from geometry.regions import Strip

Interpret = Callable[[list[Parts]], Result]

FINE = 0.04  # of the span: an answer this near the label was read at the right place on the right scale
FINE_S = 180  # the most that counts as near on a clock
NEAR_MISS = 0.6  # the weight of fine precision, which any definite slip outweighs
BESIDE = 0.15  # in radii: a candidate this near the pointer may be its other edge, and weighs no more than a near miss
CLEAR_POINTER = 0.4  # a candidate with this score is as plausible as the one that was read
MOST_OTHER_SCALES = 3
WRONG_SIGN, WRONG_POWER = "the sign is wrong", "off by a power of ten"
OTHER_END = "the pointer's other end is right"
POWERS = (1, -1, 2, -2, 3, -3)
ASKEW = (0.03, 0.065, 0.3, 0.4), (0, 1, 1, 0)  # misses in radii, and their weights: a wider one has no pivot at all


@dataclass(frozen=True)
class Change:
    """One change and the answer that it gives.

    Attributes:
        weight: About 1 at most: how plausible the slip is that it undoes. Any change may be right by chance.
        span: Of the scale that gave the answer, in the answer's unit; 0 if there is none.
    """

    stage: Stage
    cause: str
    weight: float
    answer: str
    span: float = 0.0


def working_of(result: Result) -> ScaleReading | None:
    working = result.readings[0].working if result.readings else None
    return working if isinstance(working, ScaleReading) else None


def span_of(result: Result) -> float:
    return abs(getattr(result.readings[0].working, "span", 0.0)) if result.readings else 0.0


def used_in(result: Result) -> tuple[tuple[Pointer, ...], tuple[Text, ...]]:
    """The pointers and numerals that gave the answer."""
    working = result.readings[0].working if result.readings else None
    return getattr(working, "pointers", ()), getattr(working, "numerals", ())


def dials_in(result: Result) -> tuple[Parts, ...]:
    """The small dials that had a say in the answer."""
    working = working_of(result)
    return working.settled.dials if working and working.settled else ()


def other_end(pointer: Pointer, pivot: Array) -> Pointer:
    """Turned half round about its point nearest to the pivot. A level goes to the far end of its strip."""
    hinge = pointer.base + ((pivot - pointer.base) @ pointer.direction) * pointer.direction
    return pointer.moved(affine(-np.eye(2), 2 * hinge))


def _without(parts: Parts, texts: Sequence[Text]) -> Parts:
    return replace(parts, texts=tuple(text for text in parts.texts if text not in texts))


def _times(text: Text, factor: float) -> Text:
    """A numeral as if each of its readings had been so many times larger."""
    numbers = [(float(string), odds) for string, odds in text.readings if re.fullmatch(r"[-+]?\d*\.?\d+", string)]
    readings = tuple((plain(number * factor), odds) for number, odds in numbers)
    return replace(text, readings=readings) if readings and text.box.kind == TextKind.NUMERAL else text


def _miss(pointer: Pointer, point: Array, parts: Parts) -> float:
    """How far a pointer's line passes from a point, in radii."""
    return float(abs((point - pointer.tip) @ normal(pointer.direction)) / parts.region.radius)


def _askew(pointer: Pointer, parts: Parts) -> float:
    """The sine of its angle to a straight scale, or how far its line passes from the pivot."""
    if isinstance(parts.region, Strip):
        return float(abs(pointer.direction @ normal(parts.region.direction))) / 2
    return _miss(pointer, parts.pivot, parts)


def _aimed(pointer: Pointer, parts: Parts) -> Pointer:
    """Turned about its middle, to run along a straight scale or from the pivot."""
    middle, half = (pointer.base + pointer.tip) / 2, length(pointer.tip - pointer.base) / 2
    way = parts.region.direction if isinstance(parts.region, Strip) else normalised(middle - parts.pivot)
    step = way * half * np.sign(way @ pointer.direction)
    return replace(pointer, base=middle - step, tip=middle + step)


def _pointer_edits(parts: Parts, used: tuple[Pointer, ...]) -> Iterator[tuple[str, float, Parts]]:
    def swapped(old: Pointer, *new: Pointer) -> Parts:
        return replace(parts, pointers=(*(pointer for pointer in used if pointer is not old), *new))

    for old in used:
        yield OTHER_END, 1.0, swapped(old, other_end(old, parts.pivot))
        for new in parts.pointers:
            if new not in used and (len(used) == 1 or new.role == old.role):
                gap = (
                    length(new.tip - old.tip) / parts.region.radius
                    if parts.region.kind.straight
                    else _miss(old, new.tip, parts)
                )
                beside = gap < BESIDE and old.direction @ new.direction > 0
                weight = min(1.0, new.score / CLEAR_POINTER) * (NEAR_MISS if beside else 1)
                yield "another pointer is right", weight, swapped(old, new)
        if len(used) > 1:
            yield "a false pointer was used", 0.8, swapped(old)


def changed_parts(result: Result, interpret: Interpret) -> Iterator[Change]:
    """Edit what the stages found, and let the reader interpret it again."""
    instruments = [reading.parts for reading in result.readings if isinstance(reading.parts, Parts)]
    if not instruments:
        return
    parts, (pointers, numerals) = instruments[0], used_in(result)
    working, dials = result.readings[0].working, dials_in(result)

    def change(stage: Stage, cause: str, weight: float, *edited: Parts) -> Change:
        kept = (one for one in (parts, *dials) if all(one.region is not new.region for new in edited))
        again = interpret([*edited, *kept])
        return Change(stage, cause, weight, again.answer, span_of(again))

    for other in instruments[1:]:
        again = interpret([other])
        yield Change(Stage.DETECT, "another instrument is right", 1.0, again.answer, span_of(again))
    if not result.answer:
        return
    used = {dial: tuple(one for one in pointers if one in dial.pointers) for dial in dials}
    used[parts] = tuple(one for one in pointers if not any(one in own for own in used.values()))
    for face, own in used.items():
        yield from (change(Stage.POINTER, *edit) for edit in _pointer_edits(face, own))
    if weight := float(np.interp(max((_askew(one, face) for face in used for one in used[face]), default=0), *ASKEW)):
        aimed = (replace(face, pointers=tuple(_aimed(one, face) for one in own)) for face, own in used.items())
        yield change(Stage.POINTER, "the pointer lies askew", weight, *aimed)
    if len(pointers) > 1:
        turned = (replace(f, pointers=tuple(other_end(one, f.pivot) for one in own)) for f, own in used.items())
        yield change(Stage.POINTER, "the pointers' other ends are right", 1.0, *turned)
    if isinstance(working, ScaleReading) and working.question.unit not in (None, working.name.unit):
        unconverted = f"{plain(working.value)} {final_part(result.answer).partition(' ')[2]}"
        yield Change(Stage.OCR, "the unit is misread", 0.8, unconverted)
    no_ticks = Ticks.none()
    yield change(Stage.TICKS, "the numerals alone are right", 0.4, replace(parts, ticks=no_ticks))
    for numeral in numerals:
        yield change(Stage.OCR, "one numeral is misread", 0.4, _without(parts, [numeral]))
    for factor in (10, 0.1, *[-1] * any(text.best.startswith("-") for text in parts.texts)):
        texts = tuple(_times(text, factor) for text in parts.texts)
        yield change(Stage.OCR, WRONG_SIGN if factor < 0 else WRONG_POWER, 0.7, replace(parts, texts=texts))
    words = [text for text in parts.texts if text.box.kind != TextKind.NUMERAL and text not in numerals]
    yield change(Stage.OCR, "the unit or multiplier is misread", 0.5, _without(parts, words))
    for _ in range(MOST_OTHER_SCALES):
        parts = _without(parts, numerals)
        if not (numerals := used_in(again := interpret([parts]))[1]):
            break
        weight = min(1.0, (len(numerals) - 1) / 4)  # any two stray numerals make a scale
        yield Change(Stage.VALUE, "another scale is right", weight, again.answer, span_of(again))
        # Alone on the face, a scale may take the printed unit of the one that was dropped.
        yield change(Stage.VALUE, "another scale is right", weight, _without(parts, words))


def value_of(answer: str) -> float | None:
    """An answer's number, or its time in seconds."""
    seconds = first_time_s(text := final_part(answer))
    return last_number(text) if seconds is None else seconds


def _conversions(value: float, symbol: str) -> list[float]:
    """The value in its own unit, had it been in each other one. Powers of ten are the numerals' slips."""
    own = UNITS.get(symbol)
    others = [unit for unit in UNITS.values() if own and unit.quantity == own.quantity]
    return [
        unit.convert(value, own)
        for unit in others
        if own and abs(math.remainder(math.log10(unit.size / own.size), 1)) > 0.03
    ]


def changed_answers(answer: str, span: float, candidates: Sequence[Candidate]) -> Iterator[Change]:
    """Edit the answer itself, as a slip that affects the whole scale would."""
    if (value := value_of(answer)) is None:
        return
    unit = final_part(answer).partition(" ")[2]
    for right in candidates:
        miss, middle = max(right.low - value, value - right.high), (right.low + right.high) / 2
        if 0 < miss <= (min(FINE * span, FINE_S) if right.is_time else FINE * span):
            nudged = clock_time(middle) if right.is_time else plain(middle)
            yield Change(Stage.TICKS, "fine precision", NEAR_MISS, f"{nudged} {unit}")
        if right.is_time:
            continue
        if right.units:
            yield Change(Stage.OCR, "the unit is wrong or missing", 1.0, f"{plain(value)} {right.units[0]}")
        if right.low <= 0 <= right.high:  # whatever is divided enough lands there
            continue
        yield Change(Stage.OCR, WRONG_SIGN, 0.7, f"{plain(-value)} {unit}")
        for converted in _conversions(value, unit):
            yield Change(Stage.VALUE, "the value is that of a scale in another unit", 0.5, f"{plain(converted)} {unit}")
        for power in POWERS:
            yield Change(Stage.OCR, WRONG_POWER, 0.7, f"{plain(value * 10.0**power)} {unit}")
