"""The value stage for thermometers, vessels and rain gauges: where a liquid or a float stands on a straight scale."""

import math

from baseline.instruments.scale import POINTER_WEIGHT, Known, Options, ScaleReading, best_first, overshoot_cost
from baseline.instruments.straight import Line, find_scales
from baseline.question import Question
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Role
from geometry.regions import Instrument

BULB_COST = 1.2  # in log odds: the top of the bulb looks like a level, and a column is seldom that low


def read_level(parts: Parts, question: Question, known: Known) -> Options:
    return levels_on(find_scales(parts, question, known), parts, question)


def levels_on(lines: list[Line] | Failure, parts: Parts, question: Question) -> Options:
    if isinstance(lines, Failure):
        return lines
    readings = []
    for arc, name, score, rejected in lines:
        for level in (pointer for pointer in parts.pointers if pointer.role == Role.LEVEL):
            position = arc.position_of(level)
            fit = math.log(level.score) - overshoot_cost(arc, position)
            if parts.region.kind == Instrument.THERMOMETER:
                fit -= BULB_COST * (position < arc.scale.positions[0] + 3)
            readings.append(
                ScaleReading(arc, name, level, position, 1, score + POINTER_WEIGHT * fit, rejected, question)
            )
    return best_first(readings) or Failure(Stage.POINTER, "no level was found")
