"""An endless, seeded stream of batches: batch n is the same whenever and wherever it is made."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from baseline.images import open_image
from baseline.labels import load_labels
from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from baseline.training.examples import Example, photo_example, rendered_example
from baseline.training.targets import make_targets
from geometry.parts import TextBox, TextKind
from geometry.plane import Pixels, rotation
from geometry.warp import Photo
from ocr.alphabet import ALPHABET, CROP_HEIGHT, CROP_WIDTH, fold
from ocr.crops import crop_text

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
    """Each legible text with a random rank. Some are upside down or beside the print, and say nothing."""
    photo, crops = Photo(example.pixels), []
    for text in (text for parts in example.instruments for text in parts.texts):
        box, label = text.box, fold(text.best)
        shown = ((box.corners > -1) & (box.corners < photo.size)).all()
        if not (shown and box.height > SMALLEST_LEGIBLE_PX and 0 < len(label) <= LONGEST_TEXT):
            continue
        if chance.odds(0.08) and set(label) - set("01689-hsxzon"):
            box, label = box.turned_over(), ""
        elif chance.odds(0.04) and example.complete and box.kind == TextKind.NUMERAL:
            box, label = replace(box, centre=box.anchor), ""
        crops.append((chance.expovariate(_KIND_ODDS[box.kind]), photo, box, label))
    return crops


def _channels_first(pictures: Sequence[Pixels]) -> Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


class Batches(torch.utils.data.Dataset[Batch]):
    def __init__(
        self, assets: Assets, labels: Sequence[Path], photo_share: float, size: int, batch: int, seed: int
    ) -> None:
        self.assets, self.size, self.batch, self.seed = assets, size, batch, seed
        self.photos = [(row, folder / row.image) for folder in labels for row in load_labels(folder)]
        self.photo_share = photo_share if self.photos else 0

    def example(self, chance: Chance) -> Example:
        if not chance.odds(self.photo_share):
            return rendered_example(chance, self.assets, self.size)
        labels, path = chance.choices(self.photos, [labels.weight for labels, _ in self.photos])[0]
        return photo_example(chance, labels, Photo(open_image(path)), self.size)

    def __getitem__(self, step: int) -> Batch:
        chance = Chance(f"{self.seed} {step}")
        examples = [self.example(chance) for _ in range(self.batch)]
        maps = list(zip(*map(make_targets, examples), strict=True))
        texts = sorted(
            (crop for example in examples for crop in _text_crops(example, chance)), key=lambda crop: crop[0]
        )
        count = CROPS_PER_PICTURE * self.batch
        texts = (texts * count)[:count]  # one shape for every batch keeps the convolution kernels cached
        crops = [crop_text(photo, _jittered(box, chance), CROP_HEIGHT, CROP_WIDTH) for _, photo, box, _ in texts]
        labels = [label for *_, label in texts] or [""]
        return Batch(
            _channels_first([example.pixels for example in examples]),
            [torch.from_numpy(np.stack([values for values, _ in sheets])) for sheets in maps],
            [torch.from_numpy(np.stack([weights for _, weights in sheets])) for sheets in maps],
            _channels_first(crops or [np.zeros((CROP_HEIGHT, CROP_WIDTH, 3), np.uint8)]),
            torch.tensor([ALPHABET.index(character) for character in "".join(labels)], dtype=torch.long),
            torch.tensor([len(label) for label in labels]),
        )
