"""The pointer and ticks stages for every kind of instrument: gauges by the maps alone, the rest by ribbons too."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from detectors.layout import Hands, Levels
from detectors.maps import GeometryNetwork
from detectors.objects import find_objects
from detectors.pointers import find_pointers
from detectors.ribbons import Profile, hands_profile, levels_profile
from detectors.ticks import find_ticks
from detectors.turns import find_turn
from geometry.parts import Pointer, Role, Ticks
from geometry.plane import Array, normalised, ray
from geometry.regions import Instrument, Strip
from geometry.warp import Face, View, colour_along
from weights.network import Network

LEAST_HEAT = 0.02
MOST_OF_A_ROLE = 3
SAME_HAND = np.cos(np.radians(4))
FILL_CELLS = 14  # how far each way a level is checked against where the liquid is
REACHES = {Role.NEEDLE: 0.8, Role.HOUR: 0.55, Role.MINUTE: 0.8, Role.SECOND: 0.9}  # ribbons give no lengths


class Indicators:
    def __init__(self, geometry: GeometryNetwork, hands: Network, levels: Network) -> None:
        self._geometry, self._hands, self._levels = geometry, hands, levels
        self._seen: WeakKeyDictionary[View, tuple[Array, tuple[Pointer, ...], Profile]] = WeakKeyDictionary()

    def identified(self, face: Face) -> Face:
        """With its kind, which the whole ribbon shows best; and a strip set right on its axis and cut to its scale."""
        region = face.region
        if not isinstance(region, Strip):
            return replace(face, region=replace(region, odds=self._unrolled(face)[2].odds).likeliest())
        profile = levels_profile(self._levels, face.photo, region)
        ends, weights = np.array([place for place, _ in _stretch(profile)] or [-1, 1]), profile.values[Levels.PRESENT]
        offsets = np.polyval(np.polyfit(profile.places, profile.values[Levels.OFFSET], 1, w=weights + 1e-3), ends)
        start, end = region.centre + np.c_[offsets, ends] @ region.axes.T
        strip = Strip.between(start, end, region.half_width, region.kind, region.score)
        return replace(face, region=replace(strip, odds=profile.odds).likeliest())

    def pointers(self, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
        """The pivot, and the candidates of every role, with the strongest first."""
        region = face.region
        if region.kind == Instrument.GAUGE:
            return self._unrolled(face)[:2]
        if isinstance(region, Strip):
            profile = levels_profile(self._levels, face.photo, region)
            pivot, found = region.centre, _levels(face, region, profile)
            if region.kind == Instrument.RULER:
                ends = [(pivot + place * region.axes[:, 1], sharpness) for place, sharpness in _stretch(profile)]
                found += [Pointer(pivot, tip, score=score, role=Role.END) for tip, score in ends]
                found += find_objects(face.photo, region)
        else:
            pivot, needles, profile = self._unrolled(face)
            found = _hands(face, pivot, needles, profile)
        return pivot, tuple(sorted(found, key=lambda pointer: -pointer.score))

    def ticks(self, face: Face) -> Ticks:
        ticks, kind = find_ticks(self._geometry, face), face.region.kind
        if kind == Instrument.GAUGE or kind.straight:
            return ticks
        pivot, _, profile = self._unrolled(face)
        return replace(ticks, turn=find_turn(profile, face.region, pivot))

    def _unrolled(self, face: Face) -> tuple[Array, tuple[Pointer, ...], Profile]:
        if face.view not in self._seen:
            pivot, needles = find_pointers(self._geometry, face)
            self._seen[face.view] = pivot, needles, hands_profile(self._hands, face.photo, face.region, pivot)
        return self._seen[face.view]


def _hands(face: Face, pivot: Array, needles: tuple[Pointer, ...], profile: Profile) -> list[Pointer]:
    """The ribbon says which hand lies where. Where the maps found the same line, theirs is the finer."""
    kind, hands = face.region.kind, []
    for role in map(Role, range(1, Hands.HEATS) if kind == Instrument.CLOCK else [0]):
        peaks = [(bearing, heat) for bearing, heat in profile.peaks(role, LEAST_HEAT) if -180 <= bearing < 180]
        if kind == Instrument.COMPASS and peaks and all(ray(peaks[0][0]) @ ray(other) > -0.99 for other, _ in peaks):
            peaks.insert(1, (peaks[0][0] + 180, 0.1 * peaks[0][1]))  # the south end
        for bearing, heat in peaks[:MOST_OF_A_ROLE]:
            tip = pivot + face.region.axes @ ray(bearing) * REACHES[role]
            same = [one for one in needles if one.score > 0.45 and one.direction @ normalised(tip - pivot) > SAME_HAND]
            hand = same[0] if same and kind != Instrument.CLOCK else Pointer(pivot, tip)
            colour = colour_along(face.view, pivot + 0.25 * (tip - pivot), pivot + 0.85 * (tip - pivot), vivid=True)
            hands.append(replace(hand, score=heat, marker=0.0, colour=colour, role=role))
    return hands


def _levels(face: Face, strip: Strip, profile: Profile) -> list[Pointer]:
    """Each starts within the liquid, if there is any, so that it points the way that the level rises."""
    filled, levels = profile.values[Levels.FILLED], []
    for place, heat in profile.peaks(Levels.INDEX, LEAST_HEAT / 2)[:MOST_OF_A_ROLE]:
        cell = int(np.clip(np.searchsorted(profile.places, place), 1, len(filled) - 1))
        drop = float(filled[max(0, cell - FILL_CELLS) : cell].mean() - filled[cell : cell + FILL_CELLS].mean())
        is_level = strip.kind.design == "level"
        score = float(np.sqrt(heat * (0.25 + 0.75 * abs(drop)))) if is_level else heat
        start, tip = strip.centre + np.outer([place - (0.3 if drop >= 0 else -0.3), place], strip.axes[:, 1])
        levels.append(Pointer(start, tip, score=score, colour=colour_along(face.view, start, tip), role=Role.LEVEL))
    return levels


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
