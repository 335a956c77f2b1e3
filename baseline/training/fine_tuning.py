"""All that the `train` command does: prepare the labels, train, and check what changed."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from baseline.pipeline import Reader
from baseline.stages import is_classic
from baseline.synthetic.scene import APPEARANCES
from baseline.training.check import before_and_after, generated
from baseline.training.progress import Meter, unmetered
from baseline.training.recipe import (
    LABELS_FOLDER,
    LEARNS_FROM,
    OTHER_SETTINGS,
    PLAN_FILE,
    Machine,
    Recipe,
    check_writable,
    named_appearances,
)
from baseline.training.sources import Source, open_source, write_labels

CHECK_FILE = "check.txt"


def _trainer(classic: bool) -> Any:
    try:
        return import_module("baseline.training.classic" if classic else "baseline.training.trainer")
    except ModuleNotFoundError as error:
        extra = "classic" if classic else "train"
        raise ValueError(f"training needs {error.name}: install gaugereader with its '{extra}' extra") from None


def _keep_to(plan: dict[str, Any], folder: Path) -> None:
    """Write a new run's settings, or see that a resumed one has the same."""
    file, text = folder / PLAN_FILE, json.dumps(plan, indent=2) + "\n"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    earlier = json.loads(file.read_bytes())
    if changed := [name for name, value in json.loads(text).items() if earlier.get(name) != value]:
        raise ValueError(f"{folder} {OTHER_SETTINGS} ({changed[0]} was {json.dumps(earlier.get(changed[0]))})")


def _check(held: list[Source], recipe: Recipe, folder: Path, pipeline: str, meter: Meter) -> str:
    after = Reader(folder, threads=1, pipeline=pipeline)
    before = (
        Reader(recipe.start, threads=1, pipeline=pipeline) if recipe.start and Path(recipe.start).is_dir() else None
    )
    named = [one.name for one in named_appearances(recipe, pipeline)]
    readable = LEARNS_FROM["classic"] if is_classic(pipeline) else bool
    others = [name for name, one in APPEARANCES.items() if one.weight and name not in named and readable(one)]
    table = before_and_after(held + generated(named, others), before, after, meter)
    (folder / CHECK_FILE).write_text(table, encoding="utf-8")
    return table.rstrip()


def fine_tune(
    recipe: Recipe,
    folder: Path,
    report: Callable[[str], None] = print,
    machine: Machine | None = None,
    meter: Meter = unmetered,
    *,
    pipeline: str = "ours",
    split: str | None = None,
    check: bool = True,
) -> None:
    """Like `trainer.train`, but `recipe.labels` may name whatever `open_source` takes.

    Args:
        split: Which one to take of a data set that has several.
        check: Whether to hold photos out, and end with a table of accuracy before and after.
    """
    classic = is_classic(pipeline)
    trainer = _trainer(classic)
    check_writable(folder, recipe.start)
    named_appearances(recipe, pipeline)  # bad input is found before anything is written
    sources, held = [open_source(name, split) for name in recipe.labels], []
    folders = [folder.resolve() / LABELS_FOLDER / str(number) for number in range(1, len(sources) + 1)]
    if sources:
        _keep_to(asdict(recipe) | {"pipeline": pipeline, "split": split, "check": check}, folder)
    for source, labels in zip(sources, folders, strict=True):
        taught, unseen = source.parted() if check else (source, Source(source.name))
        write_labels(taught, Reader(None if classic else recipe.start, threads=1), labels, report, meter)
        held.append(unseen)
    trainer.train(replace(recipe, labels=tuple(map(str, folders))), folder, report, machine, meter)
    if check:
        try:
            report(_check(held, recipe, folder, pipeline, meter))
        except ValueError as error:  # the weights are good, even if EasyOCR is missing
            report(f"the weights were not checked: {error}")
