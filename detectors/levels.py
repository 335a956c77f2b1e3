"""Levels, marks and ends on a strip, from its ribbon."""

from dataclasses import replace

import numpy as np

from detectors.layout import Levels
from detectors.ribbons import Profile, levels_profile
from geometry.parts import Pointer, Role
from geometry.regions import Instrument, Strip
from geometry.warp import Face, colour_along
from weights.network import Network

LEAST_HEAT = 0.01
MOST_LEVELS = 3
SQUAT = 2.4  # the most that a thimble is longer than wide
FILL_CELLS = 14  # how far each way a level is checked against where the liquid is


def set_on_scale(network: Network, face: Face, strip: Strip) -> Strip:
    """The strip on its true axis, cut to its scale, and with the odds of each kind."""
    profile = levels_profile(network, face.photo, strip)
    ends, weights = np.array([place for place, _ in _stretch(profile)] or [-1, 1]), profile.values[Levels.PRESENT]
    offsets = np.polyval(np.polyfit(profile.places, profile.values[Levels.OFFSET], 1, w=weights + 1e-3), ends)
    start, end = strip.centre + np.c_[offsets, ends] @ strip.axes.T
    return replace(Strip.between(start, end, strip.half_width, strip.kind, strip.score), odds=profile.odds)


def micrometer_across(network: Network, face: Face, found: Strip, settled: Strip) -> Strip | None:
    """Beside a short sleeve, the marks round a thimble pass for a scale of their own. The true one lies across it."""
    if found.half_length > SQUAT * found.half_width:
        return None
    reach = 1.2 * found.axes[:, 0]
    across = Strip.between(found.centre - reach, found.centre + reach, found.half_length, found.kind, found.score)
    across = set_on_scale(network, face, set_on_scale(network, face, across)).likeliest()
    return across if across.kind == Instrument.MICROMETER and _lead(across) > _lead(settled) else None


def _lead(strip: Strip) -> float:
    """The log odds of its likeliest kind against the next."""
    return float(np.ptp(np.sort(strip.odds)[-2:]))


def find_levels(network: Network, face: Face, strip: Strip) -> list[Pointer]:
    """Each level starts within the liquid, if there is any, so that it points the way that the level rises."""
    profile, found = levels_profile(network, face.photo, strip), []
    filled = profile.values[Levels.FILLED]
    for place, heat in profile.peaks(Levels.INDEX, LEAST_HEAT)[:MOST_LEVELS]:
        cell = int(np.clip(np.searchsorted(profile.places, place), 1, len(filled) - 1))
        drop = float(filled[max(0, cell - FILL_CELLS) : cell].mean() - filled[cell : cell + FILL_CELLS].mean())
        score = float(np.sqrt(heat * (0.25 + 0.75 * abs(drop)))) if strip.kind.design == "level" else heat
        start, tip = strip.centre + np.outer([place - (0.3 if drop >= 0 else -0.3), place], strip.axes[:, 1])
        found.append(Pointer(start, tip, score=score, colour=colour_along(face.view, start, tip), role=Role.LEVEL))
    for place, sharpness in _stretch(profile) if strip.kind == Instrument.RULER else []:
        found.append(Pointer(strip.centre, strip.centre + place * strip.axes[:, 1], score=sharpness, role=Role.END))
    return found


def _stretch(profile: Profile) -> list[tuple[float, float]]:
    """The place and sharpness of each end of the stretch where the scale most likely shows; none, if it hardly does."""
    present, step = profile.values[Levels.PRESENT], profile.places[1] - profile.places[0]
    totals = np.r_[0, np.cumsum(present - 0.5)]
    last = int(np.argmax(totals - np.minimum.accumulate(totals)))
    first = int(np.argmin(totals[: last + 1]))
    ends = []
    for edge, way in [(first, -1), (last, 1)]:
        near = np.take(present, np.arange(edge - 2, edge + 2), mode="clip")
        place = profile.places[0] + step * (edge - 0.5 + way * (near.sum() - 2))
        ends.append((float(place), float(np.ptp(near))))
    return ends if last > first + 12 else []
