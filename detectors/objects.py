"""Things that lie beside a ruler, found by how they differ from the ground."""

import cv2
import numpy as np

from geometry.parts import Pointer, Role
from geometry.plane import transform
from geometry.regions import Strip
from geometry.warp import Photo, centred

LENGTH_PX = 512
REACH = 1.12  # along the ruler, in half lengths
CLEAR = 1.12  # where the ruler and its shadow end, in half widths
LEAST_DIFFERENCE = 10.0  # in weighted Lab
LAB_WEIGHTS = np.array([0.5, 1.3, 1.3], np.float32)  # a shadow changes little but the lightness
MOST_OBJECTS = 4


def find_objects(photo: Photo, strip: Strip) -> list[Pointer]:
    step = 2 * REACH * strip.half_length / LENGTH_PX
    across = strip.axes[:, 0] / strip.half_width
    rows = int(np.clip(max(4 * strip.half_width, 0.8 * strip.half_length) / step, 8, LENGTH_PX / 2))
    found = []
    for side in (across, -across):
        centre = strip.centre + side * (CLEAR * strip.half_width + step * rows / 2)
        found += _objects(
            photo, centred(step * np.column_stack([strip.direction, side]), centre, (LENGTH_PX, rows)), rows
        )
    return sorted(found, key=lambda pointer: -pointer.score)[:MOST_OBJECTS]


def _objects(photo: Photo, to_photo: np.ndarray, rows: int) -> list[Pointer]:
    """In a view whose top row runs along the ruler's edge."""
    pixels, flags = photo.sample(to_photo, (LENGTH_PX, rows)), cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST
    shrink = np.diag([*(64 / photo.size), 1]) @ to_photo
    shown = cv2.warpAffine(np.ones((64, 64), np.uint8), shrink[:2], (LENGTH_PX, rows), flags=flags) > 0
    if shown.mean() < 0.05:
        return []
    lab = cv2.cvtColor(cv2.blur(pixels, (3, 3)), cv2.COLOR_RGB2LAB).astype(np.float32) * LAB_WEIGHTS
    ground = np.median(lab[::4, ::4][shown[::4, ::4]], axis=0)
    unlike = (np.minimum(np.linalg.norm(lab - ground, axis=2), 255) * shown).astype(np.uint8)
    least = max(LEAST_DIFFERENCE, 0.8 * cv2.threshold(unlike[shown], 0, 1, cv2.THRESH_OTSU)[0])
    mask = cv2.morphologyEx((unlike > least).astype(np.uint8), cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    clutter, objects = float(mask[shown].mean()), []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if (area := cv2.contourArea(contour)) < 60:
            continue
        cut = (left == 0) + (left + width == LENGTH_PX)
        score = np.sqrt(area / (clutter * shown.sum() + 1)) * min(1, np.sqrt(area) / 45) * 0.25**cut
        score *= (1 - 0.7 * top / rows) * min(1, area / (0.5 * width * height)) * min(1, height / 14)
        y = top + height / 2
        base, tip = transform(to_photo, [[left - 0.5, y], [left + width - 0.5, y]])
        colour = tuple(pixels[int(y), left + width // 2].tolist())
        outline = transform(to_photo, contour[:, 0])
        objects.append(Pointer(base, tip, outline, min(1.0, float(score)), colour=colour, role=Role.OBJECT))
    return objects
