"""Geometry labels of photos, and their file: one JSON object a line."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np

from geometry.parts import Parts, Pointer, Role, Text, TextBox, TextKind, Ticks, Turn
from geometry.regions import Instrument, Region, Strip

FORMAT = 1
LABELS_FILE = "labels.jsonl"


class Part(StrEnum):
    """What a set of labels may have no class for. The first five are the classic pipeline's classes."""

    DIAL = "dial"
    POINTER = "pointer"
    SET_HAND = "set hand"
    HUB = "hub"
    MARK = "mark"  # a major tick
    TICK = "tick"  # a minor one
    TEXT = "text"
    UNIT = "unit"
    STRIP = "strip"  # a straight scale
    LEVEL = "level"
    THING = "thing"  # beside a ruler
    READOUT = "readout"  # a row of digits, or a meter's small dial


@dataclass(frozen=True)
class PhotoLabels:
    image: str  # relative to the labels' folder
    instruments: tuple[Parts, ...]
    unsure_regions: tuple[Region, ...] = ()  # perhaps instruments: left out of the loss
    unsure_pointers: tuple[Pointer, ...] = ()
    weight: float = 1.0  # how often to draw it: under 1 for one of many photos of the same make
    complete: bool = False  # whether every part has a label, as in a generated picture
    lacks: tuple[Part, ...] = ()  # that one of these has no label says nothing at all

    def to_line(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), default=lambda array: np.round(array, 3).tolist())


def _arrays(fields: dict[str, Any], **others: Any) -> dict[str, Any]:
    return {name: np.array(v, float) if isinstance(v, list) else v for name, v in fields.items()} | others


def _pointer(fields: dict[str, Any]) -> Pointer:
    outline = np.reshape(fields["outline"], (-1, 2))
    return Pointer(**_arrays(fields, outline=outline, colour=tuple(fields["colour"]), role=Role(fields.get("role", 0))))


def _region(fields: dict[str, Any]) -> Region:
    kind = Instrument(fields.get("kind", 0))
    return (Strip if kind.straight else Region)(**_arrays(fields, kind=kind, odds=()))


def _text(fields: dict[str, Any]) -> Text:
    box = TextBox(**_arrays(fields["box"], kind=TextKind(fields["box"]["kind"])))
    return Text(box, tuple((text, probability) for text, probability in fields["readings"]))


def _parts(fields: dict[str, Any]) -> Parts:
    marks = fields["ticks"]
    turn = Turn(**_arrays(marks["turn"])) if marks.get("turn") else None
    ticks = Ticks(**_arrays(marks, points=np.reshape(marks["points"], (-1, 2)), turn=turn))
    pointers, texts = tuple(map(_pointer, fields["pointers"])), tuple(map(_text, fields["texts"]))
    return Parts(_region(fields["region"]), np.array(fields["pivot"], float), pointers, ticks, texts)


def photo_labels(row: dict[str, Any]) -> PhotoLabels:
    if row["format"] != FORMAT:
        raise ValueError(f"format {row['format']} needs a newer gaugereader")
    regions = tuple(map(_region, row["unsure_regions"]))
    pointers = tuple(map(_pointer, row["unsure_pointers"]))
    instruments, lacks = tuple(map(_parts, row["instruments"])), tuple(map(Part, row.get("lacks", ())))
    return PhotoLabels(row["image"], instruments, regions, pointers, row["weight"], row.get("complete", False), lacks)


def load_labels(folder: Path) -> list[PhotoLabels]:
    path, labels = folder / LABELS_FILE, []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            labels += [photo_labels(json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{path}, line {number}: not a row of labels ({error!r})") from None
    return labels
