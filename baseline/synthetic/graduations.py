"""The scales that are printed on vessels: their ranges, their inks and the ways that makers lay them out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering
from baseline.synthetic.chance import BLACK, BLUE, RED, WHITE, YELLOW, Chance, Colour
from baseline.synthetic.glassware import GLINT
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis
from baseline.synthetic.scene import Drawn
from baseline.units import UNITS
from geometry.plane import Array, normalised, rotation, transform
from geometry.regions import Instrument

AMBER = (150, 80, 25)
INKS = (GLINT, WHITE, WHITE, WHITE, WHITE, BLACK, BLACK, BLUE, RED, AMBER)
FAIR_CONTRAST, ROUGH_CONTRAST = 75, 28  # in grey levels, between ink and most of what lies behind it
SUFFIXES = {"ml": ("ml", " ml", " mL", "cc"), "fl oz": (" oz", " OZ"), "cup": (" cups", " CUP"), "mm": ("mm",)}
FRACTIONS = {0.25: ("¼", "1/4"), 0.5: ("½", "1/2"), 0.75: ("¾", "3/4")}
_GREY = np.array([0.3, 0.59, 0.11])


@dataclass(frozen=True)
class Graduation:
    unit: str
    step: float
    parts: int
    count: float  # of steps up to the top
    first: float = 0  # the lowest mark, in steps
    bend: float = 1.0
    offset: float = 0  # added to every numeral

    def rule(self, aspect: float) -> Rule:
        """Its lowest mark is at the strip's low end."""
        below = (self.first / self.count) ** self.bend
        zero = aspect + 2 * aspect * below / (1 - below)
        return Rule(0, self.step * self.count, zero, -aspect, self.bend, self.first * self.step)

    def printed_parts(self, rule: Rule) -> int:
        """Fewer, where the marks would run together."""
        return self.parts if rule.length_of(self.step / self.parts) > 0.07 else 2

    def any_value(self, chance: Chance) -> float:
        return self.step * chance.uniform(max(self.first - 0.1, 0.2), self.count)


@dataclass(frozen=True)
class Style:
    """What all the print on one vessel shares."""

    lettering: Lettering
    width: float  # of a tick
    room: float  # how far from the axis print may lie
    turn_deg: float = 0


def any_count(chance: Chance, aspect: float, most: int) -> int:
    return int(np.clip(aspect * chance.uniform(0.7, 1.5), 4, most))


def any_ink(canvas: Canvas, aspect: float, inks: Sequence[Colour] = INKS) -> tuple[Colour, float]:
    """A colour that shows on what has been drawn along the strip, and an opacity at which it still does."""
    chance = canvas.chance
    spots = transform(canvas.matrix, np.c_[np.tile([-0.5, 0, 0.5], 8), np.linspace(-aspect, aspect, 24)])
    columns, rows = np.clip(spots, 0, np.array(canvas.pixels.shape[1::-1]) - 1).astype(int).T
    options = [*chance.sample(inks, len(inks)), BLACK, GLINT, RED, YELLOW]
    gaps = np.array(options)[:, None] - canvas.pixels[rows, columns].astype(float)
    contrasts = np.sort(0.75 * abs(gaps @ _GREY) + 0.25 * abs(gaps).max(axis=-1))[:, 6 if canvas.rough else 1]
    least = ROUGH_CONTRAST if canvas.rough else FAIR_CONTRAST
    index = int(np.argmax(np.minimum(contrasts, least)))
    faintest = float(np.clip(1.5 * least / (contrasts[index] + 1), 0.4, 1))
    return chance.near(options[index], 12), chance.choice([1, chance.uniform(faintest, 1)])


def any_style(canvas: Canvas, ink: Colour, room: float, turn_deg: float = 0) -> Style:
    chance = canvas.chance
    squeeze = chance.uniform(0.7, 1.1) if chance.odds(0.85) else chance.uniform(1.1, 1.6)
    lettering = Lettering(canvas.assets.any_font(chance), chance.uniform(0.38, 0.75), ink, squeeze)
    return Style(lettering, chance.log_uniform(0.025, 0.09), room, turn_deg)


def _fraction(value: float, glyph: bool, bare: bool) -> str:
    whole, part = divmod(value, 1)
    if part not in FRACTIONS:
        return f"{value:g}"
    return f"{whole:g}" + FRACTIONS[part][0] if whole and not bare else FRACTIONS[part][not glyph]


