"""Round instruments in the geometry network's coarse map."""

from dataclasses import replace

import numpy as np

from detectors.layout import Coarse
from detectors.maps import Map
from geometry.plane import Array, bearing, length, ray, stretch
from geometry.regions import Region

MOST_REGIONS = 96
SECTORS = 16
FLATTENING_GAIN = 0.6  # the heat's outline is noisy, and the ring's fit does the rest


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


def round_regions(coarse: Map) -> list[Region]:
    """Every cell on a dial votes for its centre and shape; votes that agree make a region."""
    positions, values = coarse.cells(Coarse.DIAL, 0.2)
    heats, shapes = values[:, Coarse.DIAL], values[:, Coarse.SHAPE]
    radii = Coarse.RADIUS_PX * np.exp(shapes[:, 0])
    centres = positions + values[:, Coarse.CENTRE] * radii[:, None]
    cells = coarse.positions(*np.indices(coarse.values.shape[1:]).reshape(2, -1))
    free = np.ones(len(heats), bool)
    regions: list[Region] = []
    while free.any() and len(regions) < MOST_REGIONS:
        seed = int(np.argmax(free * heats * np.exp(-length(values[:, Coarse.CENTRE]))))
        centre, shape = centres[seed], shapes[seed]
        for _ in range(3):
            voters = free & (length(centres - centre) < 0.5 * radii) & (abs(shapes[:, 0] - shape[0]) < 0.4)
            voters[seed] = True
            weights = heats[voters] ** 2 / (heats[voters] ** 2).sum()
            centre, shape = weights @ centres[voters], weights @ shapes[voters]
        free &= ~voters
        # A sub-dial's cells are its parent's too.
        own = voters | (length(centres - centre) < np.exp(shape[0]) * Coarse.RADIUS_PX) & (shapes[:, 0] < shape[0])
        region = Region(
            centre,
            Coarse.RADIUS_PX * stretch(shape[0], *_flattening(positions[own] - centre, heats[own], cells - centre)),
        )
        expected = max(4, int((region.reach(cells) < 0.9).sum()))
        regions.append(
            replace(region, score=min(float(heats[voters].sum() / expected), float(weights @ heats[voters])))
        )
    return regions
