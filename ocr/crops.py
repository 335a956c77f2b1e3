"""Straightened pictures of text boxes."""

import cv2
import numpy as np

from geometry.parts import TextBox
from geometry.plane import Pixels, length
from geometry.warp import Photo, centred

MARGIN_ABOVE = 0.22  # of the text's height
MARGIN_BESIDE = 0.42  # of the text's height: enough for a minus sign that the box missed


def crop_text(photo: Photo, box: TextBox, height: int, width: int) -> Pixels:
    """The box at the left of a picture of this size, squeezed if too long, and followed by its mean colour."""
    half_width = length(box.right) + MARGIN_BESIDE * box.height
    down = box.down * (1 + 2 * MARGIN_ABOVE)
    used = int(min(max(float(1.15 * height * half_width / length(down)), height / 2), width))
    steps = np.stack([box.right / length(box.right) * half_width * 2 / used, down * 2 / height], axis=1)
    text = photo.sample(centred(steps, box.centre, (used, height)), (used, height))
    crop = np.empty((height, width, 3), np.uint8)
    crop[:, :used], crop[:, used:] = text, cv2.mean(text)[:3]
    return crop
