"""Geometry labels from photos that have only a value: a parse that gives the right value has found the right parts."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image

from baseline.benchmarks.question import Question as Row
from baseline.images import open_image
from baseline.instruments.scale import Known, ScaleReading
from baseline.labels import LABELS_FILE, PhotoLabels
from baseline.question import METALS, Question, parse_question
from baseline.stages import Stages
from baseline.training.guiding import needle_near
from baseline.training.tidying import tidied, whole_ray
from geometry.parts import Parts, Pointer
from geometry.regions import Instrument
from geometry.warp import Face, Photo

DIAL_DESIGNS = ("needle", "dial", "unknown")
OTHER_DESIGNS = ("digital",)  # their photos teach what is not a dial
OTHERS_SHARE = 0.12  # of the photos drawn in training
LONGEST_PX = 1600
SLACK_DEG = (2.5, 6.0)  # how far the label may lie from the pointer: its own tolerance, brought into this range
LEAST_EVIDENCE, SAFE_EVIDENCE = 1.3, 3.0  # a scale between the two must be found again in a turned view
TURN_DEG = 25
SAFE_POINTER = 0.55
SERIES = 40  # photos of one scale beyond this number count for less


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


def _label_photo(stages: Stages, photo: Photo, rows: Sequence[Row], name: str) -> tuple[PhotoLabels, str]:
    """The labels, and a key that photos of one make share."""
    found, series = stages.parts(photo), ""
    proven: dict[Parts, list[ScaleReading]] = {}
    for row in rows:
        question, interval = parse_question(row.text), row.label and row.label.interval()
        if not interval or row.design not in DIAL_DESIGNS:
            continue
        agreed = [
            (parts, reading) for parts in found if (reading := _agreeing(stages, photo, parts, question, interval))
        ]
        for parts, reading in sorted(agreed, key=lambda pair: -pair[1].score)[:1]:
            if reading.arc.evidence < SAFE_EVIDENCE:
                turned = stages.parts_of(Face.of(photo, parts.region, TURN_DEG))
                if not _agreeing(stages, photo, turned, question, interval):
                    continue
            marker = float(question.weather and question.colour in METALS)
            proven.setdefault(parts, []).append(replace(reading, pointer=replace(reading.pointer, marker=marker)))
            series = f"{reading.name.unit} {reading.arc.scale.values[-1]}"
    unsure: list[Pointer] = []
    weather = any(parse_question(row.text).weather for row in rows)  # barometers mostly have a second hand
    for parts, readings in proven.items():
        rivals = [pointer for pointer in parts.pointers if pointer.score > 0.45 or (weather and pointer.score > 0.2)]
        unsure += [whole_ray(parts, pointer) for pointer in [*rivals, *(reading.pointer for reading in readings)]]
    regions = [parts.region for parts in found if parts not in proven]
    if rows[0].design in OTHER_DESIGNS:  # a real gauge may stand beside the display
        regions = [
            parts.region for parts in found if any(p.score > 0.5 for p in parts.pointers) and parts.region.score > 0.6
        ]
    instruments = tuple(tidied(parts, readings) for parts, readings in proven.items())
    return PhotoLabels(name, instruments, tuple(regions), tuple(unsure)), series


def label_dataset(rows: Sequence[Row], stages: Stages, folder: Path) -> Counter[str]:
    """Write the photos that could be labelled, and their labels, into a new folder. Count what became of them all."""
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty: name a new folder, so that nothing is overwritten")
    photos = [
        list(group) for _, group in groupby(sorted(rows, key=lambda row: row.image.key), lambda row: row.image.key)
    ]
    dials = [group for group in photos if any(row.label and row.design in DIAL_DESIGNS for row in group)]
    if not dials:
        raise ValueError("the data set has no labelled photo of a needle gauge")
    others = [group for group in photos if all(row.design in OTHER_DESIGNS for row in group)]
    others = others[:: math.ceil(4 * len(others) / len(dials)) or 1]
    folder.mkdir(parents=True, exist_ok=True)
    outcomes, labelled = Counter[str](), []
    for number, group in enumerate(dials + others):
        try:
            pixels = open_image(group[0].image.load(), LONGEST_PX)
        except (OSError, ValueError):
            outcomes["broken"] += 1
            continue
        labels, series = _label_photo(stages, Photo(pixels), group, f"{number:05d}.jpg")
        outcome = "with no dial" if number >= len(dials) else "labelled" if labels.instruments else "not agreed"
        outcomes[outcome] += 1
        if outcome != "not agreed":
            Image.fromarray(pixels).save(folder / labels.image, quality=95)
            labelled.append((labels, series))
    counts = Counter(series for _, series in labelled)
    weights = {series: min(1, math.sqrt(SERIES / count)) for series, count in counts.items()}
    weights[""] = OTHERS_SHARE * outcomes["labelled"] / max(1, counts[""])
    lines = (replace(labels, weight=weights[series]).to_line() + "\n" for labels, series in labelled)
    (folder / LABELS_FILE).write_text("".join(lines), encoding="utf-8")
    return outcomes
