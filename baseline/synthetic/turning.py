"""Dials whose hand goes right round: compasses, stopwatches and dial indicators."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, RED, STEEL, WHITE, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.scales import DrawnScale, ScaleSpec, ScaleStyle, draw_numeral, draw_scale
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks, Turn
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import Instrument, Region

POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
COMPASS_TOLERANCE_DEG = 4


def _style(canvas: Canvas, ink: Colour, heights: tuple[float, float], stance: str) -> ScaleStyle:
    chance = canvas.chance
    lettering = Lettering(canvas.assets.any_font(chance), chance.uniform(*heights), ink, chance.uniform(0.7, 1.1))
    return ScaleStyle(1.0, True, True, lettering, ink, stance, zones=0.02)


def _parts(kind: Instrument, pointer: Pointer, scale: DrawnScale, texts: list[Text]) -> Parts:
    ticks = Ticks.certain(scale.ticks, Turn.of_unit_circle(4))
    return Parts(Region(np.zeros(2), np.eye(2), kind=kind), pointer.base, (pointer,), ticks, (*scale.texts, *texts))


def _draw_counter(canvas: Canvas, spec: ScaleSpec, value: float, colours: tuple[Colour, Colour], lift: Array) -> Drawn:
    chance, (paper, ink) = canvas.chance, colours
    size = chance.uniform(0.2, 0.36)
    place = ray(chance.choice([0, 0, 0, 0, 180, chance.uniform(0, 360)])) * (size + chance.uniform(0.1, 0.2))
    placed = affine(size * rotation(chance.choice([0, 0, chance.gauss(0, 12)])), place)
    local = canvas.within(placed)
    local.fill(arc(1.04), mix(paper, ink, chance.choice([0, 0, 0.15])))
    scale = draw_scale(local, spec, replace(_style(local, ink, (0.2, 0.32), "upright"), rails=0.7))
    thick = local.within(affine(np.eye(2) * 2.5))  # a small hand is stouter for its length
    needle = draw_needle(thick, float(spec.bearing(value)), chance.uniform(0.24, 0.38), ink, paper, lift / 2)
    parts = _parts(Instrument.COUNTER, needle.moved(affine(np.eye(2) * 2.5)), scale, [])
    return Drawn(parts, None, spec.unit, 0).moved(placed)


def draw_counted(
    canvas: Canvas, kind: Instrument, spec: ScaleSpec, counter: ScaleSpec | None, turns: float, legend: str
) -> list[Drawn]:
    """A dial whose hand has made so many turns. The counter's scale is in turns."""
    chance = canvas.chance
    paper, ink = colours = palette(chance, chance.odds(0.1))
    lift, face = np.array([chance.gauss(0, 0.015), chance.gauss(0, 0.015)]), arc(chance.uniform(1.02, 1.1))
    clutter.draw_housing(canvas, face, paper, lift)
    style = _style(canvas, ink, (0.08, 0.15), "upright" if chance.odds(0.8) else "tangent")
    scale = draw_scale(canvas, spec, style)
    texts, room = [], scale.innermost
    if chance.odds(0.55):  # red figures for the second turn, or for the way back
        small = replace(style, lettering=replace(style.lettering, height=0.055, colour=chance.near(RED)))
        for value in spec.multiples(spec.step)[1:-1]:
            number = spec.high + value if kind == Instrument.STOPWATCH else spec.high - value
            texts.append(draw_numeral(canvas, f"{number:g}", spec.bearing(value), small, room + 0.02, scale.ring))
        room -= 0.08
    if chance.odds(0.4):
        canvas.fill(band(room - 0.02, room - 0.012), ink)
    counters = [_draw_counter(canvas, counter, turns * counter.multiplier, colours, lift)] if counter else []
    at = -np.sign(counters[0].parts.region.centre[1]) if counters else 1
    lettering = replace(style.lettering, height=chance.uniform(0.05, 0.08))
    texts.append(canvas.write(legend, (chance.uniform(-0.2, 0.1), 0.24 * at), lettering, kind=TextKind.UNIT))
    texts.append(
        canvas.write(clutter.any_word(chance), (0, 0.42 * at), replace(lettering, colour=chance.choice([ink, RED])))
    )
    colour = chance.near(chance.choice([ink, ink, ink, RED]))
    needle = draw_needle(canvas, 360 * turns, chance.uniform(0.85, 1), colour, paper, lift, ornate=chance.odds(0.3))
    clutter.draw_glass(canvas, face)
    per_turn = spec.high * spec.multiplier
    return [Drawn(_parts(kind, needle, scale, texts), turns * per_turn, spec.unit, per_turn / 100), *counters]


