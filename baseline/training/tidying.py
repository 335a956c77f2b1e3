"""Found parts made into labels. What the whole scale implies corrects each part, so labels beat the network's guess."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from baseline.instruments.printed import printed_units
from baseline.instruments.scale import ScaleReading
from baseline.reading import plain
from geometry.arc import Arc, find_arcs
from geometry.parts import Parts, Pointer, Text, TextBox, TextKind, Ticks
from geometry.plane import Array, affine, length, normalised
from geometry.regions import Region
from ocr.numerals import meanings

SECOND_SCALE_EVIDENCE = 3.0  # for a scale that no value vouches for


def whole_ray(parts: Parts, pointer: Pointer) -> Pointer:
    """The line from the pivot to the rim that a pointer may cover more of than was found."""
    base = pointer.tip + (parts.pivot - pointer.tip) @ pointer.direction * pointer.direction
    return Pointer(base, pointer.tip + 0.15 * parts.region.radius * pointer.direction)


def tidied(parts: Parts, readings: Sequence[ScaleReading]) -> Parts:
    """The parts behind some readings that are known to be right."""
    arcs = [readings[0].arc]
    for arc in [reading.arc for reading in readings] + [
        a for a in find_arcs(parts, [meanings(t) for t in parts.texts]) if a.evidence > SECOND_SCALE_EVIDENCE
    ]:
        if not any(dict(arc.labels).keys() & dict(other.labels).keys() for other in arcs):
            arcs.append(arc)
    numerals = [text for arc in arcs for text in _numerals(arc, parts)]
    units = {label.text for label in printed_units(parts.texts) if label.probability > 0.45}
    texts = numerals + [
        Text(replace(text.box, kind=TextKind.UNIT), text.readings[:1]) for text in parts.texts if text in units
    ]
    pointers: list[Pointer] = []
    for pointer in (reading.pointer for reading in readings):
        if all(pointer.direction @ other.direction < 0.997 for other in pointers):  # two questions may share one
            pointers.append(_pointer(parts, pointer))
    ticks = np.vstack([_ticks(arc, parts.ticks) for arc in arcs])
    region = _region(parts, arcs[0], np.vstack([ticks[:, :2], *(text.box.corners for text in numerals)]))
    return Parts(
        region, parts.pivot, tuple(pointers), Ticks(ticks[:, :2], np.ones(len(ticks)), ticks[:, 2]), tuple(texts)
    )


def _pointer(parts: Parts, pointer: Pointer) -> Pointer:
    from_hub = length(pointer.base - parts.pivot) < 0.25 * parts.region.radius
    base = whole_ray(parts, pointer).base if from_hub else pointer.base
    return Pointer(base, pointer.tip, marker=pointer.marker)


def _ticks(arc: Arc, ticks: Ticks) -> Array:
    """Rows of x, y, and 1 for a major tick."""
    held = arc.ring.holds(ticks) & (ticks.scores > 0.3)
    positions, (low, high) = arc.positions(arc.ring.polar(ticks.points[held])[0]), arc.scale.extent
    kept = (
        (low - 1 < positions)
        & (positions < high + 1)
        & (abs(positions[:, None] - arc.scale.positions).min(axis=1) > 1.2)
    )
    major = np.r_[np.ones(len(arc.scale.positions)), ticks.major[held][kept] > 0.55]
    return np.c_[arc.point(np.r_[arc.scale.positions, positions[kept]]), major]


def _region(parts: Parts, arc: Arc, marks: Array) -> Region:
    """From the ring, when enough of it was seen to fix the ellipse."""
    low, high = arc.scale.extent
    radius = max(1.04, float(np.percentile(arc.ring.polar(marks)[1], 97)))
    region = Region(np.zeros(2), np.eye(2)).moved(np.linalg.inv(arc.ring.to_face) @ affine(radius * np.eye(2)))
    return region if high - low > 190 and 0.85 < region.radius / parts.region.radius < 1.4 else parts.region


def _numerals(arc: Arc, parts: Parts) -> list[Text]:
    """The scale's labels, and the boxes that lie where a label was missed, spelt as the scale says they must be."""
    scale = arc.scale
    found = [
        (text.box, spelling(text, meaning.value), p)
        for (text, meaning), p in zip(arc.labels, scale.positions, strict=True)
    ]
    lane = float(np.median(arc.ring.polar(np.array([box.centre for box, _, _ in found]))[1]))
    height = float(np.median([box.height for box, _, _ in found]))
    spare = [text.box for text in parts.texts if text not in dict(arc.labels) and text.box.kind != TextKind.UNIT]
    step, (low, high) = np.median(np.diff(scale.values)), scale.extent
    places = np.linspace(low - 2, high + 2, 200)
    decimals = {len(text.partition(".")[2]) for _, text, _ in found if text not in ("", "0")}
    for value in scale.values[0] + step * np.arange(-4, 30):
        position = np.interp(value, scale.value_at(places), places, np.nan, np.nan)
        if not spare or np.isnan(position) or abs(scale.values - value).min() < 0.4 * step:
            continue
        box = min(spare, key=lambda box: float(length(box.centre - arc.point(position, lane))))
        if length(box.centre - arc.point(position, lane)) < 0.9 * height and 0.6 < box.height / height < 1.6:
            text = f"{value:.{max(decimals)}f}" if len(decimals) == 1 and abs(value) > 1e-9 else plain(round(value, 6))
            found.append((box, text if value > -1e-9 and len(found) > 3 else "", position))
    boxes = _in_one_stance(arc, [box for box, _, _ in found])
    return [
        Text(replace(box, kind=TextKind.NUMERAL, anchor=arc.point(position), score=1.0), ((text, 1.0),) if text else ())
        for box, (_, text, position) in zip(boxes, found, strict=True)
    ]


def spelling(text: Text, value: float) -> str:
    """How a value is printed; "" if only a repair gives it, since the mark may or may not be there."""
    for string, _ in text.readings:
        if (
            string.lstrip("+-").replace(".", "", 1).isdecimal()
            and float(string) == value
            and not string.startswith("00")
        ):
            return string
    return plain(value) if 0 < value < 1 else ""


def _in_one_stance(arc: Arc, boxes: list[TextBox]) -> list[TextBox]:
    """Numerals all stand upright, or all follow the ring. Turn each to the stance that most of them have."""
    flat = [box.moved(arc.ring.to_face) for box in boxes]
    facings, outwards = (
        normalised(np.array(vectors)) @ [1, 1j] for vectors in ([b.right for b in flat], [b.centre for b in flat])
    )
    stances = [np.full(len(boxes), facings.mean()), outwards * (facings / outwards).mean()]
    stance = max(stances, key=lambda stance: abs(stance[0]))
    if len(boxes) < 4 or abs(stance[0]) < 0.7:
        return boxes
    ways = stance / abs(stance)
    to_photo = np.linalg.inv(arc.ring.to_face)
    return [box.facing(way).moved(to_photo) for box, way in zip(flat, np.c_[ways.real, ways.imag], strict=True)]
