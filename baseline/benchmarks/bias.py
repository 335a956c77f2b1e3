"""Answers that a system favours whatever the photo shows: 10:10 on clocks, and round numbers elsewhere."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from baseline.benchmarks.answers import written
from baseline.benchmarks.question import Question
from baseline.benchmarks.score import Estimate
from baseline.benchmarks.systems import System


def is_ten_past_ten(seconds: float) -> bool:
    """The time that advertisements show, in the morning or the evening and with any seconds."""
    return seconds // 60 % (12 * 60) == 10 * 60 + 10


def is_round(value: float) -> bool:
    """One significant digit, or two of which the last is 5: 0, 0.3, 2.5, 40 and 150, but not 12 or 4.3."""
    return Decimal(written(value)).normalize().as_tuple().digits[1:] in ((), (5,))


@dataclass(frozen=True)
class Bias:
    """Shares of the favoured values, on the n questions where a system's answer has a value.

    Attributes:
        labels: Their share of the right answers to those questions, which an unbiased system would match.
        commonest: The value given most often, and `times` how often.
    """

    n: int
    answers: Estimate | None
    labels: Estimate | None
    wrong_answers: Estimate | None
    commonest: str | None
    times: int


def measure_bias(system: System, questions: Sequence[Question], of_times: bool) -> Bias:
    """Towards 10:10 on the questions that ask for a time of day, or towards round numbers on the others."""
    favoured: Callable[[float], bool] = is_ten_past_ten if of_times else is_round
    readings, truths, wrong = [], [], []
    for question in questions:
        label = question.label
        if label is None or (label.interval() is None) != of_times:
            continue
        if (reading := label.reading(system.answers.get(question.id, ""))) is not None:
            readings.append(reading)
            truths.append(label.truth)
            if not system.report.verdicts[question.id].correct:
                wrong.append(reading)
    shares = [Estimate.of(list(map(favoured, values))) if values else None for values in (readings, truths, wrong)]
    counts = Counter(written(reading, of_times) for reading in readings)
    commonest, times = counts.most_common(1)[0] if counts else (None, 0)
    return Bias(len(readings), shares[0], shares[1], shares[2], commonest, times)
