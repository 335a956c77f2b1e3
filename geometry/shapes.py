"""Flat shapes and their measures, in pixels. A shape's edge is the middle of its outline."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.plane import Array, length, normal, ray

SQUARE_TOLERANCE = 0.04  # how far a rectangle's sides may differ for it to answer to "square"


@dataclass(frozen=True, eq=False)
class Circle:
    centre: Array
    radius: float

    kind = "circle"

    @property
    def outline(self) -> Array:
        return self.centre + self.radius * ray(np.arange(0, 360, 3))

    @property
    def measures(self) -> dict[str, float]:
        radius = self.radius
        return {"radius": radius, "diameter": 2 * radius, "perimeter": math.tau * radius, "area": math.pi * radius**2}

    def distance(self, points: Array) -> Array:
        return abs(length(points - self.centre) - self.radius)


@dataclass(frozen=True, eq=False)
class Polygon:
    """A triangle or a rectangle, by its (N, 2) corners in order."""

    outline: Array

    @property
    def kind(self) -> str:
        return "triangle" if len(self.outline) == 3 else "rectangle"

    @cached_property
    def edges(self) -> Array:
        return np.roll(self.outline, -1, axis=0) - self.outline

    @property
    def measures(self) -> dict[str, float]:
        sides = length(self.edges)
        whole = {"perimeter": sides.sum(), "area": abs((normal(self.outline) * self.edges).sum()) / 2}
        if len(sides) == 3:
            named = dict(zip(("shortest side", "medium side", "longest side"), sorted(sides), strict=True))
        else:
            shorter, longer = sorted((sides[:2] + sides[2:]) / 2)
            named = {"shortest side": shorter, "longest side": longer, "diagonal": math.hypot(shorter, longer)}
        return {name: float(size) for name, size in (named | whole).items()}

    def distance(self, points: Array) -> Array:
        return self.side_distances(points).min(axis=1)

    def side_distances(self, points: Array) -> Array:
        offsets, edges = points[:, None] - self.outline, self.edges
        along = np.clip((offsets * edges).sum(axis=-1) / (length(edges) ** 2 + 1e-9), 0, 1)
        return length(offsets - along[..., None] * edges)


Figure = Circle | Polygon


@dataclass(frozen=True, eq=False)
class Shape:
    figure: Figure
    colour: str

    @property
    def name(self) -> str:
        return f"{self.colour} {self.figure.kind}"

    @property
    def has_equal_sides(self) -> bool:
        measures = self.figure.measures
        return (
            "longest side" in measures and measures["longest side"] < (1 + SQUARE_TOLERANCE) * measures["shortest side"]
        )
