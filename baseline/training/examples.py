"""Training pictures with their labels: rendered ones, and views of self-labelled photos."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from baseline.labels import PhotoLabels
from baseline.synthetic.assets import Assets
from baseline.synthetic.camera import photograph, random_pose
from baseline.synthetic.chance import Chance
from baseline.synthetic.scene import render
from geometry.parts import Parts, Pointer
from geometry.regions import Region
from geometry.plane import Array, Pixels, ray, rotation, stretch
from geometry.warp import Photo, centred

SURVEY_SHARE = 0.27  # of pictures that show whole scenes, as the detect stage sees them; the others show one face


@dataclass(frozen=True)
class Example:
    pixels: Pixels
    instruments: Sequence[Parts]
    complete: bool = True  # False for photos, where a part with no label may still be there
    unsure_regions: Sequence[Region] = ()
    unsure_pointers: Sequence[Pointer] = ()


def _face_placement(chance: Chance, size: int) -> tuple[Array, float]:
    """Centre and radius in pixels, around what the face pass sees. The picture may hold only part of the face."""
    (low, high), *_ = chance.choices([(135, 215), (70, 135), (215, 420)], [0.78, 0.16, 0.06])
    radius = chance.log_uniform(low, high)
    slack = max(15, radius - 0.35 * size)
    return size / 2 + ray(chance.uniform(0, 360)) * slack * chance.uniform(0.2, 1), radius


def _survey_placements(chance: Chance, size: int) -> list[tuple[Array, float]]:
    placed: list[tuple[Array, float]] = []
    for _ in range(chance.choice([0, 1, 2, 2, 3, 3, 4])):
        centre, radius = np.array([chance.uniform(0.05, 0.95) * size for _ in range(2)]), chance.log_uniform(10, 120)
        if all(np.linalg.norm(centre - other) > 1.5 * (radius + reach) for other, reach in placed):
            placed.append((centre, radius))
    return placed


def rendered_example(chance: Chance, assets: Assets, size: int) -> Example:
    survey = chance.odds(SURVEY_SHARE)
    placements = _survey_placements(chance, size) if survey else [_face_placement(chance, size)]
    poses = [random_pose(chance, centre, radius, 32 if survey else 23) for centre, radius in placements]
    scene = render(chance, assets, (size, size), poses, harshness=0.6 if survey else 1)
    return Example(scene.pixels, [drawn.parts for drawn in scene.instruments])


def photo_example(chance: Chance, labels: PhotoLabels, photo: Photo, size: int) -> Example:
    """A random view of a photo. One with no labelled instrument teaches what is not an instrument."""
    turn = rotation(chance.gauss(0, 15) if chance.odds(0.72) else chance.uniform(0, 360))
    skew = turn @ stretch(0, chance.gauss(0, 0.06), chance.gauss(0, 0.06))
    if labels.instruments and not chance.odds(SURVEY_SHARE):
        region = chance.choice(labels.instruments).region
        place, radius = _face_placement(chance, size)
        linear = (region.axes if chance.odds(0.7) else region.radius * np.eye(2)) @ skew / radius
        centre = region.centre + linear @ (size / 2 - place)
    else:
        linear = skew * photo.size.max() / chance.log_uniform(200, 480)
        centre = photo.size * [chance.uniform(0.35, 0.65), chance.uniform(0.35, 0.65)]
    to_photo = centred(linear, centre, (size, size))
    pixels = photo.sample(to_photo, (size, size), cv2.BORDER_CONSTANT)
    pixels = np.ascontiguousarray(pixels[..., ::-1]) if chance.odds(0.15) else pixels
    to_view = np.linalg.inv(to_photo)
    return Example(
        photograph(pixels, chance, harshness=0.4),
        [parts.moved(to_view) for parts in labels.instruments],
        complete=False,
        unsure_regions=[region.moved(to_view) for region in labels.unsure_regions],
        unsure_pointers=[pointer.moved(to_view) for pointer in labels.unsure_pointers],
    )
