"""The pointer and ticks stages for every kind of instrument: gauges by the maps alone, the rest by ribbons too."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from detectors.layout import Hands
from detectors.levels import find_levels, micrometer_across, set_on_scale
from detectors.maps import GeometryNetwork
from detectors.objects import find_objects
from detectors.pointers import find_pointers
from detectors.ribbons import Profile, hands_profile
from detectors.ticks import find_ticks
from detectors.turns import find_turn
from geometry.parts import Pointer, Role, Ticks
from geometry.plane import Array, bearing, normalised, ray, wrap
from geometry.regions import Instrument, Strip
from geometry.warp import Face, View, colour_along
from weights.network import Network

LEAST_HEAT = 0.02
MOST_OF_A_ROLE = 3
SAME_HAND = np.cos(np.radians(4))
REACHES = {Role.NEEDLE: 0.8, Role.HOUR: 0.55, Role.MINUTE: 0.8, Role.SECOND: 0.9}  # ribbons give no lengths


class Indicators:
    def __init__(self, geometry: GeometryNetwork, hands: Network, levels: Network, things: Network) -> None:
        self._geometry, self._hands, self._levels, self._things = geometry, hands, levels, things
        self._seen: WeakKeyDictionary[View, tuple[Array, tuple[Pointer, ...], Profile]] = WeakKeyDictionary()

    def identified(self, face: Face) -> Face:
        """With its kind, which the whole ribbon shows best; and a strip set right on its scale."""
        if isinstance(face.region, Strip):
            strip = set_on_scale(self._levels, face, face.region).likeliest()
            across = micrometer_across(self._levels, face, face.region, strip)
            return Face.of(face.photo, across) if across else replace(face, region=strip)
        return replace(face, region=replace(face.region, odds=self._unrolled(face)[2].odds).likeliest())

    def pointers(self, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
        """The pivot, and the candidates of every role, with the strongest first."""
        region = face.region
        if region.kind == Instrument.GAUGE:
            return self._unrolled(face)[:2]
        if isinstance(region, Strip):
            pivot, found = region.centre, find_levels(self._levels, face, region)
            found += find_objects(self._things, face.photo, region) if region.kind == Instrument.RULER else []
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


def _with_needles(
    peaks: list[tuple[float, float]], needles: tuple[Pointer, ...], face: Face
) -> list[tuple[float, float]]:
    """The maps have a say too, as they tell a needle's tip from its tail better."""
    ways = [(float(bearing(np.linalg.solve(face.region.axes, one.direction))), one.score) for one in needles]
    merged = [(way, heat / 2 + sum(s / 2 for other, s in ways if abs(wrap(way - other)) < 6)) for way, heat in peaks]
    merged += [(way, score / 2) for way, score in ways if all(abs(wrap(way - other)) >= 6 for other, _ in peaks)]
    return sorted(merged, key=lambda peak: -peak[1])


def _hands(face: Face, pivot: Array, needles: tuple[Pointer, ...], profile: Profile) -> list[Pointer]:
    """The ribbon says which hand lies where. Where the maps found the same line, theirs is the finer."""
    kind, hands = face.region.kind, []
    for role in map(Role, range(1, Hands.HEATS) if kind == Instrument.CLOCK else [0]):
        peaks = [(way, heat) for way, heat in profile.peaks(role, LEAST_HEAT) if -180 <= way < 180]
        if kind not in (Instrument.CLOCK, Instrument.COMPASS):
            peaks = _with_needles(peaks, needles, face)
        if kind == Instrument.COMPASS and peaks and all(ray(peaks[0][0]) @ ray(other) > -0.99 for other, _ in peaks):
            peaks.insert(1, (peaks[0][0] + 180, 0.1 * peaks[0][1]))  # the south end
        for way, heat in peaks[:MOST_OF_A_ROLE]:
            tip = pivot + face.region.axes @ ray(way) * REACHES[role]
            same = [one for one in needles if one.score > 0.45 and one.direction @ normalised(tip - pivot) > SAME_HAND]
            hand = same[0] if same and kind != Instrument.CLOCK else Pointer(pivot, tip)
            colour = colour_along(face.view, pivot + 0.25 * (tip - pivot), pivot + 0.85 * (tip - pivot), vivid=True)
            hands.append(replace(hand, score=heat, marker=0.0, colour=colour, role=role))
    return hands
