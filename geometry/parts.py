"""The parts of an instrument, as the stages find them and as labels record them. Coordinates are photo pixels."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Self

import numpy as np

from geometry.plane import Array, jacobian, length, log_stretch, normal, normalised, ray, stretch, transform

_CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


@dataclass(frozen=True, eq=False)
class Region:
    """An instrument's place: the smallest circle on its face around scale and pivot, seen as an ellipse."""

    centre: Array
    axes: Array  # (2, 2), symmetric: maps the unit circle to the ellipse
    score: float = 1.0

    @classmethod
    def around_arc(cls, middle_deg: float, sweep_deg: float) -> Self:
        """The region of an arc of the unit circle, with its pivot at the origin."""
        half = np.radians(min(sweep_deg, 180)) / 2
        offset, radius = (np.cos(half), np.sin(half)) if sweep_deg >= 90 else (0.5 / np.cos(half),) * 2
        return cls(ray(middle_deg) * offset, radius * np.eye(2))

    @property
    def radius(self) -> float:
        return float(np.sqrt(np.linalg.det(self.axes)))

    @property
    def box(self) -> Array:
        """Left, top, right, bottom."""
        return np.r_[self.centre - length(self.axes), self.centre + length(self.axes)]

    def reach(self, points: Array) -> Array:
        """How far out points lie: 0 at the centre, 1 on the ellipse."""
        return length((points - self.centre) @ np.linalg.inv(self.axes))

    def matches(self, other: "Region") -> bool:
        """Whether both are likely the same instrument. A sub-dial is not its parent."""
        larger = max(self, other, key=lambda region: region.radius)
        smaller = other if larger is self else self
        return bool(larger.reach(smaller.centre) < 0.6 and smaller.radius > 0.55 * larger.radius)

    def moved(self, matrix: Array) -> Self:
        axes = stretch(*log_stretch(jacobian(matrix, self.centre) @ self.axes))
        return replace(self, centre=transform(matrix, self.centre), axes=axes)


@dataclass(frozen=True, eq=False)
class Pointer:
    """A needle, from its pivot (or the first part of it that shows) to its tip."""

    base: Array
    tip: Array
    outline: Array = field(default_factory=lambda: np.zeros((0, 2)))  # (N, 2): its mask as a polygon, tail included
    score: float = 1.0
    marker: float = 0.0  # how likely it is a set hand, which people move, rather than the one that measures
    colour: tuple[float, ...] = (0.0, 0.0, 0.0)  # RGB

    @property
    def direction(self) -> Array:
        return normalised(self.tip - self.base)

    def moved(self, matrix: Array) -> Self:
        base, tip, outline = (transform(matrix, points) for points in (self.base, self.tip, self.outline))
        return replace(self, base=base, tip=tip, outline=outline)


@dataclass(frozen=True, eq=False)
class Ticks:
    """Graduation marks, each as the point where it crosses the curve through the middles of the shortest marks."""

    points: Array  # (N, 2)
    scores: Array  # (N,)
    major: Array  # (N,): how likely each is a long or bold mark

    def moved(self, matrix: Array) -> Self:
        return replace(self, points=transform(matrix, self.points))


class TextKind(IntEnum):
    NUMERAL = 0
    UNIT = 1  # a unit or a multiplier
    WORD = 2


@dataclass(frozen=True, eq=False)
class TextBox:
    """A parallelogram around a piece of print."""

    centre: Array
    right: Array  # from the centre to the end of the text
    down: Array  # from the centre to its foot
    kind: TextKind
    anchor: Array  # the tick that a numeral labels
    home: Array  # the centre of the scale that it belongs to
    score: float = 1.0
    upright: float = 1.0  # how likely `right` points the way that it reads, and not the opposite way

    @property
    def height(self) -> float:
        return float(2 * length(self.down))

    @property
    def corners(self) -> Array:
        return self.centre + _CORNERS @ np.array([self.right, self.down])

    def facing(self, direction: Array) -> Self:
        """A rectangle of the same size that reads along a unit vector."""
        return replace(self, right=direction * length(self.right), down=normal(direction) * length(self.down))

    def turned_over(self) -> Self:
        return replace(self, right=-self.right, down=-self.down, upright=1 - self.upright)

    def moved(self, matrix: Array) -> Self:
        points = [self.centre, self.centre + self.right, self.centre + self.down, self.anchor, self.home]
        centre, end, foot, anchor, home = transform(matrix, points)
        return type(self)(centre, end - centre, foot - centre, self.kind, anchor, home, self.score, self.upright)


@dataclass(frozen=True, eq=False)
class Text:
    """A piece of print and what it may say."""

    box: TextBox
    readings: tuple[tuple[str, float], ...]  # with their probabilities, likeliest first

    @property
    def best(self) -> str:
        return self.readings[0][0] if self.readings else ""

    def moved(self, matrix: Array) -> Self:
        return type(self)(self.box.moved(matrix), self.readings)


@dataclass(frozen=True, eq=False)
class Parts:
    """Everything on one instrument's face."""

    region: Region
    pivot: Array
    pointers: tuple[Pointer, ...]
    ticks: Ticks
    texts: tuple[Text, ...]

    def moved(self, matrix: Array) -> "Parts":
        return Parts(
            self.region.moved(matrix),
            transform(matrix, self.pivot),
            tuple(pointer.moved(matrix) for pointer in self.pointers),
            self.ticks.moved(matrix),
            tuple(text.moved(matrix) for text in self.texts),
        )
