"""The likeliest cause of a wrong answer, from its value label alone: which single change would have made it right?"""

from collections.abc import Iterable

from baseline.benchmarks.question import Label
from baseline.diagnosis.blame import AMBIGUOUS, SEVERAL, Blame
from baseline.diagnosis.changes import (
    FINE,
    NEAR_MISS,
    OTHER_END,
    Change,
    Interpret,
    changed_answers,
    changed_parts,
    span_of,
    value_of,
)
from baseline.diagnosis.second_look import Look, second_look
from baseline.diagnosis.signs import MISREAD, is_mostly_misread, suspected_stage
from baseline.reading import Result
from baseline.synthetic.folder import candidates_of
from geometry.failure import Stage

RIVAL = 0.75  # a change in another stage with this share of the best one's weight makes the verdict ambiguous
PLAUSIBLE = 0.35  # a lighter change is taken for chance when other signs point to a stage
PLAUSIBLE_PAIR = 0.6  # pairs are many, so only the heaviest count


def attribute(result: Result, label: Label, interpret: Interpret, look: Look) -> Blame:
    """For a result with a wrong answer or none.

    `interpret` reads parts as the reader did, with the same question, and `look` finds the parts in any region.
    """
    candidates, span = candidates_of(label), span_of(result)

    def right(changes: Iterable[Change]) -> list[Change]:
        return [one for one in changes if label.judge(one.answer).correct]

    edits, slips = (
        [one for one in changes if not _is_jitter(one, result.answer, span)]
        for changes in (changed_parts(result, interpret), changed_answers(result.answer, span, candidates))
    )
    fixes = sorted(right(edits + slips) + second_look(result, label, look, interpret), key=lambda fix: -fix.weight)
    if is_mostly_misread(result) and not (fixes and fixes[0].weight >= NEAR_MISS):
        return MISREAD
    doubt = suspected_stage(result)
    if fixes and (doubt is None or fixes[0].weight >= PLAUSIBLE):
        return _likeliest(fixes)
    if doubt is not None and doubt.stage == Stage.OCR:  # on a false scale, some pair of changes is right by chance
        return doubt
    pairs = [
        (first.weight * second.weight, f"{_named(first)}, and {_named(second)}")
        for first in edits
        for second in right(changed_answers(first.answer, first.span, candidates))
        if second.stage not in (first.stage, Stage.TICKS)
    ]
    if pairs and max(pairs)[0] >= PLAUSIBLE_PAIR:
        return Blame(SEVERAL, max(pairs)[1])
    if doubt is not None:
        return doubt
    if result.readings and result.readings[0].digits:
        return Blame(Stage.OCR.value, "the digits are misread")
    if not span:
        return Blame(AMBIGUOUS, "this reading has no scale or pointer to vary")
    return Blame(SEVERAL, "no single change makes it right")


def _is_jitter(edit: Change, answer: str, span: float) -> bool:
    """A refit of the scale, or a second hand turned round, moves the answer a little. That shows only its precision."""
    before, after = value_of(answer), value_of(edit.answer)
    refit = edit.stage in (Stage.OCR, Stage.VALUE) or edit.cause == OTHER_END
    return refit and before is not None and after is not None and 0 < abs(after - before) <= FINE * span


def _likeliest(fixes: list[Change]) -> Blame:
    best = fixes[0]
    rival = next((fix for fix in fixes if fix.stage != best.stage and fix.weight >= RIVAL * best.weight), None)
    return Blame(AMBIGUOUS, f"{_named(best)}, or {_named(rival)}") if rival else Blame(best.stage.value, best.cause)


def _named(change: Change) -> str:
    return f"{change.stage} ({change.cause})"
