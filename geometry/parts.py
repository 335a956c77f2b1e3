"""The parts of an instrument, as the stages find them and as labels record them. Coordinates are photo pixels."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Self

import numpy as np

from geometry.plane import Array, jacobian, length, normal, normalised, ray, transform
from geometry.regions import CORNERS, Region


class Role(IntEnum):
    NEEDLE = 0  # from its pivot, or the first part of it that shows; a compass needle's north half
    HOUR = 1
    MINUTE = 2
    SECOND = 3
    LEVEL = 4  # along the axis, from within the liquid to its surface; or to a mark, a vernier's zero, a thimble's edge
    END = 5  # along a ruler, to where it stops showing
    OBJECT = 6  # from one end of a thing beside a ruler to its other end


@dataclass(frozen=True, eq=False)
class Pointer:
    """Whatever indicates a place on a scale: its tip does."""

    base: Array
    tip: Array
    outline: Array = field(default_factory=lambda: np.zeros((0, 2)))  # (N, 2): its mask as a polygon, tail included
    score: float = 1.0
    marker: float = 0.0  # how likely it is a set hand, which people move, rather than the one that measures
    colour: tuple[float, ...] = (0.0, 0.0, 0.0)  # RGB
    role: Role = Role.NEEDLE

    @property
    def direction(self) -> Array:
        return normalised(self.tip - self.base)

    def moved(self, matrix: Array) -> Self:
        base, tip, outline = (transform(matrix, points) for points in (self.base, self.tip, self.outline))
        return replace(self, base=base, tip=tip, outline=outline)


@dataclass(frozen=True, eq=False)
class Turn:
    """Places that divide a full turn evenly: a clock's hours, or the quarters of another round face."""

    points: Array  # (N, 2), clockwise from the likeliest zero
    sureness: float = 20.0  # that the zero lies there, by the face's look alone: a von Mises concentration
    score: float = 1.0  # how clearly the places themselves show
    fold: int = 1  # how many turns of the face would leave its marks in the same places
    backwards: float = 0.0  # the log odds that its numerals climb anticlockwise, where its look tells

    @classmethod
    def of_unit_circle(cls, count: int) -> Self:
        return cls(ray(np.arange(count) * 360 / count), fold=count)


@dataclass(frozen=True, eq=False)
class Ticks:
    """Graduation marks, each as the point where it crosses the curve through the middles of the shortest marks."""

    points: Array  # (N, 2)
    scores: Array  # (N,)
    major: Array  # (N,): how likely each is a long or bold mark
    turn: Turn | None = None
    slant: Array | None = None  # on a straight scale, the direction of the marks; a tilt makes them oblique to it

    @classmethod
    def certain(cls, rows: Array, turn: Turn | None = None) -> Self:
        """From (N, 3) rows of x, y, and 1 for a major mark."""
        return cls(rows[:, :2], np.ones(len(rows)), rows[:, 2], turn)

    @classmethod
    def none(cls, turn: Turn | None = None) -> Self:
        return cls.certain(np.zeros((0, 3)), turn)

    def moved(self, matrix: Array) -> Self:
        turn = self.turn and replace(self.turn, points=transform(matrix, self.turn.points))
        slant = self.slant
        if slant is not None and len(self.points):
            slant = normalised(jacobian(matrix, self.points.mean(axis=0)) @ slant)
        return replace(self, points=transform(matrix, self.points), turn=turn, slant=slant)


class TextKind(IntEnum):
    NUMERAL = 0
    UNIT = 1  # a unit or a multiplier
    WORD = 2
    DIGIT = 3  # one character of a display, or one wheel, whose readings are positions from 0 to 10
    DECIMAL = 4  # a wheel that its colour or frame puts after the point


HIDDEN = "?"  # the reading of a wheel that something covers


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
        return self.centre + CORNERS @ np.array([self.right, self.down])

    def facing(self, direction: Array) -> Self:
        """A rectangle of the same size that reads along a unit vector."""
        return replace(self, right=direction * length(self.right), down=normal(direction) * length(self.down))

    def turned_a_quarter(self) -> Self:
        """The same rectangle, read downwards."""
        return replace(self, right=self.down, down=-self.right)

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

    def at_tick(self, anchor: Array) -> Self:
        return replace(self, box=replace(self.box, anchor=anchor))

    def moved(self, matrix: Array) -> Self:
        return type(self)(self.box.moved(matrix), self.readings)


@dataclass(frozen=True, eq=False)
class Parts:
    """Everything on one instrument's face."""

    region: Region
    pivot: Array  # a straight scale has its centre here
    pointers: tuple[Pointer, ...]
    ticks: Ticks
    texts: tuple[Text, ...]

    @classmethod
    def bare(cls, region: Region, texts: tuple[Text, ...] = ()) -> Self:
        """With no pointer and no ticks."""
        return cls(region, region.centre, (), Ticks.none(), texts)

    def moved(self, matrix: Array) -> "Parts":
        return Parts(
            self.region.moved(matrix),
            transform(matrix, self.pivot),
            tuple(pointer.moved(matrix) for pointer in self.pointers),
            self.ticks.moved(matrix),
            tuple(text.moved(matrix) for text in self.texts),
        )
