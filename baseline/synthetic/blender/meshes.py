"""Solids from outlines and profiles. Heights are above the face, towards the viewer."""

import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.blender.stage import Finish, Mesh
from geometry.plane import Array, ray


def _tube(rings: Array) -> list[list[int]]:
    """The quadrilaterals that join (R, N, 3) closed rings."""
    index = np.arange(rings.shape[0] * rings.shape[1]).reshape(rings.shape[:2])
    beside = np.roll(index, -1, axis=1)
    return list(np.stack([index[:-1], beside[:-1], beside[1:], index[1:]], axis=-1).reshape(-1, 4).tolist())


def _raised(outline: Array, height: float) -> Array:
    return np.c_[outline, np.full(len(outline), -height)]


def sheet(outline: Array, height: float, finish: Finish) -> Mesh:
    return Mesh(_raised(outline, height), [list(range(len(outline)))], finish)


def prism(outline: Array, top: float, bottom: float, finish: Finish) -> Mesh:
    rings = np.array([_raised(outline, top), _raised(outline, bottom)])
    return Mesh(rings.reshape(-1, 3), [list(range(len(outline))), *_tube(rings)], finish)


def moulding(outline: Array, profile: ArrayLike, finish: Finish, shadow: bool = True) -> Mesh:
    """Copies of an outline, joined up. Each row of `profile` is a scale about its middle, and a height."""
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    rings = np.array([_raised(middle + (outline - middle) * scale, height) for scale, height in np.asarray(profile)])
    return Mesh(rings.reshape(-1, 3), _tube(rings), finish, True, shadow)


def lathe(middle: ArrayLike, profile: ArrayLike, finish: Finish, sides: int = 48, shadow: bool = True) -> Mesh:
    """Turned about an upright axis through the x and z of `middle`. `profile` has rows of radius and y, top first."""
    (radii, ys), turn = np.asarray(profile, float).T, ray(np.arange(sides) * -360 / sides)
    rings = np.insert(radii[:, None, None] * turn + np.asarray(middle), 1, ys[:, None], axis=2)
    return Mesh(rings.reshape(-1, 3), _tube(rings), finish, sides > 8, shadow)


def dome(height: float, rise: float) -> Array:
    """The profile of a moulding that closes its outline with a quarter of an ellipse."""
    turn = np.linspace(0, np.pi / 2, 9)
    return np.c_[np.cos(turn), height + rise * np.sin(turn)]
