"""The scales and words on a ruler or a tape."""

from dataclasses import replace
from functools import partial

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Lettering, arc, slab
from baseline.synthetic.chance import BLACK, RED, WHITE, Colour, mix
from baseline.synthetic.rules import Comb, Figures, Print, Rule, box
from baseline.units import UNITS

NOTES = ("25FT", "16ft", "5m", "3m/10ft", "1/2", "32nds")
LEGENDS = ("STAINLESS STEEL", "MADE IN U.S.A.", "SHATTER RESISTANT", "HARDWARE CO.", "Made in China", "TEMPERED")


def _spelt(value: float, brief: bool, zeros: str) -> str:
    """A brief tape prints the tens only where they change."""
    return f"{value % 10 if brief and value % 10 else value:g}" + zeros * (value > 0)


def _draw_notes(work: Print, rule: Rule, figures: Figures, aspect: float) -> None:
    """The maker's, between the numerals."""
    chance, style = work.canvas.chance, figures.lettering
    for y in rule.y(rule.multiples(1)[: chance.choice([1, 3])] + 0.5).tolist():
        note, colour = chance.choice((*NOTES, clutter.any_word(chance))), chance.choice([style.colour, RED])
        height = min(0.5 * style.height, 0.6 * rule.length_of(1) / len(note))
        if abs(y) < aspect - 0.5:
            at = (figures.x - figures.align * style.height / 2, y)
            work.word(note, at, replace(style, height=height, spacing=0, colour=colour), figures.turn_deg)


def _draw_numerals(work: Print, rule: Rule, name: str, comb: Comb, figures: Figures, tape: bool) -> None:
    canvas, chance, style, x = work.canvas, work.canvas.chance, figures.lettering, comb.x
    aspect, lengthwise = max(abs(rule.start), abs(rule.end)), figures.turn_deg % 180 == 90
    values = rule.multiples(1)
    values = values[abs(rule.y(values)) < aspect - 0.5 * style.height]
    zeros = "0" if name == "cm" and chance.odds(0.12) else ""  # numbered in millimetres
    brief = tape and name == "cm" and not zeros and rule.high - rule.low > 12 and chance.odds(0.2)
    parted = lengthwise and not (zeros or brief) and rule.high < 100 and chance.odds(0.3 if name == "inch" else 0.1)
    if parted:  # the long marks run between the digits
        style = replace(style, spacing=chance.uniform(0.25, 0.6))
        ys, inner = rule.y(values[values >= 10]), figures.x - x * style.height * (0.6 + 0.6 * abs(figures.align))
        canvas.fill(box(x, inner, -comb.width / 2, comb.width / 2) + np.outer(ys, [0, 1])[:, None], comb.colour)
    style = replace(style, height=style.height * (0.75 if zeros or rule.high > 100 else 1))
    red = tape and chance.odds(0.6)
    figures = replace(
        figures, lettering=style, shift=chance.choice([0, 0, 0, -1.3]) * (not parted),
        spell=partial(_spelt, brief=brief, zeros=zeros), tint=lambda value: RED if red and value % 10 == 0 else None,
    )  # fmt: skip
    if name == "inch" and lengthwise and not figures.shift and chance.odds(0.35):
        _draw_notes(work, rule, figures, aspect)
    elif not rule.low and chance.odds(0.75):
        at = (figures.x - figures.align * 0.3 * style.height, float(rule.y(0.5)))
        printed = chance.choice(UNITS["mm" if zeros else name].printed)
        work.word(printed, at, replace(style, height=0.5 * style.height, spacing=0), figures.turn_deg, True)
    work.numerals(rule, values, comb, figures)