def _draw_stem(canvas: Canvas, half_length: float, middle: float) -> None:
    metal = canvas.chance.near(STEEL, 40)
    canvas.fill(slab(0.08, half_length, (0, middle)), metal)
    canvas.fill(slab(canvas.chance.uniform(0.12, 0.22), 0.12, (0, -1.45), 6), metal)


@appearance("dial indicator", 1.3, "dial", turning=True, counted=True)
def dial_indicator(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    unit, division = chance.choice([("mm", 0.01)] * 4 + [("inch", 0.001)])
    spec = ScaleSpec(UNITS[unit], 0, 100, 0, 360, multiplier=division, step=10, parts=10)
    most = chance.choice([10, 10, 10, 5])
    counter = ScaleSpec(UNITS[unit], 0, most, 0, chance.choice([-360, -360, 360]), step=1, parts=1)
    legend = "0.01mm" if unit == "mm" else chance.choice([".001in", "0.001in"])
    _draw_stem(canvas, 1.9, 0)
    return draw_counted(canvas, Instrument.INDICATOR, spec, counter, chance.uniform(0, most), legend)


@appearance("stopwatch", 1.4, "dial", turning=True, counted=True)
def stopwatch(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    top, step, parts = chance.choice([(60, 5, 25), (60, 5, 5), (60, 5, 25), (30, 2, 10), (30, 3, 15)])
    most, every = chance.choice([(30, 5), (30, 3), (15, 3)] if top == 60 else [(15, 3), (15, 1)])
    spec = ScaleSpec(UNITS["s"], 0, top, 0, 360, step=step, parts=parts)
    counter = ScaleSpec(UNITS["min"], 0, most, 0, 360, multiplier=top / 60, step=every, parts=every)
    counted = chance.odds(0.8)
    turns = chance.uniform(0, most * 60 / top if counted else 1)
    legend = chance.choice(["1/5 sec", "1/10", "SEC"])
    _draw_stem(canvas, 0.4, -1.1)
    return draw_counted(canvas, Instrument.STOPWATCH, spec, counter if counted else None, turns, legend)


def _draw_rose(canvas: Canvas, reach: float, colours: tuple[Colour, Colour]) -> None:
    chance, (paper, ink) = canvas.chance, colours
    tint, waist = mix(ink, chance.choice([ink, BRASS, RED, paper]), chance.uniform(0, 0.7)), chance.uniform(0.1, 0.22)
    for count, share in [(16, 0.55), (8, 0.75), (4, 1.0)][chance.choice([0, 1, 1, 2]) :]:
        for bearing in np.arange(count) * 360 / count:
            for side, colour in [(1, tint), (-1, mix(tint, paper, 0.75))]:
                half = np.array([[0, 0], [side * waist, -waist], [0, -share]]) * reach
                canvas.fill(half @ rotation(bearing).T, colour)


def _draw_compass_needle(canvas: Canvas, bearing_deg: float, reach: float, ink: Colour, lift: Array) -> Pointer:
    chance, local = canvas.chance, canvas.within(affine(rotation(bearing_deg), lift))
    north = chance.near(chance.choice([RED] * 5 + [BLUE, GREEN, ink, mix(BLACK, BLUE, 0.4)]))
    south = chance.near(chance.choice([WHITE, STEEL, STEEL, BLUE, BLACK, ink]))
    south = STEEL if np.linalg.norm(np.subtract(north, south)) < 90 else south
    width, shoulder = chance.log_uniform(0.03, 0.13), chance.choice([0, 0, 0.2, 0.85])
    half = np.array([[-width, 0], [-width, -shoulder * reach], [0, -reach], [width, -shoulder * reach], [width, 0]])
    whole = np.vstack([half, -half])
    local.fill(whole + [chance.gauss(0, 0.03), chance.gauss(0, 0.03)], BLACK, chance.uniform(0.1, 0.4))
    local.fill(whole * [1.15, 1.01], mix(south, BLACK, 0.5))
    local.fill(whole, south)
    if chance.odds(0.25):  # only the point is painted
        at, head = reach * chance.uniform(0.4, 0.7), width * chance.uniform(0.5, 1.3)
        half = np.array([[-head, -at], [0, -reach], [head, -at]])
    local.fill(half, north)
    local.fill(arc(chance.uniform(0.04, 0.13)), chance.near(chance.choice([BRASS, STEEL, BLACK])))
    return Pointer(lift, lift + reach * ray(bearing_deg), colour=north)


@appearance("compass", 1.0, "dial", turning=True)
def compass(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    paper, ink = colours = palette(chance, chance.odds(0.35))
    lift, face = np.array([chance.gauss(0, 0.02), chance.gauss(0, 0.02)]), arc(chance.uniform(1.02, 1.1))
    clutter.draw_housing(canvas, face, paper, lift)
    placed = affine(rotation(chance.choice([0, chance.gauss(0, 30), chance.uniform(0, 360)])))
    card = canvas.within(placed)
    step = chance.choice([20, 20, 30, 30, 10, 45])
    numbers = [(float(v), str(v or chance.choice([0, 360]))) for v in range(0, 360, step)] if chance.odds(0.85) else []
    among = bool(numbers) and chance.odds(0.3)  # the letters stand among the numbers, as on a bezel
    cardinals = [(90.0 * index, name) for index, name in enumerate(POINTS[::2])]
    names = [(v, text) for v, text in numbers if not among or abs((v + 45) % 90 - 45) > 12] + cardinals * among
    spec = ScaleSpec(UNITS["°"], 0, 360, 0, 360, step=10, parts=chance.choice([1, 2, 5, 5]), names=tuple(names))
    style = _style(card, ink, (0.045, 0.06 if step == 10 else 0.11), "tangent" if chance.odds(0.85) else "radial")
    style = style if chance.odds(0.6) else replace(style, radius=0.85, numerals_inside=False)
    scale = draw_scale(card, spec, style)
    texts, room = [], scale.innermost - 0.02
    if not among:
        style = _style(card, ink, (0.11, 0.24), "tangent" if chance.odds(0.75) else "upright")
        small = replace(
            style, lettering=replace(style.lettering, height=style.lettering.height * chance.uniform(0.4, 0.7))
        )
        for index in range(0, 8, chance.choice([1, 1, 2])):
            texts.append(draw_numeral(card, POINTS[index], 45 * index, small if index % 2 else style, room, scale.ring))
        room -= style.lettering.height * chance.uniform(0.5, 1.1)
    if chance.odds(0.7):
        _draw_rose(card, room, colours)
    else:
        for x in np.linspace(-0.6, 0.6, chance.choice([3, 4, 6])) * room:
            card.fill(slab(0.006, 0.75 * room, (x, 0)), chance.choice([ink, RED]))
    bearing = chance.uniform(0, 360) if chance.odds(0.8) else chance.gauss(0, 8) % 360
    needle = _draw_compass_needle(card, bearing, chance.uniform(0.55, 0.92), ink, lift)
    clutter.draw_glass(canvas, face)
    question = "What bearing does the north end of the compass needle show, in degrees?"
    parts = _parts(Instrument.COMPASS, needle, scale, texts)
    return [Drawn(parts, bearing, UNITS["°"], COMPASS_TOLERANCE_DEG, question).moved(placed)]
