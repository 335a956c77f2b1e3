"""What the commands that take a data set share: the arguments that choose its questions, and their progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from baseline.benchmarks.predictions import Prediction
    from baseline.benchmarks.question import Question

Dataset = Annotated[
    str, typer.Argument(help="A FlagEvalMM or ScaleBench folder, a parquet or CSV file, or FlagEval/MeasureBench.")
]
Split = Annotated[str | None, typer.Option(metavar="NAME", help="Which split, if the data set has several.")]
DesignOption = Annotated[
    list[str] | None, typer.Option("--design", metavar="NAME", help="Only this design or family. Can be repeated.")
]
SampleOption = Annotated[
    int | None, typer.Option("--sample", min=1, metavar="N", help="Only N questions, the same in every command.")
]


@contextmanager
def show_answers(doing: str, total: int) -> Iterator[Callable[["Question", "Prediction"], None]]:
    """An `on_answer` for `predict_dataset`, which moves a progress bar and warns of each fault."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from baseline.benchmarks.predict import is_fault

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task(doing, total=total)

        def show(question: "Question", prediction: "Prediction") -> None:
            if prediction.failure is not None and is_fault(prediction):
                reason = " ".join(prediction.failure.reason.split())
                console.out(f"warning: {question.image.name}: {reason}", highlight=False)
            progress.advance(task)

        yield show
