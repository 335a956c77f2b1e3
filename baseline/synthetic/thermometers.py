"""Glass thermometers: on a board with one scale or two, and those with the scale inside the glass."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.boards import any_wood, draw_solid, draw_weather, inlay, surface
from baseline.synthetic.canvas import Canvas, Lettering, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import draw_edge_shadow
from baseline.synthetic.tubes import draw_clips, draw_guard, draw_snow_cap, draw_tube
from baseline.units import UNITS, Unit
from geometry.regions import Instrument

CELSIUS, FAHRENHEIT = UNITS["°C"], UNITS["°F"]
LAYOUTS = ["dual"] * 7 + ["twice"] * 3 + ["split", "alternate", "alternate", "by sign", "one side"]
CYLINDER_LAYOUTS = ["split", "split", "split", "dual", "twice", "by sign"]
REMARKS = ("FREEZING", "BLOOD", "HEAT", "SUMMER", "TEMPERATE", "ZERO", "Gel", "Frost", "JAM", "Tempere", "Chaud")
CREAM = (228, 218, 175)


def _lettering(canvas: Canvas, ink: Colour, room: float, width: float, digits: int) -> Lettering:
    """As large as the room between numerals and a column's width allow, or less."""
    chance = canvas.chance
    style = Lettering(
        canvas.assets.any_font(chance), min(room * 0.62, chance.uniform(0.24, 0.6)), ink, chance.uniform(0.7, 1.15)
    )
    fit = min(1.0, width / (2 * style.half_size("8" * digits, canvas.assets)[0]))
    faded = chance.uniform(0.4, 0.9) if canvas.rough and chance.odds(0.15) else 1
    return replace(style, height=style.height * fit**0.5, squeeze=style.squeeze * fit**0.5, opacity=faded)


def _colours(canvas: Canvas, material: str) -> tuple[Colour, Colour]:
    """The board's and the ink's."""
    chance, dark = canvas.chance, canvas.chance.near(BLACK)
    if material == "wood":
        return any_wood(chance), dark
    if material == "metal":
        return chance.near(chance.choice([STEEL, (200, 200, 205), BRASS]), 10), dark
    if material == "enamel":
        return chance.near(chance.choice([RED, BLUE, BLACK, (30, 120, 190), (25, 85, 55)])), WHITE
    if material == "plastic" and chance.odds(0.4):
        return palette(chance, chance.odds(0.15))
    return chance.near(chance.choice([WHITE, WHITE, CREAM, (205, 210, 215)]), 10), dark


def _draw_board(canvas: Canvas, wide: float, tall: float, paper: Colour, material: str) -> None:
    chance = canvas.chance
    board = slab(wide, tall, squareness=40 if material == "curved" else chance.log_uniform(5, 80))
    if material == "clear":
        canvas.fill(board, paper, chance.uniform(0.25 if canvas.rough else 0.6, 0.7))
        return
    mount = board * [chance.log_uniform(1.05, 2), 1.05] + [chance.gauss(0, 0.05), 0]
    mounted = material != "curved" and chance.odds(0.4)
    draw_edge_shadow(canvas, mount if mounted else board, 0.4)
    if mounted:
        canvas.fill(mount, chance.choice([any_wood(chance), chance.colour((0, 0.8)), BLACK]))
        canvas.paste(mount, clutter.texture(chance, canvas.assets, (48, 96)), chance.log_uniform(0.05, 0.6))
    canvas.fill(board + [chance.gauss(0, 0.08), 0.03], mix(paper, BLACK, chance.uniform(0.1, 0.6)))  # its thickness
    inlay(canvas, board, surface(chance, paper, material))


def _draw_groove(canvas: Canvas, half: float, aspect: float, paper: Colour) -> None:
    """The hollow that the tube lies in, or a stripe of paint behind it."""
    chance = canvas.chance
    groove = slab(half, aspect + 0.9, squareness=14)
    canvas.fill(groove, mix(paper, BLACK, chance.uniform(0.1, 0.5)))
    canvas.fill(groove * [0.8, 0.995] + [half * chance.uniform(-0.2, 0.2), 0], mix(paper, WHITE, chance.random() / 2))


def _draw_remarks(work: Print, x: float, aspect: float, style: Lettering) -> None:
    """Words down the side that has no scale."""
    chance = work.canvas.chance
    for y in np.linspace(-0.8, 0.8, chance.randint(2, 5)) * aspect:
        word = chance.choice(REMARKS)
        work.word(word, (x * 0.68, y), replace(style, height=min(0.18, 0.75 / len(word)), squeeze=0.85))


