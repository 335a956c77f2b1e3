"""Clocks and watches: Arabic, Roman or no numerals, on round, oval and square faces."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Colour, mix
from baseline.synthetic.clock_cases import draw_case
from baseline.synthetic.clock_hands import draw_hands
from baseline.synthetic.dials import palette
from baseline.synthetic.legends import is_clear
from baseline.synthetic.roman_numerals import paint_numerals
from baseline.synthetic.scene import Drawn, appearance
from geometry.parts import Parts, Text, TextKind, Ticks, Turn
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import CORNERS, Instrument, Region

ROMAN = "XII I II III IV V VI VII VIII IX X XI"
TOLERANCE_S = 60

Rim = Callable[[Array], Array]  # bearings to points on the ring of marks


def _draw_marks(canvas: Canvas, rim: Rim, ink: Colour, batons: bool) -> tuple[Array, float]:
    """Rows of x, y and 1 for an hour, and how far in the marks reach."""
    chance, places = canvas.chance, rim(np.arange(60) * 6.0)
    hours = np.arange(60) % 5 == 0
    short, width = chance.log_uniform(0.025, 0.1), chance.log_uniform(0.005, 0.03)
    long = chance.uniform(0.1, 0.32) if batons else short * chance.uniform(1, 1.7)
    bold = min(0.11, width * chance.uniform(1.3, 5))
    shown = hours if chance.odds(0.2) else np.ones(60, bool)
    shown = shown & (batons or chance.odds(0.87))
    for chosen, reach, thickness in [(shown & ~hours, short, width), (shown & hours, long, bold)]:
        if chance.odds(0.15):
            canvas.fill(places[chosen, None] * (1 - short / 2) + arc(thickness * 0.6 + 0.005), ink)
        else:
            taper = chance.choice([1, 1, 1, 1, 0.1, 0.6])
            canvas.fill(bars(places[chosen], places[chosen] * (1 - reach), thickness, thickness * taper), ink)
    if batons and bold > 0.04 and chance.odds(0.35):  # metal batons, with a luminous or a lit middle
        inlays = bars(places[::5] * 0.985, places[::5] * (1.015 - long), bold / 2, bold / 3)
        canvas.fill(inlays, chance.near(chance.choice([WHITE, STEEL, BRASS])))
    if batons and chance.odds(0.4):
        canvas.fill(
            bars(places[::15], places[::15] * (1 - long * 1.25), bold * 1.8, bold * 1.8)[: chance.choice([1, 4])], ink
        )
    for share in (1, 1 - short) if chance.odds(0.2 if batons else 0.5) else ():
        canvas.fill(
            np.vstack([rim(np.linspace(0, 360, 120)) * share, rim(np.linspace(360, 0, 120)) * (share - width)]), ink
        )
    return np.c_[places * (1 - short / 2), hours][shown], 1 - long * shown.any()


def _draw_numerals(canvas: Canvas, rim: Rim, ink: Colour, edge: float, roman: bool) -> tuple[list[Text], float]:
    """The numerals, and the room inside them."""
    chance = canvas.chance
    height = chance.uniform(0.15, 0.36) if roman else chance.uniform(0.12, 0.3)
    squeeze = chance.uniform(0.3, 0.9) * min(1, 0.24 / height) if roman else chance.uniform(0.65, 1.1)
    style = Lettering(canvas.assets.any_font(chance), height, ink, squeeze)
    radial, names = chance.odds(0.82 if roman else 0.1), ROMAN.split()
    names[4] = chance.choice(["IIII", "IIII", "IV"])
    edge, placed = edge - chance.uniform(0.01, 0.08), []
    painted, flipped = roman and radial and chance.odds(0.6), not roman and chance.odds(0.5)
    hours = range(0, 12, 3 if chance.odds(0.14) else 1)
    for hour in hours:
        text = names[hour] if roman else str(hour or 12)
        turn = (30.0 * hour + 180 * (flipped and 3 < hour < 9)) * radial
        clearance = abs(ray(30 * hour) @ rotation(turn)) @ style.half_size(text, canvas.assets)
        placed.append((text, rim(np.array(30.0 * hour)) * edge - 0.9 * clearance * ray(30 * hour), turn))
    if painted:
        texts = paint_numerals(canvas, placed, height, ink)
    else:
        texts = [canvas.write(text, centre, style, turn, TextKind.NUMERAL) for text, centre, turn in placed]
    texts = [text.at_tick(rim(np.array(30.0 * hour)) * 0.97) for text, hour in zip(texts, hours, strict=True)]
    return texts, edge - 1.15 * height


def _draw_ornament(canvas: Canvas, room: float, colours: tuple[Colour, Colour]) -> list[Text]:
    """Tracery, a picture, small dials or a maker's name, within the numerals."""
    chance, (paper, ink) = canvas.chance, colours
    tint = mix(ink, paper, chance.choice([0, chance.uniform(0, 0.8)]))
    if chance.odds(0.18):
        canvas.paste(arc(room), clutter.texture(chance, canvas.assets, (64, 64)), chance.uniform(0.2, 0.9))
    if chance.odds(0.35):
        canvas.fill(band(room, room + chance.log_uniform(0.006, 0.06)), tint)
    if chance.odds(0.22):
        spokes, width = ray(np.arange(0, 360, chance.choice([15, 30, 30, 45, 60]))), chance.log_uniform(0.006, 0.04)
        swirl = rotation(chance.choice([0, 0, 40]))
        canvas.fill(bars(spokes @ swirl * room * chance.uniform(0.1, 0.6), spokes * room, width, width), tint)
        if chance.odds(0.5):
            for centre in spokes * room * chance.uniform(0.4, 0.8):
                canvas.fill(band(room / 6, room / 6 + width) + centre, tint)
        return []
    for bearing in chance.sample([0, 90, 180, 270], chance.choice([0, 0, 0, 0, 0, 1, 1, 3])):
        local = canvas.within(affine(rotation(chance.uniform(0, 360)) * room * 0.36, ray(bearing) * room * 0.68))
        marks = ray(np.arange(0, 360, chance.choice([12, 30, 30])))
        local.fill(arc(1), mix(paper, ink, chance.choice([0, 0.15, 0.45])))
        local.fill(band(1, 1.04), ink)
        local.fill(bars(marks, marks * 0.8, 0.05, 0.05), ink)
        local.fill(bars(np.array([0, 0.2]), np.array([0, -0.85]), 0.1, 0.04), ink)
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink)
    return clutter.draw_print(canvas, style, room, []) if chance.odds(0.6) else []


