"""`gaugereader export-grpo`."""

from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split


def export_grpo(
    dataset: Dataset,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A new .parquet file.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
) -> None:
    """Write a labelled data set as a parquet file for tuning a VLM with TRL's GRPOTrainer."""
    from baseline.benchmarks import grpo
    from baseline.benchmarks.datasets import load_dataset

    questions = load_dataset(dataset, split, design=design, sample=sample)
    written = grpo.export_grpo(questions, output)
    if written < len(questions):
        typer.echo(f"warning: questions left out for having no label: {len(questions) - written}", err=True)
    typer.echo(f"{output}: wrote {written} questions")