def _any_spelling(canvas: Canvas, marks: Graduation, suffixed: bool) -> Callable[[float], str]:
    chance, top = canvas.chance, marks.step * int(marks.count)
    if marks.step in FRACTIONS and chance.odds({"ml": 0.25, "inch": 0.75}.get(marks.unit, 1)):
        glyph, bare = chance.odds(0.7), canvas.rough and chance.odds(0.7)
        return lambda value: _fraction(value, glyph, bare)
    if marks.step < 1 and chance.odds(0.6):
        digits, lead = chance.choice([(1, ""), (1, ""), (1, "0"), (2, "0")])
        return lambda value: f"{value:.{digits}f}".removeprefix(lead)
    if suffixed and marks.unit in SUFFIXES and chance.odds(0.25 if marks.unit in ("ml", "mm") else 0.6):
        least, suffix = chance.choice([0, top]), chance.choice(SUFFIXES[marks.unit])
        return lambda value: f"{value + marks.offset:g}" + suffix * (value >= least)
    return lambda value: f"{value + marks.offset:g}"


def _fitted(canvas: Canvas, figures: Figures, ys: Array, values: Array, width: float) -> Figures:
    """Narrowed and shrunk until the numerals fit a width, and keep clear of each other."""
    style = figures.lettering
    longest = max(map(figures.spell, values.round(6).tolist()), key=len)
    across, along = 2 * abs(rotation(figures.turn_deg)) @ style.half_size(longest, canvas.assets)
    narrow = float(np.clip(width / across, 0.75, 1)) if figures.turn_deg % 180 == 0 else 1
    shrink = min(1, width / across / narrow, 0.72 * abs(np.diff(ys)).min(initial=9) / along)
    return replace(figures, lettering=replace(style, height=style.height * shrink, squeeze=style.squeeze * narrow))


def _column(work: Print, marks: Graduation, rule: Rule, comb: Comb, figures: Figures, width: float) -> Figures:
    """Ticks and their numerals. Return the numerals' look."""
    canvas, chance = work.canvas, work.canvas.chance
    work.comb(rule, marks.step, marks.printed_parts(rule), comb)
    values = rule.multiples(marks.step)
    values = values[(values > 0) | (rule.start < rule.end) | chance.odds(0.1)]
    figures = replace(
        figures, spell=_any_spelling(canvas, marks, not figures.turn_deg and width > 0.85 and abs(rule.end) < 4.5)
    )
    figures = _fitted(canvas, figures, rule.y(values), values, width)
    work.numerals(rule, values, comb, figures)
    return figures


def _spine(work: Print, x: float, aspect: float, style: Style) -> None:
    line = work.placed(np.c_[np.full(6, x), np.linspace(-aspect, aspect, 6)])
    work.canvas.stroke(line, style.width, style.lettering.colour, work.opacity)


def _unit(work: Print, unit: str, x: float, y: float, style: Style, width: float = 1.3) -> None:
    """Just beyond y, away from the scale."""
    text = work.canvas.chance.choice(UNITS[unit].printed[:2] + ("OZ", "oz") * (unit == "fl oz"))
    _caption(work, text, x, y, style, width, unit=True)


def _caption(work: Print, text: str, x: float, y: float, style: Style, width: float, unit: bool = False) -> None:
    half = abs(rotation(style.turn_deg)) @ style.lettering.half_size(text, work.canvas.assets)
    shrink = min(0.85, width / 2 / half[0], 0.5 / half[1])
    lettering = replace(style.lettering, height=style.lettering.height * shrink)
    work.word(text, (x, y + np.sign(y) * half[1] * shrink), lettering, style.turn_deg, unit)


