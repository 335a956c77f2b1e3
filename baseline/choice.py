"""Which of a photo's instruments the question is about."""

import math

import numpy as np

from baseline.captions import CAPTIONS
from baseline.instruments.number import CLEAR_ROW, NumberReading, Solution, Solved, best_of
from baseline.question import Question, unlike_colour
from geometry.parts import Parts, Text
from geometry.regions import Instrument, Region, Strip

SIZE_WEIGHT, PLACE_WEIGHT, WRONG_QUANTITY, WRONG_KIND, LIQUID_WEIGHT = 1.0, 4.0, 6.0, 5.0, 4.0
TALL_WEIGHT, ROW_WEIGHT = 4.0, 1.5
UNREAD_SCORE, SURE_NUMBER = -8.0, 1.5
LEAST_TICKS = 8
SURE_REGION = 0.5  # a later stage takes the blame for such a region, even if nothing on it could be made out


def _is_sure(solution: Solution) -> bool:
    """Whether it has a scale that several numerals agree on, or clear digits."""
    best = best_of(solution)
    return best.score > SURE_NUMBER if isinstance(best, NumberReading) else bool(best and best.arc.is_strong)


def is_graduated(parts: object) -> bool:
    """A row of digits counts as graduated."""
    return isinstance(parts, Parts) and (
        parts.region.kind.numeric or bool((parts.ticks.scores > 0.35).sum() >= LEAST_TICKS)
    )


def _is_print_of_scale(region: Region, numerals: list[Text]) -> bool:
    """A dial's numerals, lit on a dark face, look like numbers on a screen."""
    return region.kind.numeric and any(region.reach(text.box.centre) < 1.2 for text in numerals)


def _instruments(solved: list[Solved]) -> list[Solved]:
    """The detector's word is not enough. An instrument is sure; or has ticks, and beside a sure one a pointer too."""
    numerals = [text for _, one in solved if isinstance(one, list) and _is_sure(one) for text in one[0].numerals]
    solved = [one for one in solved if not _is_print_of_scale(one[0].region, numerals)]
    beside_sure = any(_is_sure(solution) for _, solution in solved)
    least_score, least_pointer = (0.7, 0.4) if beside_sure else (0.45, 0)

    def looks_like_one(parts: Parts) -> bool:
        pointer = max((pointer.score for pointer in parts.pointers), default=0)
        if parts.region.kind.numeric:
            return parts.region.score > (CLEAR_ROW if beside_sure else least_score)
        return parts.region.score > least_score and is_graduated(parts) and pointer >= least_pointer

    return [(parts, solution) for parts, solution in solved if _is_sure(solution) or looks_like_one(parts)]


def _field_fit(field: Strip, fields: list[Strip], question: Question) -> float:
    """The main field has the tallest digits and comes first, unless the caption asked for has a usual row."""
    row = sum(bool(field.local(other.centre)[0] > 1) for other in fields if other.half_width > 0.6 * field.half_width)
    caption = CAPTIONS.get(question.caption or "")
    if caption and caption.row is not None:
        return -ROW_WEIGHT * abs(row - caption.row)
    tallest = max(other.half_width for other in [field, *fields])
    return TALL_WEIGHT * math.log(field.half_width / tallest) - 0.5 * row


def in_order_asked(solved: list[Solved], question: Question) -> list[Solved]:
    """The instruments, likeliest first, less the candidates that turned out to be something else."""
    kept = _instruments(solved) or [one for one in solved if one[1] or one[0].region.score > SURE_REGION][:1]
    if not kept:
        return []
    centres = np.array([parts.region.centre for parts, _ in kept])
    largest = max(parts.region.radius for parts, _ in kept)
    places = (centres - (centres.min(0) + centres.max(0)) / 2) / (np.ptp(centres, axis=0) / 2 + 0.2 * largest)
    screens = [(parts.region, one) for parts, one in kept if parts.region.kind == Instrument.DISPLAY]
    fields = [strip for strip, one in screens if isinstance(strip, Strip) and not getattr(one, "is_time", False)]
    widest = max((strip.radius for strip, _ in screens), default=1)

    if question.rank and question.place:  # "the second from the left" means that one's place
        along = places @ question.place
        places = np.outer(1 - abs(along - np.sort(along)[::-1][min(question.rank, len(kept) - 1)]) * 2, question.place)

    def fit(index: int) -> float:
        parts, solution = kept[index]
        kind = parts.region.kind
        score = SIZE_WEIGHT * math.log(parts.region.radius / largest) + math.log(parts.region.score)
        if kind == Instrument.DISPLAY and isinstance(parts.region, Strip):  # any kind of instrument may have one
            score += _field_fit(parts.region, fields, question) - SIZE_WEIGHT * math.log(parts.region.radius / widest)
        else:
            unasked = bool(question.quantity and kind == Instrument.CLOCK)
            score -= WRONG_KIND * (kind != question.kind if question.kind is not None else unasked)
            score -= 2 * WRONG_KIND * (question.kind is not None and kind.straight != question.kind.straight)
        if question.place:
            score += PLACE_WEIGHT * (
                places[index] @ question.place if any(question.place) else 1 - 2 * abs(places[index]).max()
            )
        if question.liquid and parts.pointers:
            score -= LIQUID_WEIGHT * unlike_colour(parts.pointers[0].colour, question.liquid)
        best = best_of(solution)
        return score + (best.score - WRONG_QUANTITY * best.is_of_other_quantity if best else UNREAD_SCORE)

    return [kept[index] for index in sorted(range(len(kept)), key=fit, reverse=True)]