def _draw_scales(work: Print, rules: dict[Unit, Rule], unit: Unit, layout: str, gap: float, ink: Colour) -> None:
    """On both sides of the tube, from `gap` outwards."""
    canvas, chance, aspect = work.canvas, work.canvas.chance, rules[unit].start
    side, short = chance.choice([-1, 1]), chance.uniform(0.08, min(0.26, 0.52 - gap))
    on_line = chance.odds(0.45) or layout == "split"  # numerals stand on long ticks, or beside shorter ones
    long = chance.uniform(0.55, 1) - gap if on_line else short * chance.uniform(1, 1.5)
    shift = chance.choice([1.25, 1.25, 1.25, -1.25 * (layout != "split")] if on_line else [0, 0, 0, 1])
    minus, cold = chance.choice(["", "", "-"]), chance.choice([None, None, RED, BLUE]) if sum(ink) < 400 else None
    width, start = chance.log_uniform(0.012, 0.05), gap + (short if on_line else long) + 0.03
    style = _lettering(canvas, ink, rules[CELSIUS].length_of(10), 1 - start, 2)
    turn = 270 if not on_line and chance.odds(0.1) and rules[FAHRENHEIT].length_of(20) > 3 * style.height else 0
    halved = layout == "by sign" and rules[unit].low < -10 and rules[unit].high > 10 and chance.odds(0.6)
    for x in (side, -side)[: 1 if layout == "one side" else 2]:
        here = (FAHRENHEIT if unit == CELSIUS else CELSIUS) if layout == "dual" and x != side else unit
        rule = rules[here]
        if halved:  # the marks change sides at zero too
            zero = float(rule.y(0))
            rule = replace(rule, low=0, start=zero) if x == side else replace(rule, high=0, end=zero)
        roomy = rule.length_of(10) > style.height * (3 if turn else chance.uniform(1.4, 2.6))
        step = 10 if here == CELSIUS or roomy or layout == "alternate" else 20
        parts = max(n for n in (1, 2, 5, 10) if n == 1 or rule.length_of(step / n) > chance.uniform(0.05, 0.1))
        comb = Comb(x * gap, x * short, x * long, width, mix(ink, STEEL, 1 - style.opacity))
        work.comb(rule, step, parts, comb)
        values = rule.multiples(step)
        choices = {"alternate": values / step % 2 == (x == side), "by sign": values * x * side >= 0}
        shown = choices.get(layout, values < 1e9)
        lettering = style if rule.high < 100 else replace(style, squeeze=style.squeeze * 0.8, height=style.height * 0.9)
        figures = Figures(
            x * (1 + start) / 2, lettering, turn, shift,
            spell=lambda value: f"{minus * (value < 0)}{abs(value):g}", tint=lambda value: cold if value < 0 else None,
        )  # fmt: skip
        if layout == "split":
            apart = replace(style, spacing=2 * start / style.height / style.squeeze)
            figures = replace(figures, x=0, lettering=apart, spell=lambda value: f"{abs(value):02g}"[-2:])
            shown = shown & (x == side) & (values != 0) & (values < 100)
        work.numerals(rule, values[shown], comb, figures)
        if chance.odds(0.75):
            at = (x * 0.6, chance.choice([-1, -1, -1, 1]) * (aspect + 1.9 * style.height))
            work.word(chance.choice(here.printed[:3]), at, style, turn, unit=True)
    if layout == "one side" and chance.odds(0.6):
        _draw_remarks(work, -side, aspect, style)


def _draw_caps(canvas: Canvas, wide: float, aspect: float) -> None:
    """The ends of a glass cylinder that hangs outside a window."""
    chance = canvas.chance
    colour = chance.near(chance.choice([WHITE, STEEL, BRASS, BLACK]), 15)
    shade(canvas, -wide, wide, -aspect - 1.5, aspect + 1.5, 0.3)
    for end in (-1, 1):
        draw_solid(canvas, slab(wide * 1.1, 1, (0, end * (aspect + 2.5)), 12), colour, 0.7)


@appearance("wall thermometer", 6, "level", aspects=(2.2, 8.5), type="thermometer")
def wall_thermometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, work = canvas.chance, Print(canvas)
    material = chance.choices(["plastic", "wood", "metal", "enamel", "curved", "clear"], [40, 20, 11, 9, 14, 6])[0]
    (paper, ink), cylinder = _colours(canvas, material), material == "curved"
    wide, tall = chance.uniform(1.05, 1.2 if cylinder else 1.6), aspect + (2 if cylinder else chance.uniform(1.3, 3))
    _draw_board(canvas, wide, tall, paper, material)
    steps = min(11.0, aspect * chance.uniform(1.1, 2.3))
    low = (
        chance.choice([-50, -40, -40, -30, -30, -20, -10, -10, 0, 0, 10, 40])
        - chance.choice([0, 0, 8]) * chance.random()
    )
    celsius = Rule(low, low + 10 * max(steps, 3.3), aspect, -aspect)
    rules = {CELSIUS: celsius, FAHRENHEIT: replace(celsius, low=celsius.low * 1.8 + 32, high=celsius.high * 1.8 + 32)}
    layout = chance.choice(CYLINDER_LAYOUTS if cylinder else LAYOUTS)
    unit = chance.choice([CELSIUS, CELSIUS, FAHRENHEIT]) if layout != "split" else CELSIUS
    half = chance.uniform(0.06, 0.2)
    gap = half + chance.choice([0, 0.08, 0.18]) * chance.random()
    if chance.odds(0.45) and not cylinder:
        _draw_groove(canvas, gap, aspect, paper)
    _draw_scales(work, rules, unit, layout, gap, ink)
    if tall > aspect + 1.9 and not cylinder and chance.odds(0.75):
        work.word(clutter.any_word(chance), (0, -tall + 0.55), Lettering(canvas.assets.any_font(chance), 0.22, ink))
        canvas.fill(arc(0.11, centre=(0, -tall + 0.2)), BLACK)
    rule = rules[unit]
    value = chance.uniform(rule.low, rule.high)
    level = float(rule.y(value))
    bulb, liquid = draw_tube(canvas, aspect, level, half, paper)
    if cylinder:
        _draw_caps(canvas, wide, aspect)
    else:
        draw_clips(canvas, aspect, level, half, paper)
    if not cylinder and chance.odds(0.45) and all(text.box.centre[1] < aspect + 0.3 for text in work.texts):
        draw_guard(canvas, max(aspect + 0.45, bulb - 0.5), paper)
    face = box(-wide, wide, -tall + 0.3, tall - 0.3)
    if chance.odds(0.3):
        canvas.paste(face, clutter.texture(chance, canvas.assets, (24, 48)), chance.log_uniform(0.05, 0.3))
    draw_weather(canvas, face, outdoors=True)
    if chance.odds(0.06):
        draw_snow_cap(canvas, wide, -tall, tall)
    whole = work.parts(Instrument.THERMOMETER, aspect, -aspect, [along_axis(bulb, level, colour=liquid)])
    return [Drawn(whole, value, unit, 1 if unit == CELSIUS else 2)]


