"""A data set's photos, labelled from their values into a folder. A run that was cut off goes on."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import Image

from baseline.benchmarks.question import Question as Row
from baseline.images import open_image
from baseline.labels import LABELS_FILE, photo_labels
from baseline.pipeline import Reader
from baseline.training.progress import Meter, on_all_cores, unmetered
from baseline.training.self_labelling import OTHER_DESIGNS, UNLABELLED_DESIGNS, label_photo
from geometry.warp import Photo

JOURNAL_FILE = "unfinished.jsonl"
OTHERS_SHARE = 0.12  # of the photos drawn in training
LONGEST_PX = 1600
SERIES = 40  # photos of one scale beyond this number count for less

Entry = dict[str, Any]  # a photo's number and outcome; and if it is kept, its labels and its series


def by_photo(rows: Sequence[Row]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(sorted(rows, key=lambda row: row.image.key), lambda row: row.image.key)]


def _chosen(rows: Sequence[Row]) -> list[list[Row]]:
    """The photos of analog instruments, and some of digital ones."""
    photos = by_photo(rows)
    analog = [group for group in photos if any(row.label and row.design not in UNLABELLED_DESIGNS for row in group)]
    if not analog:
        raise ValueError("the data set has no labelled photo of an analog instrument")
    others = [group for group in photos if all(row.design in OTHER_DESIGNS for row in group)]
    return analog + others[:: math.ceil(4 * len(others) / len(analog)) or 1]


def _earlier(folder: Path, photos: list[list[Row]]) -> dict[int, Entry]:
    """Start a journal, or read the one that was started for these very questions."""
    questions = [(row.image.key, row.text, str(row.label)) for group in photos for row in group]
    header, journal = hashlib.sha256(json.dumps(questions).encode()).hexdigest().encode(), folder / JOURNAL_FILE
    if not folder.exists() or not any(folder.iterdir()):
        folder.mkdir(parents=True, exist_ok=True)
        journal.write_bytes(header)
    if not journal.exists() or not (content := journal.read_bytes()).startswith(header):
        raise ValueError(f"{folder} is not empty: name a new folder, so that nothing is overwritten")
    entries = {}
    for line in content.splitlines()[1:]:
        with suppress(ValueError):  # torn by an interruption: that photo is labelled again
            entry = json.loads(line)
            entries[entry["number"]] = entry
    return entries


def _entry(reader: Reader, rows: list[Row], folder: Path, number: int) -> Entry:
    try:
        pixels = open_image(rows[0].image.load(), LONGEST_PX)
    except (OSError, ValueError):
        return {"number": number, "outcome": "broken"}
    labels, series = label_photo(reader, Photo(pixels), rows, f"{number:05d}.jpg")
    if not labels.instruments and any(row.design not in OTHER_DESIGNS for row in rows):
        return {"number": number, "outcome": "not agreed"}
    Image.fromarray(pixels).save(folder / labels.image, quality=95)
    outcome = "labelled" if labels.instruments else "with no dial"
    return {"number": number, "outcome": outcome, "series": series, "labels": json.loads(labels.to_line())}


def _weighted_lines(kept: list[Entry]) -> str:
    counts = Counter(entry["series"] for entry in kept)
    weights = {series: min(1, math.sqrt(SERIES / count)) for series, count in counts.items()}
    weights[""] = OTHERS_SHARE * (len(kept) - counts[""]) / max(1, counts[""])
    return "".join(replace(photo_labels(one["labels"]), weight=weights[one["series"]]).to_line() + "\n" for one in kept)


def label_dataset(rows: Sequence[Row], reader: Reader, folder: Path, meter: Meter = unmetered) -> Counter[str]:
    """Write the photos that could be labelled, and their labels, into a new folder. Count what became of them all."""
    photos = _chosen(rows)
    entries = _earlier(folder, photos)
    left = [number for number in range(len(photos)) if number not in entries]
    for entry in on_all_cores(lambda number: _entry(reader, photos[number], folder, number), left, "Labelling", meter):
        entries[entry["number"]] = entry
        with (folder / JOURNAL_FILE).open("a", encoding="utf-8") as journal:
            journal.write("\n" + json.dumps(entry))
    kept = [entry for _, entry in sorted(entries.items()) if "labels" in entry]
    (folder / LABELS_FILE).write_bytes(_weighted_lines(kept).encode())
    (folder / JOURNAL_FILE).unlink()
    return Counter(entry["outcome"] for entry in entries.values())


def summary(outcomes: Counter[str]) -> str:
    return ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
