"""Points, angles and projective maps in a plane.

Points are (..., 2) arrays of x, y, with y down and pixel centres on whole numbers. Bearings run clockwise from up.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Pixels = NDArray[np.uint8]  # (height, width, 3), RGB


def transform(matrix: Array, points: ArrayLike) -> Array:
    """Map points through a (3, 3) homography."""
    mapped = np.asarray(points) @ matrix[:, :2].T + matrix[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def affine(linear: ArrayLike, shift: ArrayLike = (0, 0)) -> Array:
    """The (3, 3) matrix of `linear @ point + shift`."""
    matrix = np.eye(3)
    matrix[:2, :2], matrix[:2, 2] = linear, shift
    return matrix


def jacobian(matrix: Array, point: Array) -> Array:
    """The (2, 2) linear map that a homography applies near a point."""
    depth = matrix[2, :2] @ point + matrix[2, 2]
    return (matrix[:2, :2] - transform(matrix, point)[:, None] * matrix[2, :2]) / depth


def rotation(degrees: float) -> Array:
    """The (2, 2) matrix of a clockwise turn."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def ray(bearing_deg: ArrayLike) -> Array:
    """Unit vectors along bearings."""
    return np.sin(np.radians(bearing_deg)[..., None] - [0, np.pi / 2])


def bearing(vectors: Array) -> Array:
    """The bearings of vectors, in degrees from -180 to 180."""
    return np.degrees(np.arctan2(vectors[..., 0], -vectors[..., 1]))


def length(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def normalised(vectors: Array) -> Array:
    return vectors / (length(vectors)[..., None] + 1e-9)


def normal(vectors: Array) -> Array:
    """Vectors turned a quarter clockwise."""
    return vectors[..., ::-1] * (-1, 1)


def wrap(degrees: ArrayLike) -> Array:
    """Angles brought into -180 to 180."""
    return (np.asarray(degrees) + 180.0) % 360 - 180


def logistic(log_odds: ArrayLike) -> Array:
    return 1 / (1 + np.exp(-np.maximum(log_odds, -30)))


def stretch(log_radius: float, plus: float, cross: float) -> Array:
    """The symmetric (2, 2) matrix whose logarithm is [[log_radius + plus, cross], [cross, log_radius - plus]]."""
    size = np.hypot(plus, cross) + 1e-9
    shear = np.array([[plus, cross], [cross, -plus]]) / size
    return np.exp(log_radius) * (np.cosh(size) * np.eye(2) + np.sinh(size) * shear)


def log_stretch(axes: Array) -> tuple[float, float, float]:
    """The arguments of `stretch` that give the same ellipse as any (2, 2) map of the unit circle."""
    squares, directions = np.linalg.eigh(axes @ axes.T)
    log = directions * np.log(squares) / 2 @ directions.T
    return (log[0, 0] + log[1, 1]) / 2, (log[0, 0] - log[1, 1]) / 2, log[0, 1]
