"""The interval of right answers to a generated question: at most one minor division wide."""

import math
import re
from itertools import islice, pairwise

import numpy as np

from baseline.synthetic.registry import Sample
from geometry.parts import Parts, TextKind
from geometry.plane import bearing, length
from geometry.regions import Instrument

MINUTE_S = 60
COMPASS_STEPS_DEG = (1, 2, 2.5, 5, 10)
FIRST_PAIRS = 3  # of numerals: the scale that is asked about is printed first
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+")
_FACTOR = re.compile(r"[x×] ?(10+)")


def _counted(parts: Parts) -> float:
    """The step between neighbouring numerals, over the ticks between them. Both are recorded in order."""
    marks = [
        (float(found[0].replace(",", ".")), int(length(parts.ticks.points - text.box.anchor).argmin()))
        for text in parts.texts
        if text.box.kind == TextKind.NUMERAL and "/" not in text.best and (found := _NUMBER.match(text.best))
    ]
    steps = (abs((b - a) / (j - i)) for (a, i), (b, j) in pairwise(marks) if a != b and i != j)
    factors = (_FACTOR.search(text.best) for text in parts.texts if text.box.kind == TextKind.UNIT)
    return min(islice(steps, FIRST_PAIRS), default=math.inf) * next((int(one[1]) for one in factors if one), 1)


def _compass(parts: Parts) -> float:
    gap = np.median(np.diff(np.sort(bearing(parts.region.local(parts.ticks.points) - parts.region.local(parts.pivot)))))
    return min(COMPASS_STEPS_DEG, key=lambda step: abs(step - gap))


def minor_division(sample: Sample) -> float:
    """In the answer's unit; infinite where the tolerance is already finer, or the truth doesn't tell."""
    parts = sample.truth
    if sample.is_time:
        return MINUTE_S
    if not isinstance(parts, Parts) or len(parts.ticks.points) < 2:
        return math.inf
    match parts.region.kind:
        case Instrument.CALIPER | Instrument.MICROMETER:  # read to a small part of the main scale's division
            return math.inf
        case Instrument.COMPASS:
            return _compass(parts)
        case Instrument.RULER | Instrument.INDICATOR:  # numerals may be in another unit; the tolerance is a division
            return sample.tolerance
    if "range is selected" in sample.question:  # the numerals may be another range's; a division is no finer than this
        return sample.tolerance
    return _counted(parts)


def interval(sample: Sample) -> tuple[float, float]:
    if isinstance(sample.truth, Parts) and sample.truth.region.kind >= Instrument.ROLLERS:
        passed = math.floor(sample.value / sample.tolerance + 1e-6) * sample.tolerance  # a counter's last place
        return passed, passed + sample.tolerance
    half = min(sample.tolerance, minor_division(sample) / 2)
    return sample.value - half, sample.value + half
