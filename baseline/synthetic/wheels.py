"""A counter's wheels, in a window that reaches from y = -1 to 1."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from baseline.synthetic.assets import ink
from baseline.synthetic.canvas import Canvas, Lettering, slab
from baseline.synthetic.chance import BLACK, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.displays import row_parts
from baseline.synthetic.noise_fields import blotches
from baseline.synthetic.rules import box
from geometry.carry import carried_share
from geometry.parts import HIDDEN, Parts, Text, TextBox, TextKind
from geometry.plane import Array
from geometry.regions import Instrument

WINDOW_PX = 48
HEIGHTS = np.linspace(-1, 1, WINDOW_PX, dtype=np.float32)[:, None]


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
        return cls(whole, decimals, int("".join(digits)) / 1e6, chance.uniform(0.95, 2.2), dark)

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


def _wheel(style: Lettering, position: float, step: float, width_px: int, aside: float) -> np.ndarray:
    """The coverage of the digits that show on one. `step` is from each digit to the next, and its sign the way."""
    coverage = np.zeros((WINDOW_PX, width_px), np.uint8)
    for digit in range(round(position) - 1, round(position) + 2):
        glyph = ink(style.font, str(digit % 10))
        size = style.height * WINDOW_PX / 2 / style.font.digit_height * np.array([style.squeeze, 1])
        middle = np.array([width_px * (1 + aside), WINDOW_PX * (1 + (digit - position) * step)]) / 2
        matrix = np.c_[np.diag(size), middle - size * glyph.shape[::-1] / 2]
        coverage = np.maximum(coverage, cv2.warpAffine(glyph, matrix, coverage.shape[::-1]))
    return coverage


def _coverage(canvas: Canvas, counter: Counter, positions: list[float], opening: float) -> np.ndarray:
    """The print on all the wheels, from 0 to 1, foreshortened where they curve away."""
    chance, width_px = canvas.chance, round(counter.pitch * WINDOW_PX / 2)
    height, aside = chance.uniform(0.95, 1.75), chance.gauss(0, 0.05)
    style = Lettering(canvas.assets.any_font(chance), height, BLACK)
    digit_width = min(opening * counter.pitch * chance.uniform(0.52, 0.9), 0.8 * height)
    style = replace(style, squeeze=digit_width / 2 / style.half_size("8", canvas.assets)[0])
    step = max(1.3, height * chance.uniform(1.12, 1.55)) * chance.choice([1, 1, -1])
    coverage = np.hstack([_wheel(style, position, step, width_px, aside) for position in positions])
    if chance.odds(0.3):
        coverage = cv2.dilate(coverage, np.ones((2, 2), np.uint8))
    if chance.odds(0.3):  # the last may be graduated
        edge = round(width_px * (1 - opening) / 2) + 1
        coverage[chance.randrange(4) :: chance.randint(4, 8), -edge - width_px // 6 : -edge] = 255
    curve, (columns, rows) = chance.uniform(0.1, 0.85), np.meshgrid(np.arange(coverage.shape[1]), HEIGHTS)
    rows = (np.arcsin(rows * curve) / math.asin(curve) + 1) * (WINDOW_PX - 1) / 2
    return cv2.remap(coverage, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR) / np.float32(255)


def _colours(chance: Chance, counter: Counter, marked: str, face: Colour) -> np.ndarray:
    """(wheels, 2, 3): each one's own, and its digits'. They age unevenly."""
    light = chance.near(mix(WHITE, chance.choice([WHITE, STEEL, YELLOW, face]), chance.uniform(0, 0.5)), 8)
    dark = mix(chance.near(BLACK, 12), light, chance.choice([0, chance.uniform(0, 0.35)]))
    red = mix(chance.near(RED, 35), chance.choice([light, dark]), chance.choice([0, chance.uniform(0, 0.3)]))
    plain = (dark, light) if counter.dark else (light, dark)
    decimal = {"red digits": (plain[0], red), "red wheels": (red, light), "reversed": plain[::-1]}.get(marked, plain)
    pairs, ageing = [plain] * counter.whole + [decimal] * counter.decimals, chance.choice([0, 0.1, 0.25])
    return np.array(
        [[mix(one, (130, 110, 70), ageing * chance.random()) for one in pair] for pair in pairs], np.float32
    )


def _lighting(chance: Chance, across: np.ndarray, opening: float) -> np.ndarray:
    """On one wheel: its roundness, its toothed side, and the shadows of its window."""
    light = 1 - chance.uniform(0, 0.6) * (HEIGHTS - chance.gauss(0, 0.2)) ** 2
    depth = chance.uniform(-1.2, -0.25) - HEIGHTS * chance.choice([1, 1, 1, -1])
    light = light * (1 - chance.uniform(0, 0.6) * np.clip(depth / chance.log_uniform(0.05, 0.6), 0, 1))
    teeth = chance.choice([0, 0, 0.07]) * (np.sin(HEIGHTS * chance.uniform(9, 18)) > 0)
    side = across * chance.choice([1, -1]) - opening + chance.choice([0, 0.08, 0.15, 0.25]) + teeth
    return np.asarray(np.maximum(light, 0.15) * (1 - chance.uniform(0.3, 0.85) * np.clip(side * 14, 0, 1)), np.float32)


def _picture(canvas: Canvas, counter: Counter, positions: list[float], marked: str, face: Colour) -> np.ndarray:
    """RGBA: the frame shows between windows that are cut one for each wheel."""
    chance, count = canvas.chance, len(positions)
    opening = chance.choice([0.95, chance.uniform(0.58, 0.92), 0.8])
    coverage, colours = _coverage(canvas, counter, positions, opening), _colours(chance, counter, marked, face)
    size, across = coverage.shape[::-1], np.linspace(-1, 1, coverage.shape[1] // count, dtype=np.float32)
    if canvas.rough and chance.odds(0.25):  # worn print
        coverage *= np.clip(1 + 0.25 * blotches(chance, 8, size), 0.4, 1)
    paper, digits = np.repeat(colours, len(across), axis=0).transpose(1, 2, 0)[:, :, None]
    picture = (paper + coverage * (digits - paper)) * np.tile(_lighting(chance, across, opening), count)
    if chance.odds(0.35):  # a streak of light runs along the drums
        streak = np.exp(-(((HEIGHTS - chance.uniform(-0.7, 0.7)) / chance.uniform(0.08, 0.4)) ** 2))
        picture += (255 - picture) * streak * chance.uniform(0.1, 0.45)
    if chance.odds(0.3):
        dirt = np.clip(blotches(chance, 6, size), 0, 1) * chance.uniform(0.1, 0.55 if canvas.rough else 0.25)
        picture += (np.array(chance.near((115, 90, 55), 25), np.float32)[:, None, None] - picture) * dirt
    squareness = chance.choice([60, 60, 8, 4.5])
    inside = np.tile(np.minimum(abs(across / opening), 1.1) ** squareness + abs(HEIGHTS) ** squareness < 1.2, count)
    if chance.odds(0.45):  # one long window, dark between the wheels
        picture, inside = np.where(inside, picture, picture * chance.uniform(0.05, 0.6)), np.ones_like(inside)
    return np.dstack([*picture, 255 * inside]).clip(0, 255).astype(np.uint8)


def draw_wheels(canvas: Canvas, counter: Counter, face: Colour, stepping: bool) -> Parts:
    """About the origin, on a face of this colour. A wheel that something covers is labelled HIDDEN."""
    chance, half = canvas.chance, counter.half_length
    marked = chance.choice(
        ["red digits"] * 3 + ["red wheels"] * 2 + ["boxed"] * 2 + ["reversed"] * (counter.decimals == 1)
    )
    loose = chance.choice([0.01, 0.03, 0.07])
    positions = [(position + chance.gauss(0, loose)) % 10 for position in counter.positions(stepping)]
    frame, border = chance.choice([BLACK, BLACK, face, face, STEEL]), chance.log_uniform(0.06, 0.8)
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
    if counter.decimals and chance.odds(0.3):  # a comma at the foot of the frame
        comma = np.array([[-0.1, 0.7], [0.14, 0.7], [0.12, 1.05], [-0.12, 1.35], [-0.02, 1], [-0.1, 0.95]])
        canvas.fill(comma + [point, 0], WHITE if sum(frame) < 330 else BLACK)
    covered = chance.randrange(len(positions)) if chance.odds(0.06) else None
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
