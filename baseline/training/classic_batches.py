"""Our dials, labelled as YOLO learns them: a class, a box and a mask for each object."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor

from baseline.synthetic import dials
from baseline.synthetic.chance import Chance
from baseline.synthetic.scene import Appearance, any_appearance
from baseline.training.batches import SURVEY_SHARE
from baseline.training.examples import Example, Photos, Renders, Views
from detectors.yolo import Label
from geometry.parts import Parts
from geometry.plane import Array, affine, normal, ray
from geometry.warp import FACE_MARGIN, FACE_PX

MASK_STRIDE = 4
LEAST_RADIUS = 0.2  # of the picture's side: a smaller dial's parts are too small to learn, and are seen close up later
# Half the widths of objects, in radii of their dial. Thinner boxes would hold none of YOLO's cells.
POINTER_HALF, HUB_HALF, MARK_HALF = 0.045, 0.12, 0.07
_CIRCLE = ray(np.arange(0, 360, 7.5))


def is_replayed(appearance: Appearance) -> bool:
    return appearance.draw.__module__ == dials.__name__


def outlines(parts: Parts, size: int) -> Iterator[tuple[Label, Array]]:
    """An instrument's objects as polygons. A pointer's is its blade alone, so that the tail can't pass for the tip."""
    radius = parts.region.radius
    yield Label.DIAL, parts.region.outline
    if radius < LEAST_RADIUS * size:
        return
    yield Label.HUB, parts.pivot + HUB_HALF * radius * _CIRCLE
    for pointer in parts.pointers:
        base, tip, side = pointer.base, pointer.tip, normal(pointer.direction) * POINTER_HALF * radius
        label = Label.SET_HAND if pointer.marker > 0.5 else Label.POINTER
        yield label, np.array([base - side, base + side, tip + side, tip - side])
    for point in parts.ticks.points[parts.ticks.major > 0.5]:
        yield Label.MARK, point + MARK_HALF * radius * _CIRCLE


def _objects(example: Example, size: int) -> Iterator[tuple[int, Array, np.ndarray]]:
    """Each object's class, its box as centre and size in shares of the picture, and its mask."""
    for label, outline in (
        one for parts in example.instruments if not parts.region.kind.straight for one in outlines(parts, size)
    ):
        whole = np.array([outline.min(axis=0), outline.max(axis=0)]) + 0.5
        low, high = np.clip(whole, 0, size)
        if label not in example.lacks and (high - low).prod() > 0.3 * np.ptp(whole, axis=0).prod():
            mask = cv2.fillPoly(np.zeros((size, size), np.uint8), [(outline * 16).astype(np.int32)], (255,), shift=4)
            small = cv2.resize(mask, (size // MASK_STRIDE,) * 2, interpolation=cv2.INTER_AREA)
            yield list(Label).index(label), np.r_[(low + high) / 2, high - low] / size, small


class ClassicBatches(torch.utils.data.Dataset[dict[str, Tensor]]):
    """An endless, seeded stream of batches in ultralytics' layout."""

    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.views, self.size, self.batch, self.seed = renders, Views(photos), size, batch, seed
        self.photo_share = photo_share if self.views.faces else 0

    def _rendered(self, chance: Chance) -> Example:
        """One dial: anywhere and of any size, as in a photo, or filling the picture, as in a face's view."""
        survey = chance.odds(SURVEY_SHARE)
        radius = chance.log_uniform(0.05, 0.55) if survey else chance.log_uniform(0.8, 1.15) / (2 * FACE_MARGIN)
        centre = 0.5 + ray(chance.uniform(0, 360)) * chance.uniform(0, 0.35 if survey else 0.06)
        only = self.renders.leaning(chance).only
        subject = (only or any_appearance(chance, is_replayed)).subject(chance)
        pose = subject.pose(chance, centre * self.size, radius * self.size, 32 if survey else 23)
        return self.renders.example(chance, (self.size, self.size), [(subject, pose)], 0.6)

    def _photographed(self, chance: Chance) -> Example:
        """YOLO's loss can't leave a place out, so what may be an unlabelled dial is painted over."""
        example = (self.views.survey if chance.odds(SURVEY_SHARE) else self.views.face)(chance, FACE_PX)
        for region in example.unsure_regions:
            if all(min(region.reach(p.region.centre), p.region.reach(region.centre)) > 1 for p in example.instruments):
                cv2.fillPoly(example.pixels, [region.outline.astype(np.int32)], (114, 114, 114))
        scale = self.size / FACE_PX
        shrink = affine(scale * np.eye(2), np.full(2, (scale - 1) / 2))
        pixels = np.asarray(cv2.resize(example.pixels, (self.size, self.size), interpolation=cv2.INTER_AREA), np.uint8)
        return Example(pixels, [parts.moved(shrink) for parts in example.instruments], lacks=example.lacks)

    def __getitem__(self, step: int) -> dict[str, Tensor]:
        chance, side = Chance(f"{self.seed} {step}"), self.size // MASK_STRIDE
        examples = [
            self._photographed(chance) if chance.odds(self.photo_share) else self._rendered(chance)
            for _ in range(self.batch)
        ]
        objects = [(index, *one) for index, example in enumerate(examples) for one in _objects(example, self.size)]
        owners, classes, boxes, masks = (
            torch.from_numpy(np.array([one[column] for one in objects], np.float32)) for column in range(4)
        )
        return {
            "img": torch.from_numpy(np.stack([example.pixels for example in examples])).permute(0, 3, 1, 2),
            "lacks": torch.tensor([[label in example.lacks for label in Label] for example in examples]),
            "batch_idx": owners,
            "cls": classes,
            "bboxes": boxes.reshape(-1, 4),
            "masks": masks.reshape(-1, side, side) / 255,
        }
