"""Meters that count: water, gas and electricity meters with wheels, small dials, or both."""

import math
from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.wheels import Counter, draw_wheels
from baseline.units import UNITS
from geometry.parts import HIDDEN, Parts, Pointer, Text, TextKind, Ticks, Turn
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import Instrument, Region

QUESTION = "What is the reading of the meter?"
SPECIFICATIONS = "Q3=2.5 R80 H V MAP16 T30 DN15 Qn1,5 220V 50Hz 5(20)A 600r/kWh G4 Pmax0,5bar CE M19 0102 2016 Class_B"


def _draw_decade(canvas: Canvas, turns: float, way: int, style: Lettering, hand: Colour, make: int) -> Parts:
    """A dial of ten digits within the unit circle. Dials with the same `make`, which is a seed, look alike."""
    look, lift = Chance(make), np.array([canvas.chance.gauss(0, 0.04), canvas.chance.gauss(0, 0.04)])
    bearing, stout, reach = way * 360 * turns, look.odds(0.7), look.uniform(0.5, 0.9)
    style, ways = replace(style, height=look.uniform(0.24, 0.36)), ray(np.arange(10) * 36.0)
    outside, line, upright = look.odds(0.25), look.uniform(0.025, 0.07), look.odds(0.85)
    ring, lane = (0.6, 0.84) if outside else (1.0, look.uniform(0.62, 0.72))
    canvas.fill(arc(1), look.choice([WHITE, BLACK]), look.choice([0, 0, 0.12]))
    if look.odds(0.85):
        canvas.fill(band(ring - line, ring), style.colour)
    canvas.fill(bars(ways * ring, ways * (ring - look.uniform(0.06, 0.17)), line, line), style.colour)
    for digit in range(10):
        canvas.write(str(digit), lane * ray(way * 36 * digit), style, 0 if upright else way * 36 * digit)
    hub = look.uniform(0.22, 0.42) if stout else look.uniform(0.07, 0.16)
    neck, tail = hub * look.uniform(0.35, 0.9), hub * (1 if stout else look.uniform(1, 3))
    shape = np.vstack(
        [
            [[0, -reach], [neck, -0.5 * hub]],
            arc(hub, 60, 170),
            [[0, tail]],
            arc(hub, 190, 300),
            [[-neck, -0.5 * hub]],
        ]
    )
    shape = shape @ rotation(bearing).T + lift
    canvas.fill(shape + lift, BLACK, look.uniform(0, 0.35))
    canvas.fill(shape, hand)
    canvas.fill(arc(hub * look.uniform(0.2, 0.7), centre=lift), look.choice([WHITE, BLACK]), look.uniform(0, 0.6))
    ticks = Ticks.certain(np.zeros((0, 3)), replace(Turn.of_unit_circle(4), fold=1, backwards=-20.0 * way))
    region = Region(np.zeros(2), np.eye(2), kind=Instrument.DECADE)
    return Parts(region, lift, (Pointer(lift, lift + reach * ray(bearing), colour=hand),), ticks, ())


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
) -> Parts:
    chance, size = canvas.chance, half_length / counter.half_length
    placed = affine(size * np.eye(2), centre)
    parts = draw_wheels(canvas.within(placed), counter, paper, stepping).moved(placed)
    printed, style = UNITS[symbol].printed[0], replace(style, height=size * chance.uniform(0.8, 1.9))
    half = style.half_size(printed, canvas.assets)
    after = half_length + half[0] + size * chance.log_uniform(0.25, 1.3)
    offset = (
        [after, size * chance.uniform(-0.1, 0.4)] if chance.odds(0.75) else [half_length * chance.random(), 2.8 * size]
    )
    if chance.odds(0.45):  # a class letter or a logo, in line with the wheels
        mark, look = chance.choice([*"HVABC", "M", "CE", "No"]), replace(style, height=size * chance.uniform(0.6, 1.4))
        before = half_length + look.half_size(mark, canvas.assets)[0] + size * chance.log_uniform(0.3, 1.6)
        canvas.write(mark, centre - [before, 0], look)
    return replace(parts, texts=(*parts.texts, canvas.write(printed, centre + offset, style, kind=TextKind.UNIT)))


