"""`gaugereader synth`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

if TYPE_CHECKING:
    from baseline.synthetic.folder import Case

Paths = list[Path] | None
COUNT, MOST_ON_SHEET = 100, 100


class Export(StrEnum):
    YOLO = "yolo"
    COCO = "coco"


def _show(names: Sequence[str]) -> None:
    from rich.console import Console
    from rich.table import Table

    from baseline.synthetic.registry import KINDS

    table = Table("appearance", "type", "design", "trained", box=None, pad_edge=False)
    for name in names:
        kind = KINDS[name]
        table.add_row(name, kind.type, kind.design, f"as {kind.like}" if kind.like else "yes" if kind.weight else "no")
    Console(markup=False, emoji=False, width=120).print(table)


def _tracked(cases: Iterable["Case"], count: int, first: list["Case"]) -> Iterator["Case"]:
    """Move a progress bar, and keep as many cases in `first` as a sheet holds."""
    from rich.console import Console
    from rich.progress import track

    for case in track(cases, "drawing", count, console=Console(stderr=True), disable=not sys.stderr.isatty()):
        if len(first) < MOST_ON_SHEET:
            first.append(case)
        yield case


def _check_sheet(sheet: Path) -> None:
    if sheet.exists():
        raise ValueError(f"{sheet} exists: name another")
    if sheet.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise ValueError(f"{sheet}: a sheet's name must end in .png or .jpg")


def synth(
    output: Annotated[Path | None, Option("--output", "-o", metavar="DIR", help="A new or empty folder.")] = None,
    count: Annotated[
        int | None,
        Option("--count", "-n", min=1, metavar="N", help="How many pictures.", show_default="100; fewer for a sheet"),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same files.")] = 0,
    appearance: Annotated[
        list[str] | None, Option(metavar="NAME", help="What to draw. Repeatable.", show_default="all trained ones")
    ] = None,
    describe: Annotated[
        Paths, Option(exists=True, dir_okay=False, metavar="FILE.toml", help="Your own instrument. Repeatable.")
    ] = None,
    show: Annotated[bool, Option("--list", help="List the appearances, and draw nothing.")] = False,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="A new .png or .jpg for a contact sheet.")] = None,
    export: Annotated[list[Export] | None, Option(help="Write these labels too. Repeatable.")] = None,
    size: Annotated[
        int | None, Option(min=64, max=2048, metavar="PX", help="The longest side.", show_default="640 or more")
    ] = None,
    backend: Annotated[Literal["2d", "blender"], Option(help="What renders the pictures.")] = "2d",
    workers: Annotated[int | None, Option(min=1, metavar="N", help="Processes.", show_default="one per core")] = None,
    fonts: Annotated[Paths, Option(exists=True, file_okay=False, help="A folder of more fonts. Repeatable.")] = None,
    backgrounds: Annotated[Paths, Option(exists=True, help="A folder of photos with no gauge. Repeatable.")] = None,
    cutouts: Annotated[Paths, Option(exists=True, help="A folder of RGBA pictures of things. Repeatable.")] = None,
) -> None:
    """Generate a FlagEvalMM folder of pictures and questions, with each stage's true geometry."""
    if not (output or sheet or show) or (export and not output):
        raise ValueError("--export needs -o DIR" if export else "give -o DIR, --sheet FILE or --list")
    from baseline.benchmarks.predict import available_cores
    from baseline.exchange.writing import write_coco, write_yolo
    from baseline.synthetic.cases import Studio
    from baseline.synthetic.description import read_description
    from baseline.synthetic.folder import write_folder
    from baseline.synthetic.sheet import contact_sheet

    descriptions = tuple(map(read_description, describe or []))
    studio = Studio(size, backend, tuple(fonts or []), tuple(backgrounds or []), tuple(cutouts or []), descriptions)
    names = studio.choose(appearance or [])
    if show:
        _show(names if appearance or describe else studio.known())
        return
    if sheet:
        _check_sheet(sheet)
    count = (count or COUNT) if output else min(count or max(16, len(names)), MOST_ON_SHEET)
    first: list[Case] = []
    cases = _tracked(studio.cases(count, seed, names, workers or available_cores()), count, first)
    if output:
        write_folder(output, cases)
        for kind in dict.fromkeys(export or []):
            (write_yolo if kind == Export.YOLO else write_coco)(output)
        typer.echo(f"{output}: wrote {count} questions")
    if sheet:
        sheet.parent.mkdir(parents=True, exist_ok=True)
        contact_sheet(first or list(cases)).save(sheet)
        typer.echo(f"{sheet}: drew {len(first)} pictures")
