"""Rows of JSON, JSON Lines and parquet files, and their fields, with errors that say where the fault is."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from baseline.benchmarks.photos import IMAGE_COLUMN
from baseline.text_files import read_text

VISIBLE = re.compile(r"\S")
CONTEXT = 15  # characters quoted on each side of a syntax error


@dataclass(frozen=True)
class Row:
    place: str  # the file, and the line or row in it
    fields: dict[str, Any]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this row's place in front of any ValueError raised inside."""
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.place}: {error}") from error

    def has(self, name: str) -> bool:
        return self.fields.get(name) not in (None, "")

    def field(self, name: str) -> Any:
        if name not in self.fields:
            raise ValueError(f'"{name}" is missing; the row has {list(self.fields)}')
        return self.fields[name]

    def text(self, name: str) -> str:
        value = self.field(name)
        if not isinstance(value, str):
            raise ValueError(f'"{name}" must be text, not {value!r}')
        return value

    def id(self, name: str) -> str | int:
        match self.field(name):
            case str(text) if text.strip():
                return text.strip()
            case int(whole) if not isinstance(whole, bool):
                return whole
            case float(number) if number.is_integer():  # a data frame turns 1 into 1.0
                return int(number)
        raise ValueError(f'"{name}" must be text or a whole number, not {self.fields[name]!r}')

    def group(self, name: str, default: str) -> str:
        """An optional field to tabulate by, whatever its case."""
        return str(self.fields[name]).strip().lower() if self.has(name) else default


def finite_number(value: Any, name: str) -> float:
    """A number in the field `name`, whether it is written as one or as text."""
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'in "{name}", {value!r} is not a number')
    return number


def json_rows(path: Path) -> list[Row]:
    """The objects of a JSON list or of JSON Lines, in any of JSON's encodings."""
    rows = []
    for line, value in _json_values(path):
        if isinstance(value, list):
            rows += [Row(f"{path}, row {number}", item) for number, item in enumerate(value, 1)]
        else:
            rows.append(Row(f"{path}, line {line}", value))
    for row in rows:
        if not isinstance(row.fields, dict):
            raise ValueError(f"{row.place}: expected a JSON object, not {row.fields!r:.60}")
    return rows


def _json_values(path: Path) -> Iterator[tuple[int, Any]]:
    """Each top-level value of a file, with the line that it starts on."""
    text, decoder = read_text(path), json.JSONDecoder()
    line, start, end = 1, 0, 0
    while found := VISIBLE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{path}, line {error.lineno}, column {error.colno}"
            near = " ".join(text[max(0, error.pos - CONTEXT) : error.pos + CONTEXT].split())
            raise ValueError(f"{place}: not JSON near {near!r}: {error.msg}") from error
        yield line, value


def parquet_rows(path: Path) -> list[Row]:
    """The rows of a parquet file, without their images."""
    try:
        with pq.ParquetFile(path) as file:
            columns = file.schema_arrow.names
            table = file.read([name for name in columns if name != IMAGE_COLUMN])
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"{path}: not a readable parquet file: {error}") from error
    if IMAGE_COLUMN not in columns:
        raise ValueError(f'{path}: the column "{IMAGE_COLUMN}" is missing; the file has {columns}')
    return [Row(f"{path}, row {number}", fields) for number, fields in enumerate(table.to_pylist(), 1)]
