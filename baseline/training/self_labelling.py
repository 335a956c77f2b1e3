"""Geometry labels from photos that have only a value: a parse that gives the right value has found the right parts."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from baseline.benchmarks.question import Question as Row
from baseline.instruments.scale import Known, ScaleReading
from baseline.labels import Part, PhotoLabels
from baseline.pipeline import Reader
from baseline.question import METALS, Question, parse_question
from baseline.stages import Stages
from baseline.training.guiding import needle_near
from baseline.training.plain_labels import passing_twice, used_parts
from baseline.training.tidying import tidied, whole_ray
from geometry.parts import Parts, Pointer, Role
from geometry.regions import Instrument
from geometry.warp import Face, Photo

DIAL_DESIGNS = ("needle", "dial", "unknown")
OTHER_DESIGNS = ("digital",)  # their photos teach what is not a dial
UNLABELLED_DESIGNS = (*OTHER_DESIGNS, "composite")
SLACK_DEG = (2.5, 6.0)  # how far the label may lie from the pointer: its own tolerance, brought into this range
LEAST_EVIDENCE, SAFE_EVIDENCE = 1.3, 3.0  # a scale between the two must be found again in a turned view
TURN_DEG = 25
SAFE_POINTER = 0.55


def _told_position(reading: ScaleReading, question: Question, interval: tuple[float, float]) -> tuple[float, float]:
    """Where on its scale the told value lies, and how far from there a pointer may be."""
    low, high = reading.arc.scale.extent
    positions = np.array([low - 15, *reading.arc.scale.positions, high + 15])
    values = [
        reading.in_unit_asked(replace(reading, position=p).value, question)[0] / question.multiple for p in positions
    ]
    start, told, end = np.interp([interval[0], sum(interval) / 2, interval[1]], values, positions, np.nan, np.nan)
    return float(told), float(np.clip(np.nan_to_num((end - start) / 2, nan=np.inf) + 1, *SLACK_DEG))


def _agreeing(
    stages: Stages, photo: Photo, parts: Parts, question: Question, interval: tuple[float, float]
) -> ScaleReading | None:
    """The best reading that gives the told value. A safe scale with no such pointer shows where to look for one."""
    options = stages.value(parts, question, Known())
    if not isinstance(options, list) or parts.region.kind != Instrument.GAUGE:
        return None
    for option in options:
        told, slack_deg = _told_position(option, question, interval)
        if abs(option.position - told) < slack_deg and option.arc.evidence > LEAST_EVIDENCE:
            return option
    best = options[0]
    told, slack_deg = _told_position(best, question, interval)
    doubtful = best.pointer.score < SAFE_POINTER or question.colour  # a clear needle elsewhere means another fault
    if not (doubtful and best.arc.evidence > SAFE_EVIDENCE and math.isfinite(told)):
        return None
    pointer = needle_near(photo, best.arc, told, slack_deg)
    return replace(best, pointer=pointer, position=told, score=best.score - 10) if pointer else None


def _needle(stages: Stages, photo: Photo, found: list[Parts], row: Row) -> tuple[Parts, ScaleReading] | None:
    """The needle gauge that gives a row's value, and how."""
    question, interval = parse_question(row.text), row.label and row.label.interval()
    if not interval or row.design not in DIAL_DESIGNS:
        return None
    agreed = [(parts, reading) for parts in found if (reading := _agreeing(stages, photo, parts, question, interval))]
    if not agreed:
        return None
    parts, reading = max(agreed, key=lambda pair: pair[1].score)
    if reading.arc.evidence < SAFE_EVIDENCE:
        turned = stages.parts_of(Face.of(photo, parts.region, TURN_DEG))
        if not _agreeing(stages, photo, turned, question, interval):
            return None
    marker = float(question.weather and question.colour in METALS)
    return parts, replace(reading, pointer=replace(reading.pointer, marker=marker))


def _unsure_pointers(parts: Parts, readings: Sequence[ScaleReading], weather: bool) -> list[Pointer]:
    if parts.region.kind != Instrument.GAUGE:
        return [pointer for pointer in parts.pointers if pointer.role == Role.OBJECT]
    rivals = [pointer for pointer in parts.pointers if pointer.score > 0.45 or (weather and pointer.score > 0.2)]
    return [whole_ray(parts, pointer) for pointer in [*rivals, *(reading.pointer for reading in readings)]]


def label_photo(reader: Reader, photo: Photo, rows: Sequence[Row], name: str) -> tuple[PhotoLabels, str]:
    """The labels, and a key that photos of one make share."""
    found, series = reader.stages.parts(photo, parse_question(rows[0].text).expected), ""
    proven: dict[Parts, list[ScaleReading]] = {}
    for row in (row for row in rows if row.design not in UNLABELLED_DESIGNS):
        if agreed := _needle(reader.stages, photo, found, row) or passing_twice(reader, photo, found, row):
            parts, reading = agreed
            proven.setdefault(parts, []).append(reading)
            series = f"{parts.region.kind} {reading.name.unit} {reading.arc.scale.values[-1]}"
    weather = any(parse_question(row.text).weather for row in rows)  # barometers mostly have a second hand
    unsure = [pointer for parts, readings in proven.items() for pointer in _unsure_pointers(parts, readings, weather)]
    regions = [parts.region for parts in found if parts not in proven]
    if rows[0].design in OTHER_DESIGNS:  # a real gauge may stand beside the display
        regions = [
            parts.region for parts in found if any(p.score > 0.5 for p in parts.pointers) and parts.region.score > 0.6
        ]
    instruments = tuple(
        (tidied if parts.region.kind == Instrument.GAUGE else used_parts)(parts, readings)
        for parts, readings in proven.items()
    )
    lacks = (Part.TEXT,) * any(parts.region.kind.straight for parts in proven)  # a second scale may have gone unread
    return PhotoLabels(name, instruments, tuple(regions), tuple(unsure), lacks=lacks), series
