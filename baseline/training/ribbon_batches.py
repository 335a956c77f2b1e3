"""An endless, seeded stream of ribbons, round and straight, with what their networks should say."""

from dataclasses import replace

import numpy as np
import torch

from baseline.images import open_image
from baseline.labels import Part
from baseline.synthetic.camera import photograph
from baseline.synthetic.chance import Chance
from baseline.synthetic.scene import Appearance, any_appearance, any_lookalike
from baseline.training.batches import Labelled, Stack, stacked
from baseline.training.examples import Photos, Renders
from detectors.layout import Hands, Levels, Ribbon
from detectors.ribbons import BEARINGS_DEG, PLACES, round_ribbon, straight_ribbon
from geometry.parts import Parts, Role
from geometry.plane import Array, Pixels, bearing, log_stretch, ray, rotation, stretch, wrap
from geometry.regions import ANALOG, Instrument, Region, Strip
from geometry.warp import Photo, centred

LOOKS = 3  # ribbons from each picture, which costs more to make than to learn from
HAND_SIGMA_DEG, INDEX_SIGMA = 2.8, 0.02
GAUGES, TURNS, STRIPS = "gauges", "turns", "strips"
FACE_PX = 192
GAUGE_SHARE = 0.24  # of round ribbons
LOOKALIKE_SHARE = 0.3  # of those: taken for a gauge, it fails for want of a scale, where a clock needs none
ONE_EDGE = 0.2  # of rulers: the detect stage may take one row of marks for the whole
WHOLE_BEAM = 0.5  # of calipers: it may take the beam for a ruler, and miss the vernier beside it


def _group(parts: Parts) -> str | None:
    if parts.region.kind.numeric:
        return None
    return STRIPS if parts.region.kind.straight else TURNS if parts.ticks.turn else GAUGES


def _group_of(appearance: Appearance) -> str:
    return STRIPS if appearance.aspects else TURNS if appearance.turning else GAUGES


def round_example(
    chance: Chance, photo: Photo, parts: Parts, complete: bool, sigma_deg: float = HAND_SIGMA_DEG
) -> Labelled:
    """As the detect stage might place it, and turned at random."""
    turn, kind = parts.ticks.turn, parts.region.kind
    size, *flattening = log_stretch(parts.region.axes)
    kept = np.array(flattening) * chance.uniform(0.3, 1.1)  # the detect stage's ellipse is too round
    axes = stretch(size + chance.gauss(0, 0.08), *(kept + [chance.gauss(0, 0.04), chance.gauss(0, 0.04)]))
    axes = axes @ rotation(chance.uniform(0, 360))
    pivot = parts.pivot + axes @ [chance.gauss(0, 0.025), chance.gauss(0, 0.025)]
    straighten = np.linalg.inv(axes).T
    values, weights = np.zeros((Hands.CHANNELS, len(BEARINGS_DEG))), np.ones((Hands.CHANNELS, len(BEARINGS_DEG)))
    values[Ribbon.KIND] = np.equal(ANALOG, kind)[:, None]
    ribbon = round_ribbon(photo, replace(parts.region, axes=axes), pivot)
    if turn is None:  # a gauge, which only has to be told from the others
        weights[[Role.NEEDLE, *range(Hands.HEATS, Hands.CHANNELS)]] = 0
        weights[: Hands.HEATS] *= kind != Instrument.CLOCK  # labels from elsewhere don't say where twelve is
        return ribbon, values, weights
    for pointer in parts.pointers:
        offsets = wrap(BEARINGS_DEG - bearing(pointer.direction @ straighten))
        values[pointer.role] = np.exp(-((offsets / sigma_deg) ** 2) / 2)
    weights[: Hands.HEATS] = complete or bool(parts.pointers)
    marks = bearing((turn.points - pivot) @ straighten)
    angles = np.arange(len(marks)) * 360 / len(marks)
    shifts = wrap(angles - marks + marks[0]) - marks[0]
    phases = BEARINGS_DEG + np.interp(BEARINGS_DEG, marks, shifts, period=360)
    for index, harmonic in enumerate(Hands.HARMONICS):
        channels = slice(Hands.HEATS + 2 * index, Hands.HEATS + 2 * index + 2)
        values[channels] = ray(harmonic * phases).T
        weights[channels] = harmonic == 1 or kind == Instrument.CLOCK or (harmonic, kind) == (4, Instrument.COMPASS)
    return ribbon, values, weights


