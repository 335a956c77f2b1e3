"""The ways that a sweep spoils a photo. None depends on a reader, so every system sees the same pictures."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from baseline.images import open_image
from baseline.synthetic import Chance
from baseline.synthetic.folder import QUALITY, Case, MadePhoto
from geometry.plane import Array, Pixels, affine, rotation, transform

LONGEST_PX = 1280  # larger photos are shrunk first, so that a level means much the same for each
CAMERA_DISTANCE = 2.0  # in longer sides of the photo
OCCLUSION_CELLS = 14  # along each side
GREY = (114, 114, 114)


class Spoilt(NamedTuple):
    pixels: Pixels
    matrix: Array = np.eye(3)  # where the photo's points went
    quality: int = QUALITY


def _size(pixels: Pixels) -> Array:
    return np.array(pixels.shape[1::-1], float)


def _warped(pixels: Pixels, about_middle: Array) -> Spoilt:
    """Nothing is cut off, and what the photo did not show is grey."""
    half = (_size(pixels) - 1) / 2
    corners = transform(about_middle, half * [[-1, -1], [1, -1], [1, 1], [-1, 1]])
    matrix = affine(np.eye(2), -corners.min(axis=0)) @ about_middle @ affine(np.eye(2), -half)
    size = (np.ptp(corners, axis=0).round().astype(int) + 1).tolist()
    return Spoilt(np.asarray(cv2.warpPerspective(pixels, matrix, size, borderValue=GREY)), matrix)


def _tilt(pixels: Pixels, degrees: float, chance: Chance) -> Spoilt:
    tilt, axis = math.radians(degrees), affine(rotation(chance.uniform(0, 360)))
    slant = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / CAMERA_DISTANCE / max(pixels.shape), 1]])
    return _warped(pixels, axis @ slant @ axis.T)


def _rotation(pixels: Pixels, degrees: float, chance: Chance) -> Spoilt:
    return _warped(pixels, affine(rotation(degrees * chance.choice([-1, 1]))))


def _blur(pixels: Pixels, percent: float, chance: Chance) -> Spoilt:
    return Spoilt(np.asarray(cv2.GaussianBlur(pixels, (0, 0), percent / 100 * _size(pixels).max())))


def _glare(pixels: Pixels, percent: float, chance: Chance) -> Spoilt:
    """A soft streak of light near the middle, which burns out the highlights first."""
    size = _size(pixels)
    middle = size * [chance.uniform(0.35, 0.65), chance.uniform(0.35, 0.65)]
    offsets = np.indices(pixels.shape[:2])[::-1].transpose(1, 2, 0) - middle
    spread = (offsets @ rotation(chance.uniform(0, 180))) / (size.min() * np.array([0.4, 0.2]))
    light = 2.55 * percent * np.exp(-(spread**2).sum(axis=-1, keepdims=True) / 2)
    return Spoilt(np.minimum(pixels + light, 255).astype(np.uint8))


def _occlusion(pixels: Pixels, percent: float, chance: Chance) -> Spoilt:
    """Patches all over the photo, so that they hide about this share of an instrument, wherever it is."""
    covered, cells = pixels.copy(), list(np.ndindex(OCCLUSION_CELLS, OCCLUSION_CELLS))
    chance.shuffle(cells)
    for cell in cells[: round(percent / 100 * len(cells))]:
        (left, top), (right, bottom) = ((np.array([cell, np.add(cell, 1)]) * _size(pixels)) // OCCLUSION_CELLS).tolist()
        covered[int(top) : int(bottom), int(left) : int(right)] = chance.colour((0, 0.4), (0.2, 0.8))
    return Spoilt(covered)


def _shrunk(pixels: Pixels, longest_px: float) -> Spoilt:
    size = np.maximum(np.round(_size(pixels) * min(1, longest_px / _size(pixels).max())), 1)
    zoom = size / _size(pixels)
    small = cv2.resize(pixels, size.astype(int).tolist(), interpolation=cv2.INTER_AREA)
    return Spoilt(np.asarray(small), affine(np.diag(zoom), (zoom - 1) / 2))


@dataclass(frozen=True)
class Degradation:
    apply: Callable[[Pixels, float, Chance], Spoilt]
    measure: str  # what a level is
    levels: tuple[float, ...]  # mildest first
    limits: tuple[float, float]


DEGRADATIONS = {
    "tilt": Degradation(_tilt, "added tilt, degrees", (30, 50, 65), (1, 85)),
    "rotation": Degradation(_rotation, "rotation, degrees", (45, 90, 180), (1, 180)),
    "blur": Degradation(_blur, "Gaussian sigma, % of the longer side", (0.2, 0.4, 0.8), (0.01, 10)),
    "glare": Degradation(_glare, "added light at its peak, % of white", (40, 70, 100), (1, 500)),
    "occlusion": Degradation(_occlusion, "% of the photo covered", (10, 25, 40), (1, 100)),
    "resolution": Degradation(lambda one, px, _: _shrunk(one, px), "longer side, pixels", (400, 240, 140), (8, 1280)),
    "jpeg": Degradation(lambda one, level, _: Spoilt(one, quality=round(level)), "JPEG quality", (30, 10, 3), (1, 100)),
}


def degraded(case: Case, name: str | None, level: float, seed: int) -> Case:
    """A case with its photo spoilt and its true parts moved to match; with no name, only shrunk and saved like those.

    A photo gets the same random choices at every level.
    """
    question = case.question
    spoilt = first = _shrunk(open_image(question.image.load()), LONGEST_PX)
    if name:
        spoilt = DEGRADATIONS[name].apply(first.pixels, level, Chance(ascii((seed, name, question.id))))
        spoilt = spoilt._replace(matrix=spoilt.matrix @ first.matrix)
    photo = MadePhoto.of(question.image.name, spoilt.pixels, spoilt.quality)
    return Case(replace(question, image=photo), tuple(parts.moved(spoilt.matrix) for parts in case.truth))
