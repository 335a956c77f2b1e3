"""Dials whose hand goes right round, and whose turns are counted: stopwatches and dial indicators."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, mirrored, slab
from baseline.synthetic.chance import BLUE, GREEN, RED, STEEL, YELLOW, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.metalwork import polish
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.pocket_cases import PocketCase, lean
from baseline.synthetic.scales import DrawnScale, ScaleSpec, ScaleStyle, draw_numeral, draw_scale
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import cast_shadow
from baseline.units import UNITS
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks, Turn
from geometry.plane import Array, affine, length, ray, rotation
from geometry.regions import Instrument, Region


def _style(canvas: Canvas, ink: Colour, heights: tuple[float, float], stance: str) -> ScaleStyle:
    chance = canvas.chance
    lettering = Lettering(canvas.assets.any_font(chance), chance.uniform(*heights), ink, chance.uniform(0.7, 1.1))
    return ScaleStyle(1.0, True, True, lettering, ink, stance, zones=0.02)


def turning_parts(kind: Instrument, pointer: Pointer, scale: DrawnScale, texts: list[Text]) -> Parts:
    ticks = Ticks.certain(scale.ticks, Turn.of_unit_circle(4))
    return Parts(Region(np.zeros(2), np.eye(2), kind=kind), pointer.base, (pointer,), ticks, (*scale.texts, *texts))


def _draw_hand(canvas: Canvas, bearing_deg: float, reach: float, width: float, colour: Colour, lift: Array) -> Pointer:
    """A fine point, balanced by a short tail that is far easier to see."""
    chance, tail = canvas.chance, reach * canvas.chance.uniform(0.2, 0.45)
    weight, hub = width * chance.uniform(1.3, 3), width * chance.uniform(2.2, 4)
    knob = chance.choice([[(weight, tail)], [(width, 0.6 * tail), (weight, 0.82 * tail), (0.3 * width, tail)]])
    side = np.array([(width / 6, -reach), (width, 0), *knob])
    outline = mirrored(side) @ rotation(bearing_deg).T + lift
    cast_shadow(canvas, outline, ray(chance.uniform(0, 360)) * chance.uniform(0, 0.06), chance.uniform(0.05, 0.4))
    canvas.fill(outline, colour)
    canvas.fill(arc(hub, centre=lift), colour)
    canvas.fill(arc(hub * chance.uniform(0.2, 0.7), centre=lift), chance.near(chance.choice([STEEL, colour])))
    return Pointer(lift, lift + reach * ray(bearing_deg), outline, colour=colour)


def _draw_counter(
    canvas: Canvas, spec: ScaleSpec, value: float, colours: tuple[Colour, Colour], lift: Array, room: float
) -> Drawn:
    """Between the pivot and the main numerals, which begin at `room`."""
    chance, (paper, ink) = canvas.chance, colours
    size = max(0.2, room * chance.uniform(0.3, 0.46))
    place = ray(chance.choice([0] * 6 + [180, chance.uniform(0, 360)])) * max(size + 0.07, room - 1.05 * size)
    placed = affine(size * rotation(chance.choice([0, 0, 0, chance.gauss(0, 12)])), place)
    local, tint = canvas.within(placed), chance.choice([paper] * 5 + [ink, ink, chance.choice([YELLOW, GREEN, BLUE])])
    local.fill(arc(1.04), mix(paper, tint, chance.uniform(0.05, 0.25 if tint is ink else 0.5)))
    if spec.multiplier == 0.5 and chance.odds(0.7):  # the second half of each minute is red
        starts = spec.bearing(spec.multiples(1)[:-1] + 0.5)
        local.fill(np.array([band(0.86, 1, start, start + 180 / spec.high + 1e-3) for start in starts]), RED)
    style = _style(local, ink, (0.17, 0.3 if spec.high / spec.step < 11 else 0.2), "upright")
    scale = draw_scale(local, spec, replace(style, rails=0.7))
    colour, bearing = chance.choice([ink] * 5 + [RED]), float(spec.bearing(value))
    if chance.odds(0.6):
        needle = _draw_hand(local, bearing, chance.uniform(0.6, 0.98), chance.uniform(0.035, 0.085), colour, lift)
    else:
        stout = affine(np.eye(2) * 2.5)  # a small hand is stouter for its length
        reach = chance.uniform(0.24, 0.38)
        needle = draw_needle(local.within(stout), bearing, reach, colour, paper, lift / 2).moved(stout)
    return Drawn(turning_parts(Instrument.COUNTER, needle, scale, []), None, spec.unit, 0).moved(placed)


def _draw_second_row(canvas: Canvas, spec: ScaleSpec, style: ScaleStyle, scale: DrawnScale, on: bool) -> list[Text]:
    """Red figures that go `on` for a second turn, or else count the way back."""
    chance, values = canvas.chance, spec.multiples(max(spec.step, 2))[1:-1]
    height = style.lettering.height * chance.uniform(0.45, 0.9 if on else 0.6)
    small = replace(style, lettering=replace(style.lettering, height=height, colour=chance.near(RED)))
    edge = scale.innermost + chance.uniform(0, 0.03)
    return [
        draw_numeral(canvas, f"{spec.high + (value if on else -value):g}", spec.bearing(value), small, edge, scale.ring)
        for value in values
    ]


def _draw_fittings(canvas: Canvas, case: PocketCase, kind: Instrument) -> None:
    chance = canvas.chance
    if kind == Instrument.STOPWATCH:
        case.draw_crown(canvas, 0, chance.uniform(0.13, 0.22), bow=chance.odds(0.7))
        for bearing in chance.choice([(), (-40,), (40,), (-40, 40)]):
            case.draw_crown(canvas, bearing, chance.uniform(0.08, 0.13), bow=False)
    else:
        polish(canvas, slab(0.07, 1, (0, 1.9)), STEEL, 0.4)
        polish(canvas, slab(chance.uniform(0.12, 0.17), 1.6, (0, 0.2)), STEEL, 0.5)


def _draw_legends(canvas: Canvas, legend: str, style: Lettering, side: float) -> list[Text]:
    """What a division is worth, and the maker's name, below the pivot if `side` is 1."""
    chance, style = canvas.chance, replace(style, height=canvas.chance.uniform(0.045, 0.08))
    maker = replace(style, colour=chance.choice([style.colour, RED]), height=chance.uniform(0.05, 0.1))
    near, far = chance.sample([0.24, 0.42], 2)
    return [
        canvas.write(legend, (chance.uniform(-0.2, 0.1), near * side), style, kind=TextKind.UNIT),
        canvas.write(clutter.any_word(chance)[:7], (0, far * side), maker),
    ]


