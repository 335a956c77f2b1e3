"""Straight scales: their marks and numerals. The scale runs up the y axis, from its low end at positive y."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from baseline.synthetic.canvas import Canvas, Lettering
from baseline.synthetic.chance import BLACK, Colour
from geometry.parts import Parts, Pointer, Role, Text, TextKind, Ticks
from geometry.plane import Array, affine, rotation
from geometry.regions import Instrument, Strip
from ocr.alphabet import fold

_FRACTIONS = str.maketrans({"¼": "1/4", "⅓": "1/3", "½": "1/2", "⅔": "2/3", "¾": "3/4"})


def multiples_between(low: float, high: float, step: float) -> Array:
    """Both ends count, rounding errors aside."""
    return np.arange(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1) * step


@dataclass(frozen=True)
class Rule:
    """Where each value lies."""

    low: float
    high: float
    start: float  # the y of `low`
    end: float
    bend: float = 1.0  # the distance grows with this power of the value
    least: float = -math.inf  # no marks lie below it

    def y(self, values: ArrayLike) -> Array:
        share = (np.asarray(values, float) - self.low) / (self.high - self.low)
        return self.start + (self.end - self.start) * np.sign(share) * abs(share) ** self.bend

    def multiples(self, step: float) -> Array:
        return multiples_between(max(self.low, self.least), self.high, step)

    def length_of(self, step: float) -> float:
        return abs(self.end - self.start) * step / (self.high - self.low)


@dataclass(frozen=True)
class Comb:
    """How a row of ticks looks. They grow from `x` by signed lengths."""

    x: float
    short: float
    long: float
    width: float
    colour: Colour
    sag: float = 0.0  # on a round vessel they curve: y grows by this times x squared
    centred: bool = False  # whether they grow both ways
    ring: tuple[float, float] | None = None  # the span of the major ticks, if they run round the glass


@dataclass(frozen=True)
class Figures:
    """How a column of numerals looks."""

    x: float
    lettering: Lettering
    turn_deg: float = 0
    shift: float = 0.0  # from its tick towards the high end, in halves of the numeral
    align: float = 0.0  # -1 or 1 to put that edge at `x`, and not the middle
    spell: Callable[[float], str] = "{:g}".format
    tint: Callable[[float], Colour | None] = lambda value: None


@dataclass
class Print:
    """Draws marks and numerals, and keeps them as labels."""

    canvas: Canvas
    ticks: list[Array] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    surface: Callable[[Array], Array] | None = None  # where flat print appears, on a wall that curves or magnifies
    opacity: float = 1.0
    relief: float = 0.0  # how far moulded print casts its shadow

    def comb(self, rule: Rule, step: float, parts: int, comb: Comb) -> None:
        values = rule.multiples(step / parts)
        index, y = np.round(values / step * parts).astype(int), rule.y(values)
        groups = [n for n in ((2, 4, 8) if parts in (4, 8, 16) else (parts // 2, 5)) if 1 < n < parts and not parts % n]
        rank = sum((index % n == 0 for n in groups), np.zeros(len(index))) / (len(groups) + 1)
        major = index % parts == 0
        lengths = comb.short + (comb.long - comb.short) * np.where(major, 1, rank)
        width = min(comb.width, 0.42 * rule.length_of(step / parts))
        bold = width * self.canvas.chance.choice([1, 1, 1.5, 2])
        spans = comb.x + np.outer(lengths, np.array([0, 1]) - comb.centred / 2)
        if comb.ring:
            spans[major] = comb.ring
        curved = bool(comb.sag or self.surface)
        for chosen, thickness, points in [(~major, width, 3), (major, bold, 9 if comb.ring else 5)]:
            shares = np.linspace(0, 1, points if curved else 2)
            xs = spans[chosen] @ np.array([1 - shares, shares])
            lines = np.stack([xs, y[chosen, None] + comb.sag * xs**2], axis=-1)
            self._strokes(self.placed(lines), thickness, comb.colour)
        middle = self._middle(comb)
        self.ticks.append(np.c_[self.placed(np.c_[np.full(len(y), middle), y + comb.sag * middle**2]), major])

    def _strokes(self, lines: Array, width: float, colour: Colour) -> None:
        """(M, N, 2) lines that run across the scale."""
        half = np.array([0, width / 2])
        shapes = np.concatenate([lines - half, (lines + half)[:, ::-1]], axis=1)
        if self.relief:
            self.canvas.fill(shapes + self.relief, BLACK, self.opacity / 2)
        self.canvas.fill(shapes, colour, self.opacity)

    def placed(self, points: Array) -> Array:
        return self.surface(points) if self.surface else points

    def numerals(self, rule: Rule, values: Array, comb: Comb, figures: Figures) -> None:
        middle = self._middle(comb)
        ys = rule.y(values)
        anchors = self.placed(np.c_[np.full(len(ys), middle), ys + comb.sag * middle**2])
        for value, y, anchor in zip(values.tolist(), ys.tolist(), anchors, strict=True):
            text = figures.spell(round(value, 6) + 0.0)
            lettering = replace(figures.lettering, colour=figures.tint(value) or figures.lettering.colour)
            half = abs(rotation(figures.turn_deg)) @ lettering.half_size(text, self.canvas.assets)
            x = figures.x - figures.align * half[0]
            centre = (x, y + comb.sag * x**2 + figures.shift * half[1] * np.sign(rule.end - rule.start))
            written = self._write(text, centre, lettering, figures.turn_deg, TextKind.NUMERAL)
            self.texts.append(written.at_tick(anchor))

    def word(self, text: str, centre: ArrayLike, style: Lettering, turn_deg: float = 0, unit: bool = False) -> None:
        self.texts.append(self._write(text, centre, style, turn_deg, TextKind.UNIT if unit else TextKind.WORD))

    def _write(self, text: str, centre: ArrayLike, style: Lettering, turn_deg: float, kind: TextKind) -> Text:
        at, local = np.asarray(centre, float), affine(np.eye(2))
        if self.surface:
            before, after = self.surface(at + np.array([[-0.1, 0], [0.1, 0]]))
            linear = np.array([(after - before) / 0.2, [0, 1]]).T
            local = affine(linear, (before + after) / 2 - linear @ at)
        canvas, style = self.canvas.within(local), replace(style, opacity=style.opacity * self.opacity)
        if self.relief:
            canvas.write(text, at + self.relief, replace(style, colour=BLACK, opacity=style.opacity / 2), turn_deg)
        box = canvas.write(text, at, style, turn_deg, kind).box
        box = replace(box.moved(local), home=box.home) if self.surface else box
        return Text(box, ((fold(text.translate(_FRACTIONS)), 1.0),))

    def hide(self, start: float, end: float) -> None:
        """Forget what lies between two values of y: something was drawn over it."""
        self.ticks = [rows[(rows[:, 1] - start) * (rows[:, 1] - end) > 0] for rows in self.ticks]
        self.texts = [text for text in self.texts if (text.box.centre[1] - start) * (text.box.centre[1] - end) > 0]

    def hide_under(self, outline: Array) -> None:
        """Forget the marks and print that something covers."""
        cover = Path(outline)
        self.ticks = [rows[~cover.contains_points(rows[:, :2])] for rows in self.ticks]
        self.texts = [
            text
            for text in self.texts
            if cover.contains_points(np.vstack([text.box.corners, [text.box.centre] * 2])).sum() < 2
        ]

    def parts(self, kind: Instrument, start: float, end: float, pointers: list[Pointer]) -> Parts:
        strip = Strip.between(np.array([0.0, start]), np.array([0.0, end]), 1.0, kind)
        return Parts(
            strip,
            strip.centre,
            tuple(pointers),
            replace(Ticks.certain(np.vstack(self.ticks)), slant=np.array([1.0, 0])),
            tuple(self.texts),
        )

    @staticmethod
    def _middle(comb: Comb) -> float:
        return comb.x + (0 if comb.centred else comb.short / 2)


def along_axis(start: float, end: float, role: Role = Role.LEVEL, colour: Colour = (0, 0, 0)) -> Pointer:
    return Pointer(np.array([0.0, start]), np.array([0.0, end]), colour=colour, role=role)


def box(left: float, right: float, top: float, bottom: float) -> Array:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])


def shade(canvas: Canvas, left: float, right: float, top: float, bottom: float, strength: float) -> None:
    """Streaks of light and dark along a tube or a metal bar."""
    chance = canvas.chance
    for _ in range(chance.randint(1, 4)):
        x, width = chance.uniform(left, right), (right - left) * chance.log_uniform(0.03, 0.35)
        ends = (top, bottom) if chance.odds(0.7) else (chance.uniform(top, bottom), chance.uniform(top, bottom))
        tone = chance.choice([0.0, 255.0, 255.0])
        canvas.fill(box(x, min(right, x + width), *ends), (tone, tone, tone), strength * chance.uniform(0.2, 1))
