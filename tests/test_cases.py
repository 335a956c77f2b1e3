"""Dials that other readers get wrong, end to end with the shipped weights."""

import io
import math

import numpy as np
import pytest
from drawing import FONT, dial
from PIL import Image, ImageDraw, ImageFont, ImageOps

from baseline import Reader, Stage, read
from geometry.parts import Pointer

TEN = "0 2 4 6 8 10"
COLD = "-40 -20 0 20 40 60"
NARROW_START = [-135] + [-135 + 270 * (index - 0.5) / 9.5 for index in range(1, 11)]
PSI = "0 40 80 120", [-135 + 270 * psi / 145.04 for psi in (0, 40, 80, 120)], "psi"

CASES = {
    "erased ticks": ("0 5 10 15 20 25", 3, {"divisions": 10, "erased": [*range(21, 30), 31, 32]}, 15, 0.25),
    "on zero": (TEN, 0, {}, 0, 0),
    "just below zero": (TEN, -0.05, {}, 0, 0.15),
    "on full scale": (TEN, 5, {}, 10, 0),
    "misprinted label": ("0 0.04 0.8 1.2 1.6", 2.5, {}, 1.0, 0.016),
    "thick counterweight": (TEN, 0.6, {"reach": 0.6, "tail": (0.35, 36)}, 1.2, 0.1),
    "narrow first interval": (
        "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1",
        2,
        {"bearings": NARROW_START, "size": 52},
        0.2,
        0.01,
    ),
    "decades": ("1 10 100 1000", 2, {}, 100, 0),
    "between decades": ("1 10 100 1000", 1.5, {}, 31.6, 1),
    "pipe aimed at the hub": (TEN, 1.7, {"pipe": True}, 3.4, 0.05),
    "below zero": (COLD, 1, {"unit": "°C"}, -20, 0.5),
    "no minus signs": (COLD.replace("-", ""), 1, {"unit": "°C"}, -20, 0.5),
    "tiny points": ("0 0.5 1 1.5 2 2.5", 3, {"point_px": 2}, 1.5, 0.02),
    "lone digits": ("0 1 2 3 4 5 6", 3.5, {}, 3.5, 0.06),
    "anticlockwise": (TEN, 1.5, {"bearings": [135, 81, 27, -27, -81, -135]}, 3, 0.1),
    "multiplier": ("0 1 2 3 4 5 6", 2.5, {"unit": "x1000 rpm"}, 2500, 60),
}


def read_case(name):
    labels, pointer, options, *_ = CASES[name]
    return read(dial(labels, pointer, **options))


@pytest.mark.parametrize("name", CASES)
def test_value(name):
    *_, value, tolerance = CASES[name]
    assert read_case(name).value == pytest.approx(value, abs=tolerance)


@pytest.mark.parametrize(
    ("name", "note"),
    [("misprinted label", "rejected the labels 0.04"), ("no minus signs", "restored the minus sign of -40, -20")],
)
def test_repairs_are_reported(name, note):
    assert note in read_case(name).readings[0].notes


def test_lone_digits_are_found():
    assert len(read_case("lone digits").readings[0].working.arc.labels) >= 5


@pytest.mark.parametrize(
    ("image", "stage"),
    [
        (dial("0 0.4 0.8 1.2 1.6", None, unit="MPa"), Stage.POINTER),
        (Image.new("RGB", (640, 480), "grey"), Stage.DETECT),
        (Image.new("RGB", (1, 1)), Stage.DETECT),
        (Image.new("RGB", (5000, 3)), Stage.DETECT),
    ],
)
def test_no_value_and_the_stage_to_blame(image, stage):
    result = read(image)
    assert (result.value, result.failure.stage) == (None, stage)


@pytest.mark.parametrize("turn", [0, 45, 90, 180])
def test_rotation(turn):
    image = dial(TEN, 3.3).rotate(turn, Image.Resampling.BICUBIC, fillcolor=(150, 160, 165))
    assert read(image).value == pytest.approx(6.6, abs=0.1)


def test_panel_meter_with_a_hidden_pivot():
    face = dial("0 10 20 30", 1.8, bearings=[-45, -15, 15, 45], size=52)
    draw = ImageDraw.Draw(face)
    draw.rectangle([120, 300, 600, 420], (30, 30, 30))
    draw.text((360, 250), "V", "black", ImageFont.truetype(FONT, 40), anchor="mm")
    result = read(ImageOps.expand(face.crop((150, 96, 570, 400)), 30, (30, 30, 30)))
    assert (result.value, result.unit) == (pytest.approx(18, abs=0.4), "V")


