"""Resampling of a photo, with no aliasing however far it shrinks."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from geometry.plane import Array, Pixels, affine, bearing, normal, rotation, transform
from geometry.regions import Instrument, Region, Strip


class Photo:
    """An upright photo, and the halved copies that views of it need."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self._levels = [pixels]

    @property
    def size(self) -> Array:
        """Width and height."""
        return np.array(self.pixels.shape[1::-1], float)

    def sample(self, to_photo: Array, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE) -> Pixels:
        """A picture of this width and height, whose pixels an affine (3, 3) matrix maps into the photo."""
        (a, b, _), (c, d, _), _ = to_photo.tolist()
        level = int(min(max(math.log2(abs(a * d - b * c) + 1e-9) / 2 + 0.45, 0), math.log2(min(self.pixels.shape[:2]))))
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)))
        shrink = 0.5**level
        to_level = shrink * to_photo[:2] + [0, 0, (shrink - 1) / 2]
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        grey = (114, 114, 114)
        return np.asarray(cv2.warpAffine(self._levels[level], to_level, size, None, flags, border, grey))


def centred(linear: Array, centre: Array, size: tuple[int, int]) -> Array:
    """The matrix for a view of this size that has `centre` in its middle, and steps of `linear` between pixels."""
    return affine(linear, centre - linear @ (np.array(size) - 1) / 2)


FACE_PX = 416  # the longest side of a face's view
FACE_MARGIN = 1.16  # the view's reach, in radii of the region
LARGEST_RADIUS_PX = 260
STRIP_HALF_WIDTH_PX = 48  # in a strip's view, unless that would be longer than STRIP_PX
STRIP_PX = 1088
STRIP_MARGIN = 1.6  # the view's reach across, and past each end, in half widths
# A row of digits' half height in its view, in pixels; and in half heights, the view's reach beside, above and below it.
AROUND_ROW = {Instrument.DISPLAY: (34, 6.0, 2.7, 2.0), Instrument.ROLLERS: (18, 7.0, 4.0, 15.0)}
SHORT_MARGIN = 0.7  # more across, for a short strip: a beaker's long numerals often stick out of it


def squared_up(direction: Array) -> Array:
    """The least turn of a view that makes this direction level or upright in it."""
    return rotation((float(bearing(direction)) + 45) % 90 - 45)


@dataclass(frozen=True, eq=False)
class View:
    """A straightened piece of a photo, grey beyond the photo's edge."""

    pixels: Pixels
    to_photo: Array  # (3, 3)

    @classmethod
    def of(cls, photo: Photo, to_photo: Array, size: tuple[int, int]) -> "View":
        return cls(photo.sample(to_photo, size, cv2.BORDER_CONSTANT), to_photo)

    @classmethod
    def whole(cls, photo: Photo, longest_px: int) -> "View":
        step = photo.size.max() / longest_px
        size = network_size(photo.size / step)
        return cls.of(photo, centred(step * np.eye(2), (photo.size - 1) / 2, size), size)


@dataclass(frozen=True, eq=False)
class Face:
    """What stages take: one instrument, and a view in which its ellipse is a circle or its strip lies square."""

    photo: Photo
    region: Region
    view: View

    @classmethod
    def of(cls, photo: Photo, region: Region, turn_deg: float = 0) -> "Face":
        """Where the photo shows only part of the instrument, the view is of that part."""
        if isinstance(region, Strip) and region.kind.numeric:
            return cls(photo, region, _view_around_row(photo, region))
        if isinstance(region, Strip):
            turn = squared_up(region.direction) @ rotation(turn_deg)
            half = abs(turn.T @ region.axes).sum(axis=1) + region.half_width * (STRIP_MARGIN - 1)
            half += abs(normal(region.direction) @ turn) * region.half_width * SHORT_MARGIN * region.is_short
            half += abs(region.direction @ turn) * (0.1 * region.half_length + 0.9 * region.half_width)
            step = max(region.half_width / STRIP_HALF_WIDTH_PX, 2 * half.max() / STRIP_PX)
            size = network_size(2 * half / step)
            return cls(photo, region, View.of(photo, centred(turn * step, region.centre, size), size))
        axes = region.axes @ rotation(turn_deg)
        corners = (photo.size * [[0, 0], [1, 0], [0, 1], [1, 1]] - region.centre) @ np.linalg.inv(axes).T
        low, high = np.clip([corners.min(0), corners.max(0)], -FACE_MARGIN, FACE_MARGIN)
        radius_px = FACE_PX / max((high - low).max(), FACE_PX / LARGEST_RADIUS_PX)
        size = network_size((high - low) * radius_px)
        to_photo = centred(axes / radius_px, region.centre + axes @ (low + high) / 2, size)
        return cls(photo, region, View.of(photo, to_photo, size))

    @property
    def region_in_view(self) -> Region:
        return self.region.moved(np.linalg.inv(self.view.to_photo))


def _view_around_row(photo: Photo, row: Strip) -> View:
    """Upright, and wide enough for its caption and unit; below a counter, for the labels of its small dials too."""
    half_px, beside, above, below = AROUND_ROW[row.kind]
    step, down = row.half_width / half_px, normal(row.direction)
    size = network_size(np.array([2 * (min(row.half_length / row.half_width, 14) + beside), above + below]) * half_px)
    centre = row.centre + down * row.half_width * (below - above) / 2
    return View.of(photo, centred(np.column_stack([row.direction, down]) * step, centre, size), size)


def colour_along(view: View, start: Array, end: Array, vivid: bool = False) -> tuple[float, ...]:
    """The usual colour between two points of the photo; or that of the most vivid third of the way."""
    points = transform(np.linalg.inv(view.to_photo), np.linspace(start, end, 21))
    columns, rows = np.clip(points.round().astype(int), 0, np.array(view.pixels.shape[1::-1]) - 1).T
    colours = view.pixels[rows, columns]
    colours = colours[np.argsort(np.ptp(colours, axis=1))[-7:]] if vivid else colours
    return tuple(np.median(colours, axis=0).tolist())


def network_size(size: Array) -> tuple[int, int]:
    """A width and height rounded up to what the geometry network takes."""
    width, height = np.maximum(np.ceil(size / 32 - 0.01), 2).astype(int) * 32
    return int(width), int(height)
