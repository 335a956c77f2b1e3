"""Whatever `--labels` names, parted into labels to train on and photos to check with."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from baseline.benchmarks.datasets import load_dataset, split_names
from baseline.benchmarks.hub import hub_name
from baseline.benchmarks.question import Question
from baseline.exchange.reading import ForeignLabels, read_foreign_labels
from baseline.exchange.schema import INSTRUMENTS, MAJOR_TICK, PIVOT, POINTERS, SET_HAND, TICK, TIP
from baseline.labels import LABELS_FILE, Part, PhotoLabels, load_labels
from baseline.pipeline import Reader
from baseline.training.label_folder import JOURNAL_FILE, by_photo, label_dataset, summary
from baseline.training.progress import Meter
from geometry.parts import Role

HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 40
# The classes of YOLO and COCO labels that show each part.
_SHOWN_BY = {
    Part.DIAL: [name for name, kind in INSTRUMENTS.items() if not (kind.straight or kind.numeric)],
    Part.STRIP: [name for name, kind in INSTRUMENTS.items() if kind.straight and not kind.numeric],
    Part.READOUT: [name for name, kind in INSTRUMENTS.items() if kind.numeric],
    Part.POINTER: [TIP, *(name for name, role in POINTERS.items() if role < Role.LEVEL and name != SET_HAND)],
    Part.SET_HAND: [SET_HAND],
    Part.HUB: [PIVOT],
    Part.MARK: [MAJOR_TICK],
    Part.TICK: [TICK],
    Part.TEXT: ["numeral"],
    Part.UNIT: ["unit"],
    Part.LEVEL: ["level"],
    Part.THING: ["object"],
}
Item = TypeVar("Item")


@dataclass(frozen=True)
class Source:
    """Photos with values, with geometry, or with both. The paths of labelled images are absolute."""

    name: str
    questions: Sequence[Question] = ()
    labels: Sequence[PhotoLabels] = ()

    def parted(self) -> tuple["Source", "Source"]:
        """What to train on, and what to hold out. The choice depends on the photos' names alone."""
        if self.questions:
            held = _some(by_photo(self.questions), lambda rows: min(row.id for row in rows))
            keys = {rows[0].image.key for rows in held}
            check = Source(self.name, [row for rows in held for row in rows])
        else:
            labels = _some([row for row in self.labels if row.instruments], lambda row: Path(row.image).name)
            keys, check = {row.image for row in labels}, Source(self.name, labels=labels)
        questions = [row for row in self.questions if row.image.key not in keys]
        return Source(self.name, questions, [row for row in self.labels if row.image not in keys]), check


def _some(photos: Sequence[Item], name: Callable[[Item], str]) -> list[Item]:
    shuffled = sorted(photos, key=lambda photo: hashlib.sha256(name(photo).encode()).digest())
    return shuffled[: min(MOST_HELD_OUT, int(HELD_OUT_SHARE * len(photos)))]


def _anchored(labels: Sequence[PhotoLabels], folder: Path) -> list[PhotoLabels]:
    rows = [replace(row, image=str((folder / row.image).resolve())) for row in labels]
    if missing := [row.image for row in rows if not Path(row.image).is_file()]:
        raise ValueError(f"{missing[0]}: it has labels, but there is no such file")
    if not any(row.instruments for row in rows):
        raise ValueError(f"{folder}: no photo has a labelled instrument")
    return rows


def _adopted(row: ForeignLabels) -> PhotoLabels:
    """A dial that was guessed from its needle holds that label, but is not itself one."""
    lacks = [part for part, names in _SHOWN_BY.items() if not set(names) & set(row.classes)]
    guessed = [parts.region for parts in row.instruments if parts.region in row.unsure_regions]
    unsure = tuple(region for region in row.unsure_regions if region not in guessed)
    return PhotoLabels(row.image, row.instruments, unsure, lacks=tuple(sorted({*lacks, *[Part.DIAL] * len(guessed)})))


def open_source(name: str, split: str | None = None) -> Source:
    """A folder from `label` or `synth`, YOLO or COCO labels, or a data set of values."""
    path = Path(name)
    if (path / JOURNAL_FILE).exists():
        raise ValueError(f"{name} is unfinished: repeat the `label` command that began it")
    if (path / LABELS_FILE).is_file():
        questions = load_dataset(path) if (path / "data.json").is_file() else []
        return Source(name, [row for row in questions if row.label], _anchored(load_labels(path), path))
    splits = split_names(path)
    if path.is_dir() and (not splits or (path / "data.yaml").exists()):
        return Source(name, labels=_anchored(list(map(_adopted, read_foreign_labels(path))), path))
    split = split if len(splits) > 1 or hub_name(name) else None
    if not (questions := [row for row in load_dataset(name, split) if row.label]):
        raise ValueError(f"{name}: the data set has no labels")
    return Source(name, questions)


def write_labels(source: Source, reader: Reader, folder: Path, report: Callable[[str], None], meter: Meter) -> None:
    """Make a folder that the trainer takes, unless an earlier run did. Only photos with values alone are copied."""
    if source.labels:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / LABELS_FILE).write_bytes("".join(row.to_line() + "\n" for row in source.labels).encode())
        return
    if (folder / JOURNAL_FILE).exists() or not (folder / LABELS_FILE).exists():
        report(f"{source.name}: {summary(label_dataset(source.questions, reader, folder, meter))}")
    if not any(row.instruments for row in load_labels(folder)):
        raise ValueError(
            f"{source.name}: no photo could be parsed so that it gives its value. Check the values and units; or, in a"
            " new folder, train on a description of the instrument first (--describe), and --start from that"
        )
