"""Meters that count: water, gas and electricity meters with wheels, small dials, or both."""

import math
from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, RED, STEEL, WHITE, Colour, mix
from baseline.synthetic.decades import Decades, draw_leak_wheel
from baseline.synthetic.dials import palette
from baseline.synthetic.pits import draw_dirt, draw_plumbing
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.wheels import Counter, draw_wheels
from baseline.units import UNITS
from geometry.parts import HIDDEN, Parts, Text, TextKind
from geometry.plane import Array, affine, length, ray

QUESTION = "What is the reading of the meter?"
SPECIFICATIONS = "Q3=2.5 R80 H V MAP16 T30 DN15 Qn1,5 220V 50Hz 5(20)A 600r/kWh G4 Pmax0,5bar CE M19 0102 2016 Class_B"


def _draw_legends(canvas: Canvas, style: Lettering, rows: list[float], reach: float) -> list[Text]:
    """A serial number, a bar code and specifications, none of which is the reading."""
    chance, texts = canvas.chance, []
    for y in rows:
        x, font = chance.gauss(0, reach / 3), canvas.assets.any_font(chance)
        lettering = replace(style, font=font, height=chance.uniform(0.04, 0.11), spacing=chance.choice([0, 0, 0.25]))
        if chance.odds(0.15):
            starts = np.outer(np.cumsum([chance.uniform(0.008, 0.03) for _ in range(30)]), [1, 0]) + [x - 0.3, y - 0.04]
            canvas.fill(bars(starts, starts + [0, 0.08], 0.007, 0.007), style.colour)
            continue
        text = clutter.any_legend(chance) if chance.odds(0.65) else " ".join(chance.sample(SPECIFICATIONS.split(), 2))
        lettering = replace(lettering, height=min(lettering.height, 1.6 * reach / len(text)))
        if chance.odds(0.2):
            half = lettering.half_size(text, canvas.assets) + 0.025
            canvas.fill(slab(1, 1) * (half + 0.008) + [x, y], style.colour)
            canvas.fill(slab(1, 1) * half + [x, y], WHITE if sum(style.colour) < 380 else BLACK)
        faded = mix(style.colour, STEEL, chance.choice([0, 0, 0.7]))
        texts.append(canvas.write(text, (x, y), replace(lettering, colour=faded)))
    return texts


def _draw_counter(
    canvas: Canvas,
    counter: Counter,
    centre: Array,
    half_length: float,
    symbol: str,
    paper: Colour,
    style: Lettering,
    stepping: bool,
    in_line: bool = False,
) -> Parts:
    chance, size = canvas.chance, half_length / counter.half_length
    placed = affine(size * np.eye(2), centre)
    parts = draw_wheels(canvas.within(placed), counter, paper, stepping).moved(placed)
    printed, style = UNITS[symbol].printed[0], replace(style, height=size * chance.uniform(0.8, 1.9))
    room = max(0.16, 0.92 - centre[0] - half_length)  # before the rim
    style = replace(style, height=style.height * min(1, room / 2.2 / style.half_size(printed, canvas.assets)[0]))
    half = style.half_size(printed, canvas.assets)
    after = half_length + half[0] + size * chance.log_uniform(0.25, 1.3)
    offset = (
        [after, size * chance.uniform(-0.1, 0.4)]
        if in_line or chance.odds(0.75)
        else [half_length * chance.random(), 2.8 * size]
    )
    texts = []
    if chance.odds(0.45):  # a class letter or a logo, in line with the wheels
        mark, look = chance.choice([*"HVABC", "M", "CE", "No"]), replace(style, height=size * chance.uniform(0.6, 1.4))
        before = half_length + look.half_size(mark, canvas.assets)[0] + size * chance.log_uniform(0.3, 1.6)
        texts.append(canvas.write(mark, centre - [before, 0], look))
    texts.append(canvas.write(printed, centre + offset, style, kind=TextKind.UNIT))
    if symbol == "kWh" and not in_line and chance.odds(0.4):  # what each wheel counts, above it
        small, rise = replace(style, height=0.26 * size * counter.pitch), size * chance.uniform(2, 2.3)
        for index, wheel in enumerate(parts.texts):
            texts.append(canvas.write(f"{10.0 ** (counter.whole - 1 - index):g}", wheel.box.centre - [0, rise], small))
    return replace(parts, texts=(*parts.texts, *texts))


