"""The value stage for drawings of shapes: the quantities that a question names, and their ratio."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from baseline.shape_question import IMAGE, Quantity, ShapeQuestion
from geometry.failure import Failure, Stage
from geometry.plane import Array
from geometry.shapes import Polygon, Shape

EDGE_ERROR_PX = 0.5  # how far an edge may lie from where it was measured


@dataclass(frozen=True)
class Measured:
    quantity: Quantity
    shape: Shape | None  # None for the image
    size: float  # in pixels, or square pixels
    error: float  # relative

    @property
    def unit(self) -> str:
        return "px²" if self.quantity.measure == "area" else "px"


@dataclass(frozen=True)
class ShapeReading:
    measured: tuple[Measured, ...]  # what was asked for, then any reference
    value: float
    unit: str | None

    @property
    def interval(self) -> tuple[float, float]:
        error = sum(one.error for one in self.measured)
        return self.value * (1 - error), self.value * (1 + error)


def read_shapes(shapes: Sequence[Shape], size: Array, question: ShapeQuestion) -> ShapeReading | Failure:
    """`size` is the picture's width and height."""
    asked = _measure(question.asked, shapes, size)
    if isinstance(asked, Failure):
        return asked
    if question.reference is None:
        return ShapeReading((asked,), asked.size, asked.unit)
    reference = _measure(question.reference, shapes, size)
    if isinstance(reference, Failure):
        return reference
    if asked.unit != reference.unit:
        return Failure(Stage.QUESTION, "an area has no ratio to a length")
    return ShapeReading((asked, reference), asked.size / reference.size * question.factor, question.unit)


def _measure(quantity: Quantity, shapes: Sequence[Shape], size: Array) -> Measured | Failure:
    thing, shape, error = quantity.thing, None, 0.0
    if thing.kind == IMAGE:
        sizes = Polygon(size * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])).measures | {
            "width": size[0],
            "height": size[1],
        }
    else:
        fitting = [one for one in shapes if thing.colour in (None, one.colour) and thing.kind in _kinds(one)]
        if not fitting:
            seen = ", ".join(dict.fromkeys(one.name for one in shapes)) or "no circle, triangle or rectangle"
            return Failure(Stage.DETECT, f"there is no {thing} in the picture (found: {seen})")
        if len(fitting) > 1 and not thing.rank:
            return Failure(
                Stage.QUESTION,
                f'"the {thing}" fits {len(fitting)} shapes: say which, by colour or as the largest or smallest',
            )
        shape = (min if thing.rank == "smallest" else max)(fitting, key=lambda one: one.figure.measures["area"])
        sizes = _sizes(shape)
        error = EDGE_ERROR_PX * sizes["perimeter"] / sizes["area"] / (1 if quantity.measure == "area" else 2)
    if quantity.measure not in sizes:
        return Failure(
            Stage.QUESTION, f'"{quantity.measure}" is not a measure of the {thing}: name its {" or ".join(sizes)}'
        )
    return Measured(quantity, shape, float(sizes[quantity.measure]), error)


def _kinds(shape: Shape) -> list[str]:
    kind = shape.figure.kind
    return ["shape", kind, *["square"] * (kind == "rectangle" and shape.has_equal_sides)]


def _sizes(shape: Shape) -> dict[str, float]:
    """Its measures, with the looser names that can mean only one of them."""
    sizes = shape.figure.measures
    if shape.figure.kind == "circle":
        sizes |= {"width": sizes["diameter"], "height": sizes["diameter"]}
    elif shape.has_equal_sides:
        names = ["side", "width", "height", "length"] if shape.figure.kind == "rectangle" else ["side"]
        sizes |= dict.fromkeys(names, (sizes["shortest side"] + sizes["longest side"]) / 2)
    elif isinstance(shape.figure, Polygon) and shape.figure.kind == "rectangle":
        first, second = sorted(shape.figure.edges[:2], key=lambda edge: abs(edge[1]) / np.hypot(*edge))
        sizes["length"] = sizes["longest side"]
        if abs(first[1]) < 0.1 * abs(first[0]):  # only a level rectangle has a width and a height
            sizes |= {"width": float(np.hypot(*first)), "height": float(np.hypot(*second))}
    return sizes
