"""`gaugereader label`."""

from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.predict import Dataset, Split


def label(
    dataset: Dataset,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder for the labels.")],
    split: Split = None,
    weights: Annotated[Path | None, typer.Option(metavar="DIR", help="Weights to use in place of ours.")] = None,
) -> None:
    """Derive geometry labels for `train` from photos that are labelled with values."""
    from baseline import Reader
    from baseline.benchmarks.datasets import load_dataset
    from baseline.training.self_labelling import label_dataset

    counts = label_dataset(load_dataset(dataset, split), Reader(weights, threads=1).stages, output)
    typer.echo(f"{output}: " + ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
