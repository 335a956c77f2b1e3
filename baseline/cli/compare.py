"""`gaugereader compare`."""

from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split


def compare(
    dataset: Dataset,
    predictions: Annotated[list[Path], typer.Argument(help="A predictions file for each system, which names it.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the report.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
) -> None:
    """Set systems side by side on the same questions, in a report whose tables can be exported."""
    from baseline.benchmarks.datasets import load_dataset
    from baseline.benchmarks.subsets import subset_name
    from baseline.benchmarks.systems import load_systems
    from baseline.diagnosis.comparison import Comparison
    from baseline.diagnosis.comparison_report import write_comparison
    from baseline.diagnosis.page import ReportFolder

    folder = ReportFolder(output)
    questions = load_dataset(dataset, split, design=design, sample=sample)
    systems = load_systems(questions, predictions)
    subset = f"{Path(dataset).resolve().name}, {subset_name(split, design, sample)}"
    page = write_comparison(Comparison(questions, systems, subset), folder)
    for file, system in zip(predictions, systems, strict=True):
        scores = (f"{metric} {estimate or '-'}" for metric, estimate in system.report.total.metrics.items())
        typer.echo(f"{system.name}: n {len(questions)}, {', '.join(scores)}")
        for warning in system.report.warnings():
            typer.echo(f"warning: {file}: {warning}", err=True)
    typer.echo(page)
