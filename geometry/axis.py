"""The line that a straight scale's ticks lie on. It answers as a ring does, so that one solver serves both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from geometry.parts import TextBox, Ticks
from geometry.plane import Array, affine, normal, transform
from geometry.regions import Strip
from geometry.ring import Ring

LANE_PER_HALF_WIDTH = 0.45  # the log of a "radius"
MOST_DEG_PER_HALF_WIDTH, MOST_DEG = 20, 100  # the latter from the middle to an end, so that nothing wraps round
POSITION_SIGMA_DEG, PERSPECTIVE_SIGMA = 1.0, 0.0012  # the latter is a change of scale for each degree
SHIFTS = np.linspace(-1, 1, 41)  # from a numeral's middle to its mark, in sizes of the numeral
MARK_SIGMA, SHIFT_SIGMA = 0.12, 1.2  # in the same: how far off a mark may be found, and the network's own guess
ROW_SIGMA, NO_MARK = 0.15, 0.1  # how far across a mark may lie, and the heat that a missing one counts as


@dataclass(frozen=True, eq=False)
class Axis(Ring):
    """`to_face` gives the log of a radius across the scale, and a position along it that stands in for a bearing."""

    CLOSED: ClassVar[bool] = False

    @classmethod
    def of(cls, strip: Strip, direction: Array, slant: Array | None = None) -> Self:
        """Positions rise along the unit vector `direction`, and stay the same along `slant`."""
        rising = direction if slant is None else normal(slant) / (normal(slant) @ direction)
        per_px = min(MOST_DEG_PER_HALF_WIDTH / strip.half_width, MOST_DEG / strip.half_length)
        linear = np.array([normal(direction) * LANE_PER_HALF_WIDTH / strip.half_width, rising * per_px])
        return cls(affine(linear, -linear @ strip.centre))

    def polar(self, points: Array) -> tuple[Array, Array]:
        flat = transform(self.to_face, points)
        return flat[..., 1], np.exp(np.clip(flat[..., 0], -20, 20))

    def point(self, bearing_deg: Array | float, radius: float = 1.0) -> Array:
        return transform(np.linalg.inv(self.to_face), np.stack(np.broadcast_arrays(np.log(radius), bearing_deg), -1))

    def crossing(self, base: Array, tip: Array) -> tuple[float, float]:
        position = float(self.polar(tip)[0])
        return position, position

    def anchors(self, boxes: Sequence[TextBox], ticks: Ticks) -> Array:
        """A column of numerals stands on its marks, or just before or after them, and all of it alike."""
        lanes, guessed = transform(self.to_face, super().anchors(boxes, ticks)).T
        corners = transform(self.to_face, np.array([box.corners for box in boxes]))[..., 1]
        middles, sizes = corners.mean(axis=1), np.ptp(corners, axis=1)
        trials = middles + SHIFTS[:, None] * sizes
        across, along = transform(self.to_face, ticks.points).T
        heats = ticks.major * np.exp(-(((across - np.median(lanes)) / ROW_SIGMA) ** 2) / 2)
        along, heats = along[heats > 0.01], heats[heats > 0.01]
        offsets = (trials[..., None] - along) / (MARK_SIGMA * np.median(sizes))
        hits = (heats * np.exp(-(offsets**2) / 2)).max(axis=-1, initial=0)
        strays = (SHIFTS - np.median((guessed - middles) / sizes)) / SHIFT_SIGMA
        best = np.argmax(np.log(hits + NO_MARK).sum(axis=1) / np.sqrt(len(boxes)) - strays**2 / 2)
        return transform(np.linalg.inv(self.to_face), np.c_[lanes, trials[best]])

    def fitted(self, anchors: Array, ticks: Ticks, values: Array | None = None) -> "Axis":
        """Move onto the row of ticks that the anchors lie in, and take out the perspective that the values show."""
        points = transform(self.to_face, np.vstack([anchors, ticks.points]))
        trust = np.r_[np.ones(len(anchors)), ticks.scores**2]
        terms = np.c_[np.ones(len(points)), points[:, 1] / MOST_DEG]
        row = np.array([np.median(points[: len(anchors), 0]), 0])
        for spread in (0.06, 0.04, 0.025):
            weights = trust * np.exp(-(((points[:, 0] - terms @ row) / spread) ** 2) / 2)
            row += np.linalg.solve(
                terms.T * weights @ terms + np.diag([0.01, 0.1]), terms.T * weights @ (points[:, 0] - terms @ row)
            )
        shear = np.array([[1, -row[1] / MOST_DEG, -row[0]], [0, 1, 0], [0, 0, 1]])
        tilt = 0.0 if values is None else _perspective(points[: len(anchors), 1], values)
        return Axis(np.array([[1, 0, 0], [0, 1, 0], [0, tilt, 1]]) @ shear @ self.to_face)


def _perspective(positions: Array, values: Array) -> float:
    """The k for which positions / (1 + k * positions) lie most evenly."""
    if len(values) < 3:
        return 0.0
    scaled = (values - values.mean()) / values.std()
    even = np.polyval(np.polyfit(scaled, positions, 1), scaled)
    terms, weights = np.c_[np.ones(len(values)), scaled, positions * even], np.ones(len(values))
    prior = np.diag([1e-9, 1e-9, (POSITION_SIGMA_DEG / PERSPECTIVE_SIGMA) ** 2])
    for _ in range(4):
        fit = np.linalg.solve(terms.T * weights @ terms + prior, terms.T * weights @ positions)
        weights = 1 / (1 + ((terms @ fit - positions) / POSITION_SIGMA_DEG) ** 2)
    return float(np.clip(fit[2], -0.0045, 0.0045))
