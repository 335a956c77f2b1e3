"""`gaugereader train`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from baseline.cli.data import Split
from baseline.cli.meter import resumable_progress
from baseline.cli.options import DeviceOption, PipelineOption
from weights import Weights

Folders = list[Path] | None
_START = (
    "A weights folder, or 'imagenet' to download the backbone. For classic: a weights folder, a YOLO .pt file, or"
    " yolo11n-seg.yaml for random weights."
)
_LABELS = (
    "A folder from `label` or `synth`, YOLO or COCO labels, or a data set of values, such as photos and a CSV file."
    " Repeatable."
)


def _absolute(names: Sequence[str | Path] | None) -> tuple[str, ...]:
    """What is no file or folder may be a name on the hub."""
    return tuple(str(Path(name).resolve() if Path(name).exists() else name) for name in names or [])


def _origin(start: str | None, classic: bool) -> str | None:
    if classic:
        return str(Path(start).resolve()) if start and Path(start).exists() else start
    return None if start == "imagenet" else str(Weights(start).folder.resolve())


def train(
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the weights, or a run to resume.")],
    minutes: Annotated[float, Option(min=0, help="The wall-clock budget.")] = 10,
    pipeline: PipelineOption = "ours",
    networks: Annotated[
        Literal["geometry", "ribbons", "things", "readouts", "digits"],
        Option(help="Which of our networks; docs/training.md lists them."),
    ] = "geometry",
    start: Annotated[str | None, Option(help=_START, show_default="shipped; for classic, pretrained YOLO")] = None,
    labels: Annotated[list[str] | None, Option(metavar="PATH", help=_LABELS)] = None,
    split: Split = None,
    appearance: Annotated[
        list[str] | None, Option(metavar="NAME", help="Give it half of the drawn pictures. Repeatable.")
    ] = None,
    describe: Annotated[
        list[Path] | None,
        Option(exists=True, dir_okay=False, metavar="FILE.toml", help="The same for a described instrument."),
    ] = None,
    check: Annotated[bool, Option(help="Hold photos out, and end with accuracy before and after.")] = True,
    photo_share: Annotated[float, Option(min=0, max=1, help="The share of labelled photos; the rest is drawn.")] = 0.45,
    fonts: Annotated[Folders, Option(exists=True, help="A folder of more fonts to draw with. Repeatable.")] = None,
    backgrounds: Annotated[Folders, Option(exists=True, help="A folder of photos with no gauge. Repeatable.")] = None,
    cutouts: Annotated[Folders, Option(exists=True, help="A folder of things on clear ground. Repeatable.")] = None,
    size: Annotated[int, Option(min=64, help="The side of a training picture: a multiple of 32.")] = 256,
    batch: Annotated[int, Option(min=2, help="Pictures in a step.")] = 16,
    rate: Annotated[
        float | None, Option(min=0, help="Scales the learning rates.", show_default="0.15; 0.3 with --start")
    ] = None,
    share: Annotated[
        float | None,
        Option(min=0, max=1, help="How much of what was learnt is written.", show_default="0.35; 1 with --start"),
    ] = None,
    seed: int = 0,
    repeats: Annotated[
        int | None, Option(min=1, help="How often each picture is shown.", show_default="1; 12 on a GPU")
    ] = None,
    device: DeviceOption = "auto",
    workers: Annotated[int | None, Option(min=1, help="Processes that draw.", show_default="by the cores")] = None,
) -> None:
    """Train the networks on rendered instruments and labelled photos."""
    if size % 32:
        raise ValueError(f"--size must be a multiple of 32, not {size}")
    from baseline.stages import is_classic
    from baseline.training.fine_tuning import fine_tune
    from baseline.training.recipe import Machine, Recipe

    origin = _origin(start, is_classic(pipeline))
    gentle = start is None and not is_classic(pipeline)  # drawings can't replay what the shipped weights saw in photos
    if rate is None:
        rate = 0.15 if gentle else 1.0 if origin and origin.endswith(".yaml") else 0.3
    if share is None:
        share = 0.35 if gentle else 1.0
    recipe = Recipe(
        minutes, origin, _absolute(labels), photo_share, _absolute(fonts), _absolute(backgrounds), size, batch, rate,
        seed, networks, _absolute(cutouts), repeats, tuple(appearance or ()), _absolute(describe), share,
    )  # fmt: skip
    with resumable_progress() as meter:
        report = partial(print, flush=True)  # unlike typer's echo, it goes above the bars
        fine_tune(recipe, output, report, Machine(device, workers), meter, pipeline=pipeline, split=split, check=check)
