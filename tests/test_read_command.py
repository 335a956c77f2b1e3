import csv
import json
import subprocess
import sys

import pytest
from drawing import dial
from PIL import Image

NO_NETWORK_NO_TORCH = """
import sys
sys.modules["torch"] = None
def refuse(event, arguments):
    assert not event.startswith(("socket.connect", "socket.getaddrinfo")), event
sys.addaudithook(refuse)
from baseline.cli import main
main()
"""


@pytest.fixture
def run(tmp_path):
    dial("0 2 4 6 8 10", 2, unit="bar").save(tmp_path / "good.png")
    Image.new("RGB", (300, 200), "grey").save(tmp_path / "blank.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "good.png").read_bytes()[:3000])

    def command(*arguments):
        line = [sys.executable, "-c", NO_NETWORK_NO_TORCH, *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)

    return command


def test_text(run):
    done = run("read", "good.png")
    assert (done.returncode, done.stdout, done.stderr) == (0, "good.png: 4 bar\n", "")


def test_unread_photo_gives_no_number(run):
    done = run("read", "blank.png")
    assert (done.returncode, done.stdout) == (1, "blank.png: no reading (detect: no instrument was found)\n")


def test_the_least_confidence_moves_the_line_and_leaves_the_answer(run):
    done = run("read", "good.png", "--json", "--min-confidence", "1")
    row = json.loads(done.stdout)
    assert (done.returncode, row["readings"][0]["value"], row["answer"]) == (1, None, "Final Answer: 4 bar")
    assert "between 0 and 1" in run("read", "good.png", "--min-confidence", "60").stderr


def test_folder_with_a_broken_file(run, tmp_path):
    (tmp_path / "good.png").rename(tmp_path / "=good.png")
    done = run("read", ".", "--json", "--csv", "table.csv", "--overlay", "drawn")
    assert done.returncode == 2
    assert done.stderr.startswith("error: cut.png: ") and done.stderr.count("\n") == 1
    good, blank, cut = map(json.loads, done.stdout.splitlines())
    assert (good["answer"], good["failure"], good["readings"][0]["design"]) == ("Final Answer: 4 bar", None, "dial")
    assert good["readings"][0]["interval"][0] < 4 < good["readings"][0]["interval"][1]
    assert [(row["answer"], row["failure"]["stage"]) for row in (blank, cut)] == [("", "detect"), ("", "input")]
    rows = csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
    assert [(row["image"], row["value"]) for row in rows] == [("'=good.png", "4"), ("blank.png", ""), ("cut.png", "")]
    assert {path.name for path in (tmp_path / "drawn").iterdir()} == {"=good.overlay.jpg", "blank.overlay.jpg"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jpg"], "missing.jpg: No such file"),
        (["good.png", "--range", "0-16"], "--range takes two numbers"),
        (["good.png", "--weights", "."], "not a weights folder"),
        (["good.png", "--csv", "blank.png"], "not a table of readings"),
    ],
)
def test_bad_input(run, arguments, message):
    done = run("read", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_predict_and_score_with_the_real_reader(run, tmp_path):
    label = {"evaluator": "interval_matching", "evaluator_kwargs": {"interval": [3.9, 4.1], "units": ["bar"]}}
    rows = [
        {"question_id": name, "question": "Reading?", "img_path": f"{name}.png"} | label for name in ("good", "cut")
    ]
    (tmp_path / "data.json").write_text(json.dumps(rows))
    assert run("predict", ".", "-o", "answers.json").returncode == 0
    scored = json.loads(run("score", ".", "answers.json", "--json").stdout)["questions"]
    assert (scored["good"]["correct"], scored["cut"]["correct"]) == (True, False)