def _drawn(parts: Parts, counter: Counter, symbol: str, dials: list[Parts]) -> list[Drawn]:
    """The last place may be read as the digit that has passed, or as the nearest."""
    step = 10.0 ** -(counter.decimals + len(dials))
    value = None if any(text.best == HIDDEN for text in parts.texts) else counter.count / 10**counter.decimals
    covers = [one.region for one in (parts, *dials)]  # they are drawn over the legends
    shown = [
        text
        for text in parts.texts
        if text.box.kind != TextKind.WORD or all(c.reach(text.box.centre) > 1 for c in covers)
    ]
    parts = replace(parts, texts=tuple(shown))
    return [Drawn(parts, value, UNITS[symbol], step, QUESTION), *(Drawn(dial, None, None, 0) for dial in dials)]


def _draw_sub_dials(canvas: Canvas, counter: Counter, count: int, style: Lettering) -> tuple[list[Parts], list[Text]]:
    """Round the lower rim from the right, each a tenth of the one before."""
    chance, dials, labels = canvas.chance, [], []
    if not count:
        return [], []
    radius = chance.uniform(0.14, 0.22)
    hand, point = (
        chance.near(chance.choice([RED] * 6 + [(235, 75, 45), (150, 30, 35), (225, 100, 100), BLACK])),
        chance.choice(".,"),
    )
    ring, start = (
        0.9 - radius - chance.uniform(0, 0.06),
        chance.uniform(88, 110) if count > 1 else chance.uniform(90, 220),
    )
    step_deg, alternate = np.degrees(2 * np.arcsin(radius * chance.uniform(1.05, 1.35) / ring)), chance.odds(0.08)
    numerals = replace(style, colour=chance.choice([style.colour] * 3 + [chance.near(RED)]))
    make, turn = Decades.any(canvas, style, {1, -1} if alternate else {1}, 0.85), chance.choice([0, 0, -35, 30])
    factors = replace(numerals, height=chance.uniform(0.04, 0.06), squeeze=chance.uniform(0.75, 1))
    bearings, inward = start + np.arange(count) * step_deg, chance.odds(0.2)
    centres = ring * ray(bearings)
    for index, centre in enumerate(centres):
        way = -1 if alternate and index % 2 else 1
        placed = affine(radius * np.eye(2), centre)
        turns = counter.count * 10**index % 1
        dials.append(make.draw(canvas.within(placed), turns, way, numerals.colour, hand).moved(placed))
        text = f"x0{point}{'0' * (counter.decimals + index)}1"
        crowded = (length(centres - centre - (radius + 0.045) * ray(turn)) < radius + 0.09).sum() > 1
        lean = bearings[index] - 180 if inward or crowded else turn  # clear of its neighbours
        labels.append(canvas.write(text, centre + (radius + 0.045) * ray(lean), factors, lean, TextKind.UNIT))
    return dials, labels


@appearance("water meter", 5, "composite", turns_deg=(0, 0, 0, 0, 0, 30, -30, 90, 180, 270))
def water_meter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    (paper, ink), face = palette(chance, chance.odds(0.06)), arc(1)
    draw_plumbing(canvas)
    clutter.draw_housing(canvas, face, paper, np.zeros(2))
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink)
    decimals, count = chance.choice([(0, 4)] * 4 + [(3, 1)] * 3 + [(3, 0), (1, 3), (2, 2), (0, 0), (0, 3)])
    counter = Counter.any(chance, decimals, chance.odds(0.25))
    centre = np.array([chance.uniform(-0.12, 0.02), chance.uniform(-0.55, -0.35 if count > 1 else -0.1)])
    half_length = chance.uniform(0.34, 0.52) + 0.05 * decimals
    legends = _draw_legends(
        canvas, style, [centre[1] - 0.27, centre[1] + 0.24, *[0.3, 0.5, 0.68][: 3 * (count < 2)]], 0.55
    )
    if chance.odds(0.9):
        star = np.array([chance.uniform(-0.45, 0), max(centre[1] + 0.38, chance.uniform(0, 0.2))])
        draw_leak_wheel(canvas, star, chance.uniform(0.08, 0.18))
    dials, labels = _draw_sub_dials(canvas, counter, count, style)
    parts = _draw_counter(canvas, counter, centre, half_length, "m³", paper, style, count > 0 and chance.odds(0.6))
    if chance.odds(0.12):  # a seal or a sticker
        canvas.fill(arc(chance.uniform(0.1, 0.2), centre=(0, 0.12)), chance.near(WHITE))
        seal = replace(style, height=0.05, colour=chance.colour())
        legends.append(canvas.write(clutter.any_word(chance)[:5], (0, 0.12), seal))
    draw_dirt(canvas, face)
    return _drawn(replace(parts, texts=(*parts.texts, *labels, *legends)), counter, "m³", dials)


