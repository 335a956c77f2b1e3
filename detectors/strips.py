"""Straight scales in the geometry network's coarse map."""

import numpy as np

from detectors.layout import Coarse
from detectors.maps import Map
from geometry.plane import Array, normal
from geometry.regions import Instrument, Strip

LEAST_HEAT, SEED_HEAT = 0.2, 0.45  # the latter for every strip but the first
MOST_STRIPS = 10
SAME_WAY = 0.75  # the cosine of twice the angle between two votes for the axis
WIDEST_GAP = 2.0  # in half widths: the most that glare or a clip may interrupt a scale


def straight_regions(coarse: Map) -> list[Strip]:
    """Every cell on a scale votes for its axis and width; votes that agree, with no long gap, make a strip.

    Its kind is left for the ribbon network to tell.
    """
    positions, values = coarse.cells(Coarse.STRIP, LEAST_HEAT)
    heats, widths = values[:, Coarse.STRIP], Coarse.WIDTH_PX * np.exp(values[:, Coarse.WIDTH.start])
    feet = positions + values[:, Coarse.FOOT] * (widths[:, None] + Coarse.STRIDE)
    ways = values[:, Coarse.AXIS] @ [1, 1j]
    free, strips = np.ones(len(heats), bool), list[Strip]()
    while (free & (heats > (SEED_HEAT if strips else 0))).any() and len(strips) < MOST_STRIPS:
        seed = int(np.argmax(free * heats * abs(ways)))
        voters = free & (np.linalg.norm(feet - feet[seed], axis=1) < widths[seed] + Coarse.STRIDE)
        for _ in range(5):
            weights = heats**2 * voters / (heats[voters] ** 2).sum()
            centre, width = weights @ feet, float(np.exp(weights @ np.log(widths)))
            direction = _direction(feet - centre, weights, weights @ ways, width)
            along, across = (feet - centre) @ direction, (feet - centre) @ normal(direction)
            agree = (ways * np.conj(direction @ [1, 1j]) ** 2).real > SAME_WAY * abs(ways)
            voters = free & agree & (abs(across) < 0.6 * width + 3) & (abs(np.log(widths / width)) < 0.8)
            voters[seed] = True
            voters &= _unbroken(along, voters, along[seed], WIDEST_GAP * width + Coarse.STRIDE)
        strong = voters & (heats > 0.45 * heats[voters].max())
        low, high = np.percentile(along[strong], [0.5, 99.5]) + np.array([-0.5, 0.5]) * Coarse.STRIDE
        filled = heats[voters].sum() * Coarse.STRIDE**2 / (1.5 * max(width, 6) * max(high - low, 3 * width))
        score = float(min(filled, heats[strong] @ heats[strong] / heats[strong].sum()))
        strips.append(
            Strip.between(centre + low * direction, centre + high * direction, width, Instrument.RULER, score)
        )
        free &= ~voters & (strips[-1].reach(positions) > 1)
    return strips


def _direction(offsets: Array, weights: Array, way: complex, width: float) -> Array:
    """The line through the feet, which is sharp for a long strip, steadied by the cells' own votes for a short one."""
    doubled = weights @ (offsets @ [1, 1j]) ** 2 + way * (width + Coarse.STRIDE) ** 2
    return np.array([np.cos(np.angle(doubled) / 2), np.sin(np.angle(doubled) / 2)])


def _unbroken(along: Array, voters: np.ndarray, start: float, gap: float) -> np.ndarray:
    """The cells that voters link to a place with no longer gap."""
    places = np.sort(along[voters])
    breaks = places[:-1][np.diff(places) > gap] + gap / 2
    return np.searchsorted(breaks, along) == np.searchsorted(breaks, start)
