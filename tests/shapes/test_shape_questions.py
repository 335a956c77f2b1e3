"""The grammar, on wordings written for this test."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baseline.shape_question import Quantity, ShapeQuestion, Thing, is_about_shapes, parse_shape_question
from geometry.failure import Failure

A, B = "the red circle", "the blue triangle"
RED, BLUE, IMAGE = Thing("circle", "red"), Thing("triangle", "blue"), Thing("image")


@pytest.mark.parametrize(
    "wording",
    [
        f"What is the ratio of the area of {A} to that of {B}?",
        f"What is the area ratio between {A} and {B} in the image?",
        f"How many times larger is {A} than {B}?",
        f"How many times smaller is {B} than {A}?",
        f"Using {B}'s area as the unit, how large is {A}?",
        f"Taking the area of {B} to be one, find the area of {A}.",
        f"If {B} has an area of 1, what is the area of {A}?",
        f"Given that the area of {B} equals 1.0, estimate {A}’s area.",
        f"With the area of {B} as reference, measure {A}.",
        f"Compared to {B}, how big is {A} by area?",
        f"What fraction of {B}'s area does {A} cover?",
        f"How many times does {B} fit into {A}?",
        f"Look at the picture. Divide {A}'s area by {B}'s. Give a decimal number.",
        f"Find the area of {A} as a proportion of the area of {B}.",
        f"Determine the proportion of the area of {A} to the area of {B}.",
        f"In terms of area, how does {A} compare to {B}?",
        f"Express {A}'s area in units of the area of {B}, which is 1.",
        f"How much larger is {A} than {B}, as a ratio of areas?",
        f"If we divide the area of {A} by the area of {B}, what do we get?",
        "RED\u00a0CIRCLE area / blue triangle area = ?",
    ],
)
def test_wordings_of_one_ratio(wording):
    assert is_about_shapes(wording)
    assert parse_shape_question(wording) == ShapeQuestion(Quantity("area", RED), Quantity("area", BLUE))


@pytest.mark.parametrize(
    ("wording", "asked", "reference", "rest"),
    [
        ("The ratio of the width to the height of the image?", ("width", IMAGE), ("height", IMAGE), ()),
        (
            f"The longest side of {B} relative to its shortest side?",
            ("longest side", BLUE),
            ("shortest side", BLUE),
            (),
        ),
        (f"The length of the radius of {A} versus the image width?", ("radius", RED), ("width", IMAGE), ()),
        (
            f"If the image's width is 20 cm, what is the circumference of {A}?",
            ("perimeter", RED),
            ("width", IMAGE),
            (20, "cm"),
        ),
        (f"What percentage of the image does {A} cover?", ("area", RED), ("area", IMAGE), (100, "%")),
        (
            "The area of the navy triangle over the largest circle's?",
            ("area", BLUE),
            ("area", Thing("circle", rank="largest")),
            (),
        ),
        (f"What is the diameter of {A}?", ("diameter", RED), None, ()),
    ],
)
def test_quantities(wording, asked, reference, rest):
    assert is_about_shapes(wording)
    assert parse_shape_question(wording) == ShapeQuestion(Quantity(*asked), reference and Quantity(*reference), *rest)


@pytest.mark.parametrize(
    ("wording", "missing"),
    [
        (f"What is the ratio of {A} to {B}?", "which measure of the red circle"),
        (f"What is the relative area of {A}?", "what to compare the red circle with"),
        (f"The area of {A} divided by the area of the blue blob?", "what to compare the red circle with"),
        ("What is the ratio of the areas?", "names no shape"),
        (f"What is the difference in area between {A} and {B}?", '"difference"'),
        (f"Is the area of {A} larger than that of {B}?", "other than a measure"),
        (f"Compare the areas of {A}, {B} and the green square.", "3 quantities"),
    ],
)
def test_failures_name_the_missing_part(wording, missing):
    assert missing in parse_shape_question(wording).reason


@pytest.mark.parametrize(
    "wording",
    [
        "What is the pressure in the image in pounds per square inch?",
        "What does the square meter on the left side of the image read?",
        "What is the reading of the gauge in the red circle?",
        "What is the length of the object in the image?",
        "What is the diameter of the red object, by the caliper?",
    ],
)
def test_questions_on_instruments_are_not_about_shapes(wording):
    assert not is_about_shapes(wording)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(f"{A} {B} image 's of area length side is 1 than to if one , its width".split())))
def test_any_words_parse_or_fail_with_a_reason(words):
    parsed = parse_shape_question(" ".join(words))
    assert parsed.reason if isinstance(parsed, Failure) else parsed.asked.measure
