"""`gaugereader train`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from weights import Weights

Folders = list[Path] | None


def train(
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the weights, or a run to resume.")],
    minutes: Annotated[float, Option(min=0, help="The wall-clock budget.")] = 10,
    start: Annotated[
        str | None, Option(help="A weights folder, or 'imagenet' to download the backbone.", show_default="shipped")
    ] = None,
    labels: Annotated[Folders, Option(exists=True, help="A folder that `label` wrote. Repeatable.")] = None,
    photo_share: Annotated[float, Option(min=0, max=1, help="The share of labelled photos; the rest is drawn.")] = 0.45,
    fonts: Annotated[Folders, Option(exists=True, help="A folder of more fonts to draw with. Repeatable.")] = None,
    backgrounds: Annotated[Folders, Option(exists=True, help="A folder of photos with no gauge. Repeatable.")] = None,
    size: Annotated[int, Option(min=64, help="The side of a training picture: a multiple of 32.")] = 256,
    batch: Annotated[int, Option(min=2, help="Pictures in a step.")] = 16,
    rate: Annotated[float, Option(min=0, help="Scales the learning rates.")] = 0.3,
    seed: int = 0,
) -> None:
    """Train the networks on rendered dials and self-labelled photos."""
    if size % 32:
        raise ValueError(f"--size must be a multiple of 32, not {size}")
    try:
        from baseline.training import trainer
    except ModuleNotFoundError as error:
        raise ValueError(f"training needs {error.name}: install gaugereader with its 'train' extra") from None

    def names(folders: Folders) -> tuple[str, ...]:
        return tuple(str(folder.resolve()) for folder in folders or [])

    origin = None if start == "imagenet" else str(Weights(start).folder.resolve())
    recipe = trainer.Recipe(
        minutes, origin, names(labels), photo_share, names(fonts), names(backgrounds), size, batch, rate, seed
    )
    trainer.train(recipe, output, typer.echo)
