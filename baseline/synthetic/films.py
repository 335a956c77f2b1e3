"""What lies softly over a screen or a meter's face: shade, glare, mist and mud."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, coverage_of
from baseline.synthetic.chance import Chance, Colour
from baseline.synthetic.noise_fields import blotches
from geometry.plane import Array, ray
from geometry.regions import CORNERS

FILM_PX = 80
X, Y = np.meshgrid(*[np.linspace(-1, 1, FILM_PX, dtype=np.float32)] * 2)
SHADE, LIGHT = (0, 0, 0), (255, 255, 255)


class Film:
    """Layers over the square from -1 to 1, gathered so that they cost one stamp."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.light, self.cover = np.zeros((3, *X.shape), np.float32), np.zeros_like(X)

    def add(self, colour: ArrayLike, opacity: np.ndarray | float) -> None:
        """`colour` is one, or a (3, rows, columns) picture."""
        alpha, tone = np.clip(opacity, 0, 1), np.asarray(colour, np.float32)
        self.light += ((tone if tone.ndim == 3 else tone[:, None, None]) - self.light) * alpha
        self.cover += (1 - self.cover) * alpha

    def slope(self) -> np.ndarray:
        """It climbs in any direction, and is zero somewhere near the middle."""
        x, y = ray(self.chance.uniform(0, 360)).tolist()
        return np.asarray(X * x + Y * y + self.chance.uniform(-0.6, 0.6))

    def edge(self, colour: Colour, opacity: float) -> None:
        """One side of a sharp or soft curve: a cast shadow, or a window's reflection."""
        side = self.slope() + self.chance.gauss(0, 0.3) * self.slope() ** 2
        self.add(colour, opacity * np.clip(side / self.chance.log_uniform(0.03, 1.5), 0, 1))

    def glare(self, opacity: float) -> None:
        """A flash or a lamp, with its halo."""
        chance = self.chance
        x, y = (X - chance.uniform(-0.8, 0.8)) / chance.log_uniform(0.05, 0.35), Y - chance.uniform(-0.8, 0.8)
        spread = x**2 + ((y + chance.gauss(0, 0.04) * x) / chance.log_uniform(0.05, 0.35)) ** 2
        self.add(chance.near(LIGHT, 14), opacity / (1 + spread ** chance.uniform(0.7, 2)))

    def mirror(self, canvas: Canvas, opacity: float) -> None:
        """The bright parts of the surroundings."""
        seen = clutter.texture(self.chance, canvas.assets, (FILM_PX, FILM_PX)).transpose(2, 0, 1)
        self.add(seen, opacity * (seen[1] / np.float32(255)))

    def stain(self, colour: Colour, opacity: float, bias: np.ndarray | float = 0) -> None:
        """Patches, which are likelier where `bias` is high."""
        depth = blotches(self.chance, self.chance.randint(3, 12), (FILM_PX, FILM_PX)) + bias
        self.add(colour, opacity * np.clip(depth * self.chance.log_uniform(0.3, 3), 0, 1))

    def lay(self, canvas: Canvas, outline: Array) -> None:
        """Stretched over the outline's box, and cut to the outline."""
        low, size = outline.min(axis=0), np.ptp(outline, axis=0)
        inside = coverage_of((outline - low) / size * FILM_PX - 0.5, (FILM_PX, FILM_PX), line=cv2.LINE_AA)
        planes = [*(self.light / np.maximum(self.cover, 1e-4)), self.cover * inside]
        canvas.stamp(low + (CORNERS + 1) / 2 * size, np.asarray(cv2.convertScaleAbs(cv2.merge(planes))))
