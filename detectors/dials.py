"""The detect stage: every dial in a photo."""

from dataclasses import replace

import numpy as np

from detectors.layout import Coarse
from detectors.maps import GeometryNetwork, Map
from geometry.regions import Region
from geometry.plane import Array, bearing, length, ray, stretch
from geometry.warp import Face, Photo, View, centred, network_size

SURVEY_PX = (352, 576)  # the photo's longer side; the second is for when the first shows no clear dial
LEAST_SCORE = 0.3
LEAST_SCORE_ALONE = 0.1  # for the best candidate, which is always worth a closer look
CLEAR_SCORE = 0.5
MOST_DRIFT = 0.14  # in radii: when a closer look moves a region further, the view is taken again
MOST_DIALS = 24
SECTORS = 16
FLATTENING_GAIN = 1.15  # the heat is rounder than the dial


def find_dials(network: GeometryNetwork, photo: Photo) -> list[Face]:
    """Survey the photo, then check each candidate close up, where its sub-dials show too."""
    faces: list[Face] = []
    for longest in SURVEY_PX:
        step = photo.size.max() / longest
        size = network_size(photo.size / step)
        view = View.of(photo, centred(step * np.eye(2), (photo.size - 1) / 2, size), size)
        seen = _regions(network.maps(view).coarse, view.to_photo)
        queue = seen[:1] + [region for region in seen[1:] if region.score > LEAST_SCORE]
        for _ in range(MOST_DIALS):
            queue = [region for region in queue if not any(region.matches(face.region) for face in faces)]
            if not queue:
                break
            face, inside = _look_closer(network, photo, queue.pop(0))
            if face and not any(face.region.matches(other.region) for other in faces):
                faces.append(face)
                queue += inside
        if any(face.region.score > CLEAR_SCORE for face in faces):
            break
    return faces


def _look_closer(network: GeometryNetwork, photo: Photo, region: Region) -> tuple[Face | None, list[Region]]:
    """The face, if a close view confirms it, and the smaller dials in that view."""
    for _ in range(3):
        face = Face.of(photo, region)
        seen = _regions(network.maps(face.view).coarse, face.view.to_photo)
        better = next(
            (other for other in seen if region.reach(other.centre) < 0.7 and other.radius > 0.45 * region.radius), None
        )
        if better is None:
            return None, []
        drift = np.linalg.solve(region.axes, np.c_[better.axes - region.axes, better.centre - region.centre])
        region = better
        if abs(drift).max() < MOST_DRIFT:
            break
    return replace(face, region=region), [
        other for other in seen if other.score > LEAST_SCORE and other.radius < 0.55 * region.radius
    ]


def _flattening(offsets: Array, heats: Array, cells: Array) -> Array:
    """An ellipse's two stretches, from how far its heat reaches each way. The network's own guess stays too round.

    `offsets` are the hot cells' from the centre, and `cells` those of the whole map: ways that leave it don't count.
    """
    sectors, all_sectors = (
        (bearing(points) % 360 * SECTORS / 360).astype(int) % SECTORS for points in (offsets, cells)
    )
    areas, room = (
        np.bincount(sectors, np.clip(2.5 * heats - 0.5, 0, 1), SECTORS),
        np.bincount(all_sectors, minlength=SECTORS),
    )
    whole = (areas > 0.5) & (areas < 0.9 * room)
    if whole.sum() < SECTORS / 2:
        return np.zeros(2)
    x, y = ray((np.flatnonzero(whole) + 0.5) * 360 / SECTORS).T
    terms = np.c_[np.ones(len(x)), x * x - y * y, 2 * x * y, x, y]
    fit = np.linalg.solve(terms.T @ terms + np.diag([0, 0.3, 0.3, 1, 1]), terms.T @ np.log(areas[whole]) / 2)
    return np.clip(fit[1:3] * FLATTENING_GAIN, -0.45, 0.45)


def _regions(coarse: Map, to_photo: Array) -> list[Region]:
    """Every cell on a dial votes for its centre and shape; votes that agree make a region. Best first."""
    positions, values = coarse.cells(Coarse.DIAL, 0.2)
    heats, shapes = values[:, Coarse.DIAL], values[:, Coarse.SHAPE]
    radii = Coarse.RADIUS_PX * np.exp(shapes[:, 0])
    centres = positions + values[:, Coarse.CENTRE] * radii[:, None]
    cells = coarse.positions(*np.indices(coarse.values.shape[1:]).reshape(2, -1))
    free = np.ones(len(heats), bool)
    regions: list[Region] = []
    while free.any() and len(regions) < 4 * MOST_DIALS:
        seed = int(np.argmax(free * heats * np.exp(-length(values[:, Coarse.CENTRE]))))
        centre, shape = centres[seed], shapes[seed]
        for _ in range(3):
            voters = free & (length(centres - centre) < 0.5 * radii) & (abs(shapes[:, 0] - shape[0]) < 0.4)
            voters[seed] = True
            weights = heats[voters] ** 2 / (heats[voters] ** 2).sum()
            centre, shape = weights @ centres[voters], weights @ shapes[voters]
        free &= ~voters
        region = Region(
            centre,
            Coarse.RADIUS_PX
            * stretch(shape[0], *_flattening(positions[voters] - centre, heats[voters], cells - centre)),
        )
        expected = max(4, int((region.reach(cells) < 0.9).sum()))
        regions.append(
            replace(region, score=min(float(heats[voters].sum() / expected), float(weights @ heats[voters])))
        )
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: -region.score):
        if region.score > LEAST_SCORE_ALONE and not any(region.matches(other) for other in kept):
            kept.append(region)
    return [region.moved(to_photo) for region in kept]
