"""What thermometers' boards, rulers and small things are made of, and what settles on them."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.canvas import Canvas, tinted
from baseline.synthetic.chance import BLACK, WHITE, Chance, Colour
from baseline.synthetic.noise_fields import waves
from geometry.plane import Array, Pixels, ray
from geometry.regions import CORNERS

WOOD = (200, 150, 85)
_RELIEF_PX, _RELIEF_MARGIN = 48, 1.15


def any_wood(chance: Chance) -> Colour:
    return chance.near(chance.choice([WOOD, (228, 195, 145), (215, 175, 130), (190, 120, 55), (160, 120, 80)]), 12)


def lit(colour: ArrayLike, light: Array) -> Pixels:
    """A colour or a picture under a map of light, in which 0 changes nothing."""
    gain = cv2.cvtColor(np.maximum(1 + light, 0).astype(np.float32), cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.convertScaleAbs(gain * np.asarray(colour, np.float32)))


def surface(chance: Chance, colour: Colour, material: str, size: tuple[int, int] = (48, 96)) -> Pixels:
    """Wood, metal, a round or hollow "curved" face, "grainy" cloth or stone, or plastic. Grain runs down it."""
    noise, across = chance.generator(), np.linspace(-1, 1, size[0], dtype=np.float32)
    light = waves(noise, (2, chance.randint(2, 6)), size) * chance.log_uniform(0.01, 0.09)
    if material == "wood":
        rings = across * chance.log_uniform(6, 45) + waves(noise, (3, 4), size) * chance.uniform(0.5, 4)
        light -= np.maximum(np.sin(rings), 0) ** 2 * chance.uniform(0.03, 0.22)
        light += waves(noise, (size[0], 8), size) * chance.uniform(0.01, 0.05)
    elif material == "metal":
        light += waves(noise, (chance.choice([1, 2, 5]), chance.randint(2, 7)), size) * chance.uniform(0.04, 0.17)
        light += waves(noise, chance.choice([(size[0], 3), (2, size[1])]), size) * chance.uniform(0, 0.04)
    elif material == "curved":
        gloss = np.exp(-(((across - chance.uniform(-0.8, 0.8)) / chance.uniform(0.06, 0.4)) ** 2))
        light += gloss * chance.uniform(0, 0.3) - abs(across + chance.gauss(0, 0.12)) ** 3 * chance.uniform(0.05, 0.3)
    elif material == "grainy":
        for cells in (chance.randint(6, 30), size[0]):
            light += waves(noise, (cells, cells), size) * chance.log_uniform(0.01, 0.1)
    return lit(colour, light)


def frame(outline: Array, margin: float) -> Array:
    """The corners of an outline's box, enlarged by a factor."""
    return (outline.min(axis=0) + outline.max(axis=0)) / 2 + CORNERS * np.ptp(outline, axis=0) / 2 * margin


def inlay(canvas: Canvas, outline: Array, picture: Pixels, margin: float = 1.06) -> None:
    """Fill an outline with a picture that turns with the plane. However small it is, the edge stays sharp."""
    canvas.stamp_within(outline, frame(outline, margin), picture)


def _silhouette(outline: Array, margin: float, blur_px: float) -> Array:
    corners = frame(outline, margin)
    points = (outline - corners[0]) / (corners[2] - corners[0]) * _RELIEF_PX - 0.5
    mask = cv2.fillPoly(np.zeros((_RELIEF_PX, _RELIEF_PX), np.float32), [np.round(points).astype(np.int32)], (1.0,))
    return np.asarray(cv2.GaussianBlur(mask, (0, 0), blur_px))


def draw_solid(canvas: Canvas, outline: Array, colour: Colour | Pixels, gloss: float = 0.3) -> None:
    """A rounded body, lit from one side. A picture in place of its colour is 48 pixels square."""
    chance = canvas.chance
    height = _silhouette(outline, _RELIEF_MARGIN, blur := chance.uniform(1.2, 5))
    (down, right), (x, y) = np.gradient(height), ray(chance.uniform(0, 360))
    slope = (right * x + down * y) * blur * 2.5
    light = slope * chance.uniform(0.2, 0.6) - (1 - height) * chance.uniform(0.1, 0.7)
    shine = np.exp(-(((slope - 0.4) / 0.18) ** 2)) * height * gloss * chance.uniform(0, 255)
    picture = cv2.add(lit(colour, light), cv2.cvtColor(shine.astype(np.uint8), cv2.COLOR_GRAY2RGB))
    inlay(canvas, outline, np.asarray(picture), _RELIEF_MARGIN)


def draw_soft_shadow(canvas: Canvas, outline: Array, depth: float) -> None:
    coverage = _silhouette(outline, 1.4, canvas.chance.log_uniform(0.5, 3)) * 255 * depth
    canvas.stamp(frame(outline, 1.4), tinted(coverage, (0, 0, 0)))


def blobs(chance: Chance, corners: Array, count: int, radius: float) -> Array:
    """(count, 8, 2) ragged spots in a box. Few are as large as `radius`."""
    noise = chance.generator()
    centres = noise.uniform(corners.min(axis=0), corners.max(axis=0), (count, 1, 2))
    radii = radius * noise.uniform(0.4, 1, (count, 1, 1)) ** 2 * noise.uniform(0.7, 1.1, (count, 8, 1))
    return np.asarray(centres + radii * ray(np.arange(8) * 45.0))


def draw_weather(canvas: Canvas, corners: Array, outdoors: bool) -> None:
    """Drops, frost, dirt or rust within a box, and the edge of a shadow across it."""
    chance, size = canvas.chance, 1 if canvas.rough else 0.4
    kind = chance.choice(["clean"] * 5 + ["dirt", "dirt"] + ["drops", "frost"] * outdoors)
    spots = blobs(chance, corners, int(chance.log_uniform(8, 130) * size), chance.uniform(0.04, 0.15) * size)
    if kind == "drops":
        middles = spots.mean(axis=1, keepdims=True)
        canvas.fill(spots, BLACK, chance.uniform(0.15, 0.4))
        canvas.fill(middles + (spots - middles) * 0.65 + [0, 0.015], WHITE, chance.uniform(0.3, 0.7))
    elif kind == "frost":
        canvas.fill(spots, WHITE, chance.uniform(0.5, 1))
    elif kind == "dirt":
        canvas.fill(spots, chance.near(chance.choice([BLACK, (120, 70, 30)])), chance.uniform(0.1, 0.6))
    if chance.odds(0.15):
        (left, top), (right, bottom) = corners[0], corners[2]
        y, end = chance.uniform(top, bottom), chance.choice([top, bottom])
        shadow = np.array([[left, y], [right, y + chance.gauss(0, 1)], [right, end], [left, end]])
        canvas.fill(shadow, (10, 15, 35), chance.uniform(0.15, 0.5 if canvas.rough else 0.3))
