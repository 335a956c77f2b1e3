"""What a run is made of, and where it may be written."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from baseline.synthetic.cases import Studio
from baseline.synthetic.description import read_description
from baseline.synthetic.scene import APPEARANCES, Appearance
from weights import SHIPPED

STATE_FILE, PLAN_FILE, LABELS_FOLDER = "resume.pt", "plan.json", "labels"
OTHER_SETTINGS = "holds a run with other settings: repeat them to resume it, or name a new folder"
LEARNS_FROM: dict[str, Callable[[Appearance], bool]] = {
    "geometry": lambda one: not one.numeric,
    "ribbons": lambda one: not one.numeric,
    "things": lambda one: one.design == "length",
    "readouts": lambda one: one.numeric,
    "digits": lambda one: one.numeric,
    "classic": lambda one: not (one.numeric or one.aspects or one.turning),
}


@dataclass(frozen=True)
class Recipe:
    """What a run is made of. Paths are strings, so that it can be stored with the run."""

    minutes: float
    start: str | None  # None is the published starting point, which is downloaded
    labels: tuple[str, ...] = ()
    photo_share: float = 0.45
    fonts: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    size: int = 256
    batch: int = 16
    rate: float = 1.0
    seed: int = 0
    networks: str = "geometry"  # a key of COURSES
    cutouts: tuple[str, ...] = ()
    repeats: int | None = None  # how often a picture is shown; None suits the device
    appearances: tuple[str, ...] = ()  # names, which get half of the drawn pictures
    descriptions: tuple[str, ...] = ()  # TOML files of more such appearances
    share: float = 1.0  # of the trained weights in those that are written; the rest is the starting ones


@dataclass(frozen=True)
class Machine:
    """What a run may change when it is resumed."""

    device: str = "auto"
    workers: int | None = None  # processes that draw; None suits the device


def named_appearances(recipe: Recipe, pipeline: str = "ours") -> list[Appearance]:
    """Those that a run is meant to learn. Its descriptions are registered."""
    descriptions = tuple(read_description(Path(file)) for file in recipe.descriptions)
    names = Studio(descriptions=descriptions).choose(recipe.appearances) if descriptions or recipe.appearances else []
    if whole := [name for name in names if name not in APPEARANCES]:
        raise ValueError(f"{whole[0]!r} makes whole pictures, which training can't pose: only an @appearance will do")
    named = [APPEARANCES[name] for name in dict.fromkeys(names)]
    for one in named:
        if pipeline == "classic" and not LEARNS_FROM[pipeline](one):
            raise ValueError(f"the classic pipeline reads needle gauges only, and {one.name!r} is not one")
        if pipeline != "classic" and not LEARNS_FROM[recipe.networks](one):
            courses = " or ".join(name for name, suits in LEARNS_FROM.items() if suits(one) and name != "classic")
            raise ValueError(f"--networks {recipe.networks} learns nothing from {one.name!r}: choose {courses}")
    return named


def check_writable(folder: Path, start: str | None) -> None:
    """Raise ValueError unless the folder is new, empty or a run, and lies outside the weights that runs start from."""
    held = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if held and STATE_FILE not in held and not {PLAN_FILE} <= held <= {PLAN_FILE, LABELS_FOLDER}:
        raise ValueError(f"{folder} is not empty: name a new folder, so that nothing is overwritten")
    for kept in (SHIPPED, Path(start or SHIPPED)):
        if folder.resolve().is_relative_to(kept.resolve()):
            raise ValueError(f"{folder} lies in the weights at {kept}, which are never written to: name a new folder")
