import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from shapes.measure import relative_errors

from baseline import Stage, read
from baseline.benchmarks.datasets import load_dataset
from baseline.diagnosis.overlay import draw_overlay
from geometry.contours import find_shapes
from geometry.plane import rotation


@pytest.fixture(scope="module")
def drawing():
    image = Image.new("RGB", (800, 600), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse([100, 100, 300, 300], "red", "black")
    draw.polygon([(400, 100), (700, 100), (400, 500)], "yellow", "black")
    draw.polygon([(100, 400), (200, 400), (200, 500), (100, 500)], "blue", "black")
    draw.polygon([(20, 540), (220, 560), (90, 551)], "purple", "black")
    draw.regular_polygon((700, 480, 60), 5, fill="green", outline="black")
    draw.rectangle([740, 200, 900, 300], "orange", "black")
    return image


@pytest.mark.parametrize(
    ("question", "value", "answer"),
    [
        ("The radius of the red circle relative to the width of the image?", 0.125, None),
        ("The ratio of the yellow triangle's longest side to its shortest side?", 5 / 3, "1.67"),
        ("Using the blue square as the unit, what is the area of the red circle?", math.pi, "3.14"),
        ("The longest side of the purple triangle over the side of the blue square?", 2.01, "2.01"),
        ("What is the perimeter of the yellow triangle?", 1200, None),
    ],
)
def test_ratios(drawing, question, value, answer):
    result = read(drawing, question)
    assert result.value == pytest.approx(value, rel=0.003)
    assert result.readings[0].interval[0] < value < result.readings[0].interval[1]
    assert answer is None or float(result.answer.split()[-1]) == pytest.approx(float(answer), abs=0.011)


@pytest.mark.parametrize(
    ("question", "stage", "named"),
    [
        ("The area of the green circle relative to the image?", Stage.DETECT, "no green circle"),
        ("The area of the green pentagon relative to the image?", Stage.DETECT, "no green pentagon"),
        ("The area of the orange rectangle, which is cut off?", Stage.DETECT, "no orange rectangle"),
        ("The area of the triangle relative to the image?", Stage.QUESTION, "fits 2 shapes"),
        ("The radius of the yellow triangle?", Stage.QUESTION, '"radius" is not a measure'),
        ("The area of the red circle relative to its radius?", Stage.QUESTION, "an area has no ratio to a length"),
        ("What is the reading?", Stage.QUESTION, "names no shape"),
    ],
)
def test_failures(drawing, question, stage, named):
    result = read(drawing, question)
    assert (result.value, result.answer, result.failure.stage) == (None, "", stage)
    assert named in result.failure.reason


def test_with_no_question_every_shape_is_listed_and_drawn(drawing):
    result = read(drawing)
    names = [reading.notes[0].partition(":")[0] for reading in result.readings]
    assert names == ["yellow triangle", "red circle", "blue rectangle", "purple triangle"]
    assert (np.asarray(draw_overlay(np.asarray(drawing), result)) == (255, 0, 200)).all(axis=-1).sum() > 2000


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.floats(0, 180), st.floats(20, 90), st.sampled_from([0, 1, 2, 4]))
@example(42, 20, 4)  # an outline so thick that it has flat areas of its own
def test_a_rectangle_measures_the_same_at_any_turn_and_outline_width(turn, height, outline):
    image = Image.new("RGB", (1600, 1600), "white")
    for grown, colour in [(outline, "black"), (-outline, "orange")]:
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [120 + grown, height + grown] @ rotation(turn)
        ImageDraw.Draw(image).polygon((4 * corners + 800).ravel().tolist(), colour)
    (shape,) = find_shapes(np.asarray(image.reduce(8)))
    assert shape.name == "orange rectangle"
    assert [shape.figure.measures[f"{side} side"] for side in ("shortest", "longest")] == pytest.approx(
        [height, 120], abs=0.5
    )


def test_generated_drawings():
    assert np.mean(relative_errors(range(40)) < 0.1) >= 0.95


def test_distance(data):
    rows = load_dataset(str(data / "distance/benchmark.parquet"), None)
    results = [read(row.image.load(), row.text) for row in rows]
    errors = np.array(
        [abs(float(r.answer.split()[-1]) / row.label.ratio - 1) for r, row in zip(results, rows, strict=True)]
    )
    assert np.mean(errors < 0.02) >= 0.95
    assert (errors >= 0.1).sum() <= 1  # one triangle is 6 px high, and its label counts a seventh that was never drawn
    low, high = results[errors.argmax()].readings[0].interval
    assert low < rows[errors.argmax()].label.ratio < high