def draw_counted(
    canvas: Canvas,
    kind: Instrument,
    spec: ScaleSpec,
    counter: ScaleSpec | None,
    turns: float,
    legend: str,
    fittings: bool = False,
) -> list[Drawn]:
    """A dial whose hand has made so many turns. The counter's scale is in turns."""
    chance, case, watch = canvas.chance, PocketCase.any(canvas, 0.1), kind == Instrument.STOPWATCH
    paper, ink = colours = palette(chance, chance.odds(0.1))
    lift = lean(canvas) * chance.uniform(0, 0.05) + [chance.gauss(0, 0.008), chance.gauss(0, 0.008)]
    if fittings:
        _draw_fittings(canvas, case, kind)
    case.draw_well(canvas, paper)
    heights = (0.06, 0.09) if spec.high / spec.step > 20 else (0.08, 0.15)
    style = _style(canvas, ink, heights, "upright" if chance.odds(0.88) else "tangent")
    scale, texts = draw_scale(canvas, spec, style), []
    if chance.odds((0.8 if spec.high == 30 else 0.1) if watch else 0.55):
        texts += _draw_second_row(canvas, spec, style, scale, watch)
    if chance.odds(0.15 if watch else 0.6):  # the edge of the part of the face that doesn't turn
        radius = scale.innermost - chance.uniform(0.02, 0.1)
        canvas.fill(band(radius, radius + 0.007), ink, chance.uniform(0.3, 0.95))
    if watch and chance.odds(0.2):
        canvas.fill(bars(ray(0), 0.9 * ray(0), 0.06, 0.002), chance.choice([ink, RED]))
    counters, side = [], 1.0
    if counter:
        counters = [_draw_counter(canvas, counter, turns * counter.multiplier, colours, lift, scale.innermost)]
        region = counters[0].parts.region
        texts = [text for text in texts if length(text.box.centre - region.centre) > region.radius + 0.03]
        side = -1.0 if region.centre[1] > 0 else 1.0
    texts += _draw_legends(canvas, legend, style.lettering, side)
    colour, reach = chance.near(chance.choice([ink, ink, ink, RED])), chance.uniform(0.85, 1)
    if chance.odds(0.6):
        needle = _draw_hand(canvas, 360 * turns, reach, chance.uniform(0.009, 0.024), colour, lift)
    else:
        needle = draw_needle(canvas, 360 * turns, reach, colour, paper, lift, ornate=chance.odds(0.3))
    clutter.draw_glass(canvas, case.glass)
    case.draw_rim(canvas)
    parts, per_turn = case.in_sight(turning_parts(kind, needle, scale, texts)), spec.high * spec.multiplier
    return [Drawn(parts, turns * per_turn, spec.unit, per_turn / 100), *counters]


