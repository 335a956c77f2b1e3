"""What surrounds a clock's face: bells, a strap, a drum, carving, or only the wall."""

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, RED, STEEL, Colour, mix
from baseline.synthetic.finishes import draw_dome, draw_sheen
from geometry.plane import Array, ray


def _draw_bells(canvas: Canvas, colour: Colour) -> None:
    legs = ray([145, 215, 35, -35])
    canvas.fill(bars(legs, legs * 1.6, 0.14, 0.07), STEEL)
    canvas.fill(band(0.6, 0.66, -75, 75) - [0, 1.35], STEEL)
    for centre in legs[2:] * 1.3:
        draw_dome(canvas, centre, 0.5, colour)


def _draw_strap(canvas: Canvas, colour: Colour) -> None:
    chance = canvas.chance
    width = chance.uniform(0.5, 0.75)
    canvas.fill(slab(width + 0.14, 1.55, squareness=8), colour)
    canvas.fill(slab(width, chance.uniform(1.8, 2.6)), chance.colour((0, 0.7), (0.05, 0.6)))
    buttons = ray(chance.choice([[90], [60, 90, 120]]))
    canvas.fill(bars(buttons, buttons * 1.48, 0.22, 0.22), colour)


def _draw_carving(canvas: Canvas, colour: Colour) -> None:
    chance = canvas.chance
    for radius in (chance.uniform(1.4, 1.6), chance.uniform(1.2, 1.4)):
        count = chance.choice([12, 16, 24, 40])
        bosses = (ray(np.arange(count) * 360 / count) * radius)[:, None] + arc(0.1) * chance.uniform(15, 28) / count
        canvas.fill(arc(radius), mix(colour, BLACK, chance.uniform(0, 0.5)))
        canvas.fill(bosses + [0.02, 0.03], mix(colour, BLACK, 0.7))
        canvas.fill(bosses, colour)


def _draw_drum(canvas: Canvas, colour: Colour) -> None:
    """The side of a street clock, seen from an angle."""
    depth = ray(canvas.chance.uniform(60, 300)) * canvas.chance.uniform(0.2, 0.6)
    for share in (1, 0.75, 0.5, 0.25):
        canvas.fill(arc(1.17, centre=depth * share), mix(colour, BLACK, share / 2))


def draw_case(canvas: Canvas, face: Array, paper: Colour, lift: Array, ornate: bool) -> None:
    """Everything up to the bare face."""
    chance = canvas.chance
    if chance.odds(0.1):  # marks fixed straight to a wall
        wall = slab(chance.uniform(1.3, 2), chance.uniform(1.3, 2))
        canvas.fill(wall, paper)
        canvas.paste(wall, clutter.texture(chance, canvas.assets, (96, 96)), chance.uniform(0.1, 0.4))
        return
    if chance.odds(0.45):
        draw = chance.choice(
            [_draw_carving, _draw_carving, _draw_drum] if ornate else [_draw_bells, _draw_strap, _draw_drum]
        )
        draw(canvas, chance.near(chance.choice([BRASS, STEEL, STEEL, BLACK, RED, chance.colour((0, 0.4))])))
    clutter.draw_housing(canvas, face, paper, lift)
    if chance.odds(0.25):
        draw_sheen(canvas, face, paper)
