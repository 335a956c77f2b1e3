"""Finds a needle that the network missed, where a photo's value says that it must be."""

import cv2
import numpy as np

from geometry.arc import Arc
from geometry.parts import Pointer
from geometry.warp import Photo

RADII = np.linspace(0.62, 0.92, 24)  # of the ring: outside any plate over the pivot, and inside the ticks
STEP_DEG = 0.4
FLANKS_DEG = (1.2, 2.4, 4.0)  # how far to each side the face shows again, for thin and thick needles
LEAST_CONTRAST = 9  # grey levels


def needle_near(photo: Photo, arc: Arc, position: float, slack_deg: float) -> Pointer | None:
    """The clearest radial line within the slack, darker or lighter than both its sides and than the face."""
    margin = round(max(FLANKS_DEG) / STEP_DEG)
    offsets = np.arange(-round(slack_deg / STEP_DEG) - margin, round(slack_deg / STEP_DEG) + margin + 1) * STEP_DEG
    places = np.array([arc.point(position + offsets, radius) for radius in RADII])
    if not ((places >= 0) & (places < photo.size)).all():
        return None
    x, y = np.ascontiguousarray(places.transpose(2, 0, 1), np.float32)
    grey = cv2.remap(photo.pixels, x, y, cv2.INTER_LINEAR).mean(axis=2)
    middle, contrast = np.arange(margin, len(offsets) - margin), np.zeros(len(offsets) - 2 * margin)
    for flank in (round(degrees / STEP_DEG) for degrees in FLANKS_DEG):
        sides = [grey[:, middle - flank], grey[:, middle + flank], np.full((len(RADII), len(middle)), np.median(grey))]
        rises = np.array(sides) - grey[:, middle]
        contrast += np.maximum(*(np.percentile((sign * rises).min(axis=0), 55, axis=0) for sign in (1, -1))) / len(
            FLANKS_DEG
        )
    best = int(contrast.argmax())
    if contrast[best] < LEAST_CONTRAST or best in (0, len(contrast) - 1):
        return None
    found = position + offsets[middle[best]]
    return Pointer(arc.point(found, RADII[0]), arc.point(found, 0.98))
