"""A counter's wheels, in a window that reaches from y = -1 to 1."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from baseline.synthetic.assets import ink
from baseline.synthetic.canvas import Canvas, Lettering, slab
from baseline.synthetic.chance import BLACK, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.displays import row_parts
from baseline.synthetic.rules import box
from geometry.carry import carried_share
from geometry.parts import HIDDEN, Parts, Text, TextBox, TextKind
from geometry.plane import Array
from geometry.regions import Instrument

WINDOW_PX = 40


@dataclass(frozen=True)
class Counter:
    whole: int  # how many wheels count whole units
    decimals: int
    count: float  # in steps of the last wheel
    pitch: float
    dark: bool  # whether the digits are light on dark

    @classmethod
    def any(cls, chance: Chance, decimals: int, dark: bool) -> "Counter":
        whole = chance.choice([3, 4, 5, 5, 5, 5, 6] if decimals < 3 else [4, 5, 5])
        digits = chance.choices("0123456789", k=whole + decimals + 6)
        zeros, nines = chance.choice([0, 0, 1, 2, 2, 3]), chance.choice([0, 0, 0, 1, 2, 3, 4])
        digits[:zeros], digits[len(digits) - 5 - nines : -5] = "0" * zeros, "9" * nines
        return cls(whole, decimals, int("".join(digits)) / 1e6, chance.uniform(1.05, 2), dark)

    @property
    def half_length(self) -> float:
        return (self.whole + self.decimals) * self.pitch / 2

    def positions(self, stepping: bool) -> list[float]:
        """Each wheel's, first to last. A wheel moves only while the next one goes from 9 to 0."""
        last = math.floor(self.count) + carried_share(self.count % 1) if stepping else self.count
        positions = [last % 10]
        for place in range(1, self.whole + self.decimals):
            positions.insert(0, self.count // 10**place % 10 + carried_share(positions[0] / 10))
        return positions


def _wheel(style: Lettering, position: float, step: float, width_px: int) -> np.ndarray:
    """The coverage of the digits that show on one. `step` is from each digit to the next, and its sign the way."""
    coverage = np.zeros((WINDOW_PX, width_px), np.uint8)
    for digit in range(round(position) - 1, round(position) + 2):
        glyph = ink(style.font, str(digit % 10))
        size = style.height * WINDOW_PX / 2 / style.font.digit_height * np.array([style.squeeze, 1])
        middle = np.array([width_px, WINDOW_PX * (1 + (digit - position) * step)]) / 2
        matrix = np.c_[np.diag(size), middle - size * glyph.shape[::-1] / 2]
        coverage = np.maximum(coverage, cv2.warpAffine(glyph, matrix, coverage.shape[::-1]))
    return coverage[..., None] / np.float32(255)


def _picture(canvas: Canvas, counter: Counter, positions: list[float], marked: str, face: Colour) -> np.ndarray:
    chance, width_px = canvas.chance, round(counter.pitch * WINDOW_PX / 2)
    light = chance.near(mix(WHITE, chance.choice([WHITE, STEEL, YELLOW, face]), chance.uniform(0, 0.5)), 8)
    dark, red = mix(chance.near(BLACK, 12), light, chance.choice([0, chance.uniform(0, 0.35)])), chance.near(RED, 35)
    plain = (dark, light) if counter.dark else (light, dark)
    decimal = {"red digits": (plain[0], red), "red wheels": (red, light), "reversed": plain[::-1]}.get(marked, plain)
    opening, height = chance.choice([0.95, chance.uniform(0.6, 0.92), 0.8]), chance.uniform(1.05, 1.75)
    style = Lettering(canvas.assets.any_font(chance), height, dark)
    digit_width = min(opening * counter.pitch * chance.uniform(0.55, 0.9), 0.8 * height)
    squeeze = digit_width / 2 / style.half_size("8", canvas.assets)[0]
    style, step = (
        Lettering(style.font, height, dark, squeeze),
        height * chance.uniform(1.12, 1.55) * chance.choice([1, 1, -1]),
    )
    between = chance.choice([BLACK, BLACK, face, plain[0], mix(plain[0], BLACK, 0.4)])
    edge, rim, wheels = round(width_px * (1 - opening) / 2), chance.choice([0, 0, 1, 2, 3]), []
    for index, position in enumerate(positions):
        paper, colour = decimal if index >= counter.whole else plain
        coverage = _wheel(style, position, step, width_px)
        if index == len(positions) - 1 and chance.odds(0.25):  # the last may be graduated
            coverage[:: chance.randint(4, 8), -edge - width_px // 6 :] = 1
        wheel = paper + coverage * np.subtract(colour, paper)
        wheel[:, : edge + rim] *= 0.35
        wheel[:, width_px - edge - rim // 2 :] *= 0.5
        wheels.append(wheel)
    heights = np.linspace(-1, 1, WINDOW_PX)[:, None, None]
    shaded = 1 - chance.uniform(0, 0.55) * heights**2 - chance.uniform(0, 0.5) * (heights < chance.uniform(-1.2, -0.3))
    picture = np.stack(wheels) * np.maximum(shaded, 0.15)
    picture[:, :, :edge] = picture[:, :, width_px - edge :] = between
    return np.hstack(list(picture)).clip(0, 255).astype(np.uint8)


def draw_wheels(canvas: Canvas, counter: Counter, face: Colour, stepping: bool) -> Parts:
    """About the origin, on a face of this colour. A wheel that something covers is labelled HIDDEN."""
    chance, half = canvas.chance, counter.half_length
    marked = chance.choice(
        ["red digits"] * 3 + ["red wheels"] * 2 + ["boxed"] * 2 + ["reversed"] * (counter.decimals == 1)
    )
    loose = chance.choice([0.01, 0.03, 0.07])
    positions = [(position + chance.gauss(0, loose)) % 10 for position in counter.positions(stepping)]
    frame, border = chance.choice([BLACK, BLACK, face, face, STEEL]), chance.log_uniform(0.06, 0.7)
    if chance.odds(0.3):  # a raised lens
        for grown, tone in [(1.0, mix(face, BLACK, 0.3)), (0.9, mix(face, WHITE, 0.2))]:
            canvas.fill(slab(half + 0.6 + grown, 1.2 + grown, squareness=8), tone)
    canvas.fill(slab(half + border, 1 + border, squareness=chance.log_uniform(8, 60)), frame)
    point = counter.pitch * counter.whole - half
    if counter.decimals and (marked == "boxed" or chance.odds(0.2)):
        reach, outline = max(border, 0.3), chance.near(RED) if chance.odds(0.8) or sum(frame) > 200 else WHITE
        canvas.fill(box(point - 0.1, half + reach, -1 - reach, 1 + reach), outline)
    canvas.stamp(box(-half, half, -1, 1), _picture(canvas, counter, positions, marked, face))
    if counter.decimals and marked == "boxed":
        canvas.fill(box(point - 0.1, point + 0.1, -1, 1), outline)
    covered = chance.randrange(len(positions)) if chance.odds(0.08) else None
    marks = []
    for index, position in enumerate(positions):
        at: Array = np.array([counter.pitch * (index + 0.5) - half, 0])
        if index == covered:
            size = (counter.pitch * chance.uniform(0.42, 0.65), chance.uniform(1, 2.5))
            canvas.fill(slab(*size, at, chance.choice([2.5, 20])), chance.choice([WHITE, chance.colour()]))
        kind = TextKind.DECIMAL if index >= counter.whole else TextKind.DIGIT
        place = TextBox(at, np.array([counter.pitch / 2, 0]), np.array([0, 1.0]), kind, at, at)
        marks.append(Text(place, ((HIDDEN if index == covered else f"{position:.2f}", 1.0),)))
    return row_parts(Instrument.ROLLERS, marks, [], (-half, half))
