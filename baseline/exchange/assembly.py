"""Puts a photo's labelled objects together as instruments, and guesses what the labels leave out."""

from collections.abc import Sequence

import cv2
import numpy as np

from baseline.exchange.schema import INSTRUMENTS, MAJOR_TICK, PIVOT, POINTERS, SET_HAND, TEXTS, TICK, TIP, Item
from geometry.parts import Parts, Pointer, Text, TextBox, TextKind, Ticks
from geometry.plane import Array, length, log_stretch, normal, normalised, stretch
from geometry.regions import Region, Strip

MOST_REACH = 1.6  # of a part from its instrument, in sizes of that one's region
GUESSED = 0.5  # the score of a pointer that only a box gives
HUB_SHARE = 0.2  # how far along a needle its pivot usually lies


def _halves(item: Item) -> tuple[Array, Array]:
    """From the middle of a rectangle to its right side and to its foot. Four corners are taken in their order."""
    corners = item.polygon
    if len(corners) != 4:
        corners = cv2.boxPoints(cv2.minAreaRect(corners.astype(np.float32))).astype(float)
        corners = np.roll(corners, -corners.sum(axis=1).argmin(), axis=0)
    first, second, third, fourth = corners
    right, down = (second - first + third - fourth) / 4, (fourth - first + third - second) / 4
    return right, down


def _region(item: Item) -> Region:
    kind, (right, down) = INSTRUMENTS[item.name], _halves(item)
    if kind.straight:
        side, along = sorted([right, -down if item.boxed else down], key=lambda half: float(length(half)))
        start, end = item.centre - along, item.centre + along
        if {"start", "end"} <= set(item.keypoints):
            start, end, side = item.keypoints["start"], item.keypoints["end"], right
        return Strip.between(start, end, max(1.0, float(length(side))), kind)
    moments = cv2.moments(item.polygon.astype(np.float32))
    axes = np.column_stack([right, down])
    if len(item.polygon) > 4 and moments["m00"]:  # the ellipse with the same second moments
        spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]) / moments["m00"]
        squares, directions = np.linalg.eigh(spread)
        axes = directions * 2 * np.sqrt(abs(squares))
    return Region(item.centre, stretch(*log_stretch(axes if abs(np.linalg.det(axes)) > 1 else np.eye(2))), kind=kind)


def _ends(polygon: Array) -> tuple[Array, Array]:
    """Of a long shape: its heavier end, and then its lighter one."""
    moments, rim = cv2.moments(polygon.astype(np.float32)), np.linspace(polygon, np.roll(polygon, 1, axis=0), 8)
    spread = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"] if moments["m00"] else rim.mean(axis=(0, 1))
    direction = np.linalg.eigh(spread)[1][:, 1]
    along = (polygon - middle) @ direction
    near, far = sorted([along.min(), along.max()], key=abs)
    return middle + near * direction, middle + far * direction


def _pointer(item: Item, pivot: Array | None) -> Pointer:
    role, marker = POINTERS.get(item.name, POINTERS["pointer"]), float(item.name == SET_HAND)
    outline = np.zeros((0, 2)) if item.boxed or item.name == TIP else item.polygon
    if {"base", "tip"} <= set(item.keypoints):
        return Pointer(item.keypoints["base"], item.keypoints["tip"], outline, marker=marker, role=role)
    if pivot is not None and item.name == TIP:
        return Pointer(pivot, item.centre)
    if pivot is not None and item.boxed:  # from the pivot, through the box's middle, to its edge
        direction = normalised(item.centre - pivot)
        tip = item.centre + direction * (np.ptp(item.polygon, axis=0) / 2 / (abs(direction) + 1e-9)).min()
        return Pointer(pivot, tip, score=GUESSED, marker=marker, role=role)
    base, tip = _ends(item.polygon)
    if pivot is not None:
        base, tip = sorted([base, tip], key=lambda end: float(length(end - pivot)))
        direction = normalised(tip - base)
        base = base + direction * max(0.0, float((pivot - base) @ direction))  # without its tail
    return Pointer(base, tip, outline, GUESSED if item.boxed else 1.0, marker, role=role)


