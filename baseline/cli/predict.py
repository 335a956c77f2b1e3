"""`gaugereader predict`."""

from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split, show_answers
from baseline.cli.options import DetectorOption, OcrOption, PipelineOption, WeightsOption, WorkersOption, make_reader


def predict(
    dataset: Dataset,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The predictions file to write.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
    weights: WeightsOption = None,
    pipeline: PipelineOption = "ours",
    detector: DetectorOption = None,
    ocr: OcrOption = None,
    workers: WorkersOption = None,
) -> None:
    """Answer every question of a data set. Run it again to resume after an interruption."""
    from baseline.benchmarks.datasets import load_dataset
    from baseline.benchmarks.predict import predict_dataset

    reader = make_reader(weights, pipeline, detector, ocr, threads=1)
    questions = load_dataset(dataset, split, labels=False, design=design, sample=sample)
    with show_answers("Reading", len(questions)) as show:
        predictions = predict_dataset(questions, reader, output, workers=workers, on_answer=show)
    answered = sum(bool(prediction.answer) for prediction in predictions)
    typer.echo(f"{output}: answered {answered} of {len(predictions)} questions")
