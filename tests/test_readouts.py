"""Displays, counters and small dials, end to end with the shipped weights."""

import numpy as np
import pytest
from drawing_digits import BARE, TAILED, lcd, monitor, register, water_meter
from PIL import Image

from baseline import read

BLOOD = [("SYS", "128", "mmHg"), ("DIA", "84", "mmHg"), ("PULSE", "67", "/min")]


@pytest.mark.parametrize("text", ["1.111", "11.11", "-1.1"])
def test_the_sign_and_the_point(text):
    assert read(lcd(text)).value == float(text)


@pytest.mark.parametrize("slant", [0, 8, 15])
def test_slanted_segments(slant):
    assert read(lcd("19.7", slant=slant)).value == 19.7


@pytest.mark.parametrize("style", [TAILED, BARE])
def test_both_styles_of_6_7_and_9_beside_a_speck(style):
    assert read(lcd("14679", speck=True, style=style)).value == 14679


@pytest.mark.parametrize("light", [0.4, 1, 1.6, np.linspace(0.35, 1.4, 700)[:, None]])
def test_any_brightness(light):
    assert read((np.asarray(lcd("385")) * light).clip(0, 255).astype(np.uint8)).value == 385


@pytest.mark.parametrize("unit", ["V", "kg", "°C"])
def test_the_unit_beside_the_value_and_no_other_number(unit):
    result = read(lcd("23.5", unit))
    assert (result.answer, len(result.readings), result.readings[0].design) == (
        f"Final Answer: 23.5 {unit}",
        1,
        "digital",
    )


def test_a_strip_cut_to_its_digits():
    assert read(lcd("4072.6").crop((135, 148, 505, 272)).resize((90, 30), Image.Resampling.LANCZOS)).value == 4072.6


@pytest.mark.parametrize(
    ("question", "answer"),
    [("", "128 mmHg"), ("What is the diastolic pressure?", "84 mmHg"), ("What is the heart rate?", "67 bpm")],
)
def test_the_question_picks_a_field(question, answer):
    assert read(monitor(BLOOD), question).answer == f"Final Answer: {answer}"


def test_a_caption_beats_the_usual_order():
    assert read(monitor([BLOOD[1], BLOOD[0]]), "What is the systolic pressure?").value == 128


def test_a_field_with_another_caption_is_not_the_answer():
    result = read(monitor(BLOOD[1:]), "What is the systolic pressure?")
    assert (result.value, result.failure.stage) == (None, "question")


@pytest.mark.parametrize("turn", [0, 40, 90, 180])
def test_red_wheels_are_decimals_at_any_rotation(turn):
    meter = water_meter([0, 0, 6, 1, 1, 0, 3, 2, 0], red=4).rotate(turn, Image.Resampling.BICUBIC)
    (reading,) = read(meter).readings
    assert (reading.value, reading.unit, reading.digits, reading.design) == (611.032, "m³", "00611.0320", "composite")


def test_a_last_wheel_between_two_digits():
    assert read(water_meter([0, 3, 7, 2, 4.5])).value == 3724


def test_a_covered_wheel_gives_no_number():
    result = read(water_meter([1, 3, 7, 2, 4], covered=2))
    assert (result.value, result.answer, result.failure.reason) == (None, "", "wheel 3 from the left is hidden")


@pytest.mark.parametrize(("hand", "value"), [(0.8, 252.08), (9.2, 251.92)])
def test_a_small_dial_settles_the_last_wheel(hand, value):
    assert float(read(water_meter([2, 5, 1.9], dials=[hand])).answer.split()[2]) == pytest.approx(value, abs=0.015)


def test_four_small_dials():
    assert read(water_meter([0, 0, 8, 1, 6], dials=[3.97, 9.74, 7.4, 4.2])).value == pytest.approx(816.3974, abs=1e-4)


def test_a_hidden_small_dial_ends_the_number():
    result = read(water_meter([0, 0, 8, 1, 6], dials=[3.57, 5.74, None, 4.2]))
    assert result.value == 816.35
    assert "a small dial is hidden, so the number ends before it" in result.readings[0].notes


@pytest.mark.parametrize("first_way", [1, -1])
def test_each_dial_of_a_register_turns_the_way_of_its_numerals(first_way):
    assert read(register([4.7, 7.3, 3.2, 2.0], first_way)).value == 4732
