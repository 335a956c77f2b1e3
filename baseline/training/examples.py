"""Training pictures with their labels: rendered ones, and views of labelled photos."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from baseline.images import open_image
from baseline.labels import Part, PhotoLabels, load_labels
from baseline.synthetic.assets import Assets
from baseline.synthetic.camera import photograph
from baseline.synthetic.chance import Chance
from baseline.synthetic.scene import Appearance, Subject, any_appearance, any_lookalike, render
from geometry.parts import Parts, Pointer
from geometry.plane import Array, Pixels, ray, rotation, stretch, transform
from geometry.regions import CORNERS, Instrument, Region, Strip
from geometry.warp import STRIP_HALF_WIDTH_PX, Photo, centred, squared_up

TURNED_STRIPS = 0.07  # the odds of showing a strip that lies the other way in its photo
NAMED_SHARE = 0.5  # of drawn pictures, when a run names appearances
LOOKALIKE_SHARE, CLOSE_LOOKALIKES = 0.2, 0.04  # of the things in a survey, and of the faces


@dataclass(frozen=True)
class Example:
    pixels: Pixels
    instruments: Sequence[Parts]
    complete: bool = True  # False for photos, where a part with no label may still be there
    unsure_regions: Sequence[Region] = ()
    unsure_pointers: Sequence[Pointer] = ()
    lacks: Sequence[Part] = ()


def _face_placement(chance: Chance, size: int) -> tuple[Array, float]:
    """Centre and radius in pixels, around what the face pass sees. The picture may hold only part of the face."""
    (low, high), *_ = chance.choices([(135, 215), (70, 135), (215, 420)], [0.78, 0.16, 0.06])
    radius = chance.log_uniform(low, high)
    slack = max(15, radius - 0.35 * size)
    return size / 2 + ray(chance.uniform(0, 360)) * slack * chance.uniform(0.2, 1), radius


def _strip_view(chance: Chance, strip: Strip, size: tuple[int, int]) -> Array | None:
    """The matrix from a long, narrow picture to a piece of the strip; None, mostly, if the strip lies the other way."""
    turn = squared_up(strip.direction)
    if (abs(strip.direction @ turn[:, 1]) > 0.5) != (size[1] > size[0]):
        if not chance.odds(TURNED_STRIPS):
            return None
        turn = turn @ rotation(chance.choice([90, -90]))
    step = strip.half_width / STRIP_HALF_WIDTH_PX * chance.log_uniform(0.8, 1.45)
    slack = max(0.2, 1 - 0.3 * max(size) * step / strip.half_length)
    centre = strip.centre + strip.axes @ [chance.gauss(0, 0.15), chance.uniform(-slack, slack)]
    skew = rotation(chance.gauss(0, 2.5)) @ stretch(0, chance.gauss(0, 0.07), chance.gauss(0, 0.03))
    return centred(step * turn @ skew, centre, size)


@dataclass(frozen=True)
class Renders:
    assets: Assets
    named: Sequence[Appearance] = ()  # those that a run is meant to learn
    only: Appearance | None = None  # the one that a picture is given to

    def leaning(self, chance: Chance, allowed: Callable[[Appearance], object] = bool) -> "Renders":
        """What draws the next picture: half the time, it is given to one of the named appearances."""
        named = list(filter(allowed, self.named))
        return replace(self, only=chance.choice(named)) if named and chance.odds(NAMED_SHARE) else self

    def example(
        self, chance: Chance, size: tuple[int, int], posed: Sequence[tuple[Subject, Array]], harshness: float
    ) -> Example:
        scene = render(chance, self.assets, size, posed, harshness)
        return Example(scene.pixels, [drawn.parts for drawn in scene.instruments])

    def survey(self, chance: Chance, size: int, numeric_share: float = 0.08) -> Example:
        """A whole scene, as the detect stage sees it."""
        posed: list[tuple[Subject, Array]] = []
        taken: list[np.ndarray] = []
        for _ in range(chance.choice([1, 1, 2, 4, 7, 10])):
            only = self.only if self.only and (not posed or chance.odds(NAMED_SHARE)) else None
            appearance = only or any_appearance(chance, numeric=chance.odds(numeric_share))
            subject, numeric = appearance.subject(chance), appearance.numeric
            subject = any_lookalike(chance) if not only and chance.odds(LOOKALIKE_SHARE) else subject
            centre = np.array([chance.uniform(0.1, 0.9) * size for _ in range(2)])
            most = 0.46 * size
            reach = (
                chance.log_uniform(10, most) if subject.aspect == 1 else chance.log_uniform(3.5, 70) * subject.aspect
            )
            reach = chance.log_uniform(40, 170) if numeric else reach
            pose = subject.pose(chance, centre, reach, 32 if subject.aspect == 1 else 20)
            room = transform(pose, CORNERS * [1.5, subject.aspect + 0.5]).astype(np.float32)
            if not any(cv2.intersectConvexConvex(room, other)[0] > 0 for other in taken):
                posed.append((subject, pose))
                taken.append(room)
        return self.example(chance, (size, size), posed, 0.6)

    def face(self, chance: Chance, size: int) -> Example:
        subject = (self.only or any_appearance(chance, lambda appearance: not appearance.aspects)).subject(chance)
        subject = any_lookalike(chance) if not self.only and chance.odds(CLOSE_LOOKALIKES) else subject
        return self.example(
            chance, (size, size), [(subject, subject.pose(chance, *_face_placement(chance, size), 23))], 1
        )

    def strip(self, chance: Chance, size: tuple[int, int]) -> Example:
        while True:
            subject = (self.only or any_appearance(chance, lambda appearance: appearance.aspects)).subject(chance)
            pose, end = subject.pose(chance, np.zeros(2), 1, 22), np.array([0, subject.aspect])
            if (
                view := _strip_view(chance, Strip.between(end, -end, 1, Instrument.RULER).moved(pose), size)
            ) is not None:
                return self.example(chance, size, [(subject, np.linalg.inv(view) @ pose)], 1)


class Photos:
    """The photos of some label folders."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.rows = [(row, folder / row.image) for folder in folders for row in load_labels(folder)]

    def instruments(self, wanted: Callable[[Parts], object]) -> list[tuple[PhotoLabels, Path, Parts, float]]:
        """Each with its photo's labels and file, and its share of the photo's weight."""
        chosen = [(row, path, list(filter(wanted, row.instruments))) for row, path in self.rows]
        return [(row, path, parts, row.weight / len(some)) for row, path, some in chosen for parts in some]


