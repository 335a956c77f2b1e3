"""Writes a comparison as a report, with its plots and a gallery of the questions on which the systems disagree."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from baseline.benchmarks.fallback import THRESHOLDS, fallback_pairs
from baseline.benchmarks.question import Question, Verdict
from baseline.benchmarks.score import Estimate
from baseline.diagnosis.comparison import Comparison, shown_answer, verdicts_of
from baseline.diagnosis.page import GALLERY_SIDE_PX, ReportFolder
from baseline.diagnosis.plots import bars, curves
from baseline.images import open_image

GALLERY_PHOTOS = 200  # spread over the disagreements, all of which the table has
MEASURE = "correct %"


def write_comparison(comparison: Comparison, folder: ReportFolder) -> Path:
    """Returns the path of the page."""
    disagreements = comparison.disagreements()
    shown = min(len(disagreements), GALLERY_PHOTOS)
    cards = [disagreements[index * len(disagreements) // shown] for index in range(shown)]
    return folder.write(
        "compare.html",
        _data(comparison),
        comparison.tables(),
        comparison=comparison,
        plots=dict(_plots(comparison, folder)),
        cards=[(question, _photo(question, folder)) for question in cards],
        shown_answer=shown_answer,
    )


def _data(comparison: Comparison) -> dict[str, Any]:
    systems, questions = {}, dict[str, dict[str, Any]]()
    for question in comparison.questions:
        facts = {"question": question.text, "design": question.design, "type": question.type}
        questions[question.id] = {**facts, "label": str(question.label), "systems": {}}
    for system in comparison.systems:
        scores = system.report.to_json()
        for key, verdict in scores.pop("questions").items():
            given = {"answer": system.answers.get(key), "confidence": system.confidences.get(key)}
            questions[key]["systems"][system.name] = given | verdict
        systems[system.name] = {"description": system.description, "weights": system.checksum, **scores}
    disagreements = [question.id for question in comparison.disagreements()]
    return {"subset": comparison.subset, "systems": systems, "disagreements": disagreements, "questions": questions}


def _plots(comparison: Comparison, folder: ReportFolder) -> Iterator[tuple[str, str]]:
    """The name and the address of each."""
    for field in ("design", "type"):
        if groups := comparison.groups(field):
            names = [f"{name} ({len(ids)})" for name, ids in groups.items()]
            series = {
                system.name: [_correct(verdicts_of(system, ids)) for ids in groups.values()]
                for system in comparison.systems
            }
            yield field, folder.plot(field, bars(names, series, MEASURE))
    if pairs := fallback_pairs(comparison.systems):
        series = {
            f"{first.name},\nthen {second.name}": [
                _correct(comparison.with_fallback(first, second, threshold)) for threshold in THRESHOLDS
            ]
            for first, second in pairs
        }
        yield "fallback", folder.plot("fallback", curves(THRESHOLDS, series, "falls back below confidence", MEASURE))


def _correct(verdicts: Sequence[Verdict]) -> Estimate:
    return Estimate.of([verdict.correct for verdict in verdicts])


def _photo(question: Question, folder: ReportFolder) -> str | None:
    """Scores need no photos, so one that is missing only leaves its card bare."""
    try:
        return folder.image(Image.fromarray(open_image(question.image.load(), GALLERY_SIDE_PX)))
    except (OSError, ValueError):
        return None
