"""Rulers and tapes."""

from dataclasses import replace
from functools import partial

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, YELLOW, mix
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.thermometers import WOOD
from baseline.synthetic.things import draw_table, draw_thing
from baseline.units import UNITS
from geometry.parts import Pointer, Role
from geometry.regions import Instrument

LYING = (90, 90, 90, 90, 0, 60, 270)
NOTES = ("25FT", "16ft", "5m", "3m/10ft", "1/2", "32nds")
SNOW = (232, 235, 245)


def _spelt(value: float, brief: bool, zeros: str) -> str:
    """A brief tape prints the tens only where they change."""
    return f"{value % 10 if brief and value % 10 else value:g}" + zeros * (value > 0)


def _draw_ruler(work: Print, aspect: float, first: float, tape: bool) -> tuple[Rule, str, int]:
    """A ruler that shows values from `first` up. Return its main scale, that one's unit, and the side that it is on."""
    canvas, chance = work.canvas, work.canvas.chance
    papers = [YELLOW] * 4 + [WHITE, WHITE] if tape else [WOOD, WOOD, STEEL, STEEL, WHITE, WHITE, BLACK]
    paper = chance.near(chance.choice([*papers, chance.colour((0.3, 0.9), (0.6, 1))]), 22)
    ink = chance.near(WHITE if sum(paper) < 200 else chance.choice([BLACK] * 8 + [RED, BLUE]))
    body = box(-1.02, 1.02, -aspect, aspect)
    canvas.fill(body + [chance.gauss(0, 0.08), 0], BLACK, 0.25)
    canvas.fill(body, paper, 1 if tape or chance.odds(0.8) else 0.6)
    canvas.paste(body, clutter.texture(chance, canvas.assets, (32, 64)), chance.log_uniform(0.02, 0.3))
    shade(canvas, -1, 1, -aspect, aspect, 0.2)
    unit, side = chance.choice(["cm", "cm", "inch"]), chance.choice([-1, -1, 1])
    per_mm = 2 / (chance.uniform(13, 26) if tape else chance.uniform(20, 42))  # from its width
    margin = 0 if first or tape or chance.odds(0.5) else chance.uniform(0.2, 0.6)
    turn, font = chance.choice([270, 270, 270, 270, 0, 0, 90]), canvas.assets.any_font(chance)
    other = chance.choice([None, unit, "cm" if unit == "inch" else "inch", "cm" if unit == "inch" else "inch"])
    main = Rule(first, first + (2 * aspect - margin) / per_mm / UNITS[unit].size, aspect - margin, -aspect)
    for x, name in [(side, unit), (-side, other)]:
        if not name:
            continue
        ratio = UNITS[unit].size / UNITS[name].size
        rule = replace(main, low=main.low * ratio, high=main.high * ratio)
        backwards = name != unit and not tape and chance.odds(0.3)  # it reads from the other end
        rule = replace(rule, start=rule.end, end=rule.start) if backwards else rule
        short = chance.uniform(0.13, 0.28)
        comb = Comb(x * 1.0, -x * short, -x * short * chance.uniform(1.6, 2.4), chance.log_uniform(0.012, 0.04), ink)
        work.comb(rule, 1, 10 if name == "cm" else chance.choice([8, 16, 16, 16]), comb)
        if x != side and name == unit:
            continue
        room = 1 - abs(comb.long) if other not in (None, unit) else 1.6 - abs(comb.long)
        height = min(room * chance.uniform(0.55, 0.95), (0.42 if turn else 0.6) * rule.length_of(1), 0.8)
        style = Lettering(font, height, ink, chance.uniform(0.65, 1))
        parted = name == "inch" and turn == 270 and chance.odds(0.25)  # the long marks run between the digits
        style = replace(style, spacing=chance.uniform(0.25, 0.6)) if parted else style
        for y in rule.y([value for value in rule.multiples(1) if parted and 10 <= value < 100]):
            canvas.fill(box(x, x + comb.long - x * 1.2 * height, y - comb.width / 2, y + comb.width / 2), ink)
        brief, red = tape and name == "cm" and rule.high - rule.low > 12 and chance.odds(0.2), chance.odds(0.6) and tape
        brief, zeros = (False, "0") if name == "cm" and chance.odds(0.12) else (brief, "")  # numbered in millimetres
        style = replace(style, height=0.75 * height) if zeros else style
        figures = Figures(
            x * (0.97 - abs(comb.long)), style, (turn + 180 * backwards) % 360,
            shift=chance.choice([0, 0, 0, -1.3]) * (not parted), align=x,
            spell=partial(_spelt, brief=brief, zeros=zeros),
            tint=lambda value, red=red: RED if red and value % 10 == 0 else None,  # type: ignore[misc]
        )  # fmt: skip
        values = rule.multiples(1)
        if name == "inch" and turn == 270 and chance.odds(0.3):  # the maker's notes, between the numerals
            for value in values[: chance.choice([1, 3])] + 0.5:
                note, at = (
                    chance.choice(NOTES + (clutter.any_word(chance),)),
                    (figures.x - x * height / 2, float(rule.y(value))),
                )
                small = replace(style, height=min(0.5 * height, 0.7 * rule.length_of(1) / len(note)), spacing=0)
                work.word(note, at, replace(small, colour=chance.choice([ink, RED])), turn)
        work.numerals(rule, values[abs(rule.y(values)) < aspect - 0.5 * height], comb, figures)
        if not first and chance.odds(0.7):
            at = (x * (0.85 - abs(comb.long)), float(rule.y(0.5)))
            printed = chance.choice(UNITS["mm" if zeros else name].printed)
            work.word(printed, at, replace(style, height=0.5 * height), figures.turn_deg, True)
    if other is None and chance.odds(0.5):
        work.word(
            clutter.any_word(chance),
            (-side * 0.75, chance.uniform(-aspect, aspect) / 2),
            Lettering(font, 0.2, ink),
            270,
        )
    return main, unit, side


