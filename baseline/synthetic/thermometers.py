"""Glass thermometers: on a board with one scale or two, and those with the scale inside the glass."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, GREEN, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.regions import Instrument

CELSIUS, FAHRENHEIT = UNITS["°C"], UNITS["°F"]
WOOD = (200, 150, 85)


def _draw_tube(canvas: Canvas, aspect: float, level: float, half: float, paper: Colour) -> tuple[float, Colour]:
    """Return the y of the bulb, and the liquid's colour."""
    chance = canvas.chance
    top, bulb = -aspect - chance.uniform(0.1, 0.8), aspect + chance.uniform(0.3, 1.2)
    liquid = chance.near(chance.choice([RED] * 7 + [BLUE, BLUE, BLACK, GREEN, (90, 90, 95), (110, 20, 25)]), 25)
    liquid = RED if np.linalg.norm(np.subtract(liquid, paper)) < 70 else liquid
    bore, offset = half * chance.log_uniform(0.15, 0.85), half * chance.gauss(0, 0.2)
    cast = chance.gauss(0, 1.2) * half
    canvas.fill(box(cast - half, cast + half, top, bulb), BLACK, chance.uniform(0.02, 0.3))
    if chance.odds(0.3):  # the column's own shadow
        canvas.fill(box(cast - bore, cast + bore, level + chance.gauss(0, 0.1), bulb), liquid, 0.2)
    canvas.fill(box(-half, half, top, bulb), chance.choice([BLACK, STEEL]), chance.uniform(0.1, 0.7))
    backing = chance.choice([WHITE, WHITE, paper, paper, YELLOW, STEEL])
    canvas.fill(box(-0.8 * half, 0.8 * half, top, bulb), backing, chance.uniform(0.3, 0.95))
    canvas.fill(
        box(offset - bore, offset + bore, top, bulb), chance.choice([BLACK, STEEL, liquid]), chance.uniform(0, 0.14)
    )
    canvas.fill(
        box(offset - bore, offset + bore, level, bulb), liquid, chance.choice([1, 0.9, chance.uniform(0.3, 0.9)])
    )
    canvas.fill(slab(half * chance.uniform(1, 2.2), half * chance.uniform(2, 4), (0, bulb), 2.5), liquid)
    shade(canvas, -half, half, top, bulb, 0.45)
    for _ in range(chance.choice([0, 1, 2, 2])):  # clips
        y = chance.choice([-1, 1]) * aspect * chance.uniform(0.55, 1.05)
        canvas.fill(
            slab(1.5 * half, chance.uniform(0.02, 0.09), (0, y)), chance.near(chance.choice([STEEL, BLACK]), 40)
        )
    if chance.odds(0.35):
        canvas.fill(
            slab(chance.uniform(0.3, 0.8), 0.5, (0, bulb + 0.25), 5), chance.choice([paper, STEEL, chance.colour()])
        )
    return bulb, liquid


def _lettering(canvas: Canvas, ink: Colour, room: float, width: float, digits: int) -> Lettering:
    """As large as the room between numerals and a column's width allow, or less."""
    chance = canvas.chance
    style = Lettering(
        canvas.assets.any_font(chance), min(room * 0.62, chance.uniform(0.24, 0.6)), ink, chance.uniform(0.7, 1.15)
    )
    fit = min(1.0, width / (2 * style.half_size("8" * digits, canvas.assets)[0]))
    return replace(style, height=style.height * fit**0.5, squeeze=style.squeeze * fit**0.5)


