"""Which of a photo's instruments the question is about."""

import math

import numpy as np

from baseline.instruments.scale import Options
from baseline.question import Question, unlike_colour
from geometry.failure import Failure
from geometry.parts import Parts
from geometry.regions import Instrument

Solved = tuple[Parts, Options]

SIZE_WEIGHT, PLACE_WEIGHT, WRONG_QUANTITY, WRONG_KIND, LIQUID_WEIGHT = 1.0, 4.0, 6.0, 5.0, 4.0
UNREAD_SCORE = -8.0
LEAST_TICKS = 8
SURE_REGION = 0.5  # a later stage takes the blame for such a region, even if nothing on it could be made out


def _has_scale(options: Options) -> bool:
    return not isinstance(options, Failure) and options[0].arc.is_strong


def is_graduated(parts: object) -> bool:
    return isinstance(parts, Parts) and bool((parts.ticks.scores > 0.35).sum() >= LEAST_TICKS)


def _instruments(solved: list[Solved]) -> list[Solved]:
    """The detector's word is not enough. An instrument has a scale; or ticks, and beside a sure one a pointer too."""
    beside_sure = any(_has_scale(options) for _, options in solved)
    least_score, least_pointer = (0.7, 0.4) if beside_sure else (0.45, 0)
    return [
        (parts, options)
        for parts, options in solved
        if _has_scale(options)
        or (
            parts.region.score > least_score
            and is_graduated(parts)
            and max((pointer.score for pointer in parts.pointers), default=0) >= least_pointer
        )
    ]


def in_order_asked(solved: list[Solved], question: Question) -> list[Solved]:
    """The instruments, likeliest first, less the candidates that turned out to be something else."""
    kept = _instruments(solved) or [one for one in solved if one[1] or one[0].region.score > SURE_REGION][:1]
    if not kept:
        return []
    centres = np.array([parts.region.centre for parts, _ in kept])
    largest = max(parts.region.radius for parts, _ in kept)
    places = (centres - (centres.min(0) + centres.max(0)) / 2) / (np.ptp(centres, axis=0) / 2 + 0.2 * largest)

    if question.rank and question.place:  # "the second from the left" means that one's place
        along = places @ question.place
        places = np.outer(1 - abs(along - np.sort(along)[::-1][min(question.rank, len(kept) - 1)]) * 2, question.place)

    def fit(index: int) -> float:
        parts, options = kept[index]
        kind = parts.region.kind
        score = SIZE_WEIGHT * math.log(parts.region.radius / largest) + math.log(parts.region.score)
        score -= WRONG_KIND * (
            kind != question.kind if question.kind is not None else bool(question.quantity and kind == Instrument.CLOCK)
        )
        score -= 2 * WRONG_KIND * (question.kind is not None and kind.straight != question.kind.straight)
        if question.place:
            score += PLACE_WEIGHT * (
                places[index] @ question.place if any(question.place) else 1 - 2 * abs(places[index]).max()
            )
        if question.liquid and parts.pointers:
            score -= LIQUID_WEIGHT * unlike_colour(parts.pointers[0].colour, question.liquid)
        if isinstance(options, Failure):
            return score + UNREAD_SCORE
        return score + options[0].score - WRONG_QUANTITY * options[0].is_of_other_quantity

    return [kept[index] for index in sorted(range(len(kept)), key=fit, reverse=True)]
