"""The tables of a report, and their exports. Text stays text in every format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from baseline.benchmarks.score import Estimate
from baseline.outputs import csv_bytes, inert

Cell = str | int | float | Estimate | None  # a float is shown to one decimal, and None as a dash

MARKDOWN_SPECIALS = re.compile(r"[\\`*_\[\]<>|&~$]")
LATEX = str.maketrans(
    {special: f"\\{special}" for special in "&%$#_{}"}
    | {special: f"{{{special}}}" for special in "[]*"}  # at the start of a row, \\ would take these as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"μ": r"\textmu{}", "Ω": r"\textohm{}", "≥": r"$\geq$", "≤": r"$\leq$", "−": "$-$"}  # pdfLaTeX lacks these
)
LATEX_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


@dataclass(frozen=True)
class Table:
    """One table. The macro `table` of `templates/base.html` shows it.

    Attributes:
        name: The stem of its exported files, and its key in `report.json`.
        note: What a reader must know to understand it, as plain text.
    """

    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"every row of the table {self.name!r} needs {len(self.columns)} cells")

    @property
    def texts(self) -> list[list[str]]:
        """The rows as they are shown, not yet escaped."""
        return [[_text(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold no text, and so are aligned right."""
        return [not any(isinstance(row[index], str) for row in self.rows) for index in range(len(self.columns))]

    def to_json(self) -> list[dict[str, Any]]:
        rows = ([asdict(cell) if isinstance(cell, Estimate) else cell for cell in row] for row in self.rows)
        return [dict(zip(self.columns, row, strict=True)) for row in rows]

    def markdown(self) -> str:
        header, *rows = ([_markdown(text) for text in row] for row in (self.columns, *self.texts))
        rule = ["---:" if numeric else "---" for numeric in self.numeric]
        table = "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))
        return table + (f"\n{_markdown(self.note)}\n" if self.note else "")

    def latex(self) -> str:
        """A `table` environment, shrunk to fit the page. It needs the packages booktabs and graphicx."""
        header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in (self.columns, *self.texts))
        alignment = "".join("r" if numeric else "l" for numeric in self.numeric)
        caption = _latex(f"{self.title}. {self.note}")
        tabular = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        lines = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}", LATEX_FIT, *tabular, r"\end{tabular}}"]
        return "\n".join([*lines, r"\end{table}", ""])

    def csv(self) -> bytes:
        """Numbers stay numbers, and the ends of an estimate's interval get columns of their own."""
        return csv_bytes(zip(*self._csv_columns(), strict=True))

    def _csv_columns(self) -> Iterator[list[object]]:
        for index, heading in enumerate(self.columns):
            cells = [row[index] for row in self.rows]
            yield [_csv_value(cell) for cell in (heading, *cells)]
            if any(isinstance(cell, Estimate) for cell in cells):
                for end, name in enumerate(("low", "high")):
                    ends = (cell.interval[end] if isinstance(cell, Estimate) else None for cell in cells)
                    yield [inert(f"{heading} {name}"), *ends]


def _text(cell: Cell) -> str:
    return "-" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell)


def _csv_value(cell: Cell) -> object:
    if isinstance(cell, str):
        return inert(cell)
    return cell.percent if isinstance(cell, Estimate) else round(cell, 4) if isinstance(cell, float) else cell


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def _markdown(text: str) -> str:
    return MARKDOWN_SPECIALS.sub(r"\\\g<0>", _one_line(text))


def _latex(text: str) -> str:
    return _one_line(text).translate(LATEX)
