"""The appearances of needle gauges."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter, legends
from baseline.synthetic.canvas import Canvas, arc, band, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.dial_faces import TOLERANCE, Look, draw_face
from baseline.synthetic.dial_ranges import AIR_RANGES
from baseline.synthetic.finishes import draw_sheen
from baseline.synthetic.scales import onto_unit_circle
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import draw_blurred
from geometry.regions import Region

__all__ = ["TOLERANCE", "Look", "draw_dial", "palette"]
LIGHTS = (WHITE, WHITE, WHITE, (120, 190, 255), (110, 240, 150), (255, 150, 50), (255, 70, 50))


def palette(chance: Chance, dark: bool) -> tuple[Colour, Colour]:
    """Paper and ink."""
    if dark:
        ink = chance.near(WHITE) if chance.odds(0.75) else chance.colour((0.3, 0.9), (0.8, 1))
        return chance.colour((0, 0.6), (0.02, 0.3)), ink
    paper = (
        chance.colour((0, 0.12), (0.7, 1))
        if chance.odds(0.75)
        else mix(chance.choice([BRASS, STEEL, chance.colour()]), WHITE, chance.uniform(0.1, 0.7))
    )
    ink = chance.near(BLACK) if chance.odds(0.85) else chance.colour((0.5, 1), (0.2, 0.6))
    return paper, mix(ink, paper, chance.choice([0, 0, chance.uniform(0, 0.5)]))


def draw_dial(canvas: Canvas, look: Look, square: bool = False) -> list[Drawn]:
    """A whole instrument, with its region on the canvas's unit circle."""
    chance = canvas.chance
    dark = chance.odds(look.dark)
    lit = dark and chance.odds(look.lit)
    colours = (chance.colour((0, 1), (0, 0.1)), chance.near(chance.choice(LIGHTS))) if lit else palette(chance, dark)
    margin = chance.uniform(0.1, 0.24) if look.phrases and chance.odds(0.4 * look.ornate) else 0
    lift = canvas.any_lift(0.018)
    outline = slab(chance.uniform(1.05, 1.3), chance.uniform(0.95, 1.15)) if square else arc(chance.uniform(1.02, 1.15))
    outline = (slab(1.05, 1.05) if square else arc(1.05)) * (1 + margin) if margin else outline
    if lit and chance.odds(0.6):  # at night nothing shows but what shines
        canvas.fill(slab(chance.uniform(1.3, 2.2), chance.uniform(1.2, 1.7), squareness=4), colours[0])
    else:
        clutter.draw_housing(canvas, outline, colours[0], lift)
    if lit and chance.odds(0.5):
        glow = chance.choice([colours[1], *LIGHTS])
        draw_blurred(canvas, band(chance.uniform(0.8, 0.98), 1.03), glow, 0.05, chance.uniform(0.15, 0.45))
    elif chance.odds(look.sheen):
        draw_sheen(canvas, outline, colours[0])
    region = Region.around_arc(look.turn_deg, look.sweep_deg[1])
    placed = onto_unit_circle(region)
    drawn = draw_face(canvas.within(placed), look, colours, lift, margin)
    clutter.draw_glass(canvas, outline)
    return [instrument.moved(placed) for instrument in drawn]


@appearance("pressure gauge", 2.8)
def pressure_gauge(canvas: Canvas) -> list[Drawn]:
    return draw_dial(canvas, Look(["bar", "psi", "MPa", "kPa", "kgf/cm²", "mmHg"], dual=0.55), canvas.chance.odds(0.05))


@appearance("contact gauge", 1.2, type="pressure gauge")
def contact_gauge(canvas: Canvas) -> list[Drawn]:
    """Its needle shows only at the rim, past a plate that carries the switches."""
    look = Look(["MPa", "bar"], numeral_height=(0.06, 0.11), dark=0.03, dual=0.05, zones=0.9, window=0.85, covered=0.9)
    return draw_dial(canvas, replace(look, ornate=0, sub_dial=0))


@appearance("dial thermometer", 2, type="thermometer")
def dial_thermometer(canvas: Canvas) -> list[Drawn]:
    look = Look(["°C", "°F", "°F", "%"], (170, 330), (0.07, 0.26), dual=0.5, window=0.15, sub_dial=0.33, ornate=0.12)
    return draw_dial(canvas, look, canvas.chance.odds(0.15))


@appearance("hygrometer", 1)
def hygrometer(canvas: Canvas) -> list[Drawn]:
    look = Look(["%"], (170, 320), (0.07, 0.2), dark=0.08, window=0.08, sub_dial=0.3, ornate=0.3, fine=0.3, sheen=0.4)
    look = replace(look, ranges=(("%", 0, 100),) * 3 + (("%", 20, 100), ("%", 10, 100)), phrases=legends.COMFORT)
    return draw_dial(canvas, look, canvas.chance.odds(0.1))


@appearance("barometer", 2.6)
def barometer(canvas: Canvas) -> list[Drawn]:
    stances = ("tangent",) * 7 + ("upright", "readable", "inverted")
    look = Look(["inHg", "inHg", "hPa", "cmHg"], (230, 345), (0.05, 0.13), stances, 0.05, 0.55, zones=0.03, rails=0.85)
    look = replace(look, ranges=AIR_RANGES, phrases=legends.WEATHER, fine=0.75, sheen=0.45, covered=0)
    return draw_dial(canvas, replace(look, window=0.45, set_hand=0.8, sub_dial=0.08, ornate=0.9))


@appearance("speedometer", 1.5)
def speedometer(canvas: Canvas) -> list[Drawn]:
    units, stances = ["km/h"] * 5 + ["mph", "mph", "rpm", "rpm", "knots", "m/s"], ("upright",) * 8 + ("tangent",)
    look = Look(units, (170, 290), stances=stances, dark=0.85, dual=0.3, lit=0.5, odometer=0.55, fine=0.03)
    return draw_dial(canvas, replace(look, window=0.05, covered=0.2, sub_dial=0.2, ornate=0, set_hand=0))


@appearance("weighing scale", 1)
def weighing_scale(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    if chance.odds(0.5):  # a kitchen scale's body and pan
        canvas.fill(
            np.array([[-1.15, -1.3], [1.15, -1.3], [1.45, 1.4], [-1.45, 1.4]]), chance.colour((0, 0.9), (0.4, 1))
        )
        canvas.fill(arc(1, 90, 270) * [1.7, 0.5] - [0, 1.9], chance.near(STEEL, 40))
    look = Look(["kg", "kg", "lb", "g"], (300, 360), (0.045, 0.16), dark=0.05, ornate=0.15, rails=0.6, fine=0.5)
    return draw_dial(canvas, look, chance.odds(0.15))


@appearance("panel meter", 0.6)
def panel_meter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    sweep, turn = chance.uniform(60, 140), chance.choice([0, 0, 0, 0, -45, -45, 180, 90])
    look = Look(["V", "A", "mA", "μA", "dB", "°C", "%"], (sweep, sweep), (0.045, 0.11), dual=0.3, rails=0.6, window=0)
    look = replace(look, covered=0.55, ornate=0, sub_dial=0, turn_deg=turn)
    return draw_dial(canvas, look, chance.odds(0.75))
