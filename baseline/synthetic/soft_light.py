"""Soft light and shade over what is already drawn: from one small grey map, at a fraction of a stamp's cost."""

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas
from geometry.plane import Array, Pixels
from geometry.regions import CORNERS

_UNCHANGED = 85  # the byte for a gain of 1, which leaves room to brighten threefold
_COARSENESS = 3  # a map is warped at this fraction of the size, then enlarged


def _spread(canvas: Canvas, corners: Array, levels: np.ndarray, outside: int) -> tuple[Pixels, Pixels] | None:
    """The pixels under four corners, and a map of bytes stretched to match them."""
    points = canvas.project(corners)
    window, corner = canvas.window(points)
    if not window.size:
        return None
    rows, columns = window.shape[:2]
    small = (columns // _COARSENESS + 1, rows // _COARSENESS + 1)
    source = (CORNERS + 1) / 2 * levels.shape[::-1] - 0.5
    target = (points - corner + 0.5) * small / (columns, rows) - 0.5
    placed = cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
    warped = cv2.warpPerspective(levels, placed, small, borderValue=(outside,))
    return window, np.asarray(cv2.cvtColor(cv2.resize(warped, (columns, rows)), cv2.COLOR_GRAY2RGB))


def shade(canvas: Canvas, corners: Array, gain: Array) -> None:
    """Multiply by gains from 0 to 3, laid on four corners clockwise from the top left."""
    if spread := _spread(canvas, corners, cv2.convertScaleAbs(np.maximum(gain, 0), alpha=_UNCHANGED), _UNCHANGED):
        window, levels = spread
        cv2.multiply(window, levels, window, 1 / _UNCHANGED)


def whiten(canvas: Canvas, corners: Array, share: Array) -> None:
    """Move towards white by shares from 0 to 1, as a reflection does."""
    if spread := _spread(canvas, corners, cv2.convertScaleAbs(np.maximum(share, 0), alpha=255), 0):
        window, levels = spread
        cv2.add(window, cv2.multiply(cv2.bitwise_not(window), levels, scale=1 / 255), window)


def bounds(outline: Array) -> tuple[Array, Array]:
    """The middle and half size of the box around some points."""
    low, high = outline.min(axis=0), outline.max(axis=0)
    return (low + high) / 2, (high - low) / 2 + 1e-6
