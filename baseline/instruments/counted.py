"""The value stage for stopwatches and dial indicators: a hand that goes right round, and a counter of its turns."""

import math
from dataclasses import replace

from baseline.instruments.dial import read_dial
from baseline.instruments.naming import Name
from baseline.instruments.number import Solved
from baseline.instruments.printed import printed_division
from baseline.instruments.scale import Known, Options, ScaleReading, Settled, best_first
from baseline.question import Question
from baseline.units import UNITS
from geometry.carry import carry
from geometry.failure import Failure, Stage
from geometry.full_turn import full_turns
from geometry.parts import Parts
from geometry.regions import Instrument
from geometry.scale import Scale
from ocr.numerals import meanings

# What one turn of the hand may be marked up to, and the same for the counter with the log odds of each.
TOPS = {Instrument.STOPWATCH: (60, 30, 100, 10, 15, 6, 3), Instrument.INDICATOR: (100, 50, 200, 20)}
COUNTER_TOPS = {
    Instrument.STOPWATCH: {(30, 1): 0.0, (15, 1): -0.5, (60, 1): -1.0, (10, 1): -1.5, (30, -1): -2.0},
    Instrument.INDICATOR: {(10, -1): 0.0, (10, 1): -0.7, (5, -1): -1.5, (5, 1): -2.0},
}
USUAL_DIVISION = {"mm": 0.01, "inch": 0.001}
ALIGNED = 2.5  # the log odds of a counter whose zero lies the same way as the main dial's
COUNTER_SIGMA_DEG = 7.0
CLEAR_UNIT = 2.5  # the evidence of a unit that is plainly printed, and is no piece of a maker's name
MOST_MISFIT = 0.06
UNCERTAINTY_TURNS = 0.005


def read_counted(parts: Parts, question: Question, known: Known) -> Options:
    """Within one turn; `count_turns` adds the whole ones."""
    options = read_dial(parts, Question(colour=question.colour), Known())
    if isinstance(options, Failure):
        return options
    kind, name, division = parts.region.kind, Name(UNITS["s"], 0), 1.0
    other_unit = options[0].name.printed and options[0].name.evidence > CLEAR_UNIT
    if question.kind != kind and (other_unit or top_of(TOPS[kind], options[0].arc.scale)[1] > MOST_MISFIT):
        return read_dial(parts, question, known)  # another unit, or a scale that doesn't go right round: a gauge
    if kind == Instrument.INDICATOR:
        printed = printed_division(parts.texts)
        unit = (
            known.unit or (printed and printed[1]) or (question.unit == UNITS["inch"] and question.unit) or UNITS["mm"]
        )
        name, division = Name(unit, 0, bool(printed)), printed[0] if printed else USUAL_DIVISION.get(unit.symbol, 1)
    readings = []
    for option in options:
        scale = option.arc.scale
        top, misfit = top_of(TOPS[kind], scale)
        # A second row of numerals goes on from the first, or runs the other way.
        lesser = 2 * (option.arc.way < 0) + 2 * (scale.values[0] >= top) + 10 * misfit
        settled = Settled(float(scale.value_at(option.position)) % top * division, UNCERTAINTY_TURNS * top * division)
        changes = {"name": name, "multiplier": division, "settled": settled, "question": question}
        readings.append(replace(option, score=option.score - lesser, **changes))  # type: ignore[arg-type]
    return best_first(readings)


def top_of(tops: tuple[int, ...], scale: Scale) -> tuple[int, float]:
    """What one turn is most likely marked up to, and the log of how far the scale's slope is from that."""
    return min(((top, abs(math.log(top / 360 / scale.slope))) for top in tops), key=lambda one: one[1])


def count_turns(parts: Parts, reading: ScaleReading, counter: Parts) -> ScaleReading:
    """A reading with its whole turns, by the counter's scale and hand that agree best with it."""
    assert reading.settled
    kind, per_turn = parts.region.kind, reading.settled.uncertainty / UNCERTAINTY_TURNS
    scale, senses = reading.arc.scale, [meanings(text) for text in counter.texts]
    up = reading.arc.point(scale.zero) - parts.pivot
    trials = []
    for (top, way), odds in COUNTER_TOPS[kind].items():
        per_count = 60 if kind == Instrument.STOPWATCH else per_turn  # a stopwatch's counter is in minutes
        sigma = COUNTER_SIGMA_DEG / 360 * top * per_count / per_turn
        for arc in full_turns(counter, senses, top, way, ALIGNED, up):
            for hand in counter.pointers:
                coarse = float(arc.scale.value_at(arc.position_of(hand))) * per_count
                value, off = carry(coarse, reading.settled.value, per_turn)
                agreement = math.log(0.05 + math.exp(-((off / sigma) ** 2) / 2) / min(1, 2.5 * sigma))
                trials.append((odds + arc.evidence + math.log(hand.score) + agreement, value % (top * per_count), hand))
    if not trials:
        return replace(reading, doubts=((4.0, Failure(Stage.POINTER, "the turn counter's hand was not found")),))
    best, value, hand = max(trials, key=lambda trial: trial[0])
    lead = best - max((score for score, other, _ in trials if abs(other - value) > per_turn / 2), default=-math.inf)
    doubt = 2 * max(0, 1 - lead / 1.5), Failure(Stage.VALUE, "unsure how many turns the counter shows")
    settled = replace(reading.settled, value=value, others=(hand,), dials=(counter,))
    return replace(reading, settled=settled, doubts=(doubt,))


def counters_among(instruments: list[Parts]) -> list[Parts]:
    """The small dials that lie on a stopwatch or an indicator."""
    dials = [parts.region for parts in instruments if parts.region.kind in TOPS]
    return [
        parts
        for parts in instruments
        if not parts.region.kind.straight
        and any(dial.reach(parts.region.centre) < 0.9 and parts.region.radius < 0.6 * dial.radius for dial in dials)
    ]


def with_counters(solved: list[Solved], counters: list[Parts]) -> list[Solved]:
    """Let each counter settle the readings of the dial that it lies on."""
    counted = []
    for parts, options in solved:
        own = [one for one in counters if parts.region.reach(one.region.centre) < 0.9]
        if parts.region.kind in TOPS and isinstance(options, list) and options[0].settled:
            if own:
                counter = max(own, key=lambda one: one.region.score)
                options = [count_turns(parts, options[0], counter), *options[1:]]
            elif parts.region.kind == Instrument.INDICATOR:
                doubt = 2.0, Failure(Stage.DETECT, "no turn counter was found, so whole turns may be missing")
                options = [replace(option, doubts=(doubt,)) for option in options]
        counted.append((parts, options))
    return counted
