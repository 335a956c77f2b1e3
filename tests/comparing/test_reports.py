import csv

import pytest

from baseline.benchmarks.paired import Difference
from baseline.diagnosis.page import ReportFolder
from baseline.diagnosis.tables import Table


@pytest.mark.parametrize(
    ("text", "markdown", "spreadsheet", "latex"),
    [
        ("=1+1", "=1+1", "'=1+1", "=1+1"),
        ("a|b\n<i>", r"a\|b \<i\>", "a|b\n<i>", r"a\textbar{}b \textless{}i\textgreater{}"),
        (r"\input{x} 5%", r"\\input{x} 5%", r"\input{x} 5%", r"\textbackslash{}input\{x\} 5\%"),
        ("[a](b) & $_", r"\[a\](b) \& \$\_", "[a](b) & $_", r"{[}a{]}(b) \& \$\_"),
    ],
)
def test_text_stays_text(text, markdown, spreadsheet, latex):
    table = Table("t", "T", [text], [[text]])
    assert table.markdown() == f"| {markdown} |\n| --- |\n| {markdown} |\n"
    assert list(csv.reader(table.csv().decode("utf-8-sig").splitlines(keepends=True))) == [[spreadsheet]] * 2
    assert table.latex().count(f"\n{latex} \\\\\n") == 2


def test_numbers_stay_numbers_in_csv():
    table = Table("t", "T", ["n", "gap"], [[-3, Difference(-1.5, (-4.0, 1.0), 3)], [2, None]])
    assert table.csv().decode("utf-8-sig").splitlines() == ["n,gap,gap low,gap high", "-3,-1.5,-4.0,1.0", "2,,,"]


def write(folder, *names):
    ReportFolder(folder).write("base.html", {}, [Table(name, name, ["a"], [[1]]) for name in names])


def test_a_report_replaces_only_its_own_files(tmp_path):
    write(tmp_path, "old")
    (tmp_path / "tables/old.tex").write_text("edited")
    (tmp_path / "tables/notes.txt").write_text("mine")
    write(tmp_path, "new")
    left = sorted(file.name for file in (tmp_path / "tables").iterdir())
    assert left == ["new.csv", "new.md", "new.tex", "notes.txt", "old.tex"]


@pytest.mark.parametrize("name", ["index.html", "report.json", "tables/t.csv"])
def test_a_report_stops_at_a_file_that_it_did_not_write(tmp_path, name):
    (tmp_path / "tables").mkdir()
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match="not written by a report"):
        write(tmp_path, "t")
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == ["mine"]
