"""The value stage for digits, with no image and no network."""

import random

import numpy as np
import pytest

from baseline.instruments.counter import read_counter
from baseline.instruments.decades import Hand, run_of
from baseline.instruments.display import read_display
from baseline.instruments.scale import Known
from baseline.question import Question, parse_question
from baseline.synthetic.wheels import Counter
from geometry.parts import Parts, Text, TextBox, TextKind
from geometry.regions import Instrument, Strip


def row(kind, names, decimals=0):
    """None leaves a place empty."""
    texts = []
    for index, name in enumerate(names):
        at, text_kind = (
            np.array([15.0 * index, 0]),
            TextKind.DECIMAL if index >= len(names) - decimals else TextKind.DIGIT,
        )
        texts += [Text(TextBox(at, np.array([7.0, 0]), np.array([0, 10.0]), text_kind, at, at), ((name, 1.0),))] * bool(
            name
        )
    return Parts.bare(Strip.between(np.array([-8.0, 0]), np.array([15.0 * len(names) - 7, 0]), 10, kind), tuple(texts))


def test_loose_wheels_give_the_count_that_has_passed():
    chance = random.Random(0)
    for _ in range(300):
        count = (
            chance.randrange(1000) * 100 + chance.choice([99, 99, 9, chance.randrange(100)]) + chance.uniform(0.1, 0.7)
        )
        positions = Counter(4, 1, count, 1.5, False).positions(stepping=False)
        names = [f"{(position + chance.uniform(-0.08, 0.08)) % 10}" for position in positions]
        assert read_counter(row(Instrument.ROLLERS, names, 1), Question(), Known()).value == int(count) / 10


def test_loose_hands_are_settled_by_the_finer_ones():
    chance = random.Random(1)
    for _ in range(300):
        value = chance.randrange(10_000) + chance.uniform(0, 0.75)
        hands = [(value / 10**place + chance.uniform(-0.4, 0.4) * bool(place)) % 10 for place in (3, 2, 1, 0)]
        assert run_of([Hand(None, None, position) for position in hands]).digits == f"{int(value):04}"


@pytest.mark.parametrize("middle", [None, "?"])
def test_a_wheel_that_is_missing_or_covered_is_named(middle):
    failure = read_counter(row(Instrument.ROLLERS, ["1", "2", middle, "4", "5"]), Question(), Known())
    assert failure.reason == "wheel 3 from the left is hidden"


@pytest.mark.parametrize(
    ("shown", "value"),
    [
        ("-0.50", -0.5),
        (".5", 0.5),
        ("12.", 12),
        ("12:34", 45240),
        ("2019-08", None),
        ("1.2.19", None),
        ("4" * 12, None),
        ("-", None),
    ],
)
def test_what_a_screen_shows_is_a_number_or_a_time(shown, value):
    assert getattr(read_display(row(Instrument.DISPLAY, shown), Question(), Known()), "value", None) == value


@pytest.mark.parametrize(
    ("question", "caption"),
    [
        ("What is the SYS value?", "systolic"),
        ("舒张压是多少?", "diastolic"),
        ("What does the pulse oximeter read?", None),
    ],
)
def test_captions_in_questions(question, caption):
    assert parse_question(question).caption == caption
