"""Judges answers against a data set's labels, and tabulates the verdicts."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import NormalDist, fmean
from typing import Any

from baseline.benchmarks.answers import FAILED_REQUEST
from baseline.benchmarks.question import UNKNOWN, Label, Question, Verdict

Z_95 = NormalDist().inv_cdf(0.975)
IDS_SHOWN = 10  # in a message; the JSON has them all


@dataclass(frozen=True)
class Estimate:
    """The mean credit of the n questions that a metric applies to, and its 95% interval, in percent."""

    percent: float
    interval: tuple[float, float]
    n: int

    @classmethod
    def of(cls, credits: Sequence[float]) -> "Estimate":
        """Wilson's interval: it holds for small groups and at 0 or 100, and errs wide where there is part credit."""
        n, mean = len(credits), fmean(credits)
        centre = (n * mean + Z_95**2 / 2) / (n + Z_95**2)
        half = Z_95 * math.sqrt(n * mean * (1 - mean) + Z_95**2 / 4) / (n + Z_95**2)
        percent, low, high = (round(100 * max(0.0, share), 4) for share in (mean, centre - half, centre + half))
        return cls(percent, (low, high), n)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.percent:.1f} ({low:.0f}-{high:.0f})"


@dataclass(frozen=True)
class Summary:
    """One row of a table. A metric that applies to none of its n questions is None."""

    n: int
    metrics: dict[str, Estimate | None]

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> "Summary":
        metrics = {}
        for metric in verdicts[0].scores:
            credits = [credit for verdict in verdicts if (credit := verdict.scores[metric]) is not None]
            metrics[metric] = Estimate.of(credits) if credits else None
        return cls(len(verdicts), metrics)

    def to_json(self) -> dict[str, Any]:
        return {"n": self.n, **asdict(self)["metrics"]}


@dataclass(frozen=True)
class Report:
    """The scores of one predictions file.

    Attributes:
        by_design: Empty if the data set gives no designs; likewise `by_type`.
        verdicts: By question id, in the data set's order.
        missing: The questions that have no answer; they count as wrong.
        failed: The questions whose answer is the error of a failed request; they count as wrong.
        repeated: The ids that are answered more than once; the last answer counts.
        unknown: The answered ids that the data set lacks; they are ignored.
    """

    total: Summary
    by_design: dict[str, Summary]
    by_type: dict[str, Summary]
    verdicts: dict[str, Verdict]
    missing: list[str]
    failed: list[str]
    repeated: list[str]
    unknown: list[str]

    def warnings(self) -> list[str]:
        problems = {
            "missing ids, counted as wrong": self.missing,
            "failed requests, counted as wrong": self.failed,
            "repeated ids, whose last answer counts": self.repeated,
            "unknown ids, ignored": self.unknown,
        }
        return [f"{problem} ({len(ids)}): {_some(ids)}" for problem, ids in problems.items() if ids]

    def to_json(self) -> dict[str, Any]:
        return {
            "total": self.total.to_json(),
            "by_design": {name: summary.to_json() for name, summary in self.by_design.items()},
            "by_type": {name: summary.to_json() for name, summary in self.by_type.items()},
            "missing": self.missing,
            "failed": self.failed,
            "repeated": self.repeated,
            "unknown": self.unknown,
            "questions": {key: {"correct": one.correct, **one.scores} for key, one in self.verdicts.items()},
        }


def score_answers(questions: Sequence[Question], answers: Sequence[tuple[str, str]]) -> Report:
    """Score (question id, answer) pairs. Every question counts, whether it was answered or not."""
    labels = _labels(questions)
    given = dict(answers)
    usable = {key: answer for key, answer in given.items() if not answer.startswith(FAILED_REQUEST)}
    verdicts = {key: label.judge(usable[key]) if key in usable else _wrong(label) for key, label in labels.items()}
    return Report(
        total=Summary.of(list(verdicts.values())),
        by_design=_table(questions, verdicts, lambda question: question.design),
        by_type=_table(questions, verdicts, lambda question: question.type),
        verdicts=verdicts,
        missing=[key for key in labels if key not in given],
        failed=[key for key in labels if key in given and key not in usable],
        repeated=[key for key, count in Counter(key for key, _ in answers).items() if count > 1],
        unknown=[key for key in given if key not in labels],
    )


def _labels(questions: Sequence[Question]) -> dict[str, Label]:
    labels = {question.id: question.label for question in questions if question.label is not None}
    if not labels:
        raise ValueError("the data set has no labels, so it cannot be scored")
    if unlabelled := [question.id for question in questions if question.id not in labels]:
        raise ValueError(f"the data set cannot be scored, as these questions have no label: {_some(unlabelled)}")
    return labels


def _wrong(label: Label) -> Verdict:
    """No credit on any metric that applies, not even the credit for guessing that an unread image may get."""
    scores = label.judge("").scores
    return Verdict(False, {metric: None if credit is None else 0.0 for metric, credit in scores.items()})


def _table(
    questions: Sequence[Question], verdicts: dict[str, Verdict], group_of: Callable[[Question], str]
) -> dict[str, Summary]:
    groups = defaultdict(list)
    for question in questions:
        groups[group_of(question)].append(verdicts[question.id])
    return {} if groups.keys() == {UNKNOWN} else {name: Summary.of(groups[name]) for name in sorted(groups)}


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:IDS_SHOWN]) + (f" and {len(ids) - IDS_SHOWN} more" if len(ids) > IDS_SHOWN else "")
