"""Numbers as screens show them: in seven segments, in dots, or in a font. A digit reaches from y = -1 to 1."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering
from baseline.synthetic.chance import BLACK, WHITE, Colour, mix
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, affine, normalised
from geometry.regions import CORNERS

# Segments run clockwise from the top, and g is the middle one. Makers differ over 6, 7 and 9.
SEGMENTS = {"0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd", "8": "abcdefg", "-": "g"}
VARIANTS = {"6": ("afgecd", "afgecd", "fgecd"), "7": ("abc", "abc", "fabc"), "9": ("abfgcd", "abfgcd", "abfgc")}
DOTS = {  # seven rows of five, in base 32
    "0": "ehjlphe", "1": "4c4444e", "2": "eh1248v", "3": "v2421he", "4": "26aiv22", "5": "vgu11he",
    "6": "68guhhe", "7": "v124888", "8": "ehhehhe", "9": "ehhf12c", "-": "000v000", " ": "vvvvvvv",
}  # fmt: skip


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
    shadow: Array

    @classmethod
    def any(cls, canvas: Canvas, ink: Colour, lit: bool, styles: tuple[str, ...]) -> Self:
        chance, style = canvas.chance, canvas.chance.choice(styles)
        width = chance.uniform(0.75, 1.3) if style == "segments" else chance.uniform(1.05, 1.45)
        lettering = Lettering(canvas.assets.any_font(chance), 2, ink)
        lettering = replace(lettering, squeeze=width / 2 / lettering.half_size("8", canvas.assets)[0])
        shape = chance.choice([(0, 0), (1, 0), (1, 0), (chance.random(), 0), (0, 1)])
        return cls(
            style,
            width,
            width + chance.log_uniform(0.12, 0.7 if style == "segments" else 0.35),
            width * chance.uniform(0.12, 0.31),
            chance.choice([0, chance.uniform(0.05, 0.16), chance.uniform(0, 0.28)]) * (style == "segments"),
            chance.choice([0, 0.02, chance.uniform(0.01, 0.07)]),
            *shape,
            SEGMENTS | {digit: chance.choice(forms) for digit, forms in VARIANTS.items()} | {" ": "abcdefg"},
            lettering,
            chance.choice([0, 0, chance.uniform(0.02, 0.1), chance.uniform(0.02, 0.2)]),
            chance.uniform(0, 0.3) * lit,
            np.array([chance.gauss(0, 0.07), chance.gauss(0.03, 0.07)]) * (not lit) * chance.odds(0.6),
        )

    def shapes(self, character: str, swell: float = 0) -> Array:
        """(M, N, 2) polygons about the origin. A space has every one."""
        if self.style == "dots":
            rows, columns = np.nonzero(
                [[int(row, 32) >> bit & 1 for bit in range(4, -1, -1)] for row in DOTS[character]]
            )
            cell = np.array([self.width / 5, 2 / 7])
            return (np.c_[columns - 2, rows - 3] * cell)[:, None] + CORNERS * (cell / 2 - self.gap / 2 + swell)
        return np.array([self._segment(name, swell) for name in self.segments[character]])

    def _segment(self, name: str, swell: float) -> Array:
        x, y, half = (self.width - self.stroke) / 2, 1 - self.stroke / 2, self.stroke / 2 + swell
        joints = np.array([[-x, -y], [x, -y], [x, 0], [x, y], [-x, y], [-x, 0]])
        index = "abcdefg".index(name)
        ends = joints[[5, 2] if name == "g" else [index, (index + 1) % 6]]
        along = normalised(ends[1] - ends[0])
        out, points = np.array([along[1], -along[0]]), []
        for end, way in zip(ends, (1, -1), strict=True):
            mitre, inward, start = self.mitre * (end[1] != 0), way * along, self.gap - swell
            tip = end + inward * (start + (0.8 * self.blunt - mitre) * half) + out * mitre * half
            outer, inner = end + inward * (start + half - 2 * mitre * half) + out * half, end + inward * (start + half)
            points += [inner - out * half, tip, outer][::way]
        return np.array(points)


def _mark(symbol: str, centre: tuple[float, float], half: tuple[float, float]) -> Text:
    at = np.array(centre)
    return Text(TextBox(at, np.array([half[0], 0]), np.array([0, half[1]]), TextKind.DIGIT, at, at), ((symbol, 1.0),))


def _draw_glyph(canvas: Canvas, character: str, glyphs: Glyphs) -> None:
    ink = glyphs.lettering.colour
    if glyphs.style == "font":
        canvas.write(character, (0, 0), glyphs.lettering)
        return
    shapes = glyphs.shapes(character)
    if glyphs.glow:
        canvas.fill(glyphs.shapes(character, 0.06), ink, glyphs.glow)
    if glyphs.shadow.any():
        canvas.fill(shapes + glyphs.shadow, BLACK, 0.17)
    canvas.fill(shapes, mix(ink, WHITE, 2.5 * max(0, glyphs.glow - 0.1)))


def draw_number(canvas: Canvas, text: str, places: int, glyphs: Glyphs, last_size: float = 1) -> list[Text]:
    """Right-aligned in so many places, which end at x = 0. Return each character that is lit, tight on its ink."""
    chance, marks = canvas.chance, []
    slanted = canvas.within(affine(np.array([[1, -glyphs.slant], [0, 1]])))
    characters = text.replace(".", "").replace(":", "").rjust(places)
    after = {len(text[:i].replace(".", "").replace(":", "")) - 1: c for i, c in enumerate(text) if c in ".:"}
    blanks, dot = characters.count(" "), max(0.16, glyphs.stroke * chance.uniform(0.7, 1.15))
    room = max(
        0, dot + chance.uniform(0.1, 0.3 + 0.4 * (":" in text)) - (glyphs.pitch - glyphs.width)
    )  # for a point, where the digits stand close
    x = -len(characters) * glyphs.pitch - room * len(after) + glyphs.pitch / 2
    for index, character in enumerate(characters):
        size = last_size if index == len(characters) - 1 else 1
        at = (x - (1 - size) * glyphs.width / 2, 1 - size)
        cell = slanted.within(affine(size * np.eye(2), at))
        if glyphs.ghost and glyphs.style != "font":
            cell.fill(glyphs.shapes(" "), glyphs.lettering.colour, glyphs.ghost)
        if character != " ":
            _draw_glyph(cell, character, glyphs)
            half = glyphs.stroke / 2 if character == "1" and glyphs.style == "segments" else glyphs.width / 2
            marks.append(_mark(character, (at[0] + size * (glyphs.width / 2 - half), at[1]), (size * half, size)))
        x += glyphs.pitch
        if sign := after.get(index - blanks):
            middle, x = x - glyphs.pitch / 2 + room / 2, x + room
            heights = [1 - dot / 2] if sign == "." else [-0.4, 0.4]
            slanted.fill(np.array([CORNERS * dot / 2 + [middle, y] for y in heights]), glyphs.lettering.colour)
            marks.append(_mark(sign, (middle - glyphs.slant * np.mean(heights).item(), 0), (dot / 2, 1)))
    return marks
