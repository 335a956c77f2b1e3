"""`gaugereader label`."""

from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, Split
from baseline.cli.meter import resumable_progress


def label(
    dataset: Dataset,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder for the labels.")],
    split: Split = None,
    weights: Annotated[Path | None, typer.Option(metavar="DIR", help="Weights to use in place of ours.")] = None,
) -> None:
    """Derive geometry labels for `train` from photos that are labelled with values. Run it again to resume."""
    from baseline import Reader
    from baseline.benchmarks.datasets import load_dataset
    from baseline.training.label_folder import label_dataset, summary

    questions, reader = load_dataset(dataset, split), Reader(weights, threads=1)
    with resumable_progress() as meter:
        outcomes = label_dataset(questions, reader, output, meter)
    typer.echo(f"{output}: {summary(outcomes)}")
