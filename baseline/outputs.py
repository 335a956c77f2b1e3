"""The files that `read` writes beside what it prints."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from baseline.diagnosis.overlay import draw_overlay
from baseline.images import OVERLAY_SUFFIX, open_image
from baseline.reading import Result, plain

COLUMNS = ["image", "value", "unit", "low", "high", "confidence", "design", "left", "top", "right", "bottom", "failure"]


def inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # the byte order mark makes Excel read "°C" as UTF-8


class ReadingsTable:
    """A CSV file with a row for each instrument, and one for each photo with none. It replaces only its own kind."""

    def __init__(self, path: Path) -> None:
        if path.is_file() and path.stat().st_size:
            with path.open(encoding="utf-8-sig", errors="replace") as old:
                if old.readline(1000).strip() != ",".join(COLUMNS):
                    raise ValueError(f"{path} exists and is not a table of readings: name another file")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path, self._rows = path, [COLUMNS]

    def add(self, image: Path, result: Result) -> None:
        name = inert(str(image))
        for reading in result.readings:
            value, low, high = (
                ("",) * 3 if reading.interval is None else map(plain, (reading.value or 0, *reading.interval))
            )
            failure = "" if reading.failure is None else str(reading.failure)
            place = [reading.design, *map(str, reading.box)]
            self._rows.append([name, value, reading.unit or "", low, high, plain(reading.confidence), *place, failure])
        if not result.readings:
            self._rows.append([name, *[""] * (len(COLUMNS) - 2), str(result.failure)])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if len(self._rows) > 1:
            self._path.write_bytes(csv_bytes(self._rows))


class OverlayFolder:
    """Overlays named after their photos, with a suffix that keeps them from replacing one."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._uses = folder, Counter[str]()

    def add(self, image: Path, result: Result) -> None:
        self._uses[image.stem.casefold()] += 1
        uses = self._uses[image.stem.casefold()]
        name = image.stem + ("" if uses == 1 else f"~{uses}") + OVERLAY_SUFFIX
        draw_overlay(open_image(image), result).save(self._folder / name, quality=90)
