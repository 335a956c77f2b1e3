"""How likely a reading is to be right, and the stage to blame when it is not likely enough."""

import math

import numpy as np

from baseline.instruments.number import NumberReading
from baseline.instruments.scale import ScaleReading
from geometry.failure import Failure, Stage
from geometry.parts import Parts
from geometry.plane import logistic

LEAST_CONFIDENCE = 0.6
CERTAIN = 1.8  # the log odds of a reading that nothing speaks against
CERTAIN_NUMBER = 2.6  # the same for a row of digits

# Each doubt runs from 0 to 1. Its weight is in log odds.
DOUBTS = {
    "faint instrument": (1.0, Failure(Stage.DETECT, "unsure that this is an instrument")),
    "faint pointer": (2.5, Failure(Stage.POINTER, "unsure: the pointer or level is faint")),
    "rival pointer": (1.0, Failure(Stage.POINTER, "unsure which pointer or level to read")),
    "few ticks": (0.3, Failure(Stage.TICKS, "unsure: few ticks were found near the pointer")),
    "weak scale": (2.4, Failure(Stage.OCR, "unsure: few numerals agree on the scale")),
    "uneven scale": (1.0, Failure(Stage.VALUE, "unsure: the numerals are unevenly spaced")),
    "beyond labels": (1.8, Failure(Stage.VALUE, "unsure: the pointer lies beyond the numerals that were read")),
    "off scale": (4.0, Failure(Stage.VALUE, "the pointer lies off the scale")),
}


def doubts(parts: Parts, options: list[ScaleReading]) -> dict[str, float]:
    best = options[0]
    scale, position = best.arc.scale, best.position
    is_whole = not len(scale.ticks) and parts.ticks.turn is not None  # a full turn, which needs no ticks
    near = 2 * best.settled.uncertainty if best.settled else 3 * scale.slope * best.multiplier
    rivals = [o.score for o in options if (o.arc is best.arc or is_whole) and abs(o.value - best.value) > near]
    slopes = np.log(np.diff(np.log(scale.values) if scale.logarithmic else scale.values) / np.diff(scale.positions))
    beyond_deg = max(scale.positions[0] - position, position - scale.positions[-1])
    # A scale's evidence discounts numerals that lie close together, as a panel meter's do, however clear they are.
    support = max(best.arc.evidence, 0.8 * sum(meaning.evidence for _, meaning in best.arc.labels))
    measures = {
        "faint instrument": (0.85 - parts.region.score) / 0.6,
        "faint pointer": (0.55 - best.pointer.score) / 0.45,
        "rival pointer": 1 - (best.score - max(rivals, default=-math.inf)) / 4,
        "few ticks": 1 - is_whole - (abs(scale.ticks - position) < 30).sum() / 5,
        "weak scale": 1 - math.log1p(max(0, support)) / math.log(7),
        "uneven scale": slopes.std() / 0.4,
        "beyond labels": (beyond_deg - np.median(np.diff(scale.positions)) / 2) / 50,
        "off scale": (scale.overshoot(position) - 8) / 40,
    }
    return {name: float(np.clip(measure, 0, 1)) for name, measure in measures.items()}


def judge(parts: Parts, options: list[ScaleReading] | NumberReading, least: float) -> tuple[float, Failure | None]:
    """The confidence in the best reading, and the largest doubt if that is under `least`."""
    best = options if isinstance(options, NumberReading) else options[0]
    if best.is_of_other_quantity:
        reason = f"this instrument measures {best.quantity}, not {best.question.quantity}"
        return 0.0, Failure(Stage.QUESTION, reason)
    costs, certain = list(best.doubts), CERTAIN_NUMBER
    if isinstance(options, list):
        costs += [(DOUBTS[name][0] * doubt, DOUBTS[name][1]) for name, doubt in doubts(parts, options).items()]
        certain = CERTAIN
    confidence = round(float(logistic(certain - sum(cost for cost, _ in costs))), 3)
    return confidence, None if confidence >= least else max(costs, key=lambda one: one[0])[1]
