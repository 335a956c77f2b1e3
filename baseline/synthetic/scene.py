"""Whole pictures: instruments among clutter, as a camera sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.assets import Assets
from baseline.synthetic.camera import photograph, random_pose
from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import Kind, Sample, register
from baseline.units import Unit
from geometry.parts import Parts
from geometry.plane import Array, Pixels, affine

PORTRAIT_PX = 640
TOLERANCE = 0.02  # of the span
_OVERSAMPLE = 2  # shapes are drawn with hard edges at this scale, then shrunk


@dataclass(frozen=True)
class Drawn:
    """An instrument's true parts and reading. `value` is None when it has no pointer."""

    parts: Parts
    value: float | None
    unit: Unit
    span: float


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    instruments: list[Drawn]


# It draws the instrument's region as the canvas's unit circle. The main instrument comes first, then any sub-dials.
Appearance = Callable[[Canvas], list[Drawn]]
APPEARANCES: dict[Appearance, float] = {}


def appearance(name: str, weight: float, design: str = "dial") -> Callable[[Appearance], Appearance]:
    """Register a generator of such instruments, and let training scenes draw them this often beside the others."""

    def add(draw: Appearance) -> Appearance:
        APPEARANCES[draw] = weight
        register(name, Kind(design, weight))(partial(_portrait, draw))
        return draw

    return add


def _portrait(draw: Appearance, chance: Chance, assets: Assets) -> Sample:
    while True:
        centre = PORTRAIT_PX * np.array([chance.uniform(0.45, 0.55), chance.uniform(0.45, 0.55)])
        pose = random_pose(chance, centre, PORTRAIT_PX * chance.uniform(0.24, 0.34), tilt_deg=18)
        scene = render(chance, assets, (PORTRAIT_PX, PORTRAIT_PX), [pose], draw, harshness=0.5)
        drawn = scene.instruments[0]
        if drawn.value is not None:
            question = f"What is the reading in {drawn.unit.symbol}?"
            tolerance, others = TOLERANCE * drawn.span, tuple(other.parts for other in scene.instruments[1:])
            return Sample(scene.pixels, question, drawn.value, drawn.unit.symbol, tolerance, drawn.parts, others)


def render(
    chance: Chance,
    assets: Assets,
    size: tuple[int, int],
    poses: Sequence[Array],
    only: Appearance | None = None,
    harshness: float = 1.0,
) -> Scene:
    """Draw an instrument at each pose, a homography from its region's unit circle to the picture."""
    enlarge = affine(_OVERSAMPLE * np.eye(2), np.full(2, (_OVERSAMPLE - 1) / 2))
    ground = cv2.resize(clutter.texture(chance, assets, size), None, fx=_OVERSAMPLE, fy=_OVERSAMPLE)
    canvas = Canvas(np.asarray(ground), enlarge, chance, assets)
    whole = affine(np.eye(2) * max(size) / 2, np.array(size) / 2)
    clutter.draw_surroundings(canvas.within(whole))
    instruments = [
        replace(drawn, parts=drawn.parts.moved(pose))
        for pose in poses
        for drawn in (only or chance.choices(list(APPEARANCES), list(APPEARANCES.values()))[0])(canvas.within(pose))
    ]
    pixels = np.asarray(cv2.resize(canvas.pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Scene(photograph(pixels, chance, harshness), instruments)
