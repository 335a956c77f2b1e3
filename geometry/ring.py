"""The ring that a scale's ticks lie on, and the perspective that it is seen in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from geometry.parts import TextBox, Ticks
from geometry.plane import Array, affine, bearing, length, normalised, ray, transform, wrap

RADIAL_SIGMA = 0.012  # how far a tick lies off its ring, in radii
BEARING_SIGMA_DEG = 1.0  # how far a label lies from where an even scale would have it
# How far the fit may stray from the first guess: size, two stretches, the centre, and the two tilts.
PRIOR_SIGMAS = np.array([0.3, 0.06, 0.06, 0.06, 0.06, 0.06, 0.06])
ON_RING = 0.03


@dataclass(frozen=True, eq=False)
class Ring:
    to_face: Array  # (3, 3): photo pixels to a plane, seen square on, in which the ring is the unit circle
    CLOSED: ClassVar[bool] = True  # whether it goes round a pivot

    def nearest_turn(self, positions: Array, middle: float) -> Array:
        """The positions moved by whole turns, to lie around a middle."""
        return middle + wrap(positions - middle) if self.CLOSED else positions

    def polar(self, points: Array) -> tuple[Array, Array]:
        """Bearings in degrees, and radii."""
        flat = transform(self.to_face, points)
        return bearing(flat), length(flat)

    def point(self, bearing_deg: Array | float, radius: float = 1.0) -> Array:
        return transform(np.linalg.inv(self.to_face), radius * ray(bearing_deg))

    def anchors(self, boxes: Sequence[TextBox], ticks: Ticks) -> Array:
        """Where the marks lie that one scale's numerals label."""
        return np.array([box.anchor for box in boxes])

    def fitted(self, anchors: Array, ticks: Ticks, values: Array | None = None) -> "Ring":
        return fit_ring(self, anchors, ticks, values)

    def holds(self, ticks: Ticks) -> np.ndarray:
        return abs(self.polar(ticks.points)[1] - 1) < ON_RING

    def crossing(self, base: Array, tip: Array) -> tuple[float, float]:
        """The bearing at which a line leaves the ring, and the line's own bearing. Parallax parts the two."""
        start, end = transform(self.to_face, [base, tip])
        direction = normalised(end - start)
        nearest = end - (end @ direction) * direction
        leaves = nearest + np.sqrt(max(0, 1 - nearest @ nearest)) * direction
        return float(bearing(leaves)), float(bearing(direction))


def _homographies(parameters: Array) -> Array:
    """(N, 7) parameters, in the order of PRIOR_SIGMAS, to (N, 3, 3) matrices. Zeros give the identity."""
    size, plus, cross, x, y, tilt_x, tilt_y = parameters.T
    rows = [[1 + size + plus, cross, -x], [cross, 1 + size - plus, -y], [tilt_x, tilt_y, np.ones_like(x)]]
    return np.array(rows).transpose(2, 0, 1)


def fit_ring(guess: Ring, anchors: Array, ticks: Ticks, values: Array | None = None) -> Ring:
    """Fit the ring that runs through some (N, 2) anchors to the ticks near it.

    An ellipse alone doesn't fix the perspective. The pivot, which `guess` has at its origin, helps; so do the anchors'
    `values`, as far as they show an even scale.
    """
    first = affine(np.eye(2) / np.median(guess.polar(anchors)[1])) @ guess.to_face
    points = np.c_[transform(first, np.vstack([anchors, ticks.points])), np.ones(len(anchors) + len(ticks.points))]
    count = len(anchors)
    trust = np.r_[np.ones(count), ticks.scores**2 * min(1, 200 / (len(ticks.scores) + 1))]
    start = np.unwrap(bearing(points[:count, :2]), period=360)
    line = np.c_[np.ones(count), values - values.mean()] if values is not None and count > 3 else None
    parameters, nudges = np.zeros(7), np.vstack([np.zeros(7), 1e-5 * np.eye(7)])
    uneven_deg = np.zeros(count)
    for spread in (8, 5, 3, 2, 1.5, 1.2):  # in sigmas: the anchors lead at first, and the ticks near them take over
        mapped = points @ _homographies(parameters + nudges).transpose(0, 2, 1)
        flat = mapped[..., :2] / np.maximum(mapped[..., 2:], 0.2)
        errors = (length(flat) - 1) / RADIAL_SIGMA
        closeness = (errors[0] / spread) ** 2
        weights = trust * np.r_[1 / (1 + closeness[:count] / 2), np.exp(-closeness[count:] / 2) * (spread < 6)]
        if line is not None:
            bearings = start + wrap(bearing(flat[:, :count]) - start)
            evenness = 1 / (1 + (uneven_deg / (BEARING_SIGMA_DEG * spread)) ** 2) ** 2
            slopes = np.linalg.solve(line.T * evenness @ line + 1e-12 * np.eye(2), line.T * evenness @ bearings.T)
            off_line = bearings - (line @ slopes).T
            uneven_deg = off_line[0]
            errors, weights = np.c_[errors, off_line / BEARING_SIGMA_DEG], np.r_[weights, evenness]
        weights = weights / spread**2
        slope = (errors[1:] - errors[0]) / 1e-5
        stiffness = slope * weights @ slope.T + np.diag(PRIOR_SIGMAS**-2.0)
        parameters -= np.linalg.solve(stiffness, slope * weights @ errors[0] + parameters / PRIOR_SIGMAS**2)
    return Ring(_homographies(np.clip(parameters, -0.35, 0.35)[None])[0] @ first)
