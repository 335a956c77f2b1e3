"""The tables that set systems side by side on the same questions."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from baseline.benchmarks.bias import measure_bias
from baseline.benchmarks.fallback import THRESHOLDS, fallback_pairs, passed_on
from baseline.benchmarks.paired import RESAMPLES, difference
from baseline.benchmarks.published import PUBLISHED, PUBLISHED_CLOCK_BIAS, SIZES, SOURCES
from baseline.benchmarks.question import UNKNOWN, Benchmark, Question, Verdict
from baseline.benchmarks.score import Estimate, Summary
from baseline.benchmarks.systems import System
from baseline.diagnosis.tables import Cell, Table

PROVENANCE = ("subset", "weights", "failed requests")  # the last columns of every table of scores
Groups = dict[str, list[str]]  # question ids by the name of their group


@dataclass(frozen=True)
class Comparison:
    """Systems that were scored on the same questions.

    Attributes:
        subset: Names the data set and the part of it that `questions` are.
    """

    questions: Sequence[Question]
    systems: Sequence[System]
    subset: str

    @property
    def ids(self) -> list[str]:
        return [question.id for question in self.questions]

    @property
    def metrics(self) -> list[str]:
        return list(self.systems[0].report.total.metrics)

    def groups(self, field: str) -> Groups:
        """By "design" or "type"; none if the data set does not give it."""
        groups: Groups = {}
        for question in self.questions:
            groups.setdefault(getattr(question, field), []).append(question.id)
        return {} if groups.keys() == {UNKNOWN} else dict(sorted(groups.items()))

    def disagreements(self) -> list[Question]:
        """The questions that some systems get right and others wrong."""
        return [question for question in self.questions if 0 < len(self.right_on(question)) < len(self.systems)]

    def right_on(self, question: Question) -> list[str]:
        return [system.name for system in self.systems if system.report.verdicts[question.id].correct]

    def tables(self) -> list[Table]:
        """A table that does not apply to these questions or files is left out."""
        tables = [
            self._overall(),
            *(self._by(field) for field in ("design", "type")),
            self._value_and_unit(),
            self._differences(),
            self._fallback(),
            *(self._bias(of_times) for of_times in (True, False)),
            self._disagreements(),
            *map(published_table, sorted(Benchmark, key=lambda one: one != self.questions[0].benchmark)),
        ]
        return [table for table in tables if table.rows]

    def _overall(self) -> Table:
        rows: list[list[Cell]] = [
            [
                system.name,
                *_scores(verdicts_of(system, self.ids)),
                len(system.report.missing),
                *self._provenance(self.ids, system),
                system.description,
            ]
            for system in self.systems
        ]
        columns = ["system", *self._score_columns(), "missing", *PROVENANCE, "description"]
        return Table("overall", "Accuracy", columns, rows, "Missing answers and failed requests count as wrong.")

    def _by(self, field: str) -> Table:
        rows: list[list[Cell]] = [
            [name, system.name, *_scores(verdicts_of(system, ids)), *self._provenance(ids, system)]
            for name, ids in self.groups(field).items()
            for system in self.systems
        ]
        return self._table(f"by-{field}", f"Accuracy by {field}", [field, "system", *self._score_columns()], rows)

    def _value_and_unit(self) -> Table:
        outcomes = {"both right %": (1, 1), "only value %": (1, 0), "only unit %": (0, 1), "neither %": (0, 0)}
        rows: list[list[Cell]] = []
        for system in self.systems:
            scores = {key: one.scores for key, one in system.report.verdicts.items()}
            if found := {
                key: (one["value"], one["unit"]) for key, one in scores.items() if one.get("unit") is not None
            }:
                shares = [Estimate.of([one == outcome for one in found.values()]) for outcome in outcomes.values()]
                rows.append([system.name, len(found), *shares, *self._provenance(found, system)])
        note = "On the questions whose label names a unit."
        return self._table("value-and-unit", "Value against unit", ["system", "n", *outcomes], rows, note)

    def _differences(self) -> Table:
        designs = self.groups("design")
        rows: list[list[Cell]] = []
        for first, second in combinations(self.systems, 2):
            for design, ids in [("all", self.ids), *(designs.items() if len(designs) > 1 else [])]:
                a, b = verdicts_of(first, ids), verdicts_of(second, ids)
                wins = Counter(one.correct - other.correct for one, other in zip(a, b, strict=True))
                gaps = [difference(a, b, metric) for metric in self.metrics]
                provenance = self._provenance(ids, first, second)
                rows.append([first.name, second.name, design, len(ids), *gaps, wins[1], wins[-1], *provenance])
        columns = ["A", "B", "design", "n", *(f"{one} A − B" for one in self.metrics), "only A right", "only B right"]
        note = (
            f"Percentage points, with 95% intervals from {RESAMPLES:,} paired resamples of the questions. "
            "They are too narrow where the two differ on only a handful."
        )
        return self._table("differences", "Paired differences", columns, rows, note)

    def _fallback(self) -> Table:
        rows: list[list[Cell]] = []
        for first, second in fallback_pairs(self.systems):
            for threshold in THRESHOLDS:
                passed, verdicts = passed_on(first, threshold), self.with_fallback(first, second, threshold)
                gain = difference(verdicts, verdicts_of(first, self.ids))
                failed = len(passed & {*second.report.failed}) + len({*first.report.failed} - passed)
                provenance = [*self._provenance(self.ids, first, second)[:-1], failed]
                figures = [len(passed), *_scores(verdicts), gain]
                rows.append([first.name, second.name, f"{threshold:g}", *figures, *provenance])
        columns = ["system", "falls back to", "below", "passed on", *self._score_columns(), "gain in correct"]
        note = "The best threshold here flatters itself: choose one on other questions than those that you report."
        return self._table("fallback", "Falling back below a confidence", columns, rows, note)

    def with_fallback(self, first: System, second: System, threshold: float) -> list[Verdict]:
        passed = passed_on(first, threshold)
        return [(second if key in passed else first).report.verdicts[key] for key in self.ids]

    def _bias(self, of_times: bool) -> Table:
        ids = [one.id for one in self.questions if one.label and (one.label.interval() is None) == of_times]
        rows: list[list[Cell]] = []
        for system in self.systems if ids else []:
            bias = measure_bias(system, self.questions, of_times)
            figures = [bias.n, bias.answers, bias.labels, bias.wrong_answers, bias.commonest, bias.times]
            rows.append([system.name, *figures, *self._provenance(ids, system)])
        name, favoured = ("bias-10-10", "10:10") if of_times else ("bias-round", "round numbers")
        columns = ["system", "n", "of answers %", "of labels %", "of wrong answers %", "commonest answer", "times"]
        note = (
            f"The share of {favoured}, on the n questions where the system gave a {'time' if of_times else 'number'}."
        )
        if not of_times:
            note += (
                " Round is one significant digit, or two ending in 5. A label's value is the middle of its interval."
            )
        else:
            note += f" {PUBLISHED_CLOCK_BIAS}"
        return self._table(name, f"Bias towards {favoured}", columns, rows, note)

    def _disagreements(self) -> Table:
        rows = [
            [one.id, one.design, one.type, one.text, str(one.label), ", ".join(self.right_on(one))]
            + [shown_answer(system, one.id) for system in self.systems]
            for one in self.disagreements()
        ]
        columns = ["id", "design", "type", "question", "label", "right"]
        columns += [f"answer of {system.name}" for system in self.systems]
        return Table("disagreements", "Questions that only some systems get right", columns, rows)

    def _score_columns(self) -> list[str]:
        return ["n", *(f"{metric} %" for metric in self.metrics)]

    def _provenance(self, ids: Collection[str], *systems: System) -> list[Cell]:
        failed = [len({*system.report.failed} & {*ids}) for system in systems]
        weights = " / ".join(system.checksum for system in systems)
        return [self.subset, weights, failed[0] if len(failed) == 1 else " / ".join(map(str, failed))]

    def _table(self, name: str, title: str, columns: list[str], rows: list[list[Cell]], note: str = "") -> Table:
        """Its note describes the systems, so that an exported table stands alone."""
        described = [f"{system.name}: {system.description}." for system in self.systems]
        return Table(name, title, [*columns, *PROVENANCE], rows, " ".join([note, *described]).strip())


def published_table(benchmark: Benchmark) -> Table:
    published, sizes = PUBLISHED[benchmark], SIZES.get(benchmark, {})
    metrics = list(dict.fromkeys(metric for row in published for metric in row.scores))
    rows: list[list[Cell]] = [
        [row.system, "published", sizes.get(row.subset), *map(row.scores.get, metrics), f"{benchmark}, {row.subset}"]
        for row in published
    ]
    columns = ["system", "source", "n", *(f"{metric} %" for metric in metrics), "subset"]
    note = (
        f"From {SOURCES[benchmark]}. Not measured here, and comparable only with a run on the same subset. "
        "Checksums and failed requests are not known."
    )
    return Table(f"published-{benchmark.lower()}", f"Published on {benchmark}", columns, rows, note)


def verdicts_of(system: System, ids: Iterable[str]) -> list[Verdict]:
    return [system.report.verdicts[key] for key in ids]


def shown_answer(system: System, key: str) -> str:
    if key in system.answers:
        return system.answers[key] or "(no answer)"
    return "(failed request)" if key in system.report.failed else "(missing)"


def _scores(verdicts: Sequence[Verdict]) -> list[Cell]:
    return [len(verdicts), *Summary.of(verdicts).metrics.values()]
