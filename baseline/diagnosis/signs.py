"""Signs of a slip in what the stages found, for the slips that no change to it can undo. They need no label."""

from baseline.diagnosis.blame import Blame
from baseline.diagnosis.changes import span_of, used_in, working_of
from baseline.instruments.scale import CLEAR_BOX
from baseline.reading import Result
from geometry.failure import Stage
from geometry.parts import Parts, TextKind

FEW_NUMERALS = 4  # so many misread numerals can make a scale by chance
OFF_SCALE_DEG = 10
MISREAD = Blame(Stage.OCR.value, "few of the numerals, as they were read, fit a scale")


def is_mostly_misread(result: Result) -> bool:
    """Whether as many clear numerals fit no scale as fit the one that was read."""
    working = working_of(result)
    return working is not None and len(working.rejected) >= max(2, len(working.numerals))


def _is_barely_labelled(result: Result) -> bool:
    """Whether the scale rests on two numerals. Any two make one."""
    working = working_of(result)
    return working is not None and len(working.arc.scale.values) == 2 and not working.arc.is_strong


def suspected_stage(result: Result) -> Blame | None:
    """The stage that the reader doubts. The value stage's doubts are mostly symptoms of a slip before it."""
    failure, working = result.failure, working_of(result)
    if failure is not None and failure.stage == Stage.QUESTION and span_of(result):
        return Blame(Stage.DETECT.value, "no instrument that was found measures what is asked")
    if _is_barely_labelled(result):
        return MISREAD
    if failure is not None and failure.stage != Stage.VALUE:
        return Blame.of(failure)
    if failure is not None and working is None:
        return MISREAD if result.readings else Blame.of(failure)
    if working and working.arc.is_strong and working.arc.scale.overshoot(working.position) > OFF_SCALE_DEG:
        return Blame(Stage.POINTER.value, "the pointer lies off a clear scale")
    parts = result.readings[0].parts if result.readings else None
    if isinstance(parts, Parts) and parts.ticks.turn is None:  # a full turn does without numerals
        taken = used_in(result)[1]
        found = [text for text in parts.texts if text.box.kind == TextKind.NUMERAL and text.box.score > CLEAR_BOX]
        if len(found) > len(taken) * (1.5 if len(taken) <= FEW_NUMERALS else 3):
            return MISREAD
    return None