def _drawn(parts: Parts, counter: Counter, symbol: str, dials: list[Parts]) -> list[Drawn]:
    """The last place may be read as the digit that has passed, or as the nearest."""
    step = 10.0 ** -(counter.decimals + len(dials))
    value = None if any(text.best == HIDDEN for text in parts.texts) else counter.count / 10**counter.decimals
    return [Drawn(parts, value, UNITS[symbol], step, QUESTION), *(Drawn(dial, None, None, 0) for dial in dials)]


def _draw_sub_dials(canvas: Canvas, counter: Counter, count: int, style: Lettering) -> tuple[list[Parts], list[Text]]:
    """Round the lower rim from the right, each a tenth of the one before."""
    chance, dials, labels = canvas.chance, [], []
    radius, make = chance.uniform(0.15, 0.21), chance.getrandbits(32)
    hand, point = chance.near(chance.choice([RED] * 8 + [BLACK])), chance.choice(".,")
    ring, start = (
        0.9 - radius - chance.uniform(0, 0.06),
        chance.uniform(88, 110) if count > 1 else chance.uniform(90, 220),
    )
    step_deg, alternate = np.degrees(2 * np.arcsin(radius * chance.uniform(1.05, 1.35) / ring)), chance.odds(0.08)
    numerals = replace(style, colour=chance.choice([style.colour] * 3 + [chance.near(RED)]))
    for index in range(count):
        centre, way = ring * ray(start + index * step_deg), -1 if alternate and index % 2 else 1
        placed = affine(radius * np.eye(2), centre)
        dials.append(
            _draw_decade(canvas.within(placed), counter.count * 10**index % 1, way, numerals, hand, make).moved(placed)
        )
        turn, text = chance.choice([0, -35, 30]), f"x0{point}{'0' * (counter.decimals + index)}1"
        labels.append(
            canvas.write(
                text, centre + (radius + 0.045) * ray(turn), replace(numerals, height=0.052), turn, TextKind.UNIT
            )
        )
    return dials, labels


def _draw_dirt(canvas: Canvas, face: Array) -> None:
    """Mud, mist and drops."""
    chance = canvas.chance
    clutter.draw_glass(canvas, face)
    if chance.odds(0.4):
        canvas.fill(face, chance.choice([(120, 90, 50), (170, 160, 110), STEEL, WHITE]), chance.uniform(0.1, 0.5))
    for _ in range(chance.choice([0, 0, 1, 2])):  # a lamp's reflection, or a smear
        at, tone = (chance.uniform(-0.6, 0.6), chance.uniform(-0.7, 0.5)), chance.choice([WHITE, WHITE, (90, 70, 45)])
        for share in (1, 0.75, 0.5):
            canvas.fill(slab(0.25 * share, 0.15 * share, at, 2), tone, chance.uniform(0.08, 0.3))
    if chance.odds(0.2):
        spots = np.array([[chance.uniform(-0.8, 0.8), chance.uniform(-0.8, 0.8)] for _ in range(60)])
        for tone, shift in [(BLACK, 0.006), (WHITE, 0)]:
            canvas.fill(spots[:, None] + arc(chance.uniform(0.006, 0.025)) + shift, tone, chance.uniform(0.15, 0.5))


