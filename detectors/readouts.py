"""Rows of digits and a meter's small dials, as the readouts network proposes them."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from detectors.dials import round_regions
from detectors.layout import Coarse, Decades
from detectors.maps import Map, probabilities
from detectors.ribbons import Profile, hands_profile
from detectors.strips import straight_regions
from detectors.turns import find_turn
from geometry.parts import Pointer, Role, Ticks
from geometry.plane import Array, logistic, ray
from geometry.regions import Instrument, Region, Strip, distinct
from geometry.warp import Face, Photo, View, centred
from weights.network import Network

LEAST_SCORE = 0.25
MOST_OF_A_KIND = 8
CLOSE_PX = 320  # the side of a closer look, which takes in the whole face of a meter
ROW_PX, DIAL_PX = 11, 22  # the half height and the radius that it gives them
LEAST_ZOOM = 1.25
CROP_ASPECT, CROP_PX, CROP_SCORE = 1.9, 130, 0.6  # a photo this much wider than high, or this low, may be a row cut out
LEAST_NEEDLE = 0.05


def _proposals(network: Network, photo: Photo, view: View) -> list[Region]:
    ((values,),) = network(view.pixels[None])
    coarse = Map(probabilities(values, Coarse.HEATS), Coarse.STRIDE)
    rows = [replace(strip, kind=Instrument.DISPLAY) for strip in straight_regions(coarse)]
    dials = [replace(dial, kind=Instrument.DECADE) for dial in round_regions(coarse)]
    kept = distinct(rows[:MOST_OF_A_KIND] + dials[: 2 * MOST_OF_A_KIND], LEAST_SCORE)
    moved = [region.moved(view.to_photo) for region in kept]
    return [region for region in moved if ((region.centre > 0) & (region.centre < photo.size)).all()]


def propose_readouts(network: Network, photo: Photo, longest_px: int) -> list[Region]:
    """Best first. Small ones are looked at again from closer. Rows are not yet told apart, nor checked."""
    survey = View.whole(photo, longest_px)
    found, (width, height) = _proposals(network, photo, survey), photo.size
    if found:
        best = found[0]
        step = best.half_width / ROW_PX if isinstance(best, Strip) else best.radius / DIAL_PX
        if step * LEAST_ZOOM < survey.to_photo[0, 0]:
            size = (CLOSE_PX, CLOSE_PX)
            close = _proposals(network, photo, View.of(photo, centred(step * np.eye(2), best.centre, size), size))
            found = close + [one for one in found if abs(one.centre - best.centre).max() > 0.45 * step * CLOSE_PX]
    if width > CROP_ASPECT * height or height < min(width, CROP_PX):
        start, end = np.array([[0.04, 0.5], [0.96, 0.5]]) * photo.size
        found.append(Strip.between(start, end, 0.4 * height, Instrument.DISPLAY, CROP_SCORE))
    return found


class DecadeFinder:
    """Checks a meter's small dial, and finds its hand and its zero. Its network runs once for each view."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen: WeakKeyDictionary[View, Profile] = WeakKeyDictionary()

    def _profile(self, face: Face) -> Profile:
        if face.view not in self._seen:
            self._seen[face.view] = hands_profile(self._network, face.photo, face.region, face.region.centre)
        return self._seen[face.view]

    def checked(self, face: Face) -> Face | None:
        odds = self._profile(face).odds
        share = float(logistic(np.logaddexp(odds[Decades.CLOCKWISE], odds[Decades.BACKWARDS]) - odds[Decades.OTHER]))
        region = replace(face.region, score=float(np.sqrt(face.region.score * share)))
        return replace(face, region=region) if share > 0.5 else None

    def pointers(self, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
        region, peaks = face.region, self._profile(face).peaks(Role.NEEDLE, LEAST_NEEDLE)
        tips = [(region.centre + 0.8 * region.axes @ ray(way), heat) for way, heat in peaks if -180 <= way < 180]
        return region.centre, tuple(Pointer(region.centre, tip, score=heat) for tip, heat in tips[:2])

    def ticks(self, face: Face) -> Ticks:
        profile = self._profile(face)
        backwards = profile.odds[Decades.BACKWARDS] - profile.odds[Decades.CLOCKWISE]
        turn = find_turn(profile, face.region, face.region.centre)
        return Ticks.none(replace(turn, backwards=backwards))