def view_of(chance: Chance, labels: PhotoLabels, photo: Photo, to_photo: Array, size: tuple[int, int]) -> Example:
    pixels = photo.sample(to_photo, size, cv2.BORDER_CONSTANT)
    pixels = np.ascontiguousarray(pixels[..., ::-1]) if chance.odds(0.15) else pixels
    to_view = np.linalg.inv(to_photo)
    return Example(
        photograph(pixels, chance, harshness=0.4),
        [parts.moved(to_view) for parts in labels.instruments],
        complete=labels.complete,
        unsure_regions=[region.moved(to_view) for region in labels.unsure_regions],
        unsure_pointers=[pointer.moved(to_view) for pointer in labels.unsure_pointers],
        lacks=labels.lacks,
    )


class Views:
    """The same kinds of picture as `Renders` makes, cut from photos."""

    def __init__(self, photos: Photos) -> None:
        self.rows = photos.rows
        self.faces = photos.instruments(lambda parts: parts.region.kind < Instrument.THERMOMETER)
        self.strips = photos.instruments(lambda parts: parts.region.kind.straight and not parts.region.kind.numeric)

    def survey(self, chance: Chance, size: int) -> Example:
        """A photo with no labelled instrument teaches what is not one."""
        labels, path = chance.choices(self.rows, [labels.weight for labels, _ in self.rows])[0]
        photo = Photo(open_image(path))
        centre = photo.size * [chance.uniform(0.35, 0.65), chance.uniform(0.35, 0.65)]
        if labels.instruments:
            centre = (centre + chance.choice(labels.instruments).region.centre) / 2
        linear = self.skew(chance) * photo.size.max() / chance.log_uniform(220, 560)
        return view_of(chance, labels, photo, centred(linear, centre, (size, size)), (size, size))

    def face(self, chance: Chance, size: int) -> Example:
        labels, path, parts, _ = chance.choices(self.faces, [weight for *_, weight in self.faces])[0]
        region, (place, radius) = parts.region, _face_placement(chance, size)
        linear = (region.axes if chance.odds(0.7) else region.radius * np.eye(2)) @ self.skew(chance) / radius
        to_photo = centred(linear, region.centre + linear @ (size / 2 - place), (size, size))
        return view_of(chance, labels, Photo(open_image(path)), to_photo, (size, size))

    def strip(self, chance: Chance, size: tuple[int, int]) -> Example:
        while True:
            labels, path, parts, _ = chance.choices(self.strips, [weight for *_, weight in self.strips])[0]
            assert isinstance(parts.region, Strip)
            if (view := _strip_view(chance, parts.region, size)) is not None:
                return view_of(chance, labels, Photo(open_image(path)), view, size)

    @staticmethod
    def skew(chance: Chance) -> Array:
        turn = rotation(chance.gauss(0, 15) if chance.odds(0.72) else chance.uniform(0, 360))
        return turn @ stretch(0, chance.gauss(0, 0.06), chance.gauss(0, 0.06))