@appearance("water meter", 5, "composite", turns_deg=(0, 0, 0, 0, 0, 30, -30, 90, 180, 270))
def water_meter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    (paper, ink), face = palette(chance, chance.odds(0.06)), arc(1)
    clutter.draw_housing(canvas, face, paper, np.zeros(2))
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink)
    decimals, count = chance.choice([(0, 4)] * 4 + [(3, 1)] * 3 + [(3, 0), (1, 3), (2, 2), (0, 0), (0, 3)])
    counter = Counter.any(chance, decimals, chance.odds(0.25))
    centre = np.array([chance.uniform(-0.12, 0.02), chance.uniform(-0.55, -0.35 if count > 1 else -0.1)])
    half_length = chance.uniform(0.32, 0.48) + 0.06 * decimals
    legends = _draw_legends(
        canvas, style, [centre[1] - 0.27, centre[1] + 0.24, *[0.3, 0.5, 0.68][: 3 * (count < 2)]], 0.55
    )
    star = np.array([chance.uniform(-0.45, 0), chance.uniform(-0.05, 0.2)])
    spokes = ray(np.linspace(0, 360, chance.choice([3, 6, 6, 8]), endpoint=False) + chance.uniform(0, 60))
    for spoke in spokes * chance.uniform(0.08, 0.15):
        canvas.fill(bars(star, star + spoke, 0.07, 0.045), BLACK if count != 1 else BLUE)
    dials, labels = _draw_sub_dials(canvas, counter, count, style)
    parts = _draw_counter(canvas, counter, centre, half_length, "m³", paper, style, count > 0 and chance.odds(0.6))
    if chance.odds(0.2):  # a seal or a sticker
        canvas.fill(arc(chance.uniform(0.1, 0.2), centre=(0, 0.12)), chance.near(WHITE))
        canvas.write(clutter.any_word(chance)[:5], (0, 0.12), replace(style, height=0.05, colour=chance.colour()))
    _draw_dirt(canvas, face)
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
    return face, paper, style, _draw_legends(canvas, style, [-0.62, 0.2, 0.45, 0.6], 0.8)


@appearance("utility meter", 2.5, "composite")
def utility_meter(canvas: Canvas) -> list[Drawn]:
    """For gas or electricity."""
    chance, (face, paper, style, legends) = canvas.chance, _draw_plate(canvas)
    symbol, decimals = chance.choice([("kWh", 1), ("kWh", 1), ("kWh", 0), ("m³", 3), ("m³", 2)])
    counter, centre = Counter.any(chance, decimals, chance.odds(0.75)), np.array([-0.1, chance.uniform(-0.35, -0.15)])
    parts = _draw_counter(canvas, counter, centre, chance.uniform(0.45, 0.72), symbol, paper, style, False)
    _draw_dirt(canvas, face)
    return _drawn(replace(parts, texts=(*parts.texts, *legends)), counter, symbol, [])


@appearance("dial register", 1.3, "composite")
def dial_register(canvas: Canvas) -> list[Drawn]:
    """A row of dials that turn in alternating directions. The last turns clockwise on most."""
    chance, (face, _, style, _) = canvas.chance, _draw_plate(canvas)
    count, make, last = chance.choice([4, 4, 5, 5]), chance.getrandbits(32), chance.choice([1, 1, 1, -1])
    value, pitch, sag = chance.uniform(0, 10**count), 1.9 / count, chance.choice([0, 0, 0.25])
    hand, dials = chance.choice([style.colour] * 4 + [chance.near(RED)]), []
    radius = pitch * Chance(make).uniform(0.42, 0.5)
    for index in range(count):
        x, place = pitch * (index - (count - 1) / 2), count - index
        placed = affine(radius * np.eye(2), (x, sag * x * x - 0.22))
        way = last * (-1) ** (place - 1)
        dials.append(_draw_decade(canvas.within(placed), value / 10**place % 1, way, style, hand, make).moved(placed))
    unit = canvas.write("kWh", (0, 0.1), replace(style, height=0.08), kind=TextKind.UNIT)
    _draw_dirt(canvas, face)
    first = Drawn(replace(dials[0], texts=(unit,)), math.floor(value) + 0.5, UNITS["kWh"], 1, QUESTION)
    return [first, *(Drawn(dial, None, None, 0) for dial in dials[1:])]
