"""The value stage of every design, on true parts and with no network."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baseline import Reader
from baseline.instruments.scale import Known
from baseline.question import parse_question
from baseline.synthetic import generate
from baseline.synthetic.scene import APPEARANCES
from geometry.arc import Arc
from geometry.axis import Axis
from geometry.carry import carry
from geometry.parts import Text, TextBox, TextKind, Ticks
from geometry.plane import affine, ray, rotation, transform
from geometry.regions import Instrument, Strip
from geometry.scale import Scale
from geometry.vernier import read_vernier
from ocr.pieces import with_joined

seeded = settings(derandomize=True, max_examples=40, deadline=None)
NO_TICKS = Ticks(np.zeros((0, 2)), np.zeros(0), np.zeros(0))


@seeded
@given(st.floats(0, 100), st.floats(-0.45, 0.45), st.sampled_from([0.5, 1, 60]))
def test_the_finer_reading_settles_the_coarser(value, error, period):
    settled, off = carry(value + error * period, value % period, period)
    assert (settled, off) == pytest.approx((value, error), abs=1e-6)


@seeded
@given(st.floats(3, 30), st.sampled_from([(10, 9), (10, 19), (20, 19), (20, 39), (50, 49)]), st.floats(-0.3, 0.3))
def test_a_vernier_corrects_a_rough_zero(zero, vernier, error):
    steps, span = vernier
    lines = zero + np.arange(steps + 1) * span / steps
    assert read_vernier(np.arange(90.0), lines, zero + error) == (pytest.approx(zero, abs=1e-6), steps)


@pytest.mark.parametrize("rough", [3.0, 40.0])
def test_a_whole_vernier_is_found_far_from_the_rough_zero(rough):
    assert read_vernier(np.arange(90.0), 17.35 + np.arange(21) * 1.95, rough) == (pytest.approx(17.35), 20)


def test_stray_lines_make_no_vernier():
    assert read_vernier(np.arange(60.0), np.sort(np.random.default_rng(0).uniform(5, 40, 25)), 5) is None


@seeded
@given(st.floats(-180, 180), st.floats(-0.2, 0.2))
def test_an_axis_takes_out_the_perspective(turn, tilt):
    seen = affine(300 * rotation(turn), [400, 400]) @ np.array([[1, 0, 0], [0, 1, 0], [0, tilt, 1]])
    values = np.linspace(-1, 1, 9)
    strip = Strip.between(*np.array([[0.0, -1], [0, 1]]), 0.15, Instrument.RULER).moved(seen)
    anchors = transform(seen, np.c_[np.zeros(9), values])
    axis = Axis.of(strip, strip.direction).fitted(anchors, NO_TICKS, values)
    positions, radii = axis.polar(anchors)
    assert np.diff(positions) == pytest.approx(np.diff(positions).mean(), rel=0.04)
    assert axis.point(positions) == pytest.approx(anchors, abs=0.1)
    assert radii == pytest.approx(1, abs=1e-3)


def numeral(x, y, string="1", half=(8.0, 6.0)):
    centre = np.array([x, y], float)
    box = TextBox(centre, np.array([half[0], 0]), np.array([0, half[1]]), TextKind.NUMERAL, centre * [0, 1], centre)
    return Text(box, ((string, 1.0),))


@seeded
@given(st.floats(-9, 9))
def test_a_column_of_numerals_shifts_onto_its_major_marks(shift):
    strip, places = Strip.between(*np.array([[0.0, 0], [0, 400]]), 30, Instrument.VESSEL), np.arange(0.0, 401, 5)
    ticks = Ticks.certain(np.c_[np.zeros(len(places)), places, places % 50 == 0])
    boxes = [numeral(20, y + shift).box for y in places[::10]]
    assert Axis.of(strip, strip.direction).anchors(boxes, ticks)[:, 1] == pytest.approx(places[::10], abs=0.7)


@pytest.mark.parametrize(("x", "y", "expected"), [(20, 0, ["23"]), (-20, 0, ["32"]), (30, 0, []), (20, 5, [])])
def test_digits_side_by_side_may_be_one_numeral(x, y, expected):
    assert [text.best for text in with_joined([numeral(0, 0, "2"), numeral(x, y, "3")])] == ["2", "3", *expected]


def test_a_straight_scale_does_not_wrap_round():
    strip, values = Strip.between(*np.array([[0.0, 0], [0, 400]]), 30, Instrument.RULER), np.arange(9.0, 15)
    arc = Arc(Axis.of(strip, strip.direction), 1, Scale(360 / 14 * (values - 11), values, np.zeros(0)), (), 5)
    assert arc.scale.value_at(arc.positions(360 / 14 * 3.2)) == pytest.approx(14.2)


@seeded
@given(st.floats(-180, 180))
def test_a_strip_is_cut_at_the_edge_of_the_photo(bearing):
    middle = np.array([100.0, 50])
    strip = Strip.between(middle, middle + 500 * ray(bearing), 10, Instrument.RULER).cut_to(np.array([201, 101]))
    start, end = strip.ends
    assert start == pytest.approx(middle, abs=1e-3)
    assert abs((end - middle) / middle).max() == pytest.approx(1, abs=1e-3)


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.mark.parametrize("name", [name for name, one in APPEARANCES.items() if one.weight])
def test_true_parts_give_the_true_value(reader, name):
    right = 0
    for sample in (generate(name, seed) for seed in range(3)):
        size = np.array(sample.pixels.shape[1::-1])
        result = reader.interpret([sample.truth, *sample.others], parse_question(sample.question), Known(), size)
        working = result.readings[0].working
        value = working.in_unit_asked(working.value, working.question)[0] if working else np.inf
        right += abs(value - sample.value) <= sample.tolerance
    assert right >= 2


@pytest.mark.parametrize(
    ("question", "field", "expected"),
    [
        ("What time is it?", "kind", Instrument.CLOCK),
        ("What is the time shown by the stopwatch in seconds?", "kind", Instrument.STOPWATCH),
        ("游标卡尺的读数是多少?", "kind", Instrument.CALIPER),
        ("电流是多少?", "quantity", "current"),
        ("The volume in the measuring cup?", "unit", None),
        ("The volume in the measuring cup in oz", "quantity", "volume"),
        ("The volume of the blue liquid?", "liquid", "blue"),
        ("The second test tube from the left?", "rank", 1),
        ("The right - most end of the upper scale of the tape?", "end", (1, 0)),
        ("The right - most end of the upper scale of the tape?", "side", (0, -1)),
        ("The right - most end of the upper scale of the tape?", "place", None),
        ("The scale on the left side of the thermometer?", "side", (-1, 0)),
        ("The leftmost cylinder?", "place", (-1, 0)),
        ("The reading when the 0.6A range is selected?", "range", 0.6),
        ("The reading when the 0.6A range is selected?", "quantity", "current"),
    ],
)
def test_what_a_question_picks(question, field, expected):
    assert getattr(parse_question(question), field) == expected


@pytest.mark.parametrize("kind", [Instrument.STOPWATCH, Instrument.INDICATOR])
def test_a_gauge_that_was_taken_for_a_counted_dial_is_still_a_gauge(reader, kind):
    sample = generate("tachometer", 0)
    mistaken = replace(sample.truth, region=replace(sample.truth.region, kind=kind))
    result = reader.interpret([mistaken], parse_question(""), Known(), np.array([640, 640]))
    assert (result.value, result.unit) == (pytest.approx(sample.value, abs=sample.tolerance), sample.unit)
