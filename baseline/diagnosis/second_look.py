"""The change for a misplaced region: the later stages run again in a wider view, which shows what was cut off."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from baseline.benchmarks.question import Label
from baseline.diagnosis.changes import Change, Interpret
from baseline.reading import Result
from geometry.failure import Stage
from geometry.parts import Parts, TextKind
from geometry.regions import Region

Look = Callable[[Region], Parts]

WIDER = 1.5
CLEAR = 0.45  # the score of a tick or a numeral that counts
# The shares of a scale outside its region at which the change starts to count, and counts fully.
IF_RIGHT, IF_WRONG = (0.04, 0.2), (0.1, 0.4)
HEAVIEST = 1.5
STRIP_OVERRUN = 0.08  # the share that lies outside many a strip that is well placed


def _share_outside(region: Region, parts: Parts) -> float:
    numerals = [t.box.anchor for t in parts.texts if t.box.kind == TextKind.NUMERAL and t.box.score > CLEAR]
    marks = np.vstack([parts.ticks.points[parts.ticks.scores > CLEAR], *numerals])
    reach, usual = (1.05, STRIP_OVERRUN) if region.kind.straight else (1.2, 0)
    return float((region.reach(marks) > reach).sum() / (len(marks) + 3)) - usual


def second_look(result: Result, label: Label, look: Look, interpret: Interpret) -> list[Change]:
    """Any new view moves the answer a little, so the change weighs only as much as the region missed.

    A region that missed much of its scale is to blame even if the wider view doesn't put the answer right.
    """
    if not result.readings or not isinstance(parts := result.readings[0].parts, Parts):
        return []
    wider = look(replace(parts.region, axes=parts.region.axes * WIDER))
    if (share := _share_outside(parts.region, wider)) <= IF_RIGHT[0]:
        return []
    answer = interpret([wider]).answer
    weight = float(np.interp(share, IF_RIGHT if label.judge(answer).correct else IF_WRONG, (0, HEAVIEST)))
    return [Change(Stage.DETECT, "the region is misplaced", weight, answer)] if weight else []
