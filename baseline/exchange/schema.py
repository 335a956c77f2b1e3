"""The classes that YOLO and COCO labels use, and an instrument's parts as objects of those classes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from detectors.yolo_stages import DIAL_LABELS
from geometry.parts import Parts, Pointer, Role, TextKind
from geometry.plane import Array, normal, ray
from geometry.regions import Instrument, Strip

INSTRUMENTS = {kind.name.lower().replace("_", " "): kind for kind in Instrument}
_ROLES = ("pointer", "hour hand", "minute hand", "second hand", "level", "ruler end", "object")
SET_HAND, PIVOT, TICK, MAJOR_TICK = "set hand", "pivot", "tick", "major tick"
TIP = "tip"  # read, but never written: some data sets mark a needle by its pivot and its tip
POINTERS = dict(zip(_ROLES, Role, strict=True)) | {SET_HAND: Role.NEEDLE}
TEXTS = {"numeral": TextKind.NUMERAL, "unit": TextKind.UNIT, "digit": TextKind.DIGIT, "decimal": TextKind.DECIMAL}
CLASSES = (*INSTRUMENTS, *POINTERS, PIVOT, TICK, MAJOR_TICK, *TEXTS)
KEYPOINTS = (
    {name: ("start", "end") for name, kind in INSTRUMENTS.items() if kind.straight}
    | dict.fromkeys(POINTERS, ("base", "tip"))
    | {"numeral": ("anchor",)}
)
_ALIASES = {
    "gauge": (*DIAL_LABELS, "face"),
    "pointer": ("pointer", "needle", "hand"),
    PIVOT: ("pivot", "hub", "center", "centre", "base"),
    TIP: ("tip",),
    MAJOR_TICK: ("mark",),
    TICK: ("tick",),
    "numeral": ("numeral", "number"),
}
# Half the sizes of what has no outline, in radii or half widths of its instrument.
PIVOT_HALF, TICK_HALF, POINTER_HALF = 0.06, 0.015, 0.04
LEAST_HALF_PX = 1.5
_DIAMOND = ray([0, 90, 180, 270])


@dataclass(frozen=True, eq=False)
class Item:
    """One labelled object, in the photo's pixels."""

    name: str
    polygon: Array  # (N, 2); a box's corners run clockwise from its top left
    boxed: bool = False  # whether only an upright box is known
    keypoints: dict[str, Array] = field(default_factory=dict)
    text: str = ""
    owner: int | None = None  # shared by an instrument and its parts

    @property
    def centre(self) -> Array:
        return np.asarray((self.polygon.min(axis=0) + self.polygon.max(axis=0)) / 2)


def class_named(name: str) -> str | None:
    """Our class for another data set's name. Its last word decides, so that "gauge-needle" is a pointer."""
    words = " ".join(re.findall(r"[a-z]+", name.lower()))
    for form in (words, words.removesuffix("s")):
        if form in CLASSES:
            return form
        if found := [ours for ours, ends in _ALIASES.items() if form.endswith(ends)]:
            return found[0]
    return None


def _pointer(pointer: Pointer, half: float, owner: int) -> Item:
    """One with no outline becomes a thin triangle that points at its tip."""
    side = normal(pointer.direction) * half
    outline = (
        pointer.outline if len(pointer.outline) else np.array([pointer.base - side, pointer.tip, pointer.base + side])
    )
    name = SET_HAND if pointer.marker > 0.5 else _ROLES[pointer.role]
    return Item(name, outline, keypoints={"base": pointer.base, "tip": pointer.tip}, owner=owner)


def items_of(parts: Parts, owner: int) -> Iterator[Item]:
    """The instrument, and then its parts. Words that are no unit are left out."""
    region, text_names = parts.region, {kind: name for name, kind in TEXTS.items()}
    size = region.half_width if isinstance(region, Strip) else region.radius
    pivot, tick, pointer = (max(LEAST_HALF_PX, size * half) for half in (PIVOT_HALF, TICK_HALF, POINTER_HALF))
    ends = dict(zip(("start", "end"), region.ends, strict=True)) if isinstance(region, Strip) else {}
    yield Item(list(INSTRUMENTS)[region.kind], region.outline, keypoints=ends, owner=owner)
    if not ends:
        yield Item(PIVOT, parts.pivot + pivot * ray(np.arange(0, 360, 30)), owner=owner)
    yield from (_pointer(one, pointer, owner) for one in parts.pointers)
    for point, major in zip(parts.ticks.points, parts.ticks.major, strict=True):
        yield Item(MAJOR_TICK if major > 0.5 else TICK, point + tick * _DIAMOND, owner=owner)
    for text in parts.texts:
        if name := text_names.get(text.box.kind):
            yield Item(name, text.box.corners, keypoints={"anchor": text.box.anchor}, text=text.best, owner=owner)