def test_perspective():
    image = dial(TEN, 1.3).transform(
        (720, 720), Image.Transform.PERSPECTIVE, (1.7, 0.1, -190, 0.15, 1.2, -40, 6e-4, 0), Image.Resampling.BICUBIC
    )
    assert read(image).value == pytest.approx(2.6, abs=0.1)


@pytest.mark.parametrize("unit", ["kPa", "kgf/cm²", "V", "mA", ""])
def test_unit_is_named_or_absent(unit):
    result = read(dial("0 20 40 60 80 100", 2.2, unit=unit))
    assert (result.value, result.unit) == (pytest.approx(44, abs=1), unit or None)


@pytest.mark.parametrize(
    ("asked", "value", "unit", "converted"),
    [("bar", 5, "bar", False), ("psi", 72.5, "psi", False), ("kPa", 500, "kPa", True)],
)
def test_question_picks_the_scale_or_converts(asked, value, unit, converted):
    result = read(dial(TEN, 2.5, unit="bar", inner=PSI), f"What is the pressure in {asked}?")
    assert (result.value, result.unit) == (pytest.approx(value, rel=0.02), unit)
    assert any(note.startswith("converted") for note in result.readings[0].notes) == converted


def test_a_multiplier_belongs_to_its_own_scale():
    gauge = dial(TEN, 2.5, unit="x100 kPa", inner=PSI)
    assert read(gauge, "In psi?").value == pytest.approx(72.5, rel=0.02)
    assert read(gauge, "In kPa?").value == pytest.approx(500, rel=0.02)


def test_question_about_another_quantity():
    result = read(dial(TEN, 2.5, unit="bar"), "What is the temperature?")
    assert (result.value, result.failure.stage) == (None, Stage.QUESTION)


def test_worn_face_needs_a_range():
    worn = dial("0 4 8 12 16", 1.5, size=1)
    assert read(worn).failure.stage == Stage.OCR
    result = read(worn, range=(0, 16), unit="bar")
    assert (result.value, result.unit) == (pytest.approx(6, abs=0.16), "bar")
    assert read(worn, range=(16, 0)).value == pytest.approx(10, abs=0.16)


def test_three_dials():
    panel = Image.new("RGB", (2160, 720))
    for index, pointer in enumerate([1, 2.5, 4]):
        panel.paste(dial(TEN, pointer, unit="bar"), (720 * index, 0))
    readings = sorted(read(panel).readings, key=lambda reading: reading.box)
    assert [reading.value for reading in readings] == pytest.approx([2, 5, 8], abs=0.1)
    for index, reading in enumerate(readings):
        assert reading.box == pytest.approx(np.array([110, 110, 610, 610]) + [720 * index, 0, 720 * index, 0], abs=40)
    for place, value in [("left", 2), ("middle", 5), ("right", 8)]:
        assert read(panel, f"What does the {place} gauge read?").value == pytest.approx(value, abs=0.1)


def test_exif_rotation_gives_upright_boxes(tmp_path):
    upright = ImageOps.pad(dial(TEN, 2), (1100, 720), color="grey", centering=(0, 0))
    exif = Image.Exif()
    exif[0x0112] = 6
    upright.rotate(90, expand=True).save(tmp_path / "sideways.jpg", exif=exif, quality=95)
    for source in (tmp_path / "sideways.jpg", Image.open(tmp_path / "sideways.jpg")):
        (reading,) = read(source).readings
        assert reading.value == pytest.approx(4, abs=0.1)
        assert reading.box == pytest.approx((110, 110, 610, 610), abs=40)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "WEBP"), ("CMYK", "JPEG"), ("P", "GIF"), ("RGBA", "PNG"), ("I;16", "TIFF"), ("RGB", "HEIF")],
)
def test_formats(mode, kind):
    image, file = dial(TEN, 2), io.BytesIO()
    deep = Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
    Reader()  # registers the HEIF plug-in
    (deep if mode == "I;16" else image.convert(mode)).save(file, kind)
    assert read(file.getvalue()).value == pytest.approx(4, abs=0.1)


def test_synthetic_only_weights_ship():
    reader = Reader("synthetic-only")
    assert reader.fingerprint != Reader().fingerprint
    assert reader.read(dial(TEN, 2)).value == pytest.approx(4, abs=0.1)


def test_a_stage_can_be_replaced():
    pivot = np.array([359.5, 359.5])
    reader = Reader(pointer=lambda face: (pivot, (Pointer(pivot, pivot - [0, 230]),)))
    assert reader.read(dial(TEN, 1)).value == pytest.approx(5, abs=0.05)


@pytest.mark.parametrize("known", [{"range": (1, 1)}, {"range": (0, math.nan)}, {"unit": "furlongs"}])
def test_misuse_raises(known):
    with pytest.raises(ValueError, match="range|unknown unit"):
        read(dial(TEN, 1), **known)
