"""An endless, seeded stream of rulers with things beside them, and where those things lie."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np
import torch

from baseline.images import open_image
from baseline.labels import Part
from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance, Colour
from baseline.synthetic.scene import Drawn, any_appearance
from baseline.synthetic.things import draw_thing
from baseline.training.batches import Labelled, Stack, stacked
from baseline.training.examples import Example, Photos, Renders, view_of
from detectors.layout import Things
from geometry.parts import Parts, Pointer, Role
from geometry.plane import Array, affine, rotation, stretch, transform
from geometry.regions import CORNERS, Instrument
from geometry.warp import Photo, centred

CLOSE_UPS = 0.35  # of the photos that have a thing
RENDERED_CLOSE_UPS = 0.5  # of the renders that have a second thing
BARE_SHARE = 0.15  # of pictures: lengths with nothing beside them
_SUBPIXEL_BITS = 3


def _things(parts: Parts) -> list[Pointer]:
    return [pointer for pointer in parts.pointers if pointer.role == Role.OBJECT]


def _colour_at(canvas: Canvas, place: Array) -> Colour:
    x, y = np.clip(transform(canvas.matrix, place), 0, np.array(canvas.pixels.shape[1::-1]) - 1).astype(int)
    red, green, blue = canvas.pixels[y, x].tolist()
    return red, green, blue


def _any_berth(chance: Chance) -> tuple[Array, Array]:
    """The centre and half size of a thing near a ruler."""
    half = np.array([chance.log_uniform(0.2, 2.5), chance.log_uniform(0.4, 3)])
    return np.array([chance.choice([-1, 1]) * (half[0] + chance.uniform(0.6, 3)), chance.uniform(-4, 4)]), half


def _lay(canvas: Canvas, place: Array, half: Array) -> Pointer:
    placed = affine(rotation(canvas.chance.choice([0, canvas.chance.uniform(0, 360)])), place)
    return draw_thing(canvas.within(placed), np.zeros(2), half, _colour_at(canvas, place)).moved(placed)


def _covered(pointers: list[Pointer], size: int) -> Array:
    """The share of each cell that lies within an outline."""
    mask = np.zeros((size, size), np.float32)
    for pointer in (pointer for pointer in pointers if len(pointer.outline)):
        corners = np.round(pointer.outline * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(mask, [corners], (1.0,), cv2.LINE_8, _SUBPIXEL_BITS)
    return np.asarray(cv2.resize(mask, (size // Things.STRIDE,) * 2, interpolation=cv2.INTER_AREA), np.float32)[None]


def _labelled(example: Example, size: int) -> Labelled:
    values = _covered([thing for parts in example.instruments for thing in _things(parts)], size)
    return example.pixels, values, np.maximum(values, 1 - _covered(list(example.unsure_pointers), size))


class ThingBatches(torch.utils.data.Dataset[tuple[Stack]]):
    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.assets, without_cutouts = renders.assets, copy(renders.assets)
        without_cutouts.cutouts = []  # among the surroundings they would be things without labels
        self.renders = replace(renders, assets=without_cutouts)
        self.photo_share, self.size, self.batch, self.seed = photo_share, size, batch, seed
        self.laden = photos.instruments(_things)
        rulers = photos.instruments(lambda parts: parts.region.kind == Instrument.RULER)
        self.bare = [one for one in rulers if not (Part.THING in one[0].lacks or any(map(_things, one[0].instruments)))]

    def _rendered(self, chance: Chance, bare: bool) -> Example:
        only = self.renders.leaning(chance).only
        appearance = only or any_appearance(
            chance, lambda one: one.design == "length" and (bare or one.name == "ruler")
        )
        subject = appearance.subject(chance)
        berths = [_any_berth(chance) for _ in range(0 if bare else chance.choice([0, 0, 1, 1, 2]))]

        def draw(canvas: Canvas) -> list[Drawn]:
            canvas = canvas if bare and appearance.name != "ruler" else replace(canvas, assets=self.assets)
            drawn, *_ = subject.draw(canvas)
            more = [_lay(canvas, *berth) for berth in berths]
            return [replace(drawn, parts=replace(drawn.parts, pointers=(*drawn.parts.pointers, *more)))]

        centre = self.size * np.array([chance.uniform(0.2, 0.8), chance.uniform(0.2, 0.8)])
        pose = subject.pose(chance, centre, self.size * chance.log_uniform(0.28, 0.9), 15)
        if berths and chance.odds(RENDERED_CLOSE_UPS):
            place, half = berths[-1]
            seen = transform(pose, place + CORNERS * half)
            zoom = self.size / (np.ptp(seen, axis=0).max() * Things.CLOSE_UP * chance.log_uniform(0.75, 1.4))
            pose = affine(zoom * np.eye(2), (centre + self.size) / 3 - zoom * seen.mean(axis=0)) @ pose
        return self.renders.example(chance, (self.size, self.size), [(subject._replace(draw=draw), pose)], 0.6)

    def _photographed(self, chance: Chance, bare: bool) -> Example:
        labels, path, parts, _ = chance.choice(self.bare if bare else self.laden)
        photo, size = Photo(open_image(path)), (self.size, self.size)
        centre, side = photo.size / 2, photo.size.max() * chance.log_uniform(0.6, 1.05)
        if not bare and chance.odds(CLOSE_UPS):
            outline = chance.choice(_things(parts)).outline
            centre = (outline.min(axis=0) + outline.max(axis=0)) / 2
            side = np.ptp(outline, axis=0).max() * Things.CLOSE_UP * chance.log_uniform(0.75, 1.4)
        turn = rotation(chance.choice([0, 0, 0, 90, 180, 270]) + chance.gauss(0, 12)) * [chance.choice([1, -1]), 1]
        linear = turn @ stretch(0, chance.gauss(0, 0.12), chance.gauss(0, 0.05)) * side / self.size
        centre = centre + side * np.array([chance.gauss(0, 0.08), chance.gauss(0, 0.08)])
        example = view_of(chance, labels, photo, centred(linear, centre, size), size)
        return replace(example, pixels=example.pixels[..., chance.sample(range(3), 3)]) if chance.odds(0.3) else example

    def __getitem__(self, step: int) -> tuple[Stack]:
        chance, examples = Chance(f"things {self.seed} {step}"), []
        for _ in range(self.batch):
            bare = chance.odds(BARE_SHARE)
            real = (self.bare if bare else self.laden) and chance.odds(self.photo_share)
            examples.append((self._photographed if real else self._rendered)(chance, bare))
        return (stacked([_labelled(example, self.size) for example in examples]),)
