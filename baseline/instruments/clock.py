"""The value stage for clocks: the hands and the place of twelve that agree best."""

import itertools
import math
from dataclasses import replace

from baseline.instruments.naming import Name
from baseline.instruments.scale import POINTER_WEIGHT, Known, Options, ScaleReading, Settled, best_first
from baseline.question import Question
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.full_turn import full_turns
from geometry.parts import Parts, Pointer, Role
from ocr.numerals import meanings

HOUR_S, TURN_S = 3600, 12 * 3600
ROMAN = dict(zip("i ii iii iv v vi vii viii ix x xi xii iiii".split(), [*range(1, 13), 4], strict=True))  # noqa: SIM905
UPRIGHT = 4.0  # log odds
HOUR_SIGMA = 0.17  # in hours: how far the hour hand strays from where the minute hand puts it
MOST_DISAGREEMENT = 2.5  # in log odds: some clocks' hands are set wrongly
LEAST_SECOND_HAND = 0.3
STEPPING = 0.4  # many minute hands stand still on their marks while the seconds run
STAND_IN = 0.04  # the odds that one hand is really the other
SAME_HAND = 0.994  # a cosine
MINUTE_UNCERTAINTY_S, SECOND_UNCERTAINTY_S = 45.0, 1.0
BASE_SCORE = 8.0  # brings a clear clock level with a clear gauge


def read_clock(parts: Parts, question: Question, known: Known) -> Options:
    """Values are seconds after twelve."""
    hours, minutes, seconds = (
        [hand for hand in parts.pointers if hand.role == role] for role in (Role.HOUR, Role.MINUTE, Role.SECOND)
    )
    if not (both := hours + minutes):
        return Failure(Stage.POINTER, "no hands were found")
    hours, minutes = _with_stand_ins(hours, minutes, Role.HOUR), _with_stand_ins(minutes, hours, Role.MINUTE)
    arcs = full_turns(parts, [meanings(text, ROMAN) for text in parts.texts], 12, upright=UPRIGHT)
    readings = []
    for arc, hour, minute in itertools.product(arcs, hours, minutes):
        second = _second_hand(seconds, hour, minute)
        share = {hand: float(arc.scale.value_at(arc.position_of(hand))) / 12 % 1 for hand in (hour, minute, *second)}
        past_s = round(60 * share[minute]) * 60.0
        if second:
            seconds_s = round(60 * share[second[0]]) % 60
            past_s = carry(HOUR_S * share[minute] + STEPPING * seconds_s, seconds_s, 60)[0]
        time_s, off = carry(TURN_S * share[hour], past_s, HOUR_S)
        disagreement = min((off / HOUR_SIGMA) ** 2 / 2, MOST_DISAGREEMENT)
        fit = math.log(hour.score * minute.score) - disagreement + arc.evidence - arcs[0].evidence
        unused = [one for one in both if all(one.direction @ hand.direction < SAME_HAND for hand in share)]
        fit += 1.5 * math.log(1 - 0.95 * max((one.score for one in unused), default=0))
        hidden = hour.direction @ minute.direction > SAME_HAND
        doubts = (
            (0.8 * disagreement, Failure(Stage.VALUE, "unsure: the hour hand disagrees with the minute hand")),
            (
                2.5 * max(0, 1 - hour.score / (0.15 if hidden else 0.4)),
                Failure(Stage.POINTER, "unsure: the hour hand is faint"),
            ),
        )
        settled = Settled(time_s % TURN_S, SECOND_UNCERTAINTY_S if second else MINUTE_UNCERTAINTY_S, (hour, *second))
        score, position = BASE_SCORE + POINTER_WEIGHT * fit, arc.position_of(minute)
        readings.append(
            ScaleReading(arc, Name(None, 0), minute, position, HOUR_S, score, (), question, settled, doubts)
        )
    return best_first(readings)


def _with_stand_ins(own: list[Pointer], others: list[Pointer], role: Role) -> list[Pointer]:
    """A clear hand may have been taken for the other one."""
    unmatched = [other for other in others[:2] if all(other.direction @ one.direction < SAME_HAND for one in own)]
    return own + [replace(other, score=STAND_IN * other.score, role=role) for other in unmatched]


def _second_hand(candidates: list[Pointer], *others: Pointer) -> tuple[Pointer, ...]:
    """One that lies on another hand is likely that hand, seen twice."""
    clear = [
        hand
        for hand in candidates
        if hand.score
        > LEAST_SECOND_HAND * (2 if any(hand.direction @ one.direction > SAME_HAND for one in others) else 1)
    ]
    return tuple(clear[:1])


def clock_text(reading: ScaleReading) -> str:
    minutes, seconds = divmod(round(reading.value), 60)
    with_seconds = any(hand.role == Role.SECOND for hand in reading.pointers)
    return f"{minutes // 60 or 12}:{minutes % 60:02d}" + f":{seconds:02d}" * with_seconds
