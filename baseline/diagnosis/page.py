"""Writes a report: `index.html`, `report.json`, and the tables, plots and images that go with them."""

import hashlib
import io
import json
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from PIL import Image

from baseline.diagnosis.plots import Plot
from baseline.diagnosis.tables import Table

PAGE, DATA = "index.html", "report.json"
RECORD = ".gaugereader-report"  # a checksum and a name on each line, for the files that a report wrote
GALLERY_SIDE_PX = 720


class ReportFolder:
    """Collects the files of a report, and writes them together. Make it first: it refuses an unfit folder at once.

    It replaces or removes only what an earlier report wrote there and nobody has changed since.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._files = folder, dict[str, bytes]()
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"{folder} exists and is not a folder: name another output")
        self._check([PAGE, DATA])

    def plot(self, name: str, plot: Plot) -> str:
        """Add a plot, under a name that is safe in a path; returns its address in the page."""
        return self._add(f"plots/{name}.svg", plot.svg())

    def image(self, image: Image.Image) -> str:
        """Add a reduced copy of an image; returns its address in the page."""
        image, content = image.convert("RGB"), io.BytesIO()
        image.thumbnail((GALLERY_SIDE_PX, GALLERY_SIDE_PX))
        image.save(content, "JPEG", quality=82)
        return self._add(f"images/{_checksum(content.getvalue())[:16]}.jpg", content.getvalue())

    def write(self, template: str, data: Mapping[str, Any], tables: Iterable[Table], **context: Any) -> Path:
        """Write everything, and return the path of the page.

        Args:
            template: A file in `templates/` that extends `base.html`. It gets `context`, and `tables` by name.
            data: The content of `report.json`, to which the tables are added.
        """
        named = {table.name: table for table in tables}
        for name, table in named.items():
            self._add(f"tables/{name}.md", table.markdown())
            self._add(f"tables/{name}.csv", table.csv())
            self._add(f"tables/{name}.tex", table.latex())
        self._add(DATA, json.dumps({**data, "tables": {name: one.to_json() for name, one in named.items()}}, indent=1))
        templates = jinja2.Environment(
            loader=jinja2.PackageLoader("baseline.diagnosis"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.globals["version"] = version("gaugereader")
        self._add(PAGE, templates.get_template(template).render(context, tables=named))
        self._save()
        return self._folder / PAGE

    def _add(self, name: str, content: str | bytes) -> str:
        self._files[name] = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        return name

    def _save(self) -> None:
        earlier = self._check(self._files)
        self._folder.mkdir(parents=True, exist_ok=True)
        record = self._folder / RECORD
        entries = "".join(f"{_checksum(content)} {name}\n" for name, content in self._files.items())
        with record.open("a", encoding="utf-8") as file:  # so that an interrupted report can be written again
            file.write(entries)
        for name in earlier:
            (self._folder / name).unlink()
        for name, content in self._files.items():
            (self._folder / name).parent.mkdir(exist_ok=True)
            (self._folder / name).write_bytes(content)
        record.write_text(entries, encoding="utf-8")

    def _check(self, names: Iterable[str]) -> set[str]:
        """Raise ValueError if a name is taken by someone else's file; returns the files that are ours to replace."""
        record, ours = self._folder / RECORD, set()
        for line in record.read_text(encoding="utf-8").splitlines() if record.is_file() else []:
            checksum, _, name = line.partition(" ")
            path = self._folder / name
            inside = path.resolve().is_relative_to(self._folder.resolve())
            if inside and path.is_file() and _checksum(path.read_bytes()) == checksum:
                ours.add(name)
        for name in names:
            if name not in ours and (path := self._folder / name).exists():
                raise ValueError(f"{path} exists, and was changed or not written by a report: name another output")
        return ours


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
