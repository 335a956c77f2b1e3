"""Things to lay beside a ruler, and the tables that they lie on."""

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, bars, slab
from baseline.synthetic.chance import BLACK, WHITE, Chance, Colour, mix
from geometry.parts import Pointer, Role
from geometry.plane import Array, ray

LEAST_CONTRAST = 60  # between a thing's colour and the table's


def draw_table(canvas: Canvas, sheet: Array) -> Colour:
    """Paper, cloth or wood, at times with an edge, a joint or some print."""
    chance = canvas.chance
    colour = chance.near(WHITE, 25) if chance.odds(0.3) else chance.colour((0, 0.7), (0.15, 1))
    canvas.fill(sheet, colour)
    canvas.paste(sheet, clutter.texture(chance, canvas.assets, (96, 96)), chance.log_uniform(0.02, 0.4))
    for _ in range(chance.choice([0, 0, 1, 4])):
        start, way = np.array([chance.uniform(-6, 6), chance.uniform(-6, 6)]), ray(chance.choice([0, 90, 40]))
        width = chance.log_uniform(0.02, 3)
        canvas.fill(
            bars(start - sheet.max() * way, start + sheet.max() * way, width, width), BLACK, chance.uniform(0.03, 0.25)
        )
    return colour


def _shape(chance: Chance) -> Array:
    """An outline that touches each side of the square from -1 to 1."""
    points = slab(1, 1, squareness=chance.choice([2, 2, 1.6, chance.log_uniform(2, 40)]))
    turns, style = np.linspace(0, 2 * np.pi, len(points)), chance.choice(["plain", "lumpy", "lumpy", "turned"])
    if style == "lumpy":
        roughness = chance.log_uniform(0.03, 0.3)
        waves = [chance.gauss(0, roughness / n) * np.sin(n * turns + chance.uniform(0, 7)) for n in range(2, 12)]
        points *= np.exp(sum(waves))[:, None]
    elif style == "turned":
        points[:, 0] *= np.interp(points[:, 1], np.linspace(-1, 1, 6), [chance.uniform(0.3, 1) for _ in range(6)])
    points[:, 0] += chance.gauss(0, 0.25) * points[:, 1] ** 2
    return (points - points.min(axis=0)) / np.ptp(points, axis=0) * 2 - 1


def draw_thing(canvas: Canvas, centre: Array, half: Array, table: Colour) -> Pointer:
    """With its shadow. It fills the box of this centre and half size, and the pointer runs up its length."""
    chance = canvas.chance
    colour = chance.colour((0, 1), (0.1, 1))
    while np.linalg.norm(np.subtract(colour, table)) < LEAST_CONTRAST:
        colour = chance.colour()
    shape, light = _shape(chance) * half, ray(chance.uniform(0, 360)) * half.min()
    depth, reach, blur = chance.uniform(0, 0.17), chance.log_uniform(0.1, 0.9), chance.uniform(0, 0.07)
    for step in range(5):
        canvas.fill(shape * (1 + blur * (step - 1)) + centre - light * reach * (0.8 + blur * step), BLACK, depth)
    outline = shape + centre
    canvas.fill(outline, mix(colour, BLACK, chance.uniform(0, 0.4)))
    for share in (0.9, 0.75, 0.55, 0.3):
        canvas.fill(shape * share + centre + light * (1 - share) / 2, mix(colour, WHITE, 0.3 * (1 - share)), 0.5)
    canvas.paste(outline, clutter.texture(chance, canvas.assets, (48, 48)), chance.log_uniform(0.05, 0.8))
    for _ in range(chance.choice([0, 0, 1, 3])):  # a cap, a label or a highlight
        low = chance.uniform(-1, 0.6) * half[1]
        piece = shape[(shape[:, 1] > low) & (shape[:, 1] < low + chance.uniform(0.2, 0.9) * half[1])]
        if len(piece) > 2:
            canvas.fill(piece * [chance.choice([1, 1, 0.5]), 1] + centre, chance.colour(), chance.uniform(0.3, 0.9))
    base, tip = centre + np.outer([1, -1], [0, half[1]])
    return Pointer(base, tip, outline, colour=colour, role=Role.OBJECT)
