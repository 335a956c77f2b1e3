"""The value stage for rulers and tapes: a thing's two ends, a mark, or the place where the ruler stops showing."""

import math
from dataclasses import replace

import numpy as np

from baseline.instruments.scale import POINTER_WEIGHT, Options, ScaleReading, Settled, best_first
from baseline.instruments.straight import Line
from baseline.question import Question
from geometry.arc import Arc
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Role
from geometry.plane import normalised

ASKED_END, UNASKED_END = 6.0, -1.6  # log odds
PLACE_WEIGHT = 1.5
UNCERTAINTY_DEG = 1.5
CUT_SHARE = 0.03  # of its length: a thing that ends this near to where the ruler stops showing is cut off with it
AT_ZERO = (-0.15, 0.04)  # in its lengths: a thing that starts this near the zero was laid against it
NO_THING = -2.0  # the log odds of an end or a mark, when the question names a thing


def lengths_on(lines: list[Line], parts: Parts, question: Question) -> Options:
    ends, readings = [pointer for pointer in parts.pointers if pointer.role == Role.END], []
    for arc, name, score, rejected in lines:
        for pointer in parts.pointers:
            fit = score + POINTER_WEIGHT * _fit(pointer, arc, parts, question)
            reading = ScaleReading(arc, name, pointer, arc.position_of(pointer), 1, fit, rejected, question)
            if pointer.role == Role.OBJECT:
                reading = _of_thing(reading, ends)
            elif pointer.role == Role.END and question.showing:
                other = ends[-1] if pointer is ends[0] else ends[0]
                reading = _sized(reading, abs(reading.value - _value(arc, other)), other)
            elif pointer.role == Role.END and not (question.end or question.depth or question.extended):
                doubt = 1.0, Failure(Stage.POINTER, "nothing lies beside the ruler; the answer is where it ends")
                reading = replace(reading, doubts=(doubt,))
            readings.append(reading)
    return best_first(readings) or Failure(Stage.POINTER, "nothing was found to measure")


def _value(arc: Arc, pointer: Pointer) -> float:
    return float(arc.scale.value_at(arc.position_of(pointer)))


def _sized(reading: ScaleReading, size: float, *others: Pointer) -> ScaleReading:
    return replace(reading, settled=Settled(size, UNCERTAINTY_DEG * reading.arc.scale.slope, others))


def _of_thing(reading: ScaleReading, ends: list[Pointer]) -> ScaleReading:
    """A thing that runs out of sight along with the ruler's low end was laid against its zero."""
    arc, thing = reading.arc, reading.pointer
    points = thing.outline if len(thing.outline) else np.array([thing.base, thing.tip])
    values = arc.values_at(points)
    low, high, first = float(values.min()), float(values.max()), min((_value(arc, end) for end in ends), default=0)
    if AT_ZERO[0] * (high - low) < low < AT_ZERO[1] * (high - low):
        return _sized(reading, high)
    if abs(low - first) < CUT_SHARE * (high - low) and low > 0.5 * (high - low):
        doubt = 1.5, Failure(Stage.POINTER, "unsure: one end of the thing is out of sight")
        return replace(_sized(reading, high), doubts=(doubt,))
    return _sized(reading, high - low)


def _fit(pointer: Pointer, arc: Arc, parts: Parts, question: Question) -> float:
    """The log odds that the question means this."""
    at_an_end = bool(question.end or question.depth or question.showing or question.extended)
    if pointer.role != Role.END:
        outward = normalised((pointer.base + pointer.tip) / 2 - parts.region.centre)
        place = PLACE_WEIGHT * float(outward @ (question.place or (0, 0)))
        unasked = NO_THING * (question.thing and pointer.role != Role.OBJECT) - 2 * ASKED_END * at_an_end
        return math.log(pointer.score + 1e-3) + place + unasked
    low = arc.position_of(pointer) < arc.position_of(replace(pointer, tip=pointer.base))
    if at_an_end:
        towards = float(pointer.direction @ (question.end or (0, 1)))
        idle = abs(_value(arc, pointer)) < 0.25 and not question.showing  # nothing is measured at a ruler's zero
        wanted = min(0, towards) if question.end else 0.2 * towards * question.depth - 0.3 * (low == question.extended)
        return ASKED_END * (wanted + 0.2 - 1.1 * idle - 0.25 * low * bool(question.end))
    buried = pointer.direction[1] > 0.7 and low and _value(arc, pointer) > 0.3
    return UNASKED_END + NO_THING * (question.thing or question.marked) + (0.5 if buried else -2 * low)
