"""Where an instrument lies in a photo, and what it is. Coordinates are photo pixels."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np

from geometry.plane import Array, jacobian, length, log_stretch, normal, normalised, ray, stretch, transform

CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
EXPECTED = 5.0  # log odds


class Instrument(IntEnum):
    """The kinds that the detect stage tells apart."""

    GAUGE = 0
    CLOCK = 1
    COMPASS = 2
    STOPWATCH = 3
    INDICATOR = 4  # a dial indicator
    COUNTER = 5  # the small dial that counts the turns of a stopwatch's or an indicator's hand
    THERMOMETER = 6  # of glass
    VESSEL = 7  # syringes and rotameters too
    RAIN_GAUGE = 8
    RULER = 9
    CALIPER = 10
    MICROMETER = 11
    DISPLAY = 12  # one number on a screen
    ROLLERS = 13  # a counter's wheels
    DECADE = 14  # a small dial that shows one digit of a meter's reading

    @property
    def straight(self) -> bool:
        return Instrument.THERMOMETER <= self <= Instrument.ROLLERS

    @property
    def numeric(self) -> bool:
        """Whether it shows digits, and has no scale to measure on."""
        return self >= Instrument.DISPLAY

    @property
    def design(self) -> str:
        if self.numeric:
            return "digital" if self == Instrument.DISPLAY else "composite"
        if self.straight:
            return "length" if self >= Instrument.RULER else "level"
        return "clock" if self == Instrument.CLOCK else "dial"


ANALOG = [kind for kind in Instrument if not kind.numeric]


@dataclass(frozen=True, eq=False)
class Region:
    """A round instrument's place: the smallest circle on its face around scale and pivot, seen as an ellipse."""

    centre: Array
    axes: Array  # (2, 2), symmetric: maps the unit circle to the ellipse
    score: float = 1.0
    kind: Instrument = Instrument.GAUGE
    odds: tuple[float, ...] = ()  # the log odds of each analog kind, where the detector gives them

    @classmethod
    def around_arc(cls, middle_deg: float, sweep_deg: float) -> Self:
        """The region of an arc of the unit circle, with its pivot at the origin."""
        half = np.radians(min(sweep_deg, 180)) / 2
        offset, radius = (np.cos(half), np.sin(half)) if sweep_deg >= 90 else (0.5 / np.cos(half),) * 2
        return cls(ray(middle_deg) * offset, radius * np.eye(2))

    @property
    def radius(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.axes))))

    @property
    def outline(self) -> Array:
        return self.centre + ray(np.arange(0, 360, 5)) @ self.axes

    @property
    def box(self) -> Array:
        """Left, top, right, bottom."""
        return np.r_[self.outline.min(axis=0), self.outline.max(axis=0)]

    def likeliest(self, expected: Collection[Instrument] = ()) -> Self:
        """With the kind that its odds favour. The expected ones get the benefit of a doubt."""
        kinds = [kind for kind in ANALOG if kind.straight == self.kind.straight and self.odds]
        return replace(
            self, kind=max(kinds, key=lambda k: self.odds[k] + EXPECTED * (k in expected), default=self.kind)
        )

    def local(self, points: Array) -> Array:
        """Points in the coordinates of `axes`."""
        return (points - self.centre) @ np.linalg.inv(self.axes).T

    def reach(self, points: Array) -> Array:
        """How far out points lie: 0 at the centre, 1 on the outline."""
        return length(self.local(points))

    def matches(self, other: "Region") -> bool:
        """Whether both are likely the same instrument. A sub-dial is not its parent."""
        larger = max(self, other, key=lambda region: region.radius)
        smaller = other if larger is self else self
        alike = self.kind.straight == other.kind.straight
        return bool(alike and larger.reach(smaller.centre) < 0.6 and smaller.radius > 0.55 * larger.radius)

    def moved(self, matrix: Array) -> Self:
        axes = stretch(*log_stretch(jacobian(matrix, self.centre) @ self.axes))
        return replace(self, centre=transform(matrix, self.centre), axes=axes)


@dataclass(frozen=True, eq=False)
class Strip(Region):
    """A straight scale's place: the rectangle around its ticks and numerals, centred on its axis.

    The axis is a thermometer's tube, a vessel's row of ticks, a ruler's middle, or the line where a vernier meets its
    main scale. A row of digits has one too, which runs the way that it reads.
    The columns of `axes` lead from the centre to a side and to an end.
    """

    @classmethod
    def between(cls, start: Array, end: Array, half_width: float, kind: Instrument, score: float = 1.0) -> Self:
        along = (end - start) / 2
        return cls(start + along, np.column_stack([-normal(normalised(along)) * half_width, along]), score, kind)

    @property
    def half_width(self) -> float:
        return float(length(self.axes[:, 0]))

    @property
    def half_length(self) -> float:
        return float(length(self.axes[:, 1]))

    @property
    def is_short(self) -> bool:
        return self.half_length < 4.5 * self.half_width

    @property
    def direction(self) -> Array:
        return normalised(self.axes[:, 1])

    @property
    def ends(self) -> Array:
        return self.centre + np.outer([-1, 1], self.axes[:, 1])

    @property
    def outline(self) -> Array:
        return self.centre + CORNERS @ self.axes.T

    def reach(self, points: Array) -> Array:
        return np.asarray(abs(self.local(points)).max(axis=-1))

    def matches(self, other: Region) -> bool:
        if not isinstance(other, Strip) or abs(self.direction @ other.direction) < 0.9:
            return False
        return any((abs(a.local(b.centre)) < [0.9, 1]).all() for a, b in [(self, other), (other, self)])

    def moved(self, matrix: Array) -> Self:
        start, end = transform(matrix, self.ends)
        middle = transform(np.linalg.inv(matrix), (start + end) / 2)
        half_width = abs(normal(normalised(end - start)) @ jacobian(matrix, middle) @ self.axes[:, 0])
        return self.between(start, end, float(half_width), self.kind, self.score)

    def cut_to(self, size: Array) -> Self:
        """The part whose axis lies in a photo of this width and height."""
        edges = np.sort((np.array([[0, 0], size - 1]) - self.centre) / (self.axes[:, 1] + 1e-9), axis=0)
        low, high = max(-1, edges[0].max()), min(1, edges[1].min())
        start, end = self.centre + np.outer([low, max(high, low + 1e-3)], self.axes[:, 1])
        return self.between(start, end, self.half_width, self.kind, self.score)


def distinct(regions: Iterable[Region], least_score: float, size_power: float = 0) -> list[Region]:
    """Best first, less those that repeat a better one."""
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: -region.score * region.radius**size_power):
        if region.score > least_score and not any(map(region.matches, kept)):
            kept.append(region)
    return kept
