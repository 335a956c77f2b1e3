"""The detect stage: every analog instrument in a photo, and its kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from detectors.dials import round_regions
from detectors.layout import Mid
from detectors.maps import GeometryNetwork
from detectors.pointers import find_pivot
from detectors.strips import straight_regions
from geometry.plane import length, transform
from geometry.regions import Instrument, Region, Strip, distinct
from geometry.warp import Face, Photo, View

SURVEY_PX = (352, 608, 896)  # the photo's longer side; each is for when those before it show no clear instrument
LEAST_SCORE = 0.3
LEAST_SCORE_ALONE = 0.1  # for the best candidate, which is always worth a closer look
RIVAL_SHARE = 0.5  # of the best candidate's score: what falls short of it is seldom an instrument
LEAST_DIAL = 0.15  # for the best round one: a small dial is faint in a survey, beside the bars that pass for strips
CLEAR_SCORE, CLEAR_STRIP = 0.5, 0.7
SURE_SCORE = 0.75  # such a candidate stands even if the closer look loses it
MOST_DRIFT = 0.14  # in radii: when a closer look moves a region further, the view is taken again
STRIP_DRIFT = np.array([0.45, 0.25, 0.3])  # the same for a strip: its ends across and along, and the log of its width
MOST_INSTRUMENTS = 24
LEAST_PHOTO_PX = 8  # a narrower photo is itself a bar
LEAST_HUB, SURE_SUB_DIAL = 0.08, 0.8  # a sub-dial has a pivot of this heat, or this score
USUAL_SUB_DIAL = 0.27  # in radii of its parent
SUB_DIAL_GROWTH = 1.3  # only the cells well within a clear one vote for it, and they make it too small


def find_instruments(network: GeometryNetwork, photo: Photo, readouts: Sequence[Region] = ()) -> list[Face]:
    """Survey the photo, then check each candidate close up, where its sub-dials show too.

    `readouts` are the rows of digits and the small dials that were found already.
    """
    faces: list[Face] = []
    for longest in SURVEY_PX if photo.size.min() > LEAST_PHOTO_PX else ():
        seen = [one for one in _regions(network, photo, View.whole(photo, longest)) if not _is_readout(one, readouts)]
        least = max([LEAST_SCORE, *(RIVAL_SHARE * region.score for region in seen[:1])])
        roundest = [region for region in seen if not region.kind.straight and region.score > LEAST_DIAL][:1]
        queue = [region for region in seen if region.score > least or region is seen[0] or region in roundest]
        queue.sort(key=lambda region: _is_within_dial(region, seen))  # only its parent's view shows a sub-dial's size
        for _ in range(MOST_INSTRUMENTS):
            queue = [region for region in queue if not any(region.matches(face.region) for face in faces)]
            if not queue:
                break
            face, inside = _look_closer(network, photo, queue.pop(0))
            if face and not any(face.region.matches(other.region) for other in faces):
                faces += [face, *([] if face.region.kind.straight else _sub_dials(network, face, inside))]
                queue += [region for region in inside if face.region.reach(region.centre) > 1]
        if any(
            one.score > (CLEAR_STRIP if one.kind.straight else CLEAR_SCORE)
            for one in [*readouts, *(face.region for face in faces)]
        ):
            break
    least = RIVAL_SHARE * max((face.region.score for face in faces), default=0)
    return [face for face in faces if face.region.score >= least or not face.region.kind.straight]


def _is_readout(region: Region, readouts: Sequence[Region]) -> bool:
    """Whether it is one of them, or the face of a meter. An odometer doesn't make its dial one."""
    on_face = sum(one.kind == Instrument.DECADE and bool(region.reach(one.centre) < 1.2) for one in readouts)
    return on_face > 1 or any(one.reach(region.centre) < 1 and region.radius < 1.8 * one.radius for one in readouts)


def _is_within_dial(region: Region, others: list[Region]) -> bool:
    return any(
        not other.kind.straight and other.score > CLEAR_SCORE and other.radius > region.radius
        for other in others
        if other.reach(region.centre) < 1
    )


def _sub_dials(network: GeometryNetwork, face: Face, smaller: list[Region]) -> list[Face]:
    """Close up, a sub-dial is taken for part of a larger face. So its place is as the parent's view shows it."""
    maps, found = network.maps(face.view), list[Face]()
    hubs, heats = maps.mid.peaks(Mid.PIVOT, LEAST_HUB)
    others = length(hubs - find_pivot(network, face)) > 0.2 * face.region_in_view.radius
    hubs, heats = transform(face.view.to_photo, hubs[others]), heats[others]
    bare = [Region(hub, USUAL_SUB_DIAL * face.region.axes, LEAST_SCORE) for hub in hubs[heats > 2 * LEAST_HUB]]
    for region in (region for region in smaller + bare if face.region.reach(region.centre) <= 1):
        if region.score > CLEAR_SCORE:
            region = replace(region, axes=face.region.axes * SUB_DIAL_GROWTH * region.radius / face.region.radius)
        if (region.reach(hubs) < 1).any() or region.score > SURE_SUB_DIAL:
            found += [] if any(one.region.reach(region.centre) < 1 for one in found) else [Face.of(face.photo, region)]
    return found


def _regions(network: GeometryNetwork, photo: Photo, view: View, straight: bool | None = None) -> list[Region]:
    """Round and straight ones, or only one sort. Best first."""
    coarse, found = network.maps(view).coarse, list[Region]()
    if not straight:
        found += [region.moved(view.to_photo) for region in round_regions(coarse)]
    if straight is not False:
        found += [strip.moved(view.to_photo).cut_to(photo.size) for strip in straight_regions(coarse)]
    return distinct((region for region in found if region.radius > 2), LEAST_SCORE_ALONE)


def _is_same(region: Region, other: Region) -> bool:
    if region.kind.straight or other.kind.straight:
        return region.matches(other)
    return bool(region.reach(other.centre) < 0.7 and other.radius > 0.45 * region.radius)


def _has_drifted(region: Region, better: Region) -> bool:
    if isinstance(region, Strip) and isinstance(better, Strip):
        across, along = abs(region.local(better.ends)).max(axis=0)
        return bool(([across, along - 1, abs(np.log(better.half_width / region.half_width))] > STRIP_DRIFT).any())
    drift = np.linalg.solve(region.axes, np.c_[better.axes - region.axes, better.centre - region.centre])
    return bool(abs(drift).max() > MOST_DRIFT)


def _look_closer(network: GeometryNetwork, photo: Photo, region: Region) -> tuple[Face | None, list[Region]]:
    """The face, if a close view confirms it, and the smaller dials in that view."""
    first = region
    for _ in range(2 if region.kind.straight else 3):
        face = Face.of(photo, region)
        seen = _regions(network, photo, face.view, region.kind.straight)
        better = next((other for other in seen if _is_same(region, other)), None)
        if better is None:
            return Face.of(photo, replace(first, score=CLEAR_SCORE)) if first.score > SURE_SCORE else None, []
        drifted, region = _has_drifted(region, better), better
        if not drifted:
            break
    smaller = [other for other in seen if other.score > LEAST_SCORE and other.radius < 0.55 * region.radius]
    return replace(face, region=region), [] if region.kind.straight else smaller
