"""Numbers as screens show them: in seven segments, in dots, or in a font. A digit reaches from y = -1 to 1."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, coverage_of, tinted
from baseline.synthetic.chance import WHITE, Colour, mix
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, affine, normalised, ray
from geometry.regions import CORNERS

# Segments run clockwise from the top, and g is the middle one. Makers differ over 6, 7 and 9.
SEGMENTS = {"0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd", "8": "abcdefg", "-": "g"}
VARIANTS = {"6": ("afgecd", "afgecd", "fgecd"), "7": ("abc", "abc", "fabc"), "9": ("abfgcd", "abfgcd", "abfgc")}
DOTS = {  # seven rows of five, in base 32
    "0": "ehjlphe", "1": "4c4444e", "2": "eh1248v", "3": "v2421he", "4": "26aiv22", "5": "vgu11he",
    "6": "68guhhe", "7": "v124888", "8": "ehhehhe", "9": "ehhf12c", "-": "000v000", " ": "vvvvvvv",
}  # fmt: skip
ROUND = ray(np.arange(8) * 45 + 22.5) * 1.1
HALO_PX, HALO_REACH = 12, 0.8  # pixels to a half height, and how far a halo spreads


@dataclass(frozen=True)
class Glyphs:
    style: str  # "segments", "dots" or "font"
    width: float
    pitch: float
    stroke: float
    slant: float
    gap: float  # between segments or dots
    mitre: float  # 1 for segments that meet in the digit's corners
    blunt: float  # 1 for square ends
    segments: dict[str, str]
    lettering: Lettering
    ghost: float  # the opacity of what is switched off
    glow: float
    shadow: Array  # how far it falls on the back of the cell
    level: float  # the thickness of the level segments, beside the upright ones'
    dot: Array  # the shape of a dot or a point

    @classmethod
    def any(cls, canvas: Canvas, ink: Colour, lit: bool, styles: tuple[str, ...]) -> Self:
        chance, style = canvas.chance, canvas.chance.choice(styles)
        width = chance.uniform(0.65, 1.35) if style == "segments" else chance.uniform(1.05, 1.45)
        lettering = Lettering(canvas.assets.any_font(chance), 2, ink)
        lettering = replace(lettering, squeeze=width / 2 / lettering.half_size("8", canvas.assets)[0])
        shape = chance.choice([(0, 0), (1, 0), (1, 0), (chance.random(), 0), (0, 1), (1, 0.5), (0, 0.5)])
        return cls(
            style,
            width,
            width + (chance.triangular(0.12, 0.75, 0.27) if style == "segments" else chance.uniform(0.12, 0.35)),
            width * chance.triangular(0.08, 0.34, 0.23),
            chance.choice([0, chance.uniform(0.05, 0.16), chance.uniform(0, 0.28)]) * (style == "segments"),
            chance.choice([0, 0.02, chance.uniform(0.01, 0.07)]),
            *shape,
            SEGMENTS | {digit: chance.choice(forms) for digit, forms in VARIANTS.items()} | {" ": "abcdefg"},
            lettering,
            chance.choice([0, 0, chance.uniform(0.02, 0.1), chance.uniform(0.02, 0.2 if canvas.rough else 0.12)]),
            chance.choice([0, chance.random(), chance.random()]) * lit,
            np.array([chance.gauss(0, 0.08), chance.gauss(0.04, 0.08)]) * (not lit) * chance.odds(0.65),
            chance.choice([1, chance.uniform(0.7, 1.15)]),
            chance.choice([CORNERS, ROUND]),
        )

    @cached_property
    def _segments(self) -> dict[str, Array]:
        return {name: self._segment(name) for name in "abcdefg"}

    def shapes(self, character: str) -> Array:
        """(M, N, 2) polygons about the origin. A space has every one."""
        if self.style == "dots":
            rows, columns = np.nonzero(
                [[int(row, 32) >> bit & 1 for bit in range(4, -1, -1)] for row in DOTS[character]]
            )
            cell = np.array([self.width / 5, 2 / 7])
            return (np.c_[columns - 2, rows - 3] * cell)[:, None] + self.dot * (cell / 2 - self.gap / 2 - 0.005)
        return np.array([self._segments[name] for name in self.segments[character]])

    def _segment(self, name: str) -> Array:
        x, y, half = (
            (self.width - self.stroke) / 2,
            1 - self.stroke / 2,
            self.stroke / 2 * (self.level if name in "adg" else 1),
        )
        joints = np.array([[-x, -y], [x, -y], [x, 0], [x, y], [-x, y], [-x, 0]])
        index = "abcdefg".index(name)
        ends = joints[[5, 2] if name == "g" else [index, (index + 1) % 6]]
        along = normalised(ends[1] - ends[0])
        out, points = np.array([along[1], -along[0]]), []
        for end, way in zip(ends, (1, -1), strict=True):
            mitre, inward, start = self.mitre * (end[1] != 0), way * along, self.gap
            tip = end + inward * (start + (0.8 * self.blunt - mitre) * half) + out * mitre * half
            outer, inner = end + inward * (start + half - 2 * mitre * half) + out * half, end + inward * (start + half)
            points += [inner - out * half, tip, outer][::way]
        return np.array(points)


def _mark(symbol: str, centre: tuple[float, float], half: tuple[float, float]) -> Text:
    at = np.array(centre)
    return Text(TextBox(at, np.array([half[0], 0]), np.array([0, half[1]]), TextKind.DIGIT, at, at), ((symbol, 1.0),))


def _draw_halo(canvas: Canvas, shapes: Array, colour: Colour, blur: float, opacity: float) -> None:
    """A blurred copy of some polygons."""
    low = shapes.min(axis=(0, 1)) - HALO_REACH
    size = np.ceil((shapes.max(axis=(0, 1)) + HALO_REACH - low) * HALO_PX).astype(int)
    coverage = coverage_of((shapes - low) * HALO_PX - 0.5, tuple(size))
    blurred = cv2.GaussianBlur(coverage, (0, 0), blur * HALO_PX) * np.float32(opacity)
    canvas.stamp(low + (CORNERS + 1) / 2 * size / HALO_PX, tinted(blurred, colour))


def _draw_lit(canvas: Canvas, shapes: Array, points: list[Array], glyphs: Glyphs) -> None:
    """Segments or dots, and points, with their bloom or their shadow."""
    chance, ink = canvas.chance, glyphs.lettering.colour
    if glyphs.glow:
        _draw_halo(canvas, shapes, ink, chance.log_uniform(0.07, 0.3), 1.1 * glyphs.glow)
    if glyphs.shadow.any():
        _draw_halo(canvas, shapes + glyphs.shadow, ink, chance.uniform(0.02, 0.07), chance.uniform(0.12, 0.36))
    core = mix(ink, chance.choice([WHITE, (255, 235, 150)]) if ink[2] < 90 else WHITE, 1.6 * max(0, glyphs.glow - 0.45))
    uneven = canvas.rough and chance.odds(0.15)  # an old cell's, or lamps caught between two scans
    weak = np.array([uneven and chance.odds(0.25) for _ in shapes])
    canvas.fill(shapes[~weak], core)
    canvas.fill(shapes[weak], core, chance.uniform(0.55, 0.85))
    if points:
        canvas.fill(np.array(points), core)


def draw_number(canvas: Canvas, text: str, places: int, glyphs: Glyphs, last_size: float = 1) -> list[Text]:
    """Right-aligned in so many places, which end at x = 0. Return each character that is lit, tight on its ink."""
    chance, marks = canvas.chance, []
    lit, unlit, points = list[Array](), list[Array](), list[Array]()
    slanted = canvas.within(affine(np.array([[1, -glyphs.slant], [0, 1]])))
    characters = text.replace(".", "").replace(":", "").rjust(places)
    after = {len(text[:i].replace(".", "").replace(":", "")) - 1: c for i, c in enumerate(text) if c in ".:"}
    blanks, dot = characters.count(" "), max(0.16, glyphs.stroke * chance.uniform(0.7, 1.15))
    # Digits that stand close make room for a point.
    clearance = chance.uniform(0.2, 0.7) if ":" in text else chance.uniform(0.03, 0.3)
    room = max(0, dot + clearance - (glyphs.pitch - glyphs.width))
    x = -len(characters) * glyphs.pitch - room * len(after) + glyphs.pitch / 2
    for index, character in enumerate(characters):
        size = last_size if index == len(characters) - 1 else 1
        at = (x - (1 - size) * glyphs.width / 2, 1 - size)
        if glyphs.style == "font" and character != " ":
            slanted.write(character, at, replace(glyphs.lettering, height=2 * size))
        elif glyphs.style != "font":
            unlit.extend(glyphs.shapes(" ") * size + at)
            lit.extend(glyphs.shapes(character) * size + at if character != " " else ())
        if character != " ":
            half = glyphs.stroke / 2 if character == "1" and glyphs.style == "segments" else glyphs.width / 2
            marks.append(_mark(character, (at[0] + size * (glyphs.width / 2 - half), at[1]), (size * half, size)))
        x += glyphs.pitch
        if sign := after.get(index - blanks):
            middle, x = x - glyphs.pitch / 2 + room / 2, x + room
            heights = [1 - dot / 2] if sign == "." else [-0.4, 0.4]
            points += [glyphs.dot * dot / 2 + [middle, y] for y in heights]
            marks.append(_mark(sign, (middle - glyphs.slant * np.mean(heights).item(), 0), (dot / 2, 1)))
    if glyphs.ghost and unlit:
        slanted.fill(np.array(unlit), mix(glyphs.lettering.colour, WHITE, 0.5 * glyphs.glow), glyphs.ghost)
    if lit:
        _draw_lit(slanted, np.array(lit), points, glyphs)
    elif points:
        slanted.fill(np.array(points), glyphs.lettering.colour)
    return marks
