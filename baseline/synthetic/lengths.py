"""Rulers, tapes, vernier calipers and micrometers."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.thermometers import WOOD
from baseline.synthetic.things import draw_table, draw_thing
from baseline.units import UNITS
from geometry.parts import Pointer, Role, TextKind
from geometry.regions import Instrument

LYING = (90, 90, 90, 90, 0, 60, 270)
SNOW = (232, 235, 245)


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
        brief, red = tape and name == "cm" and chance.odds(0.15), chance.odds(0.6) and tape
        figures = Figures(
            x * (0.97 - abs(comb.long)), style, (turn + 180 * backwards) % 360,
            shift=chance.choice([0, 0, 0, -1.3]) * (not parted), align=x,
            spell=lambda value, brief=brief: f"{value % 10 if brief and value % 10 else value:g}",  # type: ignore[misc]
            tint=lambda value, red=red: RED if red and value % 10 == 0 else None,  # type: ignore[misc]
        )  # fmt: skip
        values = rule.multiples(1)
        work.numerals(rule, values[abs(rule.y(values)) < aspect - 0.5 * height], comb, figures)
        if not first and chance.odds(0.7):
            at = (x * (0.85 - abs(comb.long)), float(rule.y(0.5)))
            work.word(
                chance.choice(UNITS[name].printed), at, replace(style, height=0.5 * height), figures.turn_deg, True
            )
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


@appearance("depth ruler", 1.6, "length", aspects=(2, 8))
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


@appearance("tape measure", 2.2, "length", aspects=(2.5, 13), turns_deg=LYING)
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


def _draw_sheet(canvas: Canvas) -> bool:
    """At times the instrument is a diagram on plain paper."""
    if plain := canvas.chance.odds(0.3):
        canvas.fill(box(-30, 30, -30, 30), canvas.chance.near(WHITE, 10))
    return plain


def _metal(canvas: Canvas, left: float, right: float, top: float, bottom: float, colour: Colour) -> None:
    canvas.fill(box(left - 0.02, right + 0.02, top - 0.02, bottom + 0.02), mix(colour, BLACK, 0.6))
    canvas.fill(box(left, right, top, bottom), canvas.chance.near(colour, 10))
    shade(canvas, left, right, top, bottom, canvas.chance.choice([0, 0.2, 0.2]))


@appearance("vernier caliper", 2.0, "length", aspects=(3.2, 7), turns_deg=(90,))
def vernier_caliper(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The main scale lies left of the axis and the vernier right of it, so above and below when it lies flat."""
    chance, work = canvas.chance, Print(canvas)
    metal, ink = mix(STEEL, chance.choice([WHITE, WHITE, BLACK, WOOD]), chance.uniform(0, 0.45)), chance.near(BLACK)
    count, span = chance.choice([(10, 9), (10, 19), (20, 19), (20, 39), (50, 49)])
    top = max(2 * aspect * chance.uniform(6, 8), span + 22)
    rule = Rule(0, top, aspect, -aspect)
    value = round(chance.uniform(0.5, top - span - 2) * count) / count
    zero, last = rule.y([value, value + span])
    jaw, bare = aspect + chance.uniform(0.3, 1.2), _draw_sheet(canvas) and chance.odds(0.7)
    _metal(canvas, -chance.uniform(1.1, 1.5) if bare else -1.5, 0.2 * (not bare), -aspect - 1, jaw + 1.5, metal)
    for y, way in [(jaw, 1), (zero + jaw - aspect, -1)][: chance.choice([0, 1, 2]) if bare else 2]:
        canvas.fill(np.array([[0, y], [5, y], [4.5, y + 0.5 * way], [0, y + 1.5 * way]]), mix(metal, BLACK, 0.12))
        canvas.fill(np.array([[-1.5, y], [-3.4, y], [-1.5, y - 0.8 * way]]), mix(metal, BLACK, 0.12))
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.24, 0.4), ink, chance.uniform(0.75, 1.05))
    comb = Comb(0, -chance.uniform(0.22, 0.36), -chance.uniform(0.45, 0.6), chance.uniform(0.018, 0.035), ink)
    work.comb(rule, 10, 10, comb)
    per = chance.choice([1, 1, 10])
    work.numerals(rule, rule.multiples(10), comb, Figures(-0.8, style, 270, spell=lambda value: f"{value / per:g}"))
    if chance.odds(0.6):
        work.word("mm" if per == 1 else "cm", (-1.1, aspect - 0.6), replace(style, height=0.2), 270, unit=True)
    slider = mix(metal, chance.choice([WHITE, BLACK]), chance.uniform(0, 0.25))
    for left, right in [(0.0, chance.uniform(0.95, 1.4)), (-2.0, -1.45)][: 2 - bare]:
        _metal(canvas, left + 0.015, right, last - 0.6, zero + jaw - aspect, slider)
    if not bare:
        canvas.fill(slab(0.35, 0.4, (-2.4, (zero + last) / 2), 6), mix(metal, BLACK, 0.4))
    vernier, comb = Rule(0, 10, zero, last), replace(comb, x=0.015, short=-0.8 * comb.short, long=-0.7 * comb.long)
    work.comb(vernier, 1, count // 10, comb)
    step = 1 if span > 30 else chance.choice([2, 5]) if span > 10 else chance.choice([5, 10])
    figures = Figures(0.65, replace(style, height=0.75 * style.height), 270, spell=lambda value: f"{value % 10:g}")
    work.numerals(
        vernier, vernier.multiples(step), comb, figures if chance.odds(0.6) else replace(figures, spell="{:g}".format)
    )
    parts = work.parts(Instrument.CALIPER, aspect, -aspect, [along_axis(aspect, float(zero))])
    return [Drawn(parts, value, UNITS["mm"], 1 / min(count, 20))]


@appearance("micrometer", 1.4, "length", aspects=(1.05, 2.1), turns_deg=(90,))
def micrometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The strip is as wide as the thimble, and ends just past its numerals."""
    chance, work = canvas.chance, Print(canvas)
    metal, ink = mix(STEEL, WHITE, chance.uniform(0, 0.7)), chance.near(BLACK)
    edge, per_mm = -aspect + 1.0, chance.uniform(0.11, 0.21)
    value = round((aspect - edge) / per_mm, 2)
    rule = Rule(0, value, aspect, edge)
    if not _draw_sheet(canvas):
        canvas.fill(band(1.9, 3.2, 0, 180) + [0, aspect + 3.3], chance.choice([BLACK, BLUE, metal, chance.colour()]))
        _metal(canvas, -0.35, 0.35, aspect, aspect + 4, metal)
        _metal(canvas, -0.9, 0.9, aspect + 0.4, aspect + 1.5, chance.choice([metal, BLACK]))
    _metal(canvas, -0.76, 0.76, edge, aspect + chance.uniform(0.3, 1.2), metal)
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.19, 0.25), ink, chance.uniform(0.75, 1))
    width, side = chance.uniform(0.014, 0.026), chance.choice([-1, -1, -1, 1])
    comb = Comb(0, side * 0.17, side * 0.27, width, ink)
    canvas.fill(box(-width / 2, width / 2, edge, aspect), ink)
    work.comb(rule, 5, 5, comb)
    halves = replace(rule, low=-0.5, high=value - 0.5)
    work.comb(halves, 1000, 1000, replace(comb, x=-side * 0.04, short=-side * 0.15, long=-side * 0.15))
    work.numerals(rule, rule.multiples(5), comb, Figures(side * 0.45, style, 270))
    work.texts = [text for text in work.texts if text.box.centre[1] > edge + 0.1]
    _metal(canvas, -1, 1, edge - 4.5, edge - 0.55, metal)
    lip, cone = chance.choice([0.82, 0.82, 1]), mix(metal, chance.choice([WHITE, BLACK]), chance.uniform(0, 0.25))
    canvas.fill(np.array([[-lip, edge], [lip, edge], [1, edge - 0.6], [-1, edge - 0.6]]), cone)
    canvas.fill(box(-0.82, 0.82, edge, edge + 0.025), BLACK, chance.uniform(0.4, 0.9))
    canvas.paste(box(-1, 1, edge - 4.3, edge - 1.8), clutter.texture(chance, canvas.assets, (40, 40)), 0.4)
    _draw_thimble(work, edge, value * 100 % 50, comb, style)
    parts = work.parts(Instrument.MICROMETER, aspect, -aspect, [along_axis(aspect, edge)])
    return [Drawn(parts, value, UNITS["mm"], 0.01)]


def _draw_thimble(work: Print, edge: float, hundredths: float, comb: Comb, style: Lettering) -> None:
    """Fifty divisions round a cone, rising to the left."""
    for mark in range(round(hundredths) - 10, round(hundredths) + 11):
        angle, major = (hundredths - mark) * 2 * np.pi / 50, mark % 5 == 0
        x, reach = 0.84 * np.sin(angle), 0.4 if major else 0.25
        foot, head = np.array([x, edge]), np.array([x * (1 + reach / 3), edge - reach])
        side = np.array([comb.width / 2 * np.cos(angle), 0])
        work.canvas.fill(np.array([foot - side, foot + side, head + side, head - side]), comb.colour)
        work.ticks.append(np.array([[x * 1.04, edge - 0.12, major]]))
        if major and abs(angle) < 1.05:
            flat = replace(style, height=style.height * np.cos(angle), squeeze=style.squeeze / np.cos(angle))
            text = work.canvas.write(str(mark % 50), (1.18 * x, edge - 0.68), flat, 270, TextKind.NUMERAL)
            work.texts.append(text.at_tick(work.ticks[-1][0, :2]))
