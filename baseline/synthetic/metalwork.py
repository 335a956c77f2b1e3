"""Machined metal: its sheen and grain, and its screws and knurls."""

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, arc, bars, coverage_of
from baseline.synthetic.chance import BLACK, WHITE, Chance, Colour, mix
from baseline.synthetic.noise_fields import waves
from baseline.synthetic.rules import box
from geometry.plane import Array, Pixels, affine, ray

GRAIN_PER_UNIT, MOST_GRAINS = 22, 200


def _noise(chance: Chance, cells: tuple[int, int], size: tuple[int, int]) -> np.ndarray:
    """Both are columns by rows."""
    return waves(chance.generator(), cells, size)


def _lit(colour: Colour, log_light: np.ndarray) -> Pixels:
    light = np.exp(log_light)
    return np.asarray(cv2.merge([cv2.convertScaleAbs(light, alpha=max(channel, 1)) for channel in colour]))


def polish(canvas: Canvas, polygon: Array, colour: Colour, contrast: float) -> None:
    """Fill a polygon with metal that mirrors the lights and darks of a room."""
    cells = canvas.chance.randint(2, 9), canvas.chance.randint(2, 9)
    canvas.paste(polygon, _lit(colour, contrast * _noise(canvas.chance, cells, (32, 32))))


def brushed(chance: Chance, colour: Colour, extent: Array, contrast: float) -> Pixels:
    """A flat piece of this width and height, ground along or across, or blasted, and at times stained."""
    columns, rows = size = tuple(np.clip(extent * GRAIN_PER_UNIT, 8, MOST_GRAINS).astype(int).tolist())
    light = contrast * _noise(chance, (chance.randint(1, 3), chance.randint(2, 5)), size)
    grain = chance.choice([(columns, 3), (columns, 8), (2, rows), size, (columns // 4, rows // 4)])
    return _lit(colour, light + contrast * chance.uniform(0.05, 0.5) * _noise(chance, grain, size))


def turned(chance: Chance, colour: Colour, glint: float, contrast: float) -> Pixels:
    """A cylinder along y, with its highlight at `glint`, from -1 to 1 across."""
    x = np.linspace(-1, 1, 64, dtype=np.float32)
    highlight = np.exp(-(((x - glint) / chance.uniform(0.12, 0.7)) ** 2))
    bands = _noise(chance, (chance.randint(3, 12), 2), (64, 64)) * chance.uniform(0.05, 0.3)
    grain = _noise(chance, chance.choice([(64, 64), (2, 64)]), (64, 64)) * chance.uniform(0, 0.09)
    return _lit(colour, contrast * (0.6 * highlight - 0.15 - x**4 * chance.uniform(0.5, 1.4) + bands + grain))


def coat(canvas: Canvas, polygon: Array, picture: Pixels) -> None:
    """Fill a polygon with a picture that lies in the plane, so that its grain turns with the part."""
    points, limits = canvas.project(polygon), canvas.pixels.shape[1::-1]
    start, end = np.clip([points.min(axis=0), points.max(axis=0) + 2], 0, limits).astype(int)
    window = canvas.pixels[start[1] : end[1], start[0] : end[0]]
    if window.size:
        cell = np.ptp(polygon, axis=0) / picture.shape[1::-1]
        placed = affine(np.eye(2), -start) @ canvas.matrix @ affine(np.diag(cell), polygon.min(axis=0) + cell / 2)
        laid = cv2.warpPerspective(picture, placed, window.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        mask = coverage_of(points - start, window.shape[1::-1])
        window[:] = cv2.copyTo(laid, mask, window.copy())


def draw_knurl(canvas: Canvas, half: tuple[float, float], centre: tuple[float, float], colour: Colour) -> None:
    """A knob seen from the side, with ribs along y."""
    chance = canvas.chance
    polish(canvas, box(-1, 1, -1, 1) * half + centre, colour, 0.25)
    starts = np.outer(np.sin(np.linspace(-1.3, 1.3, chance.randint(6, 14))), [half[0], 0]) + centre - [0, half[1]]
    width = half[0] * chance.uniform(0.03, 0.08)
    canvas.fill(bars(starts, starts + [0, 2 * half[1]], width, width), mix(colour, BLACK, chance.uniform(0.3, 0.9)))


def draw_screws(canvas: Canvas, centres: Array, radius: float, colour: Colour) -> None:
    """Sunk and slotted, at (N, 2) places."""
    chance = canvas.chance
    canvas.fill(centres[:, None] + arc(radius), mix(colour, BLACK, chance.uniform(0.4, 0.9)))
    canvas.fill(centres[:, None] + arc(0.75 * radius), mix(colour, chance.choice([BLACK, WHITE]), chance.random()))
    slots = 0.9 * radius * ray([chance.uniform(0, 180) for _ in centres])
    canvas.fill(bars(centres - slots, centres + slots, radius / 3, radius / 3), BLACK)
