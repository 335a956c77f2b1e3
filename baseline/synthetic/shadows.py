"""Shadows and glows, from the outlines of what casts them."""

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, coverage_of, tinted
from baseline.synthetic.chance import BLACK, Colour
from geometry.plane import Array, ray
from geometry.regions import CORNERS

_MOST_BLURRED_PX = 200


def draw_blurred(canvas: Canvas, polygons: Array, colour: Colour, blur: float, opacity: float) -> None:
    """A shadow or a glow."""
    points = polygons.reshape(-1, 2)
    low, high = points.min(axis=0) - 3 * blur, points.max(axis=0) + 3 * blur
    step = max(blur / 2, (high - low).max() / _MOST_BLURRED_PX)
    size = np.ceil((high - low) / step).astype(int)
    coverage = coverage_of((polygons - low) / step - 0.5, tuple(size), 255 * opacity)
    canvas.stamp(low + (CORNERS + 1) / 2 * size * step, tinted(cv2.GaussianBlur(coverage, (0, 0), blur / step), colour))


def cast_shadow(canvas: Canvas, polygon: Array, offset: Array, depth: float) -> None:
    """It fades with distance from the thing that casts it."""
    for share in (0.6, 1.0):
        canvas.fill(polygon + offset * share, BLACK, depth / 2)


def draw_edge_shadow(canvas: Canvas, outline: Array, reach: float) -> None:
    """Of something long and flat, for which a soft one would cost too much."""
    chance = canvas.chance
    fall, depth = ray(chance.uniform(0, 360)) * reach * chance.uniform(0.2, 1), chance.uniform(0.05, 0.3)
    cast_shadow(canvas, outline, fall, 2 * depth)