@appearance("dial indicator", 1.1, "dial", turning=True, counted=True)
def dial_indicator(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    unit, division = chance.choice([("mm", 0.01)] * 4 + [("inch", 0.001)])
    spec = ScaleSpec(UNITS[unit], 0, 100, 0, 360, multiplier=division, step=10, parts=10)
    most = chance.choice([10, 10, 10, 5])
    counter = ScaleSpec(UNITS[unit], 0, most, 0, chance.choice([-360, -360, 360]), step=1, parts=1)
    legend = "0.01mm" if unit == "mm" else chance.choice([".001in", "0.001in"])
    return draw_counted(canvas, Instrument.INDICATOR, spec, counter, chance.uniform(0, most), legend, fittings=True)


@appearance("stopwatch", 1.4, "dial", turning=True, counted=True)
def stopwatch(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    faces = [(60, 5, 25), (60, 5, 25), (60, 5, 25), (60, 5, 5), (30, 2, 20), (30, 2, 10), (30, 3, 15), (30, 1, 10)]
    top, step, parts = chance.choice(faces + [(100, 10, 10)] * canvas.rough)  # hundredths of a minute
    counters = [(15, 3), (15, 3), (15, 1)] if top == 30 else [(30, 5), (30, 5), (30, 3), (15, 3), (60, 10), (60, 5)]
    most, every = chance.choice(counters)
    spec = ScaleSpec(UNITS["s"], 0, top, 0, 360, step=step, parts=parts)
    if top == 30 and step == 2 and chance.odds(0.5):  # only the odd seconds are numbered, and the last
        spec = replace(spec, names=tuple((float(value), str(value)) for value in [*range(1, 29, 2), 30]))
    counter = ScaleSpec(UNITS["min"], 0, most, 0, 360, multiplier=min(1, top / 60), step=every, parts=every)
    counted = chance.odds(0.88)
    turns = chance.uniform(0, most / counter.multiplier * chance.choice([1, 1, 0.15]) if counted else 1)
    legend = chance.choice(["1/5 sec", "1/10", "SEC"])
    return draw_counted(canvas, Instrument.STOPWATCH, spec, counter if counted else None, turns, legend, fittings=True)