def _draw_stem(canvas: Canvas, aspect: float, paper: Colour) -> None:
    """The outer glass, with its metal tip and the card inside it."""
    chance = canvas.chance
    glass = slab(chance.uniform(1.08, 1.35), aspect + 1.9, squareness=12)
    draw_edge_shadow(canvas, glass, 0.6)
    canvas.fill(glass, chance.near(STEEL, 50), 0.6)
    draw_solid(canvas, slab(chance.uniform(0.3, 0.6), 2.2, (0, aspect + 3.2), 6), chance.near(STEEL, 30), 1)
    inlay(canvas, slab(1.04, aspect + 1.3), surface(chance, paper, "curved"))


@appearance("stem thermometer", 1.3, "level", aspects=(4, 13), turns_deg=(0, 90, 90, 45, 65), type="thermometer")
def stem_thermometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Clinical and laboratory ones."""
    chance, work = canvas.chance, Print(canvas)
    paper = chance.near(chance.choice([WHITE, WHITE, WHITE, YELLOW, CREAM, (190, 225, 205), (195, 195, 200)]), 12)
    ink, clinical = chance.near(BLACK), chance.odds(0.6)
    unit = FAHRENHEIT if clinical and chance.odds(0.2) else CELSIUS
    ranges = [(-10, 110, 10), (0, 100, 10), (-20, 50, 10), (0, 200, 20)]
    low, high, step = (94, 108, 2) if unit == FAHRENHEIT else (35, 42, 1) if clinical else chance.choice(ranges)
    rule, turn = Rule(low, high, aspect, -aspect), 270 if clinical or chance.odds(0.3) else 0
    _draw_stem(canvas, aspect, paper)
    style = _lettering(canvas, ink, rule.length_of(step), 1.4 if turn else 0.7, 2 + (unit == FAHRENHEIT))
    style = replace(style, height=min(style.height * 1.2, 0.5))
    brief, both = step == 1 and chance.odds(0.25), clinical and chance.odds(0.5)
    parted = step == 1 and not brief and chance.odds(0.5)  # the long marks run between the digits
    figured = replace(style, spacing=chance.uniform(0.2, 0.5)) if parted else style
    short, width, side = chance.uniform(0.12, 0.24), chance.uniform(0.02, 0.04), chance.choice([1, 1, -1])
    for x in (-1, 1):
        comb = Comb(x * 0.12, x * short, x * (chance.uniform(0.5, 0.8) if parted else 0.36), width, ink)
        work.comb(rule, step, 10, comb)
        values = rule.multiples(step)
        figures = Figures(
            x * 0.72, figured, turn,
            spell=lambda value: f"{value % 10 if brief and value not in (35, 40) else value:g}",
            tint=lambda value: RED if clinical and value == 37 else None,
        )  # fmt: skip
        shown = values / step % 2 == (x == side) if both else np.full(len(values), x == side)
        work.numerals(rule, values[shown], comb, figures)
    work.word(unit.symbol, (0.6, -aspect - 0.9), style, turn, unit=True)
    value = chance.uniform(low, high)
    level = float(rule.y(value))
    bulb, liquid = draw_tube(canvas, aspect, level, chance.uniform(0.1, 0.2), paper, mercury=clinical)
    shade(canvas, -1.2, 1.2, -aspect - 1, aspect + 1, 0.35)
    whole = work.parts(Instrument.THERMOMETER, aspect, -aspect, [along_axis(bulb, level, colour=liquid)])
    return [Drawn(whole, value, unit, step / 10)]
