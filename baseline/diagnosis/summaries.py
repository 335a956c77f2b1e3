"""Findings as the tables and plots of a report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from baseline.benchmarks.score import Estimate
from baseline.diagnosis.blame import VERDICTS
from baseline.diagnosis.findings import Finding
from baseline.diagnosis.metrics import Metrics
from baseline.diagnosis.plots import COLOURS, Plot
from baseline.diagnosis.swaps import SWAPPED
from baseline.diagnosis.tables import Cell, Table
from geometry.failure import Stage

Groups = Mapping[str, Sequence[Finding]]

PASSED_COLOUR = "#dfe8e2"
# Each verdict keeps its colour from plot to plot. The five stages come first, as the palette ends in greys.
_PAINTED = (Stage.DETECT, Stage.POINTER, Stage.TICKS, Stage.OCR, Stage.VALUE)
COLOUR_OF = dict(zip(dict.fromkeys([*_PAINTED, *VERDICTS]), COLOURS, strict=True))


def grouped(findings: Iterable[Finding], key: Callable[[Finding], str]) -> Groups:
    groups = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return dict(sorted(groups.items()))


def passing(findings: Iterable[Finding]) -> str:
    """The word for a question with no blame."""
    labelled = {finding.question.label is not None for finding in findings}
    return "right" if labelled == {True} else "right or trusted" if True in labelled else "trusted"


def share(truths: Iterable[bool]) -> Estimate | None:
    credits = [float(truth) for truth in truths]
    return Estimate.of(credits) if credits else None


def _tally(groups: Groups) -> tuple[str, list[str], list[Counter[str]]]:
    """The word for passing, the verdicts that occur, and how often each does in each group."""
    counts = [Counter(one.blame.stage for one in group if one.blame) for group in groups.values()]
    word = passing(one for group in groups.values() for one in group)
    return word, [verdict for verdict in VERDICTS if any(count[verdict] for count in counts)], counts


def stage_table(name: str, title: str, heading: str, groups: Groups, note: str) -> Table:
    word, verdicts, counts = _tally(groups)
    rows: list[list[Cell]] = [
        [key, len(group), share(one.blame is None for one in group), *(count[verdict] for verdict in verdicts)]
        for (key, group), count in zip(groups.items(), counts, strict=True)
    ]
    return Table(name, title, [heading, "n", f"{word} %", *verdicts], rows, note)


def stage_plot(groups: Groups, heading: str) -> Plot:
    """A bar for each group: the share that passed, then the share of each verdict."""
    word, verdicts, counts = _tally(groups)
    sizes = np.array([max(1, len(group)) for group in groups.values()])
    shares = {word: [len(group) - count.total() for group, count in zip(groups.values(), counts, strict=True)]}
    shares |= {verdict: [count[verdict] for count in counts] for verdict in verdicts}
    plot, left = Plot(height=max(0.6 + 0.21 * len(shares), 0.9 + 0.3 * len(groups))), np.zeros(len(groups))
    with plot.drawing() as axes:
        for name, numbers in shares.items():
            widths = 100 * np.array(numbers) / sizes
            bars = axes.barh(
                range(len(groups)), widths, left=left, label=name, color=COLOUR_OF.get(name, PASSED_COLOUR)
            )
            if name == word:
                axes.bar_label(bars, [f"{width:.0f}" if width > 6 else "" for width in widths], label_type="center")
            left = left + widths
        axes.set_yticks(range(len(groups)), [key[:40] for key in groups])
        axes.set(xlim=(0, 100), ylim=(len(groups) - 0.5, -0.5), xlabel="% of questions", ylabel=heading)
        axes.grid(axis="y", visible=False)
    return plot


def cause_table(findings: Sequence[Finding], note: str) -> Table:
    counts = Counter(finding.blame for finding in findings if finding.blame)
    order = sorted(counts, key=lambda blame: (VERDICTS.index(blame.stage), -counts[blame], blame.cause))
    rows: list[list[Cell]] = [[one.stage, one.cause, counts[one], 100 * counts[one] / counts.total()] for one in order]
    return Table("causes", "Causes", ["stage", "cause", "n", "% of failures"], rows, note)


def geometry_tables(findings: Sequence[Finding], note: str) -> list[Table]:
    """Empty if no question has geometry labels."""
    pairs = [(finding, finding.swaps) for finding in findings if finding.swaps]
    if not pairs:
        return []
    metrics: Metrics = defaultdict(list)
    for _, swaps in pairs:
        for key, truths in swaps.metrics.items():
            metrics[key] += truths
    metrics[Stage.VALUE, "answers that are right from true parts"] = [swaps.all_right for _, swaps in pairs]
    own: list[list[Cell]] = [[*map(str, key), len(truths), share(truths)] for key, truths in metrics.items()]

    before = [finding.blame is None for finding, _ in pairs]
    after = {"no stage": before} | {stage.value: [swaps.right[stage] for _, swaps in pairs] for stage in SWAPPED}
    after["all four"] = [swaps.all_right for _, swaps in pairs]
    regained: list[list[Cell]] = []
    for name, rights in after.items():
        changes = Counter(zip(before, rights, strict=True))
        won, lost = changes[False, True], changes[True, False]
        regained.append([name, len(pairs), share(rights), 100 * (won - lost) / len(pairs), won, lost])

    lucky: list[list[Cell]] = [
        [one.question.id, one.question.type, ", ".join(one.cancelling)] for one, _ in pairs if one.cancelling
    ]
    verdicts = Counter((one.blame.stage, one.by_value.stage) for one, _ in pairs if one.blame and one.by_value)
    compared: list[list[Cell]] = [[*stages, count] for stages, count in sorted(verdicts.items())]
    swap_columns = ["truth for", "n", "right %", "points regained", "put right", "spoilt"]
    return [
        Table("metrics", "Each stage's own metrics", ["stage", "metric", "n", "%"], own, note),
        Table("swaps", "Accuracy with the truth in place of a stage", swap_columns, regained, note),
        Table(
            "cancelled", "Right only because errors cancelled", ["id", "type", "spoilt by the truth for"], lucky, note
        ),
        Table("verdicts", "Verdicts from geometry and from values", ["geometry", "value alone", "n"], compared, note),
    ]
