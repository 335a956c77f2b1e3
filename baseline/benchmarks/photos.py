"""Where a question's photo is. Nothing is read until `load` is called."""

import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import pyarrow.parquet as pq

IMAGE_COLUMN = "image"
READ_BUFFER_BYTES = 1 << 20  # without a buffer, pyarrow reads a whole row group at once


class Photo(Protocol):
    @property
    def name(self) -> str:
        """What to call the photo in a message."""

    @property
    def key(self) -> str:
        """Equal for questions on the same photo, and the same in every run."""

    def load(self) -> bytes:
        """The encoded image. Raises OSError or ValueError if it cannot be fetched."""


@dataclass(frozen=True)
class FilePhoto:
    path: Path

    @classmethod
    def under(cls, folder: Path, written: str) -> "FilePhoto":
        """The photo at a path that a data set gives, which may have been written on Windows."""
        return cls(folder / written.strip().replace("\\", "/"))

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def key(self) -> str:
        return str(self.path.resolve())

    def load(self) -> bytes:
        return self.path.read_bytes()


class ImageColumn:
    """The images of a parquet file, streamed: going forwards is cheap, and going back rereads a row group."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._cells: Iterator[tuple[int, Any]] = iter(())
        self._last: tuple[int, Any] | None = None

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return ImageColumn, (self.path,)  # another process opens its own stream

    def cell(self, row: int) -> Any:
        with self._lock:
            last, self._last = self._last, None  # stays None if reading fails, so the next call starts afresh
            if last is None or row < last[0]:
                self._cells = self._stream(row)
                last = next(self._cells)
            while last[0] < row:
                last = next(self._cells)
            self._last = last
            return last[1].as_py()

    def _stream(self, wanted: int) -> Iterator[tuple[int, Any]]:
        """Row numbers and cells, from the start of the row group that holds the wanted row."""
        with pq.ParquetFile(self.path, buffer_size=READ_BUFFER_BYTES, pre_buffer=False) as file:
            end = 0
            for group in range(file.num_row_groups):
                start, end = end, end + file.metadata.row_group(group).num_rows
                if end > wanted:
                    batches = file.iter_batches(1, row_groups=[group], columns=[IMAGE_COLUMN], use_threads=False)
                    yield from enumerate((batch.column(0)[0] for batch in batches), start)


@dataclass(frozen=True)
class ParquetPhoto:
    column: ImageColumn
    row: int  # from 0

    @property
    def name(self) -> str:
        return f"{self.column.path}, row {self.row + 1}"

    @cached_property
    def key(self) -> str:
        """A checksum, since only their bytes show that two rows hold the same photo."""
        return hashlib.sha256(self.load()).hexdigest()

    def load(self) -> bytes:
        match self.column.cell(self.row):
            case bytes(content) | {"bytes": bytes(content)}:
                return content
            case {"path": str(written)}:
                return FilePhoto.under(self.column.path.parent, written).load()
        raise ValueError("the row holds no image")
