"""Photos of single things, turned and trimmed so that their outlines and ends are known."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance, Colour
from geometry.plane import Array, Pixels, rotation

_SIDE_PX = 192
_CANDIDATES = 8
_LEAST_PX, _LEAST_SHARE = 12, 0.12  # a thinner or sparser thing has no ends that one could agree on


class Cutout(NamedTuple):
    picture: Pixels  # RGBA, which the thing touches on each side
    shape: Array  # its outline, within the square from -1 to 1
    colour: Colour


def _turned(chance: Chance, picture: Pixels, upright: bool) -> Pixels:
    size = np.array(picture.shape[1::-1])
    turn = 90 * ((size[1] > size[0]) != upright) + chance.choice([0, 180])
    turn += chance.choice([0, chance.gauss(0, 8), chance.gauss(0, 30)])
    linear = rotation(turn) * [chance.choice([1, -1]), 1] * (_SIDE_PX - 4) / np.linalg.norm(size)
    return np.asarray(cv2.warpAffine(picture, np.c_[linear, _SIDE_PX / 2 - linear @ size / 2], (_SIDE_PX, _SIDE_PX)))


def _trimmed(picture: Pixels) -> Cutout | None:
    """Its largest piece, without any glow or shadow that came with it."""
    contours, _ = cv2.findContours((picture[..., 3] > 127).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    contour = max(contours, key=cv2.contourArea)
    left, top, width, height = cv2.boundingRect(contour)
    if min(width, height) < _LEAST_PX or cv2.contourArea(contour) < _LEAST_SHARE * width * height:
        return None
    picture, points = picture[top : top + height, left : left + width].copy(), contour[:, 0] - [left, top]
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [points.astype(np.int32)], (1,))
    inside[picture[..., 3] <= 127] = 0
    red, green, blue, _ = cv2.mean(picture, inside)
    picture[..., 3] = 255
    picture[inside == 0] = red, green, blue, 0  # or a dark fringe would give the edge away
    return Cutout(picture, points / [width - 1, height - 1] * 2 - 1, (red, green, blue))


def any_cutout(canvas: Canvas, half: Array) -> Cutout | None:
    """One of about the proportions of a box with this half size, at times in other colours."""
    chance, wanted = canvas.chance, abs(math.log(half[1] / half[0]))
    some = chance.choices(canvas.assets.cutouts, k=chance.randint(1, _CANDIDATES))
    picture = min(some, key=lambda one: abs(abs(math.log(one.shape[0] / one.shape[1])) - wanted))
    if chance.odds(0.3):
        picture = np.ascontiguousarray(picture[..., [*chance.sample(range(3), 3), 3]])
    return _trimmed(_turned(chance, picture, bool(half[1] > half[0])))
