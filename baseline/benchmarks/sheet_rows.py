"""The rows of a CSV file of photos and readings, however a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import charset_normalizer

from baseline.benchmarks.photos import FilePhoto
from baseline.benchmarks.rows import Row
from baseline.images import SUFFIXES

# The names that a header may give each column. With no header, the columns come in this order.
COLUMNS = {
    "file": r"(image|img|photo|picture)?(file)?(name|path)?",
    "reading": r"reading|value|answer",
    "unit": r"units?",
    "question": r"question",
    "tolerance": r"tolerance|tol",
}
DELIMITERS = "\t;,|"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1250", "cp1251", "gb18030", "cp932"]
BRACKETED = re.compile(r"[(\[](.*)[)\]]")

Line = tuple[int, list[str]]  # its number, and its cells


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Album:
    """The photos under a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.named = folder, defaultdict[str, list[Path]](list)
        for path in sorted(path for path in folder.rglob("[!.]*") if path.suffix.lower() in SUFFIXES):
            for name in (path.name, path.stem):
                self.named[_folded(name)].append(path)

    def _fitting(self, written: str) -> list[Path]:
        path = FilePhoto.under(self.folder, written).path
        named = self.named.get(_folded(path.name), []) if written else []
        return [path] if path.suffix.lower() in SUFFIXES and (path in named or path.is_file()) else named

    def __contains__(self, written: str) -> bool:
        return bool(self._fitting(written))

    def photo(self, written: str) -> FilePhoto:
        """The one at this path, or else the only one of this name."""
        match self._fitting(written):
            case [path]:
                return FilePhoto(path)
            case []:
                raise ValueError(f"there is no photo {written!r} under {self.folder}")
            case paths:
                raise ValueError(f"{written!r} could be {paths[0]} or {paths[1]}: write its whole path")


def _text(path: Path, album: Album) -> str:
    """A short file fits several code pages: take the one that spells the photos' names and the units' signs."""
    texts = [
        str(match) for match in charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1)
    ]
    if not texts or "\0" in texts[0]:
        raise ValueError(f"{path}: not a text file: save the sheet as CSV")
    signs = [name for name in album.named if not name.isascii()] + ["°", "²", "³", "±"]
    return max(texts, key=lambda text: sum(map(_folded(text).__contains__, signs))).lstrip("\ufeff")


def _lines(path: Path, text: str, delimiter: str) -> list[Line]:
    reader, lines, number = (
        csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True),
        [],
        1,
    )
    try:
        for cells in reader:
            lines.append((number, [" ".join(cell.split()) for cell in cells]))
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}, line {number}: {error}; is a quotation mark left open?") from None
    return [(number, cells) for number, cells in lines if any(cells)]


def _column(heading: str) -> str:
    """Its key in COLUMNS, or "" for a column of something else."""
    word = re.sub(r"[\W_]", "", BRACKETED.sub("", heading).lower())
    return next((name for name, words in COLUMNS.items() if word and re.fullmatch(words, word)), "")


def _header(path: Path, lines: list[Line], album: Album) -> tuple[list[str], dict[str, str], list[Line]]:
    """The columns, what their headings say of every row, and the lines that hold data. A title may come first."""
    for index, (number, cells) in enumerate(lines):
        columns = list(map(_column, cells))
        if {"file", "reading"} <= set(columns):
            if twice := [name for name in COLUMNS if columns.count(name) > 1]:
                raise ValueError(f"{path}, line {number}: two columns could be the {twice[0]}: rename one")
            unit = BRACKETED.search(cells[columns.index("reading")])
            return columns, {"unit": unit[1]} if unit else {}, lines[index + 1 :]
        has_number = (
            len(cells) > 1 and cells[1][:1].isdigit() and index + 1 < len(lines) and lines[index + 1][1][0] in album
        )
        if has_number or any(cell in album or Path(cell).suffix.lower() in SUFFIXES for cell in cells):
            if index and (len(cells) > 2 or cells[0] not in album):  # another language's header may have any order
                raise ValueError(f'{path}, line {lines[index - 1][0]}: the header must name a "file" and a "reading"')
            return list(COLUMNS), {}, lines[index:]
    raise ValueError(f'{path}, line 1: expected a header with "file" and "reading", or a photo\'s name and its reading')


def sheet_rows(path: Path, album: Album) -> tuple[list[Row], str]:
    """Rows with the filled cells, by the keys of COLUMNS; and the delimiter."""
    text = _text(path, album)

    def fit(delimiter: str) -> tuple[int, int]:
        split = [cells for _, cells in _lines(path, text, delimiter) if len(cells) > 1]
        return sum(any(cell in album for cell in cells) for cells in split), len(split)

    delimiter = max(DELIMITERS, key=fit)
    columns, shared, lines = _header(path, _lines(path, text, delimiter), album)
    rows = []
    for number, cells in lines:
        if any(cells[len(columns) :]):
            raise ValueError(f"{path}, line {number}: more cells than columns; quote a cell that holds {delimiter!r}")
        filled = {name: cell for name, cell in zip(columns, cells, strict=False) if name and cell}
        rows.append(Row(f"{path}, line {number}", shared | filled))
    return rows, delimiter
