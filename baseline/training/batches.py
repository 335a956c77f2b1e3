"""An endless, seeded stream of batches: batch n is the same whenever and wherever it is made."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from baseline.synthetic.chance import Chance
from baseline.training.examples import Example, Photos, Renders, Views
from baseline.training.targets import make_targets
from geometry.parts import TextBox, TextKind
from geometry.plane import Array, Pixels, rotation
from geometry.warp import Photo
from ocr.alphabet import ALPHABET, CROP_HEIGHT, CROP_WIDTH, fold
from ocr.crops import crop_text

SURVEY_SHARE = 0.3  # of pictures that show whole scenes, as the detect stage sees them
FACE_SHARE = 0.54  # of the others
UPRIGHT_SHARE = 0.68  # of strips
CROP_AREA_PX = 9000  # of the pictures, for each crop that the text network gets
LONGEST_TEXT = 9  # characters; a longer one doesn't fit the text network's crop
SMALLEST_LEGIBLE_PX = 8
_KIND_ODDS = {TextKind.NUMERAL: 1.0, TextKind.UNIT: 3.0, TextKind.WORD: 0.6}


def _jittered(box: TextBox, chance: Chance) -> TextBox:
    """The box as the geometry network might find it."""
    turn, shift = rotation(chance.gauss(0, 5)), [chance.gauss(0, 0.09), chance.gauss(0, 0.07)]
    right, down = box.right * chance.log_uniform(0.88, 1.2), box.down * chance.log_uniform(0.85, 1.25)
    return replace(box, centre=box.centre + box.height * np.array(shift), right=turn @ right, down=turn @ down)


def _text_crops(example: Example, chance: Chance) -> list[tuple[float, Photo, TextBox, str]]:
    """Each legible text with a random rank. Some are turned, or beside the print, and say nothing."""
    photo, crops = Photo(example.pixels), []
    for text in (text for parts in example.instruments for text in parts.texts if text.box.kind in _KIND_ODDS):
        box, label = text.box, fold(text.best)
        shown = ((box.corners > -1) & (box.corners < photo.size)).all()
        if not (shown and box.height > SMALLEST_LEGIBLE_PX and 0 < len(label) <= LONGEST_TEXT):
            continue
        if chance.odds(0.08) and set(label) - set("01689-hsxzon"):
            box, label = box.turned_over(), ""
        elif chance.odds(0.06) and set(label) - set("0o°+x-"):
            box, label = chance.choice([box, box.turned_over()]).turned_a_quarter(), ""
        elif chance.odds(0.04) and example.complete and box.kind == TextKind.NUMERAL:
            box, label = replace(box, centre=box.anchor), ""
        crops.append((chance.expovariate(_KIND_ODDS[box.kind]), photo, box, label))
    return crops


Labelled = tuple[Pixels, Array, Array]  # a picture, and the values and loss weights for it, with channels first


class Stack(NamedTuple):
    """One network's part of a batch."""

    pixels: Tensor
    values: Tensor
    weights: Tensor


def stacked(labelled: Sequence[Labelled]) -> Stack:
    pictures, *targets = zip(*labelled, strict=True)
    pixels = torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)
    return Stack(pixels, *(torch.from_numpy(np.stack(arrays)).half() for arrays in targets))


def _joined(tiles: Sequence[Example]) -> Labelled:
    """A square picture. Its maps differ in size, so they are laid end to end."""
    axis = int(np.argmin(tiles[0].pixels.shape[:2]))
    maps = list(zip(*map(make_targets, tiles), strict=True))
    values, weights = (
        np.concatenate([np.concatenate([piece[which] for piece in pieces], 1 + axis).ravel() for pieces in maps])
        for which in (0, 1)
    )
    return np.concatenate([tile.pixels for tile in tiles], axis), values, weights


def _spelt(crop: Pixels, label: str) -> Labelled:
    """The values are the characters' classes, and the weights say which of them are there."""
    classes = np.array([ALPHABET.index(character) for character in label.ljust(LONGEST_TEXT, ALPHABET[0])])
    return crop, classes, (classes > 0).astype(float)


class Batches(torch.utils.data.Dataset[tuple[Stack, Stack]]):
    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.views, self.photo_share = renders, Views(photos), photo_share
        self.size, self.batch, self.seed = size, batch, seed

    def tiles(self, chance: Chance) -> list[Example]:
        """One picture: a scene, a round face, or two strips side by side. A named appearance decides which."""
        renders = self.renders.leaning(chance)

        def source(photos: Sequence[object]) -> Renders | Views:
            return self.views if photos and chance.odds(self.photo_share) else renders

        if chance.odds(SURVEY_SHARE):
            return [source(self.views.rows).survey(chance, self.size)]
        if not renders.only.aspects if renders.only else chance.odds(FACE_SHARE):
            return [source(self.views.faces).face(chance, self.size)]
        size = (self.size // 2, self.size) if chance.odds(UPRIGHT_SHARE) else (self.size, self.size // 2)
        return [source(self.views.strips).strip(chance, size) for _ in range(2)]

    def __getitem__(self, step: int) -> tuple[Stack, Stack]:
        chance = Chance(f"{self.seed} {step}")
        pictures = [self.tiles(chance) for _ in range(self.batch)]
        texts = [crop for tiles in pictures for example in tiles for crop in _text_crops(example, chance)]
        count = self.batch * max(1, self.size**2 // CROP_AREA_PX)  # the same in every batch, as cached kernels need
        crops = [
            _spelt(crop_text(photo, _jittered(box, chance), CROP_HEIGHT, CROP_WIDTH), label)
            for _, photo, box, label in islice(cycle(sorted(texts, key=lambda crop: crop[0])), count)
        ]
        blanks = [_spelt(np.zeros((CROP_HEIGHT, CROP_WIDTH, 3), np.uint8), "")] * count
        return stacked(list(map(_joined, pictures))), stacked(crops or blanks)
