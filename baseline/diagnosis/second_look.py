"""The change for a misplaced region: a wider look shows where the scale lies, and the later stages run again there."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from baseline.diagnosis.changes import Change, Interpret, span_of
from baseline.reading import Result
from geometry.failure import Stage
from geometry.parts import Parts, TextKind
from geometry.plane import Array
from geometry.regions import Region, Strip

Look = Callable[[Region], Parts]

WIDER = 1.5
CLEAR = 0.5  # the score of a tick or a numeral that counts
LEAST_POINTS = 6
MISPLACED = (0.2, 0.45)  # how far a region is off, in its own axes, where the change starts to count and counts fully


def _region_around(parts: Parts) -> Region | None:
    """The smallest one of the same shape that holds the scale."""
    region, boxes = parts.region, [text.box for text in parts.texts if text.box.kind == TextKind.NUMERAL]
    numerals = [box.centre for box in boxes if box.score > CLEAR]
    points = region.local(np.vstack([parts.ticks.points[parts.ticks.scores > CLEAR], *numerals, parts.pivot]))
    if len(points) < LEAST_POINTS:
        return None
    if isinstance(region, Strip):
        (left, right), (low, high) = np.percentile(points[:, 0], [3, 97]), np.percentile(points[:, 1], [0, 100])
        start, end = region.centre + np.array([[(left + right) / 2, low], [(left + right) / 2, high]]) @ region.axes.T
        half_width = region.half_width * np.clip(0.6 * (right - left), 1 / WIDER, 1)
        return Strip.between(start, end, half_width, region.kind, region.score) if high - low > 0.2 else None
    centre, radius = cv2.minEnclosingCircle(points.astype(np.float32))
    return replace(region, centre=region.centre + region.axes @ centre, axes=region.axes * max(radius, 0.3))


def _overhang(region: Region, better: Region) -> Array:
    """How far the better one's centre is off, and how far it reaches out."""
    ends = better.ends if isinstance(better, Strip) else better.outline
    return np.array([region.reach(better.centre), region.reach(ends).max() - 1])


def second_look(result: Result, look: Look, interpret: Interpret) -> Iterator[Change]:
    """Any new view moves the answer a little, so the change weighs only as much as the region was off."""
    if not result.readings or not isinstance(parts := result.readings[0].parts, Parts):
        return
    region = parts.region
    better = _region_around(look(replace(region, axes=region.axes * WIDER)))
    if better and (weight := float(np.interp(_overhang(region, better).mean(), MISPLACED, (0, 1.5)))):
        again = interpret([look(better)])
        yield Change(Stage.DETECT, "the region is misplaced", weight, again.answer, span_of(again))
