"""Resampling of a photo, with no aliasing however far it shrinks."""

import cv2
import numpy as np

from geometry.plane import Array, Pixels, affine


class Photo:
    """An upright photo, and the halved copies that views of it need."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self._levels = [pixels]

    @property
    def size(self) -> Array:
        """Width and height."""
        return np.array(self.pixels.shape[1::-1], float)

    def view(self, to_photo: Array, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE) -> Pixels:
        """A picture of this width and height, whose pixels an affine (3, 3) matrix maps into the photo."""
        step = np.sqrt(abs(np.linalg.det(to_photo[:2, :2])))
        level = int(np.clip(np.log2(step + 1e-9) + 0.45, 0, np.log2(self.size.min())))
        while len(self._levels) <= level:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)))
        shrink = 0.5**level
        to_level = affine(shrink * np.eye(2), np.full(2, (shrink - 1) / 2)) @ to_photo
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        grey = (114, 114, 114)
        return np.asarray(cv2.warpAffine(self._levels[level], to_level[:2], size, None, flags, border, grey))


def centred(linear: Array, centre: Array, size: tuple[int, int]) -> Array:
    """The matrix for a view of this size that has `centre` in its middle, and steps of `linear` between pixels."""
    return affine(linear, centre - linear @ (np.array(size) - 1) / 2)
