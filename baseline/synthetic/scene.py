"""Whole pictures: instruments among clutter, as a camera sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.assets import Assets
from baseline.synthetic.camera import photograph, random_pose
from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance
from baseline.synthetic.lookalikes import LOOKALIKES
from baseline.synthetic.registry import KINDS, Kind, Sample, load_plugins, register
from baseline.units import Unit
from geometry.parts import Parts
from geometry.plane import Array, Pixels, affine, rotation
from geometry.regions import Instrument

PORTRAIT_PX, STRAIGHT_PORTRAIT_PX = 640, 960
LONG_ASPECT = 8  # a longer scale gets a larger picture, so that its marks stay apart
KEPT_CLEAR = 1.3  # in sizes of its region: a later subject's table or housing must not hide an instrument
NUMERIC_DESIGNS = ("digital", "composite")
FAIR_HARSHNESS = 0.5  # of a picture with a question, which a careful person must be able to answer
_OVERSAMPLE = 2  # shapes are drawn with hard edges at this scale, then shrunk


@dataclass(frozen=True)
class Drawn:
    """An instrument's true parts and reading. `value` is None when nothing indicates one."""

    parts: Parts
    value: float | None
    unit: Unit | None
    tolerance: float  # how far off a right answer may be
    question: str = ""  # if the one that names the unit won't do

    def moved(self, matrix: Array) -> "Drawn":
        return replace(self, parts=self.parts.moved(matrix))


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    instruments: list[Drawn]

    def sample(self) -> Sample:
        """The question is about the first instrument, which must show a value."""
        drawn, *others = self.instruments
        assert drawn.value is not None
        unit = drawn.unit.symbol if drawn.unit else None
        return Sample(
            self.pixels,
            drawn.question or f"What is the reading in {unit}?",
            drawn.value,
            unit,
            drawn.tolerance,
            drawn.parts,
            tuple(other.parts for other in others),
            is_time=drawn.parts.region.kind == Instrument.CLOCK,
        )


class Subject(NamedTuple):
    """One instrument to draw. The main one comes first in what `draw` returns, then any sub-dials."""

    draw: Callable[[Canvas], list[Drawn]]
    aspect: float = 1.0  # a straight scale's length over its width
    turn_deg: float = 0.0

    def pose(self, chance: Chance, centre: Array, size: float, tilt_deg: float) -> Array:
        """A homography that gives it this radius, or half this length."""
        shrink = affine(rotation(self.turn_deg) / self.aspect)
        return random_pose(chance, centre, size, tilt_deg) @ shrink


@dataclass(frozen=True)
class Appearance:
    """A round one is drawn by `draw(canvas)`, with its region on the unit circle.

    A straight one has `aspects`, and is drawn by `draw(canvas, aspect)`, with its strip from -1 to 1 across and from
    `aspect` at its low end to `-aspect` along y.
    """

    name: str
    draw: Callable[..., list[Drawn]]
    weight: float  # how often training draws it, beside the others
    design: str
    aspects: tuple[float, float] | None = None
    turns_deg: tuple[float, ...] = (0,)  # the ways that it usually lies
    turning: bool = False  # whether its hands go right round
    counted: bool = False  # whether it may have a counter of their turns

    @property
    def numeric(self) -> bool:
        return self.design in NUMERIC_DESIGNS and not self.aspects

    def subject(self, chance: Chance) -> Subject:
        if not self.aspects:
            return Subject(self.draw, 1.0, chance.choice(self.turns_deg) if self.numeric else 0)
        aspect = chance.log_uniform(*self.aspects)
        return Subject(partial(self.draw, aspect=aspect), aspect, chance.choice(self.turns_deg))


APPEARANCES: dict[str, Appearance] = {}
Draw = TypeVar("Draw", bound=Callable[..., list[Drawn]])


def appearance(
    name: str, weight: float, design: str = "dial", type: str = "", like: str = "", **shape: Any
) -> Callable[[Draw], Draw]:
    """Register a generator of such instruments, and let training scenes draw them. `Kind` explains the arguments."""

    def add(draw: Draw) -> Draw:
        made = Appearance(name, draw, weight, design, **shape)
        register(name, Kind(design, KINDS[like].weight if like else weight, type, like))(partial(portrait, made))
        APPEARANCES[name] = made
        return draw

    return add


def any_appearance(chance: Chance, allowed: Callable[[Appearance], object] = bool, numeric: bool = False) -> Appearance:
    load_plugins()
    appearances = [one for one in APPEARANCES.values() if one.numeric == numeric and allowed(one)]
    return chance.choices(appearances, [one.weight for one in appearances])[0]


def any_lookalike(chance: Chance) -> Subject:
    """A thing that is no instrument."""
    draw = chance.choice(list(LOOKALIKES.values()))

    def unlabelled(canvas: Canvas) -> list[Drawn]:
        draw(canvas)
        return []

    return Subject(unlabelled)


def portrait(appearance: Appearance, chance: Chance, assets: Assets, size: int | None = None) -> Sample:
    """A square picture of one instrument. Its side is `size`, or else enough to show the finest marks."""
    least_side, shares = (STRAIGHT_PORTRAIT_PX, (0.3, 0.38)) if appearance.aspects else (PORTRAIT_PX, (0.24, 0.34))
    while True:
        subject = appearance.subject(chance)
        side = size or round(least_side * max(1, subject.aspect / LONG_ASPECT))
        centre = side * np.array([chance.uniform(0.45, 0.55), chance.uniform(0.45, 0.55)])
        pose = subject.pose(chance, centre, side * chance.uniform(*shares) * min(1, subject.aspect / 3 + 2 / 3), 18)
        scene = render(chance, assets, (side, side), [(subject, pose)], FAIR_HARSHNESS)
        if scene.instruments[0].value is not None:
            return scene.sample()


def render(
    chance: Chance, assets: Assets, size: tuple[int, int], posed: Sequence[tuple[Subject, Array]], harshness: float = 1
) -> Scene:
    """Draw each subject at its pose, a homography from its own plane to the picture."""
    enlarge = affine(_OVERSAMPLE * np.eye(2), np.full(2, (_OVERSAMPLE - 1) / 2))
    ground = cv2.resize(clutter.texture(chance, assets, size), None, fx=_OVERSAMPLE, fy=_OVERSAMPLE)
    canvas = Canvas(np.asarray(ground), enlarge, chance, assets, rough=harshness > FAIR_HARSHNESS)
    whole = affine(np.eye(2) * max(size) / 2, np.array(size) / 2)
    clutter.draw_surroundings(canvas.within(whole))
    instruments: list[Drawn] = []
    for subject, pose in posed:
        covers = [replace(one.parts.region, axes=KEPT_CLEAR * one.parts.region.axes).outline for one in instruments]
        before = canvas.pixels.copy() if covers else canvas.pixels
        instruments += [drawn.moved(pose) for drawn in subject.draw(canvas.within(pose))]
        for cover in covers:
            canvas.restore(cover, before)
    pixels = np.asarray(cv2.resize(canvas.pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Scene(photograph(pixels, chance, harshness), instruments)
