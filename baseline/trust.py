"""How likely a reading is to be right, and the stage to blame when it is not likely enough."""

import math

import numpy as np

from baseline.instruments.dial import DialReading
from geometry.failure import Failure, Stage
from geometry.parts import Parts

LEAST_CONFIDENCE = 0.6
CERTAIN = 1.8  # the log odds of a reading that nothing speaks against

# Each doubt runs from 0 to 1. Its weight is in log odds.
DOUBTS = {
    "faint dial": (1.0, Failure(Stage.DETECT, "unsure that this is a dial")),
    "faint pointer": (2.5, Failure(Stage.POINTER, "unsure: the pointer is faint")),
    "rival pointer": (1.0, Failure(Stage.POINTER, "unsure which pointer to read")),
    "few ticks": (0.3, Failure(Stage.TICKS, "unsure: few ticks were found near the pointer")),
    "weak scale": (2.4, Failure(Stage.OCR, "unsure: few numerals agree on the scale")),
    "uneven scale": (1.0, Failure(Stage.VALUE, "unsure: the numerals are unevenly spaced")),
    "beyond labels": (1.8, Failure(Stage.VALUE, "unsure: the pointer lies beyond the numerals that were read")),
    "off scale": (4.0, Failure(Stage.VALUE, "the pointer lies off the scale")),
}


def doubts(parts: Parts, options: list[DialReading]) -> dict[str, float]:
    best = options[0]
    scale, position = best.arc.scale, best.position
    rivals = [o.score for o in options if o.arc is best.arc and abs(o.position - position) > 3]
    slopes = np.log(np.diff(np.log(scale.values) if scale.logarithmic else scale.values) / np.diff(scale.positions))
    beyond_deg = max(scale.positions[0] - position, position - scale.positions[-1])
    # A scale's evidence discounts numerals that lie close together, as a panel meter's do, however clear they are.
    support = max(best.arc.evidence, 0.8 * sum(meaning.evidence for _, meaning in best.arc.labels))
    measures = {
        "faint dial": (0.85 - parts.region.score) / 0.6,
        "faint pointer": (0.55 - best.pointer.score) / 0.45,
        "rival pointer": 1 - (best.score - max(rivals, default=-math.inf)) / 4,
        "few ticks": 1 - (abs(scale.ticks - position) < 30).sum() / 5,
        "weak scale": 1 - math.log1p(max(0, support)) / math.log(7),
        "uneven scale": slopes.std() / 0.4,
        "beyond labels": (beyond_deg - np.median(np.diff(scale.positions)) / 2) / 50,
        "off scale": (scale.overshoot(position) - 8) / 40,
    }
    return {name: float(np.clip(measure, 0, 1)) for name, measure in measures.items()}


def _is_clock(best: DialReading) -> bool:
    """Whole numbers up to 12 at 30 degrees each, with no zero and no unit; or minutes or seconds at 6 degrees each."""
    scale = best.arc.scale
    hours = scale.values[-1] <= 24 and abs(scale.slope * 30 - 1) < 0.07
    minutes = scale.values[-1] <= 60 and abs(scale.slope * 6 - 1) < 0.04
    return bool((hours or minutes) and scale.values[0] >= 1 and not best.name.printed)


def judge(parts: Parts, options: list[DialReading]) -> tuple[float, Failure | None]:
    """The confidence in the best reading, and the largest doubt if that is too low."""
    if _is_clock(options[0]):
        return 0.0, Failure(Stage.DETECT, "this is a clock face, not a gauge")
    costs = {name: DOUBTS[name][0] * doubt for name, doubt in doubts(parts, options).items()}
    confidence = 1 / (1 + math.exp(sum(costs.values()) - CERTAIN))
    return confidence, None if confidence >= LEAST_CONFIDENCE else DOUBTS[max(costs, key=lambda name: costs[name])][1]
