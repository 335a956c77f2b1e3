"""The value stage for rulers and tapes: a thing's two ends, a mark, or the place where the ruler stops showing."""

import math
from dataclasses import replace

from baseline.instruments.scale import POINTER_WEIGHT, Known, Options, ScaleReading, Settled, best_first
from baseline.instruments.straight import find_scales
from baseline.question import Question
from geometry.arc import Arc
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role
from geometry.plane import normalised

ASKED_END, UNASKED_END = 6.0, -1.6  # log odds
PLACE_WEIGHT = 1.5
UNCERTAINTY_DEG = 1.5


def read_ruler(parts: Parts, question: Question, known: Known) -> Options:
    lines = find_scales(parts, question, known)
    if isinstance(lines, Failure):
        return lines
    ends, readings = [pointer for pointer in parts.pointers if pointer.role == Role.END], []
    for arc, name, score, rejected in lines:
        for pointer in parts.pointers:
            fit = score + POINTER_WEIGHT * _fit(pointer, arc, parts, question)
            reading = ScaleReading(arc, name, pointer, arc.position_of(pointer), 1, fit, rejected, question)
            if pointer.role == Role.OBJECT:
                reading = _from(reading, replace(pointer, base=pointer.tip, tip=pointer.base))
            elif pointer.role == Role.END and question.showing:
                reading = _from(reading, ends[-1] if pointer is ends[0] else ends[0])
            elif pointer.role == Role.END and not (question.end or question.depth or question.extended):
                doubt = 1.0, Failure(Stage.POINTER, "nothing lies beside the ruler; the answer is where it ends")
                reading = replace(reading, doubts=(doubt,))
            readings.append(reading)
    return best_first(readings) or Failure(Stage.POINTER, "nothing was found to measure")


def _value(arc: Arc, pointer: Pointer) -> float:
    return float(arc.scale.value_at(arc.position_of(pointer)))


def _from(reading: ScaleReading, start: Pointer) -> ScaleReading:
    size = abs(reading.value - _value(reading.arc, start))
    others = (start,) * (start.role == Role.END)
    return replace(reading, settled=Settled(size, UNCERTAINTY_DEG * reading.arc.scale.slope, others))


def _fit(pointer: Pointer, arc: Arc, parts: Parts, question: Question) -> float:
    """The log odds that the question means this."""
    at_an_end = bool(question.end or question.depth or question.showing or question.extended)
    if pointer.role != Role.END:
        outward = normalised((pointer.base + pointer.tip) / 2 - parts.region.centre)
        place = PLACE_WEIGHT * float(outward @ (question.place or (0, 0)))
        return math.log(pointer.score + 1e-3) + place - 2 * ASKED_END * at_an_end
    low = arc.position_of(pointer) < arc.position_of(replace(pointer, tip=pointer.base))
    if at_an_end:
        towards = float(pointer.direction @ (question.end or (0, 1)))
        idle = abs(_value(arc, pointer)) < 0.25 and not question.showing  # nothing is measured at a ruler's zero
        wanted = min(0, towards) if question.end else 0.2 * towards * question.depth - 0.3 * (low == question.extended)
        return ASKED_END * (wanted + 0.2 - 1.1 * idle)
    buried = pointer.direction[1] > 0.7 and low and _value(arc, pointer) > 0.3
    return UNASKED_END + (0.5 if buried else -2 * low)
