"""Random choices, quick enough to make hundreds for each picture."""

import colorsys
import math
import random

import numpy as np

Colour = tuple[float, float, float]  # RGB, 0 to 255


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def generator(self) -> np.random.Generator:
        """For whole arrays of random numbers."""
        return np.random.default_rng(self.getrandbits(32))

    def colour(self, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0, 1)) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(self.random(), self.uniform(*saturation), self.uniform(*value))
        return 255 * red, 255 * green, 255 * blue

    def near(self, colour: Colour, spread: float = 20) -> Colour:
        red, green, blue = (min(255.0, max(0.0, channel + self.uniform(-spread, spread))) for channel in colour)
        return red, green, blue


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


RED, GREEN, BLUE, YELLOW = (205, 35, 35), (35, 150, 80), (35, 70, 170), (235, 205, 40)
ORANGE, BRASS, STEEL = (240, 110, 30), (185, 150, 70), (165, 165, 170)
BLACK, WHITE = (18, 18, 18), (240, 240, 240)
