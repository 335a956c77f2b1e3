"""Questions, units and recognised strings."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baseline.question import Question, parse_question
from baseline.reading import plain
from baseline.units import UNITS, unit_named
from ocr.ctc import decode

seeded = settings(derandomize=True, max_examples=100, deadline=None)


@pytest.mark.parametrize(
    ("question", "unit"),
    [
        ("What is the reading?", None),
        ("What is the current reading in a car?", None),
        ("Temperature in\u00a0degrees Fahrenheit?", "°F"),
        ("Temperature in ℃?", "°C"),
        ("The current in amperes (A)?", "A"),
        ("Pressure in pounds per square inch?", "psi"),
        ("Pressure in mm Hg?", "mmHg"),
        ("Pressure in mbar?", "mbar"),
        ("Weight in kilograms?", "kg"),
        ("Speed in KM/H?", "km/h"),
        ("Humidity in %?", "%"),
        ("What is the length of the stone in cm?", "cm"),
    ],
)
def test_unit_asked(question, unit):
    assert parse_question(question).unit == UNITS.get(unit)


@pytest.mark.parametrize(
    ("question", "parsed"),
    [
        ("What is the current reading right now?", Question()),
        ("The left tachometer in x1000 r/min?", Question(UNITS["rpm"], 1000, "rotation", (-1, 0))),
        ("The golden pointer of the middle barometer?", Question(None, 1, "pressure", (0, 0), "gold", weather=True)),
        ("The dial in the lower-right corner?", Question(place=(1, 1))),
    ],
)
def test_question(question, parsed):
    assert parse_question(question) == parsed


@pytest.mark.parametrize("unit", UNITS.values(), ids=range(len(UNITS)))
def test_every_unit_can_be_named_and_answered_in(unit):
    assert unit_named(unit.symbol) == parse_question(f"What is the reading in {unit.symbol}?").unit == unit
    assert not set(unit.symbol) & set("0123456789")


@seeded
@given(st.text())
def test_any_question_parses_to_a_unit_of_its_quantity(text):
    question = parse_question(text)
    assert question.unit is None or question.unit.quantity == question.quantity


@pytest.mark.parametrize(
    ("value", "source", "target", "converted"),
    [(100, "°C", "°F", 212), (-40, "°F", "°C", -40), (1, "bar", "psi", 14.504), (29.92, "inHg", "hPa", 1013.2)],
)
def test_conversion(value, source, target, converted):
    assert UNITS[source].convert(value, UNITS[target]) == pytest.approx(converted, rel=1e-4)


@seeded
@given(st.floats(-1e12, 1e12))
def test_numbers_are_written_plainly(number):
    assert set(plain(number)) <= set("-.0123456789")
    assert float(plain(number)) == pytest.approx(number, rel=1e-7)


def test_ctc_merges_repeats_and_sums_paths():
    steps = np.array([[0, 1, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0, 1]])
    assert decode(steps, ["", "1", "0"]) == {"110": 0.5, "10": 0.5}
