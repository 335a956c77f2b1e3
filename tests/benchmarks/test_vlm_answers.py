import pytest

from baseline.benchmarks.scalebench import ChoiceLabel


@pytest.mark.parametrize(
    ("answer", "reading"),
    [
        ("B", 20),
        ("(b)", 20),
        ("B.20", 20),
        ("B. 35", 20),
        ("**Answer:** C", 30),
        ("The correct option is C.", 30),
        ("Answer is D", 40),
        ("B is right, as the needle is past 15", 20),
        ("Option A is too low. Final Answer: 25", 25),
        ("A reading of 3", 3),
        ("Final Answer: 3 A.", 3),
        ("It shows 21 °C.", 21),
        ("About 1,200 1/min", 1200),
        ("2.5 kg/cm2", 2.5),
        ("20-30", 30),
        ("Final Answer: -5", -5),
        ("E", None),
        ("I cannot tell.", None),
    ],
)
def test_letters_and_prose(answer, reading):
    assert ChoiceLabel("gauge", (10, 20, 30, 40), 20, "ABCD").reading(answer) == reading


@pytest.mark.parametrize("answer", ["A", "It is 3 o'clock.", "3:00pm"])
def test_times_in_prose(answer):
    assert ChoiceLabel("clock", (10800, 0), 10800, "AB").judge(answer).correct
