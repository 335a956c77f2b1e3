"""`gaugereader train`."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from baseline.cli.options import DeviceOption, PipelineOption
from weights import Weights

Folders = list[Path] | None
_START = (
    "A weights folder, or 'imagenet' to download the backbone. For classic: a weights folder, a YOLO .pt file, or"
    " yolo11n-seg.yaml for random weights."
)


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
    labels: Annotated[Folders, Option(exists=True, help="A folder that `label` wrote. Repeatable.")] = None,
    photo_share: Annotated[float, Option(min=0, max=1, help="The share of labelled photos; the rest is drawn.")] = 0.45,
    fonts: Annotated[Folders, Option(exists=True, help="A folder of more fonts to draw with. Repeatable.")] = None,
    backgrounds: Annotated[Folders, Option(exists=True, help="A folder of photos with no gauge. Repeatable.")] = None,
    cutouts: Annotated[Folders, Option(exists=True, help="A folder of things on clear ground. Repeatable.")] = None,
    size: Annotated[int, Option(min=64, help="The side of a training picture: a multiple of 32.")] = 256,
    batch: Annotated[int, Option(min=2, help="Pictures in a step.")] = 16,
    rate: Annotated[
        float | None, Option(min=0, help="Scales the learning rates.", show_default="0.3; 1 from random weights")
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

    classic = is_classic(pipeline)
    try:
        trainer = import_module("baseline.training.classic" if classic else "baseline.training.trainer")
    except ModuleNotFoundError as error:
        extra = "classic" if classic else "train"
        raise ValueError(f"training needs {error.name}: install gaugereader with its '{extra}' extra") from None

    def names(folders: Folders) -> tuple[str, ...]:
        return tuple(str(folder.resolve()) for folder in folders or [])

    origin = _origin(start, classic)
    if rate is None:
        rate = 1.0 if origin and origin.endswith(".yaml") else 0.3
    recipe = trainer.Recipe(
        minutes, origin, names(labels), photo_share, names(fonts), names(backgrounds), size, batch, rate, seed, networks,
        names(cutouts), repeats,
    )  # fmt: skip
    trainer.train(recipe, output, typer.echo, trainer.Machine(device, workers))