def print_single(work: Print, marks: Graduation, rule: Rule, aspect: float, style: Style, layout: str) -> None:
    """Numerals lie "beside" the ticks, "above" the long ones, beside "centred" ones, or in a "ladder" of two rows."""
    chance, ink, room = work.canvas.chance, style.lettering.colour, style.room
    side = chance.choice([1, 1, 1, -1]) * (-1 if style.turn_deg == 180 else 1)
    short = chance.uniform(0.25, 0.6)
    root = -short / 2 if room > 1.49 and aspect < 4 else -room * chance.uniform(0.45, 0.85)
    long = min(short * chance.uniform(1.2, 2.2), room - 0.8 - root)
    comb = Comb(side * root, side * min(short, long * 0.85), side * long, style.width, ink)
    figures = Figures(0, style.lettering, style.turn_deg, 0, -side)
    start = root + long + 0.06
    if layout == "above":
        ring = (-3.0, 3.0) if room < 1.45 and chance.odds(0.4) else None
        comb = replace(comb, long=side * chance.uniform(0.6 * room - root, room - root), ring=ring)
        comb = comb if ring else replace(comb, ring=(comb.x, comb.x + comb.long))
        comb, start = replace(comb, long=comb.short * 1.6), root + short * 1.05
        figures = replace(figures, shift=chance.choice([1.3, 1.3, 1.3, -1.3]))
    elif layout == "centred":
        long = min(2 * short, 2 * room - 1.45)
        comb, start = Comb(0, long * chance.uniform(0.4, 0.8), long, style.width, ink, centred=True), long / 2 + 0.06
    if layout == "ladder":
        edge = min(room, 1.1)
        comb = Comb(-edge, edge * chance.uniform(0.25, 0.45), edge * 0.52, style.width, ink)
        _column(work, marks, rule, comb, replace(figures, align=0), 0.9 * edge)
        mirrored = replace(comb, x=edge, short=-comb.short, long=-comb.long)
        work.comb(rule, marks.step, marks.printed_parts(rule), mirrored)
    else:
        figures = _column(work, marks, rule, comb, replace(figures, x=side * start), room - start)
    if (
        layout == "centred" and room > 1.49 and aspect < 4 and not marks.offset and chance.odds(0.5)
    ):  # what has been poured out
        poured = replace(figures, x=-figures.x, align=side, spell=lambda value: f"{rule.high - value:g}")
        work.numerals(rule, rule.multiples(marks.step), comb, poured)
    if layout != "ladder" and chance.odds(0.45 if layout == "beside" else 0.12):
        _spine(work, comb.x, aspect, style)
    top = -aspect - 0.15 - figures.lettering.height * (1.2 if figures.shift or style.turn_deg % 180 else 0.6)
    if chance.odds(0.8):
        _unit(work, marks.unit, chance.choice([0, side * 0.4]), top, style)
    if chance.odds(0.25):
        _caption(work, clutter.any_word(chance), 0, top - 1.1, style, 1.6)


def print_pair(work: Print, marks: Graduation, other: Graduation, aspect: float, style: Style) -> None:
    """Two units back to back. `other` gives the second one's unit, step and parts."""
    chance, rule = work.canvas.chance, marks.rule(aspect)
    ratio = UNITS[marks.unit].convert(1, UNITS[other.unit])
    second = replace(rule, high=rule.high * ratio, least=max(rule.least * ratio, 0))
    gap, short = chance.choice([0, chance.uniform(0.05, 0.18)]), chance.uniform(0.14, 0.26)
    long, spined, way = short * chance.uniform(1.3, 1.8), not gap or chance.odds(0.5), chance.choice([1, -1])
    for side, one, its_rule in [(way, marks, rule), (-way, replace(other, count=second.high / other.step), second)]:
        comb, start = (
            Comb(side * gap, side * short, side * long, style.width, style.lettering.colour),
            gap + long + 0.05,
        )
        _column(work, one, its_rule, comb, Figures(side * start, style.lettering, align=-side), style.room - start)
        _unit(work, one.unit, side * 0.6 * style.room, -aspect - 0.45, style, 0.75 * style.room)
        if spined:
            _spine(work, side * gap, aspect, style)


def reading(
    work: Print, kind: Instrument, marks: Graduation, rule: Rule, aspect: float, value: float, liquid: Colour
) -> list[Drawn]:
    level = float(rule.y(value))
    parts = work.parts(kind, aspect, -aspect, [along_axis(max(aspect, level) + 0.2, level, colour=liquid)])
    left, right = work.placed(np.array([[-0.1, level], [0.1, level]]))
    parts = replace(parts, ticks=replace(parts.ticks, slant=normalised(right - left)))
    return [Drawn(parts, value + marks.offset, UNITS[marks.unit], marks.step / max(marks.parts, 5))]
