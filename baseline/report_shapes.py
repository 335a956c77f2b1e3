"""What is reported for a drawing of shapes."""

import math
from collections.abc import Sequence

import numpy as np

from baseline.instruments.shapes import ShapeReading, read_shapes
from baseline.reading import Reading, Result, box_around
from baseline.shape_question import Quantity, ShapeQuestion, Thing, parse_shape_question
from geometry.failure import Failure
from geometry.plane import Array
from geometry.shapes import Shape

MOST_CONFIDENCE = 0.99  # the wording may always have been misunderstood
RIGHT_WITHIN = 0.1  # DisTANCE's tolerance


def _confidence(found: ShapeReading) -> float:
    """The chance of being right, taking the interval as two standard deviations each way."""
    sigma = sum(one.error for one in found.measured) / 2
    return round(MOST_CONFIDENCE * math.erf(RIGHT_WITHIN / (math.sqrt(2) * sigma + 1e-9)), 3)


def _reading(found: ShapeReading, shapes: Sequence[Shape], size: Array, notes: Sequence[str]) -> Reading:
    corners = [one.shape.figure.outline if one.shape else np.array([[0, 0], size]) for one in found.measured]
    box = box_around(np.vstack(corners), size)
    return Reading(
        found.value,
        found.unit,
        found.interval,
        _confidence(found),
        "shapes",
        box,
        None,
        tuple(notes),
        tuple(shapes),
        found,
    )


def _listed(shape: Shape, size: Array) -> Reading:
    found = read_shapes([shape], size, ShapeQuestion(Quantity("area", Thing("shape"))))
    assert isinstance(found, ShapeReading)
    measures = ", ".join(f"{name} {value:.1f}" for name, value in shape.figure.measures.items())
    return _reading(found, [shape], size, [f"{shape.name}: {measures}"])


def report_shapes(shapes: Sequence[Shape], size: Array, question: str) -> Result:
    """The answer to the question; with no question, each shape's area."""
    if not question.strip():
        return Result(tuple(_listed(shape, size) for shape in shapes), "", None)
    parsed = parse_shape_question(question)
    found = parsed if isinstance(parsed, Failure) else read_shapes(shapes, size, parsed)
    if isinstance(found, Failure):
        box = box_around(np.array([[0, 0], size]), size)
        return Result((Reading(None, None, None, 0.0, "shapes", box, found, (), tuple(shapes), None),), "", found)
    notes = [f"{m.quantity.measure} of the {m.quantity.thing}: {m.size:.2f} {m.unit}" for m in found.measured]
    answer = f"Final Answer: {found.value:.2f} {found.unit or ''}".rstrip()
    return Result((_reading(found, shapes, size, notes),), answer, None)
