"""Each stage's own metrics against true geometry."""

from collections.abc import Sequence

import numpy as np

from geometry.failure import Stage
from geometry.parts import Parts, Pointer, Role, Text, TextKind
from geometry.plane import length, normal
from geometry.regions import Region
from ocr.alphabet import fold

POINTER_MISS, TICK_MISS = 0.04, 0.015  # in radii of the instrument; the first is about 2.5 degrees on a dial
POINTER_TURN = np.cos(np.radians(20))
LEAST_TICK_SCORE = 0.3

Metrics = dict[tuple[Stage, str], list[bool]]  # one truth value for each thing that a metric counts


def detection_metrics(found: Sequence[Region], truth: Sequence[Region]) -> Metrics:
    return {
        (Stage.DETECT, "true instruments that were found"): [any(map(true.matches, found)) for true in truth],
        (Stage.DETECT, "instruments found that are true"): [any(map(one.matches, truth)) for one in found],
    }


def part_metrics(found: Parts, truth: Parts) -> Metrics:
    """`found` is what the stages see in the true region, so that a slip of the detector does not count here."""
    radius = truth.region.radius
    measuring = [pointer for pointer in truth.pointers if pointer.marker < 0.5]
    strongest = sorted(found.pointers, key=lambda pointer: -pointer.score)[: len(truth.pointers)]
    ticks = found.ticks.points[found.ticks.scores > LEAST_TICK_SCORE]
    near = length(truth.ticks.points[:, None] - ticks) < TICK_MISS * radius

    def read(kind: TextKind) -> list[bool]:
        return [any(_same_text(text, true) for text in found.texts) for true in truth.texts if true.box.kind == kind]

    return {
        (Stage.POINTER, "true pointers among the strongest found"): [
            any(_same_pointer(pointer, true, radius) for pointer in strongest) for true in measuring
        ],
        (Stage.TICKS, "true ticks that were found"): [bool(row.any()) for row in near],
        (Stage.TICKS, "ticks found that are true"): [bool(column.any()) for column in near.T],
        (Stage.OCR, "numerals read exactly"): read(TextKind.NUMERAL),
        (Stage.OCR, "units read exactly"): read(TextKind.UNIT),
    }


def _same_pointer(found: Pointer, true: Pointer, radius: float) -> bool:
    if true.role >= Role.LEVEL:  # these indicate by their tips, and may point either way
        return bool(min(length(np.array([found.base, found.tip]) - true.tip)) < 2 * POINTER_MISS * radius)
    miss = abs((true.tip - found.tip) @ normal(found.direction))
    return bool(miss < POINTER_MISS * radius and found.direction @ true.direction > POINTER_TURN)


def _same_text(found: Text, true: Text) -> bool:
    return bool(length(found.box.centre - true.box.centre) < true.box.height and fold(found.best) == fold(true.best))