def _ruler(work: Print, aspect: float, value: float, unit: str, pointers: list[Pointer], question: str) -> list[Drawn]:
    ends = [along_axis(0, end, Role.END) for end in (aspect, -aspect)]
    parts = work.parts(Instrument.RULER, aspect, -aspect, pointers + ends)
    return [Drawn(parts, value, UNITS[unit], 0.1 if unit == "cm" else 1 / 16, f"{question} in {unit}?")]


@appearance("ruler", 2.2, "length", aspects=(2.5, 9), turns_deg=LYING)
def ruler(canvas: Canvas, aspect: float) -> list[Drawn]:
    """On a table, with a thing beside it or a mark at its edge."""
    chance, work = canvas.chance, Print(canvas)
    table = draw_table(canvas, box(-1.8, 1.8, -1.8, 1.8) * (aspect + 1))
    rule, unit, side = _draw_ruler(work, aspect, 0, tape=False)
    if chance.odds(0.25):
        colour = BLACK if sum(table) > 250 else WHITE
        value = chance.uniform(0.1, 0.95) * rule.high
        y = float(rule.y(value))
        canvas.fill(np.array([[0.85, 0], [1.7, -0.25], [1.7, 0.25]]) * [side, 1] + [0, y], colour)
        return _ruler(work, aspect, value, unit, [along_axis(y + 0.01, y, colour=colour)], "What does the mark show")
    size = chance.uniform(0.2, 0.75) * rule.high
    first = chance.choice([0, chance.uniform(0, 0.95 * rule.high - size)])
    start, end = rule.y([first, first + size])
    half = np.array([chance.uniform(0.2, 1.2), (start - end) / 2])
    centre = np.array([side * (1.05 + half[0] + chance.uniform(0, 0.6)), (start + end) / 2])
    pointer = draw_thing(canvas, centre, half, table)
    return _ruler(work, aspect, size, unit, [pointer], "What is the length of the object beside the ruler")


@appearance("depth ruler", 1.6, "length", aspects=(2.6, 9))
def depth_ruler(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Standing in snow or sand."""
    chance, work = canvas.chance, Print(canvas)
    ground = chance.near(mix(SNOW, chance.choice([SNOW, STEEL, BLUE, WOOD]), chance.uniform(0, 0.4)), 6)
    canvas.fill(box(-14, 14, aspect * chance.uniform(-2, 0.8), aspect + 9), ground)
    rule, unit, _ = _draw_ruler(work, aspect, chance.uniform(0.5, 25), chance.odds(0.3))
    canvas.fill(slab(1.5, chance.uniform(0.1, 0.5), (0, aspect), 2), BLACK, chance.uniform(0, 0.2))
    xs = np.linspace(-3, 3, 25)
    surface = np.c_[xs, aspect + np.array([chance.gauss(0, 0.04) for _ in xs]) + xs * chance.gauss(0, 0.07)]
    canvas.fill(np.vstack([surface, [[3, aspect + 2], [-3, aspect + 2]]]), ground)
    return _ruler(work, aspect, rule.low, unit, [], "What is the depth of the snow")


@appearance("tape measure", 2.2, "length", aspects=(3, 16), turns_deg=LYING)
def tape_measure(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, work = canvas.chance, Print(canvas)
    rule, unit, _ = _draw_ruler(work, aspect, chance.choice([0, 0, chance.uniform(0, 150)]), tape=True)
    if not rule.low:
        canvas.fill(slab(0.35, 0.7, (0, aspect - 0.6), 4), chance.near(STEEL, 50))
        canvas.fill(box(-1.1, 1.1, aspect, aspect + 0.1), STEEL)
        work.hide(aspect - 1.1, aspect)
    size = chance.uniform(2, 3.5)
    canvas.fill(slab(size * chance.uniform(0.6, 1), size, (chance.gauss(0, 0.3), -aspect - size), 6), chance.colour())
    canvas.fill(arc(size / 2, centre=(0, -aspect - size)), chance.colour())
    return _ruler(work, aspect, rule.high, unit, [], "How far is the tape measure pulled out")
