"""The options that choose a reader, which every command that reads shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from baseline.pipeline import Reader

WeightsOption = Annotated[
    Path | None, typer.Option("--weights", metavar="DIR", help="Weights to use in place of ours.")
]
PipelineOption = Annotated[str, typer.Option("--pipeline", help="'ours', or 'classic' for YOLO and EasyOCR.")]
DetectorOption = Annotated[Path | None, typer.Option("--detector", metavar="FILE", help="A YOLO model to detect with.")]
OcrOption = Annotated[str | None, typer.Option("--ocr", help="'easyocr' to read the print with it.")]
DeviceOption = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="'auto' takes a GPU if there is one.")]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Images read at once.", show_default="one for each core")
]


def make_reader(
    weights: Path | None, pipeline: str, detector: Path | None, ocr: str | None, threads: int, **more: Any
) -> "Reader":
    from baseline import Reader

    chosen = {"pipeline": None if pipeline == "ours" else pipeline, "detector": detector, "ocr": ocr} | more
    changes: dict[str, Any] = {name: choice for name, choice in chosen.items() if choice is not None}
    return Reader(weights=weights, threads=threads, **changes)
