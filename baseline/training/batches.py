"""An endless, seeded stream of batches: batch n is the same whenever and wherever it is made."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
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
CROPS_PER_PICTURE = 7
LONGEST_TEXT = 9  # characters; a longer one doesn't fit the text network's crop
SMALLEST_LEGIBLE_PX = 8
_KIND_ODDS = {TextKind.NUMERAL: 1.0, TextKind.UNIT: 3.0, TextKind.WORD: 0.6}


class Batch(NamedTuple):
    images: Tensor
    values: list[Tensor]
    weights: list[Tensor]
    crops: Tensor
    characters: Tensor  # the crops' texts, joined
    lengths: Tensor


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


def channels_first(pictures: Sequence[Pixels]) -> Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


Labelled = tuple[Pixels, Array, Array]  # a picture, and the values and loss weights for it, with channels first


class Stack(NamedTuple):
    """A batch for a network with one output."""

    pixels: Tensor
    values: Tensor
    weights: Tensor


def stacked(labelled: Sequence[Labelled]) -> Stack:
    pictures, *targets = zip(*labelled, strict=True)
    return Stack(channels_first(pictures), *(torch.from_numpy(np.stack(arrays)).float() for arrays in targets))


def _joined(tiles: Sequence[Example]) -> list[np.ndarray]:
    """A square picture, then each map's values and weights, all with channels first."""
    layers = [[tile.pixels.transpose(2, 0, 1), *chain.from_iterable(make_targets(tile))] for tile in tiles]
    return [np.concatenate(pieces, 1 + int(np.argmin(pieces[0].shape[1:]))) for pieces in zip(*layers, strict=True)]


class Batches(torch.utils.data.Dataset[Batch]):
    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.views, self.photo_share = renders, Views(photos), photo_share
        self.size, self.batch, self.seed = size, batch, seed

    def tiles(self, chance: Chance) -> list[Example]:
        """One picture: a scene, a round face, or two strips side by side."""

        def source(photos: Sequence[object]) -> Renders | Views:
            return self.views if photos and chance.odds(self.photo_share) else self.renders

        if chance.odds(SURVEY_SHARE):
            return [source(self.views.rows).survey(chance, self.size)]
        if chance.odds(FACE_SHARE):
            return [source(self.views.faces).face(chance, self.size)]
        size = (self.size // 2, self.size) if chance.odds(UPRIGHT_SHARE) else (self.size, self.size // 2)
        return [source(self.views.strips).strip(chance, size) for _ in range(2)]

    def __getitem__(self, step: int) -> Batch:
        chance = Chance(f"{self.seed} {step}")
        pictures = [self.tiles(chance) for _ in range(self.batch)]
        examples = [example for tiles in pictures for example in tiles]
        images, *maps = zip(*map(_joined, pictures), strict=True)
        texts = sorted(
            (crop for example in examples for crop in _text_crops(example, chance)), key=lambda crop: crop[0]
        )
        count = CROPS_PER_PICTURE * self.batch
        texts = (texts * count)[:count]  # one shape for every batch keeps the convolution kernels cached
        crops = [crop_text(photo, _jittered(box, chance), CROP_HEIGHT, CROP_WIDTH) for _, photo, box, _ in texts]
        labels = [label for *_, label in texts] or [""]
        return Batch(
            torch.from_numpy(np.stack(images)).contiguous(memory_format=torch.channels_last),
            [torch.from_numpy(np.stack(values)) for values in maps[::2]],
            [torch.from_numpy(np.stack(weights)) for weights in maps[1::2]],
            channels_first(crops or [np.zeros((CROP_HEIGHT, CROP_WIDTH, 3), np.uint8)]),
            torch.tensor([ALPHABET.index(character) for character in "".join(labels)], dtype=torch.long),
            torch.tensor([len(label) for label in labels]),
        )
