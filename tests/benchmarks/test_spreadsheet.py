"""Photos and a CSV file, as spreadsheets save it."""

import pytest

from baseline.benchmarks.datasets import load_dataset


def load(folder, text, encoding="utf-8", **options):
    for name in ("a.jpg", "b.jpg", "Küche.jpg", "котёл.jpg", "day1/c.JPG", "day1/d.png", "day2/d.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    (folder / "readings.csv").write_bytes(text.encode(encoding))
    return load_dataset(folder, **options)


@pytest.mark.parametrize(
    ("text", "encoding", "labels"),
    [
        ("file,reading\na.jpg,5\nb.jpg,10\n", "utf-8", ["4.8 to 5.2", "9.8 to 10.2"]),
        ("a.jpg;2,5 bar\r\nb.jpg;5 BAR\r\n", "utf-8-sig", ["2.4 to 2.6 bar", "4.9 to 5.1 bar"]),
        ("Value\tNotes\tFile name\n−50\tcold\ta.jpg\n", "utf-16", ["-51 to -49"]),
        ("Datei;Wert\nKüche.jpg;50 °C\n", "cp1252", ["49 to 51 °C"]),
        ("котёл.jpg;50\n", "cp1251", ["49 to 51"]),
        ('sep=,\nRound 3,\n\nphoto,reading (psi)\nc,"2,5"\n,\n', "utf-8", ["2.45 to 2.55 psi"]),
        ("file;reading;tol\na.jpg;1.200;0,5\nb.jpg;1 000;±1%\n", "utf-8", ["1199.5 to 1200.5", "990 to 1010"]),
        ("day2\\d.png,1.250,V,,10 mV\n", "utf-8", ["1.24 to 1.26 V"]),
        ("a.jpg,10:08 PM\n", "utf-8", ["10:07 to 10:09 or 22:07 to 22:09"]),
    ],
)
def test_labels(tmp_path, text, encoding, labels):
    questions = load(tmp_path, text, encoding)
    assert [str(question.label) for question in questions] == labels
    assert all(question.image.path.is_file() for question in questions)


def test_questions_and_ids(tmp_path):
    questions = load(tmp_path, "file,reading,question\na.jpg,4 bar,\na.jpg,58 psi,And the red scale?\nb.jpg,1:30,\n")
    assert [(question.id, question.text) for question in questions] == [
        ("a.jpg", "What is the reading in bar?"),
        ("a.jpg #2", "And the red scale?"),
        ("b.jpg", "What time is it?"),
    ]
    assert [questions[0].label.judge(f"Answer: {one}").correct for one in ("4.05 bar", "4.1 bar", "4 psi")] == [1, 0, 0]


def test_predicting_needs_no_readings(tmp_path):
    assert [question.label for question in load(tmp_path, "file,reading\na.jpg,\n", labels=False)] == [None]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b.jpg;high", "'high' is not a number or a time"),
        ("b.jpg;4-5", "not a number or a time"),
        ("b.jpg;10:75", "not a number or a time"),
        ("b.jpg;1.2.3", "not a number"),
        ("b.jpg;", "the reading is missing"),
        ("b.jpg;1,200", "ambiguous: write 1200 or 1,2000"),
        ("b.jpg;4 bsr", "unknown unit 'bsr'"),
        ("b.jpg;4;3", "decimal comma"),
        ("b.jpg;4 bar;psi", "in bar, but its unit is given as psi"),
        ("b.jpg;4;;-1", "negative"),
        ("b.jpg;4;;;5", "more cells than columns"),
        ("e.jpg;4", "no photo 'e.jpg'"),
        ("d.png;4", "write its whole path"),
        ("a.jpg;2", "already has a reading at .*line 2"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(ValueError, match=f"readings.csv, line 4: .*{message}"):
        load(tmp_path, f"file;reading;unit;tolerance\na.jpg;1\n\n{row}\n")
