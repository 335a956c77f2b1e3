"""Signs of a slip in what the stages found, for the slips that no change to it can undo. They need no label."""

from baseline.diagnosis.blame import Blame
from baseline.diagnosis.changes import span_of, used_in
from baseline.diagnosis.metrics import LEAST_TICK_SCORE
from baseline.reading import Result
from geometry.failure import Stage
from geometry.parts import Parts, TextKind

OUTSIDE, MOST_OUTSIDE = 1.1, 0.05  # a true region holds its whole scale: a reach in radii, and a share of the ticks
FEW_NUMERALS = 4  # so many misread numerals can make a scale by chance


def _first_parts(result: Result) -> Parts | None:
    parts = result.readings[0].parts if result.readings else None
    return parts if isinstance(parts, Parts) else None


def misplaced_region(result: Result) -> Blame | None:
    """A region that cuts the scale spoils every later stage. A reading that is trusted has survived it."""
    if result.failure is None or (parts := _first_parts(result)) is None:
        return None
    outside = parts.region.reach(parts.ticks.points[parts.ticks.scores > LEAST_TICK_SCORE]) > OUTSIDE
    cut = outside.sum() > max(1, MOST_OUTSIDE * len(outside))
    return Blame(Stage.DETECT.value, "the scale runs out of the region") if cut else None


def suspected_stage(result: Result) -> Blame | None:
    """The stage that the reader doubts. The value stage's doubts are mostly symptoms of a slip before it."""
    failure = result.failure
    if failure is not None and failure.stage == Stage.QUESTION and span_of(result):
        return Blame(Stage.DETECT.value, "no instrument that was found measures what is asked")
    if failure is not None and failure.stage != Stage.VALUE:
        return Blame.of(failure)
    if (parts := _first_parts(result)) and (taken := len(used_in(result)[1])) <= FEW_NUMERALS:
        found = sum(text.box.kind == TextKind.NUMERAL for text in parts.texts)
        if found > 2 * taken:
            return Blame(Stage.OCR.value, "few of the numerals, as they were read, fit a scale")
    return None if failure is None or result.answer else Blame.of(failure)
