"""A round glass with its print, and a liquid that bends the light and climbs the wall."""

from dataclasses import replace

import cv2
import numpy as np

from baseline.synthetic.assets import Assets
from baseline.synthetic.backdrops import texture
from baseline.synthetic.blender.meshes import lathe, sheet
from baseline.synthetic.blender.stage import Built, Camera, Decal, Finish, Mesh, Stage, any_light, draw_print
from baseline.synthetic.chance import STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.scene import Appearance, Drawn
from geometry.parts import Parts
from geometry.plane import Array
from geometry.regions import CORNERS

# Lengths are in half widths of the scale's strip.
WATER = 1.33  # its index of refraction
FAIR_SHARE = 0.3  # of the tolerance: how far parallax may move the level
BORE = 0.95  # of the glass's radius
_FAINTEST = 8  # of print, in levels from the ground's colour


def _cut_out(decal: Decal, ground: Colour) -> Decal:
    """The print alone."""
    tones = decal.pixels - np.array(ground, np.float32)
    gaps = abs(tones).max(axis=-1, keepdims=True)
    inked = gaps > _FAINTEST
    alpha = inked * np.minimum(1, gaps / np.percentile(gaps[inked], 70))
    colours = ground + tones / np.maximum(alpha, 1e-3)
    colours[~inked[..., 0]] = np.median(colours[inked[..., 0]], axis=0)  # so that edges blend with no halo
    return replace(decal, pixels=np.dstack([colours, 255 * alpha]).clip(0, 255).astype(np.uint8))


def _liquid(chance: Chance, middle: float, wall: Array, level: float, colour: Colour) -> list[Mesh]:
    """The lowest point of its surface lies at the level."""
    bore, across = BORE * np.interp(level, wall[:, 1], wall[:, 0]), np.linspace(0, 1, 12)
    surface = np.c_[bore * across, level - chance.uniform(0.12, 0.28) * across**3]
    side = [surface[-1], *wall[wall[:, 1] > level] * [BORE, 1]]
    water = Finish(colour, gloss=0.01, clear=chance.uniform(0.65, 0.9), refraction=WATER)
    meniscus = Finish(mix(colour, (0, 0, 0) if sum(colour) > 300 else WHITE, chance.uniform(0.6, 0.95)), gloss=0.02)
    return [lathe((middle, 0), surface, meniscus, shadow=False), lathe((middle, 0), side, water, shadow=False)]


def _glass(chance: Chance, middle: float, wall: Array, decal: Decal) -> list[Mesh]:
    """The wall, with print on its front half, the lip and the foot."""
    glass = Finish(chance.near((246, 248, 248), 6), gloss=chance.uniform(0.02, 0.06), clear=chance.uniform(0.88, 0.97))
    tube = lathe((middle, 0), wall, glass, shadow=False)
    front, back = ([f for f in tube.faces if way * tube.points[f, 2].mean() > 0] for way in (-1, 1))
    (radius, top), bottom, turn = wall[0], wall[-1, 1], np.linspace(0, 2 * np.pi, 9)
    lip = np.c_[radius + 0.08 * np.sin(turn), top - 0.08 * np.cos(turn)]
    wide, plastic = radius * chance.uniform(1.5, 2.3), chance.choice([WHITE, STEEL, chance.colour()])
    foot = np.array([(0, -0.1), (1.05 * radius, -0.1), (1.1 * radius, 0.3), (wide, 0.45), (wide, 0.8), (0, 0.8)])
    return [
        replace(tube, faces=front, finish=replace(glass, decal=decal)),
        replace(tube, faces=back),
        lathe((middle, 0), lip, replace(glass, clear=0.5, gloss=0.2), shadow=False),
        lathe((middle, 0), foot + [0, bottom], Finish(plastic, gloss=0.05), chance.choice([6, 48]), shadow=False),
    ]


def _seen(parts: Parts, camera: Camera, middle: float, wall: Array, shift: float) -> Parts:
    """In pixels. Print lies on the front wall, where the level shows `shift` from its true place."""

    def on_wall(points: Array) -> Array:
        radii = np.interp(points[..., 1], wall[:, 1], wall[:, 0])
        depths = np.sqrt(np.maximum(0, radii**2 - (points[..., 0] - middle) ** 2))
        return camera.project(np.concatenate([points, -depths[..., None]], axis=-1))

    def tangent(point: Array) -> Array:
        """The homography that `on_wall` is like near a point."""
        near = point + 0.1 * CORNERS
        return np.asarray(cv2.getPerspectiveTransform(near.astype(np.float32), on_wall(near).astype(np.float32)))

    front = camera.plane(float(np.sqrt(wall[0, 0] ** 2 - middle**2)))
    seen, level = parts.moved(front), parts.pointers[0]
    texts = [(text.moved(tangent(text.box.centre)), on_wall(text.box.anchor)) for text in parts.texts]
    return replace(
        seen,
        pointers=(replace(level, tip=level.tip + [0, shift]).moved(front),),
        ticks=replace(seen.ticks, points=on_wall(parts.ticks.points)),
        texts=tuple(text.at_tick(anchor) for text, anchor in texts),
    )


def _fair_shift(drawn: Drawn) -> float:
    """The tolerance is about half the distance between marks, or more."""
    return FAIR_SHARE * float(np.median(np.diff(np.unique(drawn.parts.ticks.points[:, 1].round(3))))) / 2


def build(appearance: Appearance, chance: Chance, assets: Assets, size: int) -> Built | None:
    """The camera is near the level's height, as the eye must be to read a meniscus."""
    subject = appearance.subject(chance)
    unit_px = size * chance.uniform(0.36, 0.46) / (subject.aspect + 1.5)
    decal, (drawn,), (*_neighbours, piece) = draw_print(subject, chance, assets, (2.5, subject.aspect + 4), unit_px)
    left, right = np.split(piece.outline, 2)
    middle, wall = float(left[0, 0] + right[0, 0]) / 2, np.c_[(right - left)[:, 0] / 2, left[:, 1]]
    level, distance = float(drawn.parts.pointers[0].tip[1]), subject.aspect * chance.uniform(5, 12)
    shift = _fair_shift(drawn) * chance.uniform(-1, 1)
    eye = np.array([middle, level + shift * WATER * distance / wall[0, 0], -distance])
    target = [chance.uniform(-0.3, 0.3) * subject.aspect, chance.uniform(-0.5, 0.1), 0]
    camera = Camera.aimed(eye, target, chance.gauss(0, 4), unit_px, size)

    ground, share = piece.colour, chance.uniform(0.15, 0.4)  # the ink was chosen to show on this ground
    dye = mix(ground, chance.colour((0.6, 1), (0.5, 1)), chance.uniform(0.3, 0.6))
    colour = dye if chance.odds(0.7) else mix(ground, (110, 130, 150), chance.uniform(0.15, 0.35))
    behind = (share * texture(chance, assets, (448, 448)) + (1 - share) * np.array(ground)).astype(np.uint8)
    meshes = [sheet(CORNERS * 900, -chance.uniform(4, 8), Finish(decal=Decal(behind, (2 * subject.aspect,) * 2)))]
    meshes += _glass(chance, middle, wall, _cut_out(decal, ground)) + _liquid(chance, middle, wall, level, colour)
    parts = replace(drawn.parts, pointers=(replace(drawn.parts.pointers[0], colour=colour),))
    seen = replace(drawn, parts=_seen(parts, camera, middle, wall, shift))
    return Stage(camera, any_light(chance, assets), meshes), [seen]