def _text(item: Item, ticks: Ticks, home: Array) -> Text:
    kind, centre, (right, down) = TEXTS[item.name], item.centre, _halves(item)
    down = down if down @ normal(right) > 0 else -down
    majors = ticks.points[ticks.major > 0.5]
    nearest = majors[length(majors - centre).argmin()] if len(majors) and kind == TextKind.NUMERAL else centre
    box = TextBox(centre, right, down, kind, item.keypoints.get("anchor", nearest), home)
    return Text(box, ((item.text, 1.0),) if item.text else ())


def _parts(region: Region, items: Sequence[Item]) -> Parts:
    hubs = [item.centre for item in items if item.name == PIVOT and not region.kind.straight]
    pivot = min(hubs, key=lambda hub: float(region.reach(hub)), default=region.centre)
    hands = [item for item in items if item.name in POINTERS]
    tips = [item for item in items if item.name == TIP and not region.kind.straight]
    hands = tips if tips and all(hand.boxed for hand in hands) else hands
    rows = [[*item.centre, item.name == MAJOR_TICK] for item in items if item.name in (TICK, MAJOR_TICK)]
    ticks = Ticks.certain(np.reshape(rows, (-1, 3)).astype(float))
    pointers = tuple(_pointer(item, None if region.kind.straight else pivot) for item in hands)
    return Parts(region, pivot, pointers, ticks, tuple(_text(one, ticks, pivot) for one in items if one.name in TEXTS))


def _guessed_dials(items: Sequence[Item]) -> list[Region]:
    """The circles that needles with no dial sweep. Their score is 0."""
    hubs, regions = [item.centre for item in items if item.name == PIVOT], list[Region]()
    for item in (item for item in items if item.name in (*POINTERS, TIP)):
        hub = min(hubs, key=lambda hub: float(length(hub - item.centre)), default=None)
        needle = _pointer(item, hub)
        if hub is None:
            hub = item.centre if item.boxed else needle.base + HUB_SHARE * (needle.tip - needle.base)
        radius = max(1.0, float(length(item.polygon - hub).max()))
        regions.append(Region(hub, radius * np.eye(2), score=0.0))
    regions.sort(key=lambda region: -region.radius)
    return [one for n, one in enumerate(regions) if all(other.reach(one.centre) > 0.6 for other in regions[:n])]


def _home(item: Item, regions: Sequence[Region], owners: Sequence[int | None]) -> int | None:
    """Its stated instrument, or else the smallest that holds all of it, or else a near one."""
    if item.owner is not None and item.owner in owners:
        return owners.index(item.owner)
    holding = [n for n, region in enumerate(regions) if region.reach(item.polygon).max() < 1.15]
    if holding:
        return min(holding, key=lambda n: regions[n].radius)
    reach, nearest = min(((float(one.reach(item.centre)), n) for n, one in enumerate(regions)), default=(np.inf, 0))
    return nearest if reach < MOST_REACH else None


def assemble(items: Sequence[Item]) -> tuple[tuple[Parts, ...], tuple[Region, ...]]:
    """The instruments, and the regions that are guesses."""
    wholes, pieces = [i for i in items if i.name in INSTRUMENTS], [i for i in items if i.name not in INSTRUMENTS]
    regions, owners = [_region(item) for item in wholes], [item.owner for item in wholes]
    guesses = _guessed_dials([item for item in pieces if _home(item, regions, owners) is None])
    regions += guesses
    homes, instruments = [_home(item, regions, owners) for item in pieces], []
    for number, region in enumerate(regions):
        own = [item for item, home in zip(pieces, homes, strict=True) if home == number]
        if region.score or any(item.name == PIVOT or not item.boxed or item.keypoints for item in own):
            instruments.append(_parts(region, own))  # a lone box doesn't say which way its needle points
    return tuple(instruments), tuple(guesses)