def _draw_maker(work: Print, x: float, aspect: float, style: Lettering, ground: Colour) -> None:
    """A name, a badge and a hole to hang it by, along the edge that has no scale."""
    canvas, chance = work.canvas, work.canvas.chance
    text = chance.choice([chance.choice(LEGENDS), clutter.any_word(chance), clutter.any_word(chance)])
    height = min(chance.log_uniform(0.15, 0.45), 0.9 * aspect / len(text))
    work.word(text, (x * 0.68, chance.uniform(-0.15, 0.15) * aspect), replace(style, height=height), 270)
    if chance.odds(0.3):
        canvas.fill(slab(0.25, 0.3, (x * 0.68, aspect * 0.8), chance.choice([2, 40])), style.colour, 0.8)
    if chance.odds(0.5):
        hole = arc(chance.uniform(0.14, 0.25), centre=(x * 0.6, -aspect + 0.5))
        canvas.fill(hole, mix(ground, BLACK, 0.6))
        canvas.fill(hole + 0.03, ground)


def draw_scales(
    work: Print, aspect: float, first: float, tape: bool, ink: Colour, ground: Colour
) -> tuple[Rule, str, int]:
    """They show values from `first` up. Return the main one, its unit, and the side that it is on."""
    canvas, chance = work.canvas, work.canvas.chance
    unit, side = chance.choice(["cm", "cm", "cm", "inch", "inch"]), chance.choice([-1, -1, 1])
    per_mm = 2 / (chance.uniform(13, 26) if tape else chance.uniform(20, 42))  # from its width
    margin = 0 if first or tape or chance.odds(0.5) else chance.uniform(0.2, 0.6)
    turn, font = chance.choice([270, 270, 270, 270, 270, 0, 0, 90]), canvas.assets.any_font(chance)
    second = "cm" if unit == "inch" else "inch"
    other = chance.choice([unit, unit, unit, second, second, None] if tape else [None, None, unit, second, second])
    main = Rule(first, first + (2 * aspect - margin) / per_mm / UNITS[unit].size, aspect - margin, -aspect)
    faded = chance.uniform(0.45, 0.9) if canvas.rough and chance.odds(0.2) else 1
    marks, short = mix(ink, mix(BLACK, WHITE, 0.6), 1 - faded), chance.uniform(0.13, 0.28)
    for x, name in [(side, unit), (-side, other)]:
        if not name:
            continue
        ratio = UNITS[unit].size / UNITS[name].size
        rule = replace(main, low=main.low * ratio, high=main.high * ratio)
        backwards = name != unit and not tape and chance.odds(0.3)  # it reads from the other end
        rule = replace(rule, start=rule.end, end=rule.start) if backwards else rule
        long = short * chance.uniform(1.6, 2.4)
        comb = Comb(x * 1.0, -x * short, -x * long, chance.log_uniform(0.012, 0.04), marks)
        work.comb(rule, 1, 10 if name == "cm" else chance.choice([8, 8, 16, 16, 16]), comb)
        if not tape and chance.odds(0.12):  # a rail along the marks
            canvas.fill(box(x * (1 - short), x * (0.985 - short), -aspect, aspect), marks)
        if x != side and name == unit:
            continue
        room = 1 - long if other == second else 1.3 - long if other is None else 2 - 2 * long
        height = min(room * chance.uniform(0.45, 0.95), (0.48 if turn else 0.6) * rule.length_of(1), 0.85)
        style = Lettering(font, height, ink, chance.uniform(0.6, 0.95), opacity=faded)
        middle = other == unit and (tape or chance.odds(0.5))  # one column of numerals serves both edges
        figures = Figures(
            x * (0.97 - long) * (not middle), style, (turn + 180 * backwards) % 360, align=x * (not middle)
        )
        _draw_numerals(work, rule, name, comb, figures, tape)
    if other == second and turn and chance.odds(0.3):
        canvas.fill(box(-0.01, 0.01, -aspect, aspect), marks)
    if other is None and not tape and chance.odds(0.7):
        _draw_maker(work, -side, aspect, Lettering(canvas.assets.any_font(chance), 0.2, ink, opacity=faded), ground)
    return main, unit, side
