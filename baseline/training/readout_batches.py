"""An endless, seeded stream of scenes, and where their rows of digits and meters' small dials lie."""

import numpy as np
import torch

from baseline.images import open_image
from baseline.synthetic.chance import Chance
from baseline.training.batches import Stack, stacked
from baseline.training.examples import Example, Photos, Renders, Views, view_of
from baseline.training.targets import readout_targets
from geometry.regions import Strip
from geometry.warp import Photo, centred

NUMERIC_SHARE = 0.88  # of the instruments that are drawn
WITH_ROWS = 0.55  # of the photos


class ReadoutBatches(torch.utils.data.Dataset[tuple[Stack]]):
    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.views, self.size, self.batch, self.seed = renders, Views(photos), size, batch, seed
        self.photo_share = photo_share if photos.rows else 0
        self.rows = photos.instruments(lambda parts: parts.region.kind.numeric)

    def _example(self, chance: Chance) -> Example:
        if not chance.odds(self.photo_share):
            return self.renders.leaning(chance).survey(chance, self.size, NUMERIC_SHARE)
        if not (self.rows and chance.odds(WITH_ROWS)):
            return self.views.survey(chance, self.size)
        labels, path, parts, _ = chance.choice(self.rows)
        region, size = parts.region, (self.size, self.size)
        step = (region.half_width if isinstance(region, Strip) else region.radius / 2) / chance.log_uniform(3.5, 18)
        centre = region.centre + step * self.size * np.array([chance.uniform(-0.3, 0.3), chance.uniform(-0.3, 0.3)])
        return view_of(chance, labels, Photo(open_image(path)), centred(Views.skew(chance) * step, centre, size), size)

    def __getitem__(self, step: int) -> tuple[Stack]:
        chance = Chance(f"readouts {self.seed} {step}")
        examples = [self._example(chance) for _ in range(self.batch)]
        return (stacked([(example.pixels, *readout_targets(example)) for example in examples]),)
