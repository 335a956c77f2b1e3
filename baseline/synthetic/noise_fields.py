"""Smooth random fields. Sizes are columns by rows."""

import cv2
import numpy as np

from baseline.synthetic.chance import Chance
from geometry.plane import Array

_NOISE = np.random.default_rng(0).standard_normal((512, 512), np.float32)


def noise(chance: Chance, cells: tuple[float, float], size: tuple[int, int]) -> Array:
    """Cut from a ready-made sheet, so cheap. Of about unit spread, with so many cells across and down."""
    columns, rows = (min(max(int(count), 1), len(_NOISE)) for count in cells)
    left, top = chance.randint(0, len(_NOISE) - columns), chance.randint(0, len(_NOISE) - rows)
    return np.asarray(cv2.resize(_NOISE[top : top + rows, left : left + columns], size))


def waves(scatter: np.random.Generator, cells: tuple[int, int], size: tuple[int, int]) -> Array:
    """Rounder than `noise`, as its cells are joined by cubics. Of about unit spread."""
    return np.asarray(cv2.resize(scatter.standard_normal(cells[::-1], np.float32), size, interpolation=cv2.INTER_CUBIC))


def blotches(chance: Chance, cells: int, size: tuple[int, int]) -> np.ndarray:
    """Noise of about unit spread, with so many blotches across and finer ones on them."""
    scatter = chance.generator()
    coarse, fine = (cv2.resize(scatter.standard_normal((n, n), np.float32), size) for n in (cells, 4 * cells))
    return np.asarray(1.3 * coarse + 0.55 * fine)
