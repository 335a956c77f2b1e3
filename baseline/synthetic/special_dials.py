"""Gauges that differ from the usual one: fuel gauges, tachometers, protractors, moving dials."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, ORANGE, RED, STEEL, WHITE, Colour
from baseline.synthetic.dials import TOLERANCE, Look, draw_dial, palette
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.scales import DrawnScale, ScaleSpec, ScaleStyle, draw_scale, onto_unit_circle
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, ray
from geometry.regions import Region


def _housed(canvas: Canvas, middle_deg: float, sweep_deg: float, paper: Colour, square: bool) -> tuple[Canvas, Array]:
    """Draw a case. Return the plane in which the scale is an arc of the unit circle, and its matrix."""
    clutter.draw_housing(canvas, slab(1.2, 1.08) if square else arc(1.12), paper, np.zeros(2))
    region = Region.around_arc(middle_deg, sweep_deg)
    placed = onto_unit_circle(region)
    return canvas.within(placed), placed


def _style(canvas: Canvas, ink: Colour, heights: tuple[float, float], inside: bool, stance: str) -> ScaleStyle:
    lettering = Lettering(canvas.assets.any_font(canvas.chance), canvas.chance.uniform(*heights), ink)
    return ScaleStyle(1.0 if inside else 0.95 - lettering.height, True, inside, lettering, ink, stance)


def _parts(spec: ScaleSpec, scale: DrawnScale, pointer: Pointer, texts: list[Text]) -> Parts:
    region = Region.around_arc(spec.start_deg + spec.sweep_deg / 2, abs(spec.sweep_deg))
    return Parts(region, np.zeros(2), (pointer,), Ticks.certain(scale.ticks), (*scale.texts, *texts))


@appearance("fuel gauge", 1.6)
def fuel_gauge(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    paper, ink = palette(chance, chance.odds(0.75))
    middle, sweep = chance.choice([0, 0, 0, 90, -90, 180]), chance.uniform(70, 170)
    way = -1 if middle in (90, 180) else 1
    empty, full = chance.choice([("E", "F")] * 5 + [("0", "1"), ("0", "1/1"), ("R", "F")])
    names = ((0.0, empty), (1.0, full)) + ((0.5, "1/2"),) * (empty == "0" or chance.odds(0.5))
    parts = chance.choice([1, 2, 4])
    spec = ScaleSpec(UNITS["%"], 0, 1, middle - way * sweep / 2, way * sweep, step=0.5, parts=parts, names=names)
    face, placed = _housed(canvas, middle, sweep, paper, chance.odds(0.2))
    style = replace(_style(face, ink, (0.1, 0.2), chance.odds(0.7), "upright"), zones=0.3)
    scale = draw_scale(face, spec, style)
    word = face.write("FUEL", ray(middle) * 0.4, replace(style.lettering, height=0.07)) if chance.odds(0.4) else None
    value, colour = chance.uniform(0, 1), chance.near(chance.choice([RED, ORANGE, ink]))
    needle = draw_needle(
        face, float(spec.bearing(value)), scale.ring * chance.uniform(0.8, 1), colour, paper, np.zeros(2)
    )
    whole = _parts(spec, scale, needle, [word] if word else [])
    return [Drawn(whole, value, None, 2 * TOLERANCE, "How full is the fuel tank?").moved(placed)]


@appearance("tachometer", 0.5)
def tachometer(canvas: Canvas) -> list[Drawn]:
    look = Look(["rpm"], (170, 280), (0.1, 0.22), ("upright",), dark=0.8, zones=0.8, ornate=0, set_hand=0)
    return draw_dial(canvas, replace(look, lit=0.5, odometer=0.25, fine=0.02, dual=0))


@appearance("protractor", 0.4)
def protractor(canvas: Canvas) -> list[Drawn]:
    """Half a turn, with an arm or a drawn line through its centre."""
    chance = canvas.chance
    paper, ink = palette(chance, False)
    canvas.fill(np.vstack([arc(1.03, -90, 90), [[1.03, 0.12], [-1.03, 0.12]]]), paper, chance.uniform(0.7, 1))
    way = chance.choice([1, -1])
    spec = ScaleSpec(UNITS["°"], 0, 180, -90 * way, 180 * way, step=chance.choice([10, 10, 20, 30]), parts=10)
    scale = draw_scale(canvas, spec, replace(_style(canvas, ink, (0.04, 0.06), True, "tangent"), zones=0))
    canvas.fill(band(0.5, 0.508, -90, 90), ink)
    value, colour = chance.uniform(5, 175), chance.near(chance.choice([BLACK, RED, STEEL]))
    needle = draw_needle(canvas, float(spec.bearing(value)), chance.uniform(0.92, 1.1), colour, paper, np.zeros(2))
    return [Drawn(_parts(spec, scale, needle, []), value, spec.unit, 2, "What angle does the protractor show?")]


@appearance("moving dial", 0.5, type="weighing scale")
def moving_dial(canvas: Canvas) -> list[Drawn]:
    """A bathroom scale: the dial turns beneath a window with a fixed index."""
    chance = canvas.chance
    paper, ink = palette(chance, False)
    sweep, step, count = chance.uniform(70, 110), chance.choice([5, 10, 10, 20]), chance.uniform(3.3, 5.5)
    value = chance.uniform(3, 12) * step
    spec = ScaleSpec(
        UNITS[chance.choice(["kg", "lb"])], value - step * count / 2, value + step * count / 2, -sweep / 2, sweep
    )
    spec = replace(spec, step=step, parts=5 if step == 5 else 10)
    face, placed = _housed(canvas, 0, sweep, chance.choice([WHITE, STEEL, chance.colour()]), True)
    face.fill(band(0.45, 1.06, -sweep / 2 - 8, sweep / 2 + 8), BLACK)
    face.fill(band(0.47, 1.04, -sweep / 2 - 7, sweep / 2 + 7), paper)
    style = replace(_style(face, ink, (0.05, 0.08), True, "tangent"), zones=0)
    scale = draw_scale(face, spec, style)
    unit = face.write(spec.unit.symbol, (0.12, -0.56), replace(style.lettering, height=0.07), kind=TextKind.UNIT)
    index = Pointer(np.array([0, -0.47]), np.array([0, -1.02]), colour=RED)
    face.fill(bars(index.base, index.tip, chance.uniform(0.006, 0.03), 0.006), chance.near(RED))
    return [Drawn(_parts(spec, scale, index, [unit]), value, spec.unit, step / spec.parts).moved(placed)]