@appearance("wall thermometer", 6, "level", aspects=(2.2, 8.5))
def wall_thermometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, ink_work = canvas.chance, Print(canvas)
    paper, ink = palette(chance, chance.odds(0.13))
    paper = chance.near(WOOD, 25) if sum(paper) > 300 and chance.odds(0.22) else paper
    wide, tall = chance.uniform(1.02, 1.6), aspect + chance.uniform(1, 3)
    board = slab(wide, tall, (0, chance.uniform(-0.3, 0.6)), chance.log_uniform(4, 40))
    if chance.odds(0.93):
        canvas.fill(board * [chance.uniform(1, 1.4), 1.04] + [chance.gauss(0, 0.08), 0], chance.colour((0, 0.6)))
        canvas.fill(board, paper)
        canvas.paste(board, clutter.texture(chance, canvas.assets, (48, 96)), chance.log_uniform(0.02, 0.4))
    else:
        canvas.fill(board, paper, 0.6)
    steps = min(11.0, aspect * chance.uniform(1.1, 2.3))
    low = chance.choice([-50, -40, -40, -30, -30, -20, -10, -10, 0, 0, 10, 40]) - chance.choice(
        [0, 0, chance.uniform(0, 8)]
    )
    celsius = Rule(low, low + 10 * max(steps, 3.3), aspect, -aspect)
    rules = {CELSIUS: celsius, FAHRENHEIT: replace(celsius, low=celsius.low * 1.8 + 32, high=celsius.high * 1.8 + 32)}
    layout = chance.choice(["dual"] * 6 + ["twice"] * 3 + ["split", "split", "alternate", "by sign", "one side"])
    unit = chance.choice([CELSIUS, CELSIUS, FAHRENHEIT]) if layout != "split" else CELSIUS
    half, side = chance.uniform(0.06, 0.2), chance.choice([-1, 1])
    gap, short = half + chance.uniform(0, 0.08), chance.uniform(0.08, 0.26)
    on_line = chance.odds(0.45) or layout == "split"  # numerals stand on long ticks, or beside shorter ones
    long = chance.uniform(0.55, 1) - gap if on_line else short * chance.uniform(1, 1.5)
    shift = (
        chance.choice([1.25, 1.25, 1.25, 0 if layout == "split" else -1.25]) if on_line else chance.choice([0, 0, 0, 1])
    )
    minus, cold = chance.choice(["", "", "-"]), chance.choice([None, None, RED, BLUE])
    width, start = chance.log_uniform(0.012, 0.05), gap + (short if on_line else long) + 0.03
    style = _lettering(canvas, ink, celsius.length_of(10), 1 - start, 2)
    for x in (side, -side)[: 1 if layout == "one side" else 2]:
        here = (FAHRENHEIT if unit == CELSIUS else CELSIUS) if layout == "dual" and x != side else unit
        rule = rules[here]
        step = 10 if here == CELSIUS or rule.length_of(10) > 1.4 * style.height else 20
        parts = max(n for n in (1, 2, 5, 10) if n == 1 or rule.length_of(step / n) > chance.uniform(0.05, 0.1))
        comb = Comb(x * gap, x * short, x * long, width, ink)
        ink_work.comb(rule, step, parts, comb)
        values = rule.multiples(step)
        shown = {"alternate": values / step % 2 == (x == side), "by sign": values * x * side >= 0}.get(
            layout, values < 1e9
        )
        lettering = style if rule.high < 100 else replace(style, squeeze=style.squeeze * 0.8, height=style.height * 0.9)
        figures = Figures(
            x * (1 + start) / 2, lettering, shift=shift,
            spell=lambda value: f"{minus * (value < 0)}{abs(value):g}", tint=lambda value: cold if value < 0 else None,
        )  # fmt: skip
        if layout == "split":
            apart = replace(style, spacing=2 * start / style.height / style.squeeze)
            figures = replace(figures, x=0, lettering=apart, spell=lambda value: f"{abs(value):02g}"[-2:])
            shown = shown & (x == side) & (values != 0) & (values < 100)
        ink_work.numerals(rule, values[shown], comb, figures)
        if chance.odds(0.75):
            at = (x * 0.6, chance.choice([-1, -1, -1, 1]) * (aspect + 1.9 * style.height))
            ink_work.word(chance.choice(here.printed[:3]), at, style, unit=True)
    if chance.odds(0.5):
        ink_work.word(clutter.any_word(chance), (0, -tall + 0.5), replace(style, height=0.22))
        canvas.fill(arc(0.12, centre=(0, -tall + 0.1)), BLACK)
    rule = rules[unit]
    value = chance.uniform(rule.low, rule.high)
    bulb, liquid = _draw_tube(canvas, aspect, float(rule.y(value)), half, paper)
    if chance.odds(0.3):
        canvas.paste(board, clutter.texture(chance, canvas.assets, (24, 48)), chance.log_uniform(0.05, 0.35))
    whole = ink_work.parts(
        Instrument.THERMOMETER, aspect, -aspect, [along_axis(bulb, float(rule.y(value)), colour=liquid)]
    )
    return [Drawn(whole, value, unit, 1 if unit == CELSIUS else 2)]


@appearance("stem thermometer", 1.3, "level", aspects=(4, 13), turns_deg=(0, 90, 90, 45, 65))
def stem_thermometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Clinical and laboratory ones."""
    chance, ink_work = canvas.chance, Print(canvas)
    paper, ink = chance.near(chance.choice([WHITE, WHITE, YELLOW])), chance.near(BLACK)
    clinical = chance.odds(0.6)
    low, high, step = (
        (35, 42, 1) if clinical else chance.choice([(-10, 110, 10), (0, 100, 10), (-20, 50, 10), (0, 200, 20)])
    )
    rule = Rule(low, high, aspect, -aspect)
    canvas.fill(slab(1.25, aspect + 1.8, squareness=12), chance.near(STEEL, 50), 0.6)
    canvas.fill(slab(0.4, 2.5, (0, aspect + 2.5), 6), chance.near(STEEL, 50))
    canvas.fill(slab(1.02, aspect + 1.1), paper)
    turn = 270 if clinical or chance.odds(0.3) else 0
    style = _lettering(canvas, ink, rule.length_of(step), 1.4 if turn else 0.7, 2)
    style = replace(style, height=min(style.height * 1.2, 0.5))
    brief, both = clinical and chance.odds(0.3), clinical and chance.odds(0.5)
    for x in (-1, 1):
        comb = Comb(x * 0.12, x * 0.2, x * 0.38, 0.035, ink)
        ink_work.comb(rule, step, 10, comb)
        values = rule.multiples(step)
        figures = Figures(
            x * 0.72, style, turn, spell=lambda value: f"{value % 10 if brief and value not in (35, 40) else value:g}",
            tint=lambda value: RED if clinical and value == 37 else None,
        )  # fmt: skip
        ink_work.numerals(
            rule, values[values % 2 == (x > 0)] if both else values[: len(values) * (x > 0)], comb, figures
        )
    ink_work.word("°C", (0.6, -aspect - 0.8), style, turn, unit=True)
    value = chance.uniform(low, high)
    bulb, liquid = _draw_tube(canvas, aspect, float(rule.y(value)), 0.13, mix(paper, STEEL, 0.2))
    shade(canvas, -1.2, 1.2, -aspect - 1, aspect + 1, 0.35)
    whole = ink_work.parts(
        Instrument.THERMOMETER, aspect, -aspect, [along_axis(bulb, float(rule.y(value)), colour=liquid)]
    )
    return [Drawn(whole, value, CELSIUS, step / 10)]
