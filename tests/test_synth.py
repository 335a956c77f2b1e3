import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from baseline.cli import app
from baseline.synthetic import cases, generate, rules
from baseline.synthetic.cases import Studio, appearances
from baseline.synthetic.description import read_description
from baseline.synthetic.divisions import interval
from baseline.synthetic.registry import KINDS
from baseline.synthetic.scene import APPEARANCES
from geometry.parts import TextKind
from geometry.plane import length

DIAL = 'range = [0, 16]\nmajor = 2\nminor = 0.5\nunit = "bar"\n'
PLUGIN = """
import numpy as np
from baseline.synthetic import Kind, Sample, register

def add():
    @register("grey card", Kind("linear", type="card"))
    def grey_card(chance, assets):
        level = chance.randrange(256)
        return Sample(np.full((40, 80, 3), level, np.uint8), "How grey?", level, None, 1)
"""


def synth(*arguments):
    return CliRunner().invoke(app, ["synth", *map(str, arguments)], catch_exceptions=False).output


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture
def describe(tmp_path):
    """Writes a description. What a test registers is forgotten after it."""
    from baseline.synthetic import GENERATORS, described

    def write(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return path

    yield write
    for table in (KINDS, GENERATORS, APPEARANCES, described._REGISTERED):
        table.pop("mine", None)


def test_workers_change_no_byte(tmp_path, describe):
    common = ["-n", 6, "--size", 128, "--describe", describe(DIAL), "--appearance", "roman_clock"]
    for workers in (1, 2):
        synth("-o", tmp_path / str(workers), "--workers", workers, "--export", "yolo", "--export", "coco", *common)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    rows = json.loads((tmp_path / "1/data.json").read_text())
    assert [(row["image_type"], row["meta_info"]["appearance"]) for row in rows[:2]] == [
        ("clock", "roman clock"),
        ("mine", "mine"),
    ]
    assert Image.open(tmp_path / "1" / rows[0]["img_path"]).size == (128, 128)


def test_the_catalogue_covers_the_benchmarks():
    types = {KINDS[name].type for name in appearances()}
    commonest = "thermometer,vernier caliper,clock,pressure gauge,voltmeter,water meter,ammeter,tachometer"
    assert {*commonest.split(","), "measuring cylinder", "electricity meter"} <= types
    assert len(types) >= 26 and sum(one.weight > 0 for one in APPEARANCES.values()) >= 39
    assert not any(APPEARANCES[name].weight for name, kind in KINDS.items() if kind.like)
    listed = [" ".join(line.split()) for line in synth("--list").splitlines()]
    assert {"roman clock clock clock yes", "badge dial gauge dial no"} <= set(listed)


@pytest.mark.parametrize(("name", "units"), [("voltmeter", "V mV kV"), ("gas meter", "m³"), ("pH meter", "pH")])
def test_named_appearances_keep_to_their_units(name, units):
    assert {generate(name, seed, size=64).unit for seed in range(4)} <= set(units.split())


@pytest.mark.parametrize("name", ["beaker", "syringe", "stem thermometer", "rain gauge"])
def test_an_interval_is_no_wider_than_the_ticks_that_were_drawn(name, monkeypatch):
    steps, comb = [], rules.Print.comb
    monkeypatch.setattr(rules.Print, "comb", lambda *given: (steps.append(given[2] / given[3]), comb(*given)))
    for seed in range(4):
        steps.clear()
        low, high = interval(sample := generate(name, seed, size=64))
        assert low < sample.value < high <= low + steps[0] + 1e-9


def test_a_sheet_is_drawn_once(tmp_path):
    arguments = ["--sheet", tmp_path / "s.png", "-n", 3, "--size", 64, "--workers", 1]
    assert "drew 3 pictures" in synth(*arguments) and np.std(Image.open(tmp_path / "s.png")) > 10
    with pytest.raises(ValueError, match="exists"):
        synth(*arguments)


def test_blender_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(cases, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match="'blender' extra"):
        synth("-o", tmp_path / "out", "--backend", "blender")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("more", ["", "sweep = -90\n", 'shape = "straight"\n', '[second]\nunit = "psi"\n'])
def test_a_described_instrument_is_drawn_as_described(describe, more):
    Studio(descriptions=(read_description(describe(DIAL + more)),)).choose([])
    sample = generate("mine", 0, size=400)
    numerals = [text for text in sample.truth.texts if text.box.kind == TextKind.NUMERAL]
    assert [text.best for text in numerals[:9]] == [str(value) for value in range(0, 17, 2)]
    assert (len(numerals) > 9) == ("second" in more)
    assert (sample.unit, np.ptp(interval(sample))) == ("bar", pytest.approx(0.5))
    nearest = length(sample.truth.ticks.points[:33] - sample.truth.pointers[0].tip).argmin()
    assert abs(nearest * 0.5 - sample.value) <= 0.75


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_description_may_be_saved_by_windows(describe, encoding):
    assert read_description(describe(DIAL.replace("\n", "\r\n"), encoding)) == read_description(describe(DIAL))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DIAL + "\n# note\nswep = 90", "line 7: swep: unknown key"),
        (DIAL + "sweep = ninety", "line 5: not TOML"),
        (DIAL + 'sweep = "90"', "line 5: sweep: expected a number"),
        (DIAL + 'shape = "straight"\nsweep = 90', "line 6: sweep: it is only for"),
        (DIAL + '[colours]\nface = "white"\nink = "blak"', "line 7: colours.ink: expected a colour"),
        (DIAL + '[second]\nunit = "furlong"', "line 6: second.unit: unknown unit"),
        (DIAL + '[second]\nunit = "V"', "line 5: second: the range is missing"),
        (DIAL + 'colours = "red"', "line 5: colours: expected a table"),
        (DIAL.replace("0.5", "0.3"), "line 3: minor: 0.3 does not divide"),
        (DIAL.replace("major = 2", "major = 20"), "line 2: major: the range must hold"),
        ('unit = "V"\nrange = [\n  9,\n  1,\n]', "line 2: range: expected the lowest"),
        ("range = [0, nan]", "line 1: range: expected a number"),
        ("", "line 1: the range is missing"),
        (DIAL + 'name = "compass"', "already an appearance named 'compass'"),
    ],
)
def test_a_bad_description_gets_its_line_and_cause(describe, text, message):
    with pytest.raises(ValueError, match=message):
        synth("--list", "--describe", describe(text))


@pytest.mark.parametrize(("target", "status"), [("grey_cards:add", 0), ("grey_cards:absent", 2)])
def test_an_installed_plugin_draws_in_workers(tmp_path, target, status):
    (info := tmp_path / "grey_cards-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: grey-cards\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[gaugereader.generators]\ngrey = {target}\n")
    (tmp_path / "grey_cards.py").write_text(PLUGIN)
    command = [sys.executable, "-c", "from baseline.cli import main; main()", "synth", "-o", "out", "-n", "2"]
    command += ["--appearance", "grey card", "--workers", "2", "--size", "64"]
    paths = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])])}
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | paths, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    if status:
        assert "plug-in grey (grey_cards:absent) failed" in done.stderr
        return
    row = json.loads((tmp_path / "out/data.json").read_text())[1]
    picture, (low, high) = (
        np.asarray(Image.open(tmp_path / "out" / row["img_path"])),
        row["evaluator_kwargs"]["interval"],
    )
    assert picture.shape == (32, 64, 3) and low <= picture.mean() <= high
