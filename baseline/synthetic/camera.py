"""Poses, light and the faults of cameras."""

import cv2
import numpy as np

from baseline.synthetic.chance import Chance
from geometry.plane import Array, Pixels, affine, rotation


def random_pose(chance: Chance, centre: Array, radius: float, tilt_deg: float) -> Array:
    """A homography that shows the unit circle at this place and size, tilted by about `tilt_deg`."""
    tilt = np.radians(min(abs(chance.gauss(0, tilt_deg)), 62))
    towards = rotation(chance.uniform(0, 360))
    squash = np.sqrt(np.cos(tilt))
    slanted = np.array([[1 / squash, 0, 0], [0, squash, 0], [0, np.sin(tilt) / chance.uniform(3.5, 12), 1]])
    roll = chance.gauss(0, 7) if chance.odds(0.8) else chance.uniform(0, 360)
    return affine(radius * rotation(roll) @ towards, centre) @ slanted @ affine(towards.T)


def photograph(pixels: Pixels, chance: Chance, harshness: float = 1.0) -> Pixels:
    """Uneven light, glare, a colour cast, blur, noise and compression. `harshness` scales their odds."""
    size = pixels.shape[1::-1]
    noise = chance.generator()
    cells = chance.randint(2, 6)
    light = np.exp(noise.normal(0, chance.uniform(0.02, 0.3) * harshness, (cells, cells, 1)) + noise.normal(0, 0.06, 3))
    light *= chance.uniform(0.6, 1.1) if chance.odds(0.93) else chance.uniform(0.25, 0.5)
    image: np.ndarray = pixels * cv2.resize(light.astype(np.float32), size)
    if chance.odds(0.3 * harshness):
        glare = np.maximum(noise.normal(-0.5, 1, (cells + 2, cells + 2)), 0).astype(np.float32) * chance.uniform(20, 90)
        image += cv2.resize(glare, size, interpolation=cv2.INTER_CUBIC)[..., None]
    image = cv2.convertScaleAbs(image)
    if chance.odds(0.1):
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    shrink = chance.uniform(0.3, 1) if chance.odds(0.45 * harshness) else 1.0  # a small dial, seen enlarged
    image = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    if chance.odds(0.5 * harshness):
        image = cv2.GaussianBlur(image, (0, 0), chance.uniform(0.3, shrink + 0.2), sigmaY=chance.uniform(0.3, 0.7))
    if chance.odds(0.2):
        image = cv2.addWeighted(image, 1.8, cv2.GaussianBlur(image, (0, 0), 1.3), -0.8, 0)
    if chance.odds(0.5 * harshness):
        grain = noise.standard_normal((*image.shape[:2], 1), np.float32) * chance.log_uniform(1, 8)
        image = cv2.convertScaleAbs(image + grain)
    if chance.odds(0.7 * harshness):
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(35, 95)])[1]
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return np.asarray(cv2.resize(image, size))
