"""Signs of a slip in what the stages found, for the slips that no change to it can undo. They need no label."""

import math

import cv2
import numpy as np

from baseline.diagnosis.blame import Blame
from baseline.diagnosis.changes import span_of, used_in
from baseline.instruments.scale import CLEAR_BOX
from baseline.reading import Result
from geometry.failure import Stage
from geometry.parts import Parts, TextKind
from geometry.plane import length

OUTSIDE, OFF_CENTRE = 1.1, 0.14  # in radii: a true region holds its whole scale, and is centred on it
CLEAR_TICK = 0.5
FEW_NUMERALS = 4  # so many misread numerals can make a scale by chance


def _first_parts(result: Result) -> Parts | None:
    parts = result.readings[0].parts if result.readings else None
    return parts if isinstance(parts, Parts) else None


def misplaced_region(result: Result) -> Blame | None:
    """A round region is the smallest circle around scale and pivot. One that cuts the scale spoils every later stage."""
    if (parts := _first_parts(result)) is None or parts.region.kind.straight:
        return None
    points = parts.region.local(np.vstack([parts.ticks.points[parts.ticks.scores > CLEAR_TICK], parts.pivot]))
    centre, _ = cv2.minEnclosingCircle(points.astype(np.float32))
    cut = (length(points) > OUTSIDE).sum() > 1 and math.hypot(*centre) > OFF_CENTRE
    return Blame(Stage.DETECT.value, "the scale runs out of the region") if cut else None


def suspected_stage(result: Result) -> Blame | None:
    """The stage that the reader doubts. The value stage's doubts are mostly symptoms of a slip before it."""
    failure = result.failure
    if failure is not None and failure.stage == Stage.QUESTION and span_of(result):
        return Blame(Stage.DETECT.value, "no instrument that was found measures what is asked")
    if failure is not None and failure.stage != Stage.VALUE:
        return Blame.of(failure)
    if (parts := _first_parts(result)) and parts.ticks.turn is None:  # a full turn does without numerals
        taken = used_in(result)[1]
        found = [text for text in parts.texts if text.box.kind == TextKind.NUMERAL and text.box.score > CLEAR_BOX]
        if len(found) > len(taken) * (1.5 if len(taken) <= FEW_NUMERALS else 3):
            return Blame(Stage.OCR.value, "few of the numerals, as they were read, fit a scale")
    return None if failure is None or result.answer else Blame.of(failure)
