"""`gaugereader read`."""

import json
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from baseline.cli.options import DetectorOption, OcrOption, PipelineOption, WeightsOption, make_reader

UNREAD, BAD_INPUT = 1, 2


def parse_range(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.replace("−", "-").split(":"))
    except ValueError:
        raise ValueError(f"--range takes two numbers such as 0:16 or -1:1.5, not {text!r}") from None
    return low, high


def _printable(path: Path) -> str:
    """A file's name may hold line breaks and terminal codes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], str(path))


def read(
    paths: Annotated[list[Path], Argument(help="Images, or folders of them.")],
    question: Annotated[str, Option("--question", "-q", help="Picks the instrument, scale and unit.")] = "",
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON for each image.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a row for each instrument.")] = None,
    overlay: Annotated[Path | None, Option(metavar="DIR", help="Also draw what each stage found.")] = None,
    range_: Annotated[
        str | None, Option("--range", metavar="LOW:HIGH", help="The values at the first and last tick, clockwise.")
    ] = None,
    unit: Annotated[str | None, Option(help="The scale's unit, where the face doesn't show it.")] = None,
    min_confidence: Annotated[
        float | None, Option(metavar="P", help="Report readings from this confidence on.", show_default="0.6")
    ] = None,
    weights: WeightsOption = None,
    pipeline: PipelineOption = "ours",
    detector: DetectorOption = None,
    ocr: OcrOption = None,
) -> None:
    """Read the instruments in photos. Exit status: 0 all read, 1 some not read, 2 bad input."""
    from baseline import Stage
    from baseline.images import image_files
    from baseline.outputs import OverlayFolder, ReadingsTable

    known_range = parse_range(range_) if range_ else None
    reader, status = make_reader(weights, pipeline, detector, ocr, threads=0, min_confidence=min_confidence), 0
    files = image_files(paths)
    overlays = OverlayFolder(overlay) if overlay else None
    with ExitStack() as stack:
        table = stack.enter_context(ReadingsTable(csv)) if csv else None
        for file in files:
            result = reader.read(file, question, range=known_range, unit=unit)
            broken = result.failure is not None and result.failure.stage == Stage.INPUT
            if result.failure is not None and broken:
                typer.echo(f"error: {_printable(file)}: {result.failure.reason}", err=True)
            if as_json:
                typer.echo(json.dumps({"image": str(file)} | result.to_json()))
            elif not broken:
                for line in result.lines():
                    typer.echo(f"{_printable(file)}: {line}")
            if table:
                table.add(file, result)
            if overlays and not broken:
                overlays.add(file, result)
            unread = result.failure is not None or any(reading.value is None for reading in result.readings)
            status = max(status, BAD_INPUT if broken else UNREAD * unread)
    raise typer.Exit(status)
