"""Light on a dial: spun metal, domed hubs and screws."""

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, bars
from baseline.synthetic.chance import BLACK, Colour
from geometry.plane import Array, ray
from geometry.regions import CORNERS

_Y, _X = np.mgrid[-1:1:40j, -1:1:40j].astype(np.float32)
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_Y, _X)
_DISC = (np.clip((1 - _RADIUS) * 20 + 0.5, 0, 1) * 255).astype(np.uint8)


def _lit(colour: Colour, light: np.ndarray) -> np.ndarray:
    return np.asarray(np.clip(light[..., None] * np.array(colour, np.float32), 0, 255), np.uint8)


def draw_sheen(canvas: Canvas, face: Array, paper: Colour) -> None:
    """A bare face of spun metal, or one that darkens towards its rim."""
    chance = canvas.chance
    turned = _ANGLE + chance.uniform(0, 6.3)
    spun = abs(np.cos(turned)) ** chance.uniform(2, 14) - 0.5 + 0.2 * np.cos(5 * turned)
    rim = np.minimum(np.hypot(_X - chance.gauss(0, 0.15), _Y - chance.gauss(0, 0.15)), 1.1) ** chance.uniform(2, 8)
    light = 1 + chance.choice([0, chance.uniform(0.1, 0.45)]) * spun - chance.uniform(0, 0.25) * np.minimum(rim, 1.3)
    canvas.paste(face, _lit(paper, light))


def draw_dome(canvas: Canvas, centre: Array, radius: float, colour: Colour) -> None:
    """A hub, knob or rivet, polished or matt."""
    chance = canvas.chance
    x, y = (chance.uniform(0.2, 0.6) * ray(chance.gauss(0, 70))).tolist()
    away = np.hypot(_X - x, _Y - y)
    ripples = chance.uniform(0, 0.3) * np.cos(chance.choice([_RADIUS * chance.uniform(6, 14), 2 * _ANGLE + 9 * x]))
    glint = np.exp(-((away / chance.uniform(0.12, 0.5)) ** 2)) * chance.uniform(0, 220)
    picture = cv2.add(_lit(colour, 1.15 - 0.5 * away + ripples), _lit((1, 1, 1), glint))
    canvas.stamp(centre + CORNERS * radius, np.dstack([picture, _DISC]))


def draw_screws(canvas: Canvas, centres: Array, radius: float, colour: Colour) -> None:
    for centre in centres:
        draw_dome(canvas, centre, radius, colour)
    slots = ray([canvas.chance.uniform(0, 180) for _ in centres]) * radius * 0.85
    canvas.fill(bars(centres - slots, centres + slots, radius / 4, radius / 4), BLACK)
