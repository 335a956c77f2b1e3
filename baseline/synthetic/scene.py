"""Whole pictures: instruments among clutter, as a camera sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.assets import Assets
from baseline.synthetic.camera import photograph
from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import GENERATORS, Drawn
from geometry.parts import Text
from geometry.plane import Array, Pixels, affine

_OVERSAMPLE = 2  # shapes are drawn with hard edges at this scale, then shrunk


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    instruments: list[Drawn]
    signs: list[Text]  # print that is on no instrument


def render(
    chance: Chance,
    assets: Assets,
    size: tuple[int, int],
    poses: Sequence[Array],
    appearance: str | None = None,
    harshness: float = 1.0,
) -> Scene:
    """Draw an instrument at each pose, a homography from its region's unit circle to the picture."""
    enlarge = affine(_OVERSAMPLE * np.eye(2), np.full(2, (_OVERSAMPLE - 1) / 2))
    ground = cv2.resize(clutter.texture(chance, assets, size), None, fx=_OVERSAMPLE, fy=_OVERSAMPLE)
    canvas = Canvas(np.asarray(ground), enlarge, chance, assets)
    whole = affine(np.eye(2) * max(size) / 2, np.array(size) / 2)
    signs = [sign.moved(whole) for sign in clutter.draw_surroundings(canvas.within(whole))]
    generators, weights = zip(*([GENERATORS[appearance]] if appearance else GENERATORS.values()), strict=True)
    instruments = [
        replace(drawn, parts=drawn.parts.moved(pose))
        for pose in poses
        for drawn in chance.choices(generators, weights)[0](canvas.within(pose))
    ]
    signs = [sign for sign in signs if all(drawn.parts.region.reach(sign.box.centre) > 1.5 for drawn in instruments)]
    pixels = np.asarray(cv2.resize(canvas.pixels, size, interpolation=cv2.INTER_AREA))
    return Scene(photograph(pixels, chance, harshness), instruments, signs)
