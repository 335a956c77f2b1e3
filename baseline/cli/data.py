"""The arguments that choose a data set's questions, which every command that takes one shares."""

from typing import Annotated

import typer

Dataset = Annotated[
    str, typer.Argument(help="A FlagEvalMM or ScaleBench folder, a parquet file, or FlagEval/MeasureBench.")
]
Split = Annotated[str | None, typer.Option(metavar="NAME", help="Which split, if the data set has several.")]
DesignOption = Annotated[
    list[str] | None, typer.Option("--design", metavar="NAME", help="Only this design or family. Can be repeated.")
]
SampleOption = Annotated[
    int | None, typer.Option("--sample", min=1, metavar="N", help="Only N questions, the same in every command.")
]