def _straight(chance: Chance, photo: Photo, parts: Parts, complete: bool) -> Labelled:
    """As the detect stage might place it, from either end and either side."""
    assert isinstance(parts.region, Strip)
    true = parts.region.cut_to(photo.size)
    rough = chance.choice([0.5, 1, 2])  # the detect stage's first guess is rough, and the pointer stage's is not
    ends = [
        [chance.gauss(0, 0.1 * rough), way * chance.log_uniform(0.87**rough, 1.3**rough)]
        for way in chance.choice([(-1, 1), (1, -1)])
    ]
    one_edge = true.kind == Instrument.RULER and chance.odds(ONE_EDGE)
    aside, wider = (chance.choice([-0.55, 0.55]), 0.5) if one_edge else (0, 1)
    if true.kind == Instrument.CALIPER and chance.odds(WHOLE_BEAM):
        aside, wider = chance.uniform(-1.2, 1.2), chance.uniform(1, 1.7)
    start, end = true.centre + (np.array(ends) + [aside, 0]) @ true.axes.T
    strip = Strip.between(start, end, true.half_width * chance.log_uniform(0.75, 1.35) * wider, true.kind)
    values, weights = np.zeros((Levels.CHANNELS, len(PLACES))), np.zeros((Levels.CHANNELS, len(PLACES)))

    def between(first: float, second: float) -> Array:
        return np.clip(np.minimum(PLACES - min(first, second), max(first, second) - PLACES) / 0.025 + 0.5, 0, 1)

    values[Levels.PRESENT] = between(*strip.local(true.ends)[:, 1])
    weights[Levels.PRESENT] = 1 if true.kind == Instrument.RULER else 0.4
    side = chance.choice([1, -1])
    (across, along), values[Ribbon.KIND][true.kind] = strip.local(true.ends).T, 1
    values[Levels.OFFSET] = side * np.polyval(np.polyfit(along, across, 1), PLACES)
    weights[Levels.OFFSET] = values[Levels.PRESENT]
    weights[Levels.INDEX] = complete or true.kind == Instrument.RULER
    for pointer in (pointer for pointer in parts.pointers if pointer.role == Role.LEVEL):
        base, tip = strip.local(np.array([pointer.base, pointer.tip]))[:, 1]
        values[Levels.INDEX] = np.exp(-(((PLACES - tip) / INDEX_SIGMA) ** 2) / 2)
        weights[Levels.INDEX] = 1
        if true.kind != Instrument.RULER and abs(tip - base) > 0.01:
            values[Levels.FILLED] = between(2 * base - tip, tip)
            weights[Levels.FILLED] = (PLACES - base) * (tip - base) > 0
    ribbon = straight_ribbon(photo, strip)
    return ribbon[::side], values, weights


class RibbonBatches(torch.utils.data.Dataset[tuple[Stack, Stack]]):
    """Each batch has round ribbons and as many straight ones. Their size is fixed."""

    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.photo_share, self.batch, self.seed = renders, photo_share, batch, seed
        self.photos = {
            group: photos.instruments(lambda parts, group=group: _group(parts) == group)  # type: ignore[misc]
            for group in (GAUGES, TURNS, STRIPS)
        }

    def _rendered(self, chance: Chance, group: str, only: Appearance | None) -> tuple[Pixels, Parts]:
        appearance = only or any_appearance(chance, lambda one: _group_of(one) == group)
        subject = appearance.subject(chance)
        if group == GAUGES and not only and chance.odds(LOOKALIKE_SHARE):
            subject = any_lookalike(chance)
            pose = subject.pose(chance, np.full(2, FACE_PX / 2), FACE_PX * chance.uniform(0.3, 0.45), 25)
            example = self.renders.example(chance, (FACE_PX, FACE_PX), [(subject, pose)], 0.9)
            return example.pixels, Parts.bare(Region(np.zeros(2), np.eye(2)).moved(pose))
        if group != STRIPS:
            counter = appearance.counted and chance.odds(0.6)  # it is small, so come closer
            side = 288 if counter else FACE_PX
            pose = subject.pose(chance, np.full(2, side / 2), side * chance.uniform(0.3, 0.45) * (1 + counter / 2), 25)
            example = self.renders.example(chance, (side, side), [(subject, pose)], 0.9)
            return example.pixels, example.instruments[-1 if counter else 0]
        pose, end = subject.pose(chance, np.zeros(2), 1, 20), np.array([0, subject.aspect])
        strip, size = Strip.between(end, -end, 1, Instrument.RULER).moved(pose), (128, 416)
        steps = strip.axes * [2.1, chance.choice([1.7, 1.7, 1.4, 1.1])] * 2 / size
        view = centred(-steps, strip.centre + strip.axes[:, 1] * chance.gauss(0, 0.1), size)
        example = self.renders.example(chance, size, [(subject, np.linalg.inv(view) @ pose)], 0.9)
        return example.pixels, example.instruments[0]

    def _ribbons(self, chance: Chance, straight: bool) -> Stack:
        labelled: list[Labelled] = []
        while len(labelled) < self.batch:
            only = self.renders.leaning(chance, lambda one: bool(one.aspects) == straight).only
            group = _group_of(only) if only else STRIPS if straight else GAUGES if chance.odds(GAUGE_SHARE) else TURNS
            photos = self.photos[group]
            if real := bool(photos) and chance.odds(self.photo_share):
                labels, path, parts, _ = chance.choices(photos, [weight for *_, weight in photos])[0]
                pixels, complete, lacks = open_image(path), labels.complete, labels.lacks
            else:
                (pixels, parts), complete, lacks = self._rendered(chance, group, only), True, ()
            photo = Photo(pixels)
            for _ in range(LOOKS):
                ribbon, values, weights = (_straight if straight else round_example)(chance, photo, parts, complete)
                if straight and Part.LEVEL in lacks:
                    weights[Levels.INDEX] = 0
                swapped = chance.odds(0.15) and parts.region.kind != Instrument.COMPASS  # its red end is north
                ribbon = np.ascontiguousarray(ribbon[..., ::-1] if swapped else ribbon)
                labelled.append((photograph(ribbon, chance, 0.3) if real else ribbon, values, weights))
        return stacked(labelled[: self.batch])

    def __getitem__(self, step: int) -> tuple[Stack, Stack]:
        chance = Chance(f"ribbons {self.seed} {step}")
        return self._ribbons(chance, False), self._ribbons(chance, True)
