"""The report of `diagnose`."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from baseline.benchmarks.question import Label
from baseline.diagnosis import summaries
from baseline.diagnosis.findings import Finding
from baseline.diagnosis.overlay import draw_overlay
from baseline.diagnosis.page import ReportFolder
from baseline.diagnosis.sweeps import Sweep
from baseline.images import open_image
from baseline.reading import plain
from baseline.synthetic.folder import candidates_of, clock_time
from geometry.failure import Stage

CANCELLED = "errors cancelled"  # the gallery's stage for an answer that is right by luck


def write_report(
    folder: ReportFolder, findings: Sequence[Finding], sweeps: Sequence[Sweep], about: dict[str, str], most_cards: int
) -> Path:
    """`about` names the `dataset`, its `subset` and the `reader`."""
    source = f"Data set: {about['dataset']} ({about['subset']}), n = {len(findings)}."
    reader = f"Reader: {about['reader']}."
    note = f"{source} {reader}"
    designs = summaries.grouped(findings, lambda finding: finding.question.design)
    types = summaries.grouped(findings, lambda finding: finding.question.type)
    overall = {**(designs if len(designs) > 1 else {}), "all": findings}
    tables = [
        summaries.stage_table("designs", "Failing stage by design", "design", overall, note),
        summaries.stage_table("types", "Failing stage by type", "type", types, note),
        summaries.cause_table(findings, note),
        *summaries.geometry_tables(findings, note),
    ]
    swept = f"Each row has its own n. {note}"
    tables += [summaries.stage_table(f"sweep-{one.name}", one.title, one.measure, one.sets, swept) for one in sweeps]
    plots = {"designs": (overall, "design"), "types": (types, "type")}
    plots |= {f"sweep-{sweep.name}": (sweep.sets, sweep.measure.replace(", ", ",\n")) for sweep in sweeps}
    data = about | {
        "questions": _rows(findings),
        "sweeps": {sweep.name: {level: _rows(group) for level, group in sweep.sets.items()} for sweep in sweeps},
    }
    failures = sum(finding.blame is not None for finding in findings)
    return folder.write(
        "diagnose.html",
        data,
        tables,
        about=about,
        count=len(findings),
        failures=failures,
        passing=summaries.passing(findings),
        plots={name: folder.plot(name, summaries.stage_plot(*drawn)) for name, drawn in plots.items()},
        sweeps=sweeps,
        cards=[_card(folder, finding) for finding in _for_gallery(findings, most_cards)],
    )


def _rows(findings: Sequence[Finding]) -> dict[str, Any]:
    return {finding.question.id: finding.to_json() for finding in findings}


def _stage(finding: Finding) -> str:
    return finding.blame.stage if finding.blame else CANCELLED


def _for_gallery(findings: Sequence[Finding], most: int) -> Iterator[Finding]:
    """The stages take turns, so that a rare one is not crowded out."""
    stages = summaries.grouped((one for one in findings if one.blame or one.cancelling), _stage)
    chosen = {one.question.id for one in list(filter(None, chain(*zip_longest(*stages.values()))))[:most]}
    return (finding for finding in findings if finding.question.id in chosen)


def _card(folder: ReportFolder, finding: Finding) -> dict[str, Any]:
    question, stage = finding.question, _stage(finding)
    overlay = None if stage == Stage.INPUT else draw_overlay(open_image(question.image.load()), finding.result)
    spoilt_by = f"the truth for {' or '.join(finding.cancelling)} makes it wrong"
    return {
        "question": question,
        "stage": stage,
        "cause": finding.blame.cause if finding.blame else spoilt_by,
        "answer": finding.result.answer.removeprefix("Final Answer: "),
        "label": question.label and _label(question.label),
        "image": overlay and folder.image(overlay),
    }


def _label(label: Label) -> str:
    return ", or ".join(
        " ".join([" to ".join(map(clock_time if one.is_time else plain, (one.low, one.high))), *one.units[:1]])
        for one in candidates_of(label)
    )