def _draw_ground(canvas: Canvas, rim: Rim, colours: tuple[Colour, Colour]) -> None:
    """A picture, or a middle in another colour than the ring of numerals."""
    chance, (paper, ink) = canvas.chance, colours
    if canvas.assets.cutouts and chance.odds(0.08):
        picture = chance.choice(canvas.assets.cutouts).copy()
        picture[..., 3] //= chance.choice([1, 2]) if canvas.rough else 3
        canvas.stamp(CORNERS * chance.uniform(0.35, 0.7), picture)
    elif chance.odds(0.22):
        middle = mix(
            paper, chance.choice([ink, BRASS, chance.colour()]), chance.uniform(0.15, 0.75 if canvas.rough else 0.4)
        )
        canvas.fill(rim(np.linspace(0, 360, 90)) * chance.uniform(0.4, 0.62), middle)


def _draw_date(canvas: Canvas, room: float, ink: Colour, taken: list[Text]) -> list[Text]:
    chance = canvas.chance
    at = ray(chance.choice([90, 90, 90, 135, 180])) * (room - 0.12)
    if not is_clear(at, np.array([0.11, 0.08]), taken):
        return []
    canvas.fill(slab(0.12, 0.09, at), ink)
    canvas.fill(slab(0.105, 0.075, at), WHITE)
    return [canvas.write(str(chance.randint(1, 31)), at, Lettering(canvas.assets.any_font(chance), 0.1, BLACK, 0.85))]


def draw_clock(canvas: Canvas, numerals: str) -> list[Drawn]:
    chance = canvas.chance
    colours = palette(chance, chance.odds(0.25))
    paper, ink = colours = (colours[0], chance.near(BRASS)) if sum(colours[0]) < 300 and chance.odds(0.4) else colours
    squareness = chance.log_uniform(3, 20) if chance.odds(0.12) else 2.0
    oval = chance.log_uniform(0.85, 1.18) if chance.odds(0.1) else 1.0
    axes = np.array([oval, 1 / oval])

    def rim(bearings_deg: Array) -> Array:
        rays = ray(bearings_deg)
        return np.asarray(rays / (abs(rays / axes) ** squareness).sum(axis=-1, keepdims=True) ** (1 / squareness))

    lift = canvas.any_lift(0.025)
    face = rim(np.linspace(0, 360, 120)) * chance.uniform(1.01, 1.14)
    ornate = chance.odds({"roman": 0.75, "arabic": 0.35, "none": 0.12}[numerals])
    draw_case(canvas, face, paper, lift, ornate)
    _draw_ground(canvas, rim, colours)
    ticks, edge = _draw_marks(canvas, rim, ink, numerals == "none")
    texts, room = (
        ([], edge - 0.05) if numerals == "none" else _draw_numerals(canvas, rim, ink, edge, numerals == "roman")
    )
    texts += _draw_ornament(canvas, max(room, 0.3), colours)
    texts += _draw_date(canvas, room, ink, texts) if not ornate and room > 0.45 and chance.odds(0.2) else []
    seconds = chance.odds(0.15 if numerals == "roman" else 0.45)
    time_s = float(chance.randrange(0, 12 * 3600, 1 if seconds else 60))
    hands = draw_hands(canvas, time_s, colours, lift, seconds, ornate)
    clutter.draw_glass(canvas, face)
    region = Region(np.zeros(2), np.diag(axes) * (1.08 if squareness > 2 else 1), kind=Instrument.CLOCK)
    turn = replace(Turn.of_unit_circle(12), points=rim(np.arange(12) * 30.0))
    parts = Parts(region, lift, tuple(hands), Ticks.certain(ticks, turn), tuple(texts))
    return [Drawn(parts, time_s, None, TOLERANCE_S, "What time does the clock show?")]


@appearance("arabic clock", 2.0, "clock", turning=True, type="clock")
def arabic_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "arabic")


@appearance("roman clock", 2.0, "clock", turning=True, type="clock")
def roman_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "roman")


@appearance("plain clock", 1.0, "clock", turning=True, type="clock")
def plain_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "none")
