"""`gaugereader score`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split


def score(
    dataset: Dataset,
    predictions: Annotated[Path, typer.Argument(help="A JSON list of question_id and answer, from any system.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the tables and every verdict as JSON.")] = False,
) -> None:
    """Score a predictions file by the rules of the data set's benchmark."""
    from rich.console import Console

    from baseline.benchmarks.datasets import load_dataset
    from baseline.benchmarks.predictions import read_answers
    from baseline.benchmarks.score import score_answers
    from baseline.benchmarks.tables import report_tables

    answers = read_answers(predictions)
    report = score_answers(load_dataset(dataset, split, design=design, sample=sample), answers)
    if as_json:
        typer.echo(json.dumps(report.to_json()))
    else:
        Console().print(*report_tables(report))
    for warning in report.warnings():
        typer.echo(f"warning: {predictions}: {warning}", err=True)
