"""Clocks, levels, lengths and the other dials, end to end with the shipped weights."""

import io

import pytest
from drawing import caliper, clock, cylinder, dial, micrometer, ruler, stopwatch, thermometer
from PIL import Image

from baseline import read


def minutes_off(result, hours, minutes):
    return abs((result.value / 60 - 60 * hours - minutes + 360) % 720 - 360)


def test_a_long_second_hand_is_not_the_minute_hand():
    result = read(clock(4, 10, 40))
    assert result.value == pytest.approx(4 * 3600 + 10 * 60 + 40, abs=1)
    assert result.answer.startswith("Final Answer: 4:10:")


@pytest.mark.parametrize("numerals", [True, False])
@pytest.mark.parametrize("time", [(2, 58), (3, 2), (12, 0)])
def test_the_hour_near_the_full_hour(time, numerals):
    assert minutes_off(read(clock(*time, numerals=numerals)), *time) <= 1


@pytest.mark.parametrize("turn", [25, 90, 180])
def test_numerals_tell_how_a_clock_is_turned(turn):
    assert minutes_off(read(clock(7, 24).rotate(turn, Image.Resampling.BICUBIC, fillcolor=(170, 160, 150))), 7, 24) <= 1


def test_a_clock_stored_sideways(tmp_path):
    upright, exif = clock(8, 20, numerals=False, size=(1440, 1900)), Image.Exif()
    exif[0x0112] = 6
    upright.rotate(90, expand=True).save(path := tmp_path / "clock.jpg", exif=exif, quality=95)
    for source in (path, Image.open(io.BytesIO(path.read_bytes()))):
        result = read(source)
        assert minutes_off(result, 8, 20) <= 1
        assert result.readings[0].box == pytest.approx((110, 110, 610, 610), abs=30)


@pytest.mark.parametrize("turn", [0, -90, 35])
def test_a_thermometer_at_any_angle(turn):
    result = read(thermometer(23).rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=(140, 150, 160)))
    assert (result.value, result.unit) == (pytest.approx(23, abs=0.5), "°C")
    assert result.readings[0].design == "level"


@pytest.mark.parametrize(
    ("question", "value"), [("In Celsius?", -14), ("In Fahrenheit?", 6.8), ("温度是多少华氏度?", 6.8)]
)
def test_two_columns_with_no_minus_signs(question, value):
    assert read(thermometer(-14, -40, 50, fahrenheit=True, signs=False), question).value == pytest.approx(
        value, abs=1.2
    )


@pytest.mark.parametrize(("question", "length"), [("the left stone", 2.6), ("the right stone", 4.3)])
def test_a_thing_is_measured_without_its_shadow(question, length):
    picture = ruler([(1.2, 3.8, (110, 60, 40)), (6, 10.3, (60, 110, 70))])
    result = read(picture, f"What is the length of {question} in cm?")
    assert (result.value, result.unit) == (pytest.approx(length, abs=0.1), "cm")


def test_a_tape_that_prints_its_tens_only_now_and_then():
    result = read(ruler(first=5, brief=True), "What does the right end of the tape show, in cm?")
    assert result.value == pytest.approx(17.2, abs=0.4)


def test_a_fuel_gauge_reads_from_0_to_1():
    result = read(dial("E 1/2 F", 1.5, bearings=[-60, 0, 60], divisions=4, size=90))
    assert float(result.answer.split()[-1]) == pytest.approx(0.75, abs=0.02)


def test_the_selected_range_scales_a_meter():
    meter = dial("0 2 4 6 8 10", 2, unit="V")
    result = read(meter, "What is the voltage when the 100V range is selected?")
    assert (result.value, result.unit) == (pytest.approx(40, abs=1), "V")


def test_every_instrument_is_listed_and_the_question_picks_one():
    wall = Image.new("RGB", (1900, 800), (150, 160, 165))
    for left, picture in [(0, dial("0 2 4 6 8 10", 2, unit="bar")), (720, thermometer(31)), (1170, clock(9, 35))]:
        wall.paste(picture, (left, 0))
    assert sorted(reading.design for reading in read(wall).readings) == ["clock", "dial", "level"]
    assert read(wall, "What time is it?").answer == "Final Answer: 9:35"
    assert read(wall, "What is the temperature?").value == pytest.approx(31, abs=0.6)
    assert read(wall, "压力是多少?").value == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize(("value", "steps"), [(12.34, 50), (3.86, 50), (27.5, 50), (21.7, 10), (8.65, 20)])
def test_a_vernier_is_read_to_one_step(value, steps):
    result = read(caliper(value, steps))
    assert (result.value, result.unit) == (pytest.approx(value, abs=1.05 / steps), "mm")


@pytest.mark.parametrize("value", [2.31, 5.78, 7.49, 12.26, 18.03])
def test_a_thimble_settles_its_sleeve(value):
    result = read(micrometer(value))
    assert (float(result.answer.split()[-2]), result.answer[-2:]) == (pytest.approx(value, abs=0.011), "mm")


@pytest.mark.parametrize("value", [13, 47, 86])
def test_a_cylinder_is_read_at_the_bottom_of_its_meniscus(value):
    result = read(cylinder(value))
    assert (result.value, result.unit) == (pytest.approx(value, abs=0.8), "ml")


@pytest.mark.parametrize("seconds", [12, 437, 1015, 1622])
def test_a_stopwatch_counts_its_minutes(seconds):
    result = read(stopwatch(seconds))
    assert (result.value, result.unit) == (pytest.approx(seconds, abs=0.5), "s")
