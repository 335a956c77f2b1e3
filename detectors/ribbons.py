"""Ribbons: an instrument unrolled along its scale, so that a small network can say what lies at each position."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from detectors.layout import Hands, Levels, Ribbon
from detectors.maps import Map, probabilities
from geometry.plane import Array, Pixels, ray
from geometry.regions import Region, Strip
from geometry.warp import Photo, centred
from weights.network import Network

_FACE_PX, _RADIUS_PX = 208, 88  # the straightened face that a round ribbon is cut from
_STRIP_PX = 160  # the same, across a strip
_CELLS = ((np.arange(Ribbon.COLUMNS // Ribbon.STRIDE) + 0.5) * Ribbon.STRIDE / Ribbon.COLUMNS) * 2 - 1
BEARINGS_DEG = _CELLS * Hands.SWEEP_DEG / 2  # of a round ribbon's cells, on the straightened face
PLACES = _CELLS * Levels.REACH  # of a straight ribbon's cells, in half lengths of the strip


@cache
def _spokes() -> tuple[Array, Array]:
    bearings = ((np.arange(2 * Ribbon.COLUMNS) + 0.5) / Ribbon.COLUMNS - 1) * Hands.SWEEP_DEG / 2
    places = np.linspace(*Hands.RADII, Ribbon.ROWS)[:, None, None] * ray(bearings)
    x, y = np.ascontiguousarray((places * _RADIUS_PX + (_FACE_PX - 1) / 2).transpose(2, 0, 1), np.float32)
    return x, y


@cache
def _rows() -> Array:
    """Each ribbon row as a mean of a strip's rows. They crowd at the axis, where a thermometer's thread is."""
    steps = np.linspace(-1, 1, Ribbon.ROWS + 1)
    edges = (0.45 * steps + 0.55 * steps**3 + 1) * _STRIP_PX / 2
    covered = np.diff(np.clip(edges[:, None] - np.arange(_STRIP_PX), 0, 1), axis=0)
    return (covered / covered.sum(axis=1, keepdims=True)).astype(np.float32)


def round_ribbon(photo: Photo, region: Region, pivot: Array) -> Pixels:
    size = (_FACE_PX, _FACE_PX)
    face = photo.sample(centred(region.axes / _RADIUS_PX, pivot, size), size, cv2.BORDER_CONSTANT)
    wide = cv2.remap(face, *_spokes(), cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(wide, (Ribbon.COLUMNS, Ribbon.ROWS), interpolation=cv2.INTER_AREA))


def straight_ribbon(photo: Photo, strip: Strip) -> Pixels:
    size = (2 * Ribbon.COLUMNS, _STRIP_PX)
    steps = strip.axes[:, ::-1] * [Levels.REACH, Levels.WIDTH] * 2 / size
    wide = photo.sample(centred(steps, strip.centre, size), size, cv2.BORDER_CONSTANT)
    narrow = cv2.resize(wide, (Ribbon.COLUMNS, _STRIP_PX), interpolation=cv2.INTER_AREA)
    return (_rows() @ narrow.reshape(_STRIP_PX, -1).astype(np.float32)).reshape(Ribbon.ROWS, -1, 3).astype(np.uint8)


@dataclass(frozen=True)
class Profile:
    """(channels, cells) values along a ribbon, with heats as probabilities, and each cell's place."""

    values: Array
    places: Array

    @property
    def odds(self) -> tuple[float, ...]:
        return tuple(self.values[Ribbon.KIND].mean(axis=1).tolist())

    def peaks(self, channel: int, least: float) -> list[tuple[float, float]]:
        """The place and heat of each maximum, highest first."""
        points, heats = Map(self.values[:, None], 1).peaks(channel, least)
        places = np.interp(points[:, 0], np.arange(len(self.places)), self.places)
        return list(zip(places.tolist(), heats.tolist(), strict=True))


def hands_profile(network: Network, photo: Photo, region: Region, pivot: Array) -> Profile:
    ((values,),) = network(round_ribbon(photo, region, pivot)[None])
    return Profile(probabilities(values, Hands.HEATS), BEARINGS_DEG)


def levels_profile(network: Network, photo: Photo, strip: Strip) -> Profile:
    """The mean of two looks, the second from the other end."""
    ribbon = straight_ribbon(photo, strip)
    ((ahead, back),) = network(np.stack([ribbon, ribbon[::-1, ::-1]]))
    back[Levels.OFFSET] *= -1
    return Profile(probabilities((ahead + back[:, ::-1]) / 2, Levels.HEATS), PLACES)