def _draw_plate(canvas: Canvas) -> tuple[Array, Colour, Lettering, list[Text]]:
    chance = canvas.chance
    paper, ink = palette(chance, chance.odds(0.3))
    face = slab(1.15, chance.uniform(0.6, 1.1), squareness=chance.choice([2.2, 6, 30]))
    clutter.draw_housing(canvas, face, paper, np.zeros(2))
    if chance.odds(0.4):  # the edge of the disc that spins
        canvas.fill(slab(0.5, 0.04, (0, 0.32)), BLACK)
        canvas.fill(slab(0.48, 0.01, (0, 0.32)), STEEL)
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink)
    return face, paper, style, _draw_legends(canvas, style, [-0.62, 0.23, 0.45, 0.6], 0.8)


@appearance("utility meter", 2.5, "composite")
def utility_meter(canvas: Canvas) -> list[Drawn]:
    """For gas or electricity."""
    chance, (face, paper, style, legends) = canvas.chance, _draw_plate(canvas)
    symbol, decimals = chance.choice([("kWh", 1), ("kWh", 1), ("kWh", 0), ("m³", 3), ("m³", 2)])
    counter, centre = Counter.any(chance, decimals, chance.odds(0.75)), np.array([-0.1, chance.uniform(-0.35, -0.15)])
    half_length = chance.uniform(0.45, 0.72)
    if banded := chance.odds(0.35):  # the wheels stand in a black band across the plate
        paper, style = chance.near(BLACK, 12), replace(style, colour=WHITE)
        canvas.fill(slab(1, min(0.21, 3.8 * half_length / counter.half_length), (0, centre[1])), paper)
    parts = _draw_counter(canvas, counter, centre, half_length, symbol, paper, style, False, banded)
    draw_dirt(canvas, face)
    return _drawn(replace(parts, texts=(*parts.texts, *legends)), counter, symbol, [])


@appearance("dial register", 1.3, "composite", type="electricity meter")
def dial_register(canvas: Canvas) -> list[Drawn]:
    """A row of dials that turn in alternating directions. The last turns clockwise on most."""
    chance, (face, _, style, legends) = canvas.chance, _draw_plate(canvas)
    count, last = chance.choice([4, 4, 5, 5]), chance.choice([1, 1, 1, -1])
    value, pitch, sag = chance.uniform(0, 10**count), 1.9 / count, chance.choice([0, 0, 0.25])
    hand, dials = chance.choice([style.colour] * 4 + [chance.near(RED)]), []
    radius, make = pitch * chance.uniform(0.42, 0.5), Decades.any(canvas, style, {1, -1}, 0.25)
    captioned, small = chance.odds(0.5), replace(style, height=0.04)
    for index in range(count):
        x, place = pitch * (index - (count - 1) / 2), count - index
        placed = affine(radius * np.eye(2), (x, sag * x * x - 0.22))
        way = last * (-1) ** (place - 1)
        dials.append(make.draw(canvas.within(placed), value / 10**place % 1, way, style.colour, hand).moved(placed))
        if captioned:
            legends.append(canvas.write(str(10 ** (place - 1)), dials[-1].region.centre - [0, radius + 0.05], small))
    unit = canvas.write("kWh", (0, 0.1), replace(style, height=0.08), kind=TextKind.UNIT)
    draw_dirt(canvas, face)
    first = Drawn(replace(dials[0], texts=(unit, *legends)), math.floor(value) + 0.5, UNITS["kWh"], 1, QUESTION)
    return [first, *(Drawn(dial, None, None, 0) for dial in dials[1:])]
