"""Which of a photo's instruments the question is about."""

import math

import numpy as np

from baseline.instruments.dial import DialReading
from baseline.question import Question
from geometry.failure import Failure
from geometry.parts import Parts

Solved = tuple[Parts, list[DialReading] | Failure]

SIZE_WEIGHT, PLACE_WEIGHT, WRONG_QUANTITY = 1.0, 4.0, 6.0
UNREAD_SCORE = -8.0


def _has_scale(options: list[DialReading] | Failure) -> bool:
    return not isinstance(options, Failure) and options[0].arc.evidence > 2


def _instruments(solved: list[Solved]) -> list[Solved]:
    """The detector's word is not enough. A dial has a scale; or ticks, and beside a sure dial a pointer too."""
    beside_sure = any(_has_scale(options) for _, options in solved)
    least_score, least_pointer = (0.7, 0.4) if beside_sure else (0.45, 0)
    return [
        (parts, options)
        for parts, options in solved
        if _has_scale(options)
        or (
            parts.region.score > least_score
            and (parts.ticks.scores > 0.35).sum() >= 8
            and max((pointer.score for pointer in parts.pointers), default=0) >= least_pointer
        )
    ]


def in_order_asked(solved: list[Solved], question: Question) -> list[Solved]:
    """The instruments, likeliest first, less the candidates that turned out to be something else."""
    kept = _instruments(solved) or [one for one in solved if one[1]][:1]
    if not kept:
        return []
    centres = np.array([parts.region.centre for parts, _ in kept])
    largest = max(parts.region.radius for parts, _ in kept)
    places = (centres - (centres.min(0) + centres.max(0)) / 2) / (np.ptp(centres, axis=0) / 2 + 0.2 * largest)

    def fit(index: int) -> float:
        parts, options = kept[index]
        score = SIZE_WEIGHT * math.log(parts.region.radius / largest) + math.log(parts.region.score)
        if question.place:
            score += PLACE_WEIGHT * (
                places[index] @ question.place if any(question.place) else 1 - 2 * abs(places[index]).max()
            )
        if isinstance(options, Failure):
            return score + UNREAD_SCORE
        unit = options[0].name.unit
        return score + options[0].score - WRONG_QUANTITY * bool(unit and question.quantity not in (None, unit.quantity))

    return [kept[index] for index in sorted(range(len(kept)), key=fit, reverse=True)]
