"""Things to lay beside a ruler, and the tables that they lie on."""

import math

import cv2
import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.boards import any_wood, draw_soft_shadow, draw_solid, surface
from baseline.synthetic.canvas import Canvas, bars, mirrored, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Chance, Colour
from baseline.synthetic.cutouts import any_cutout
from geometry.parts import Pointer, Role
from geometry.plane import Array, ray
from geometry.regions import CORNERS

LEAST_CONTRAST, LEAST_ROUGH_CONTRAST = 60, 30  # between a thing's colour and the table's
CUTOUT_SHARE = 0.6  # of things, less those that turn out unfit
# Places along a made thing, and its half width at each: a pencil, a screw, a nail, a battery, a bottle, a key, a spoon.
PROFILES = (
    ((-1, -0.75, 1), (0.06, 1, 1)),
    ((-1, -0.8, 0.75, 0.85, 1), (0.06, 0.5, 0.5, 1, 1)),
    ((-1, -0.85, 0.94, 0.95, 1), (0.06, 0.35, 0.35, 1, 1)),
    ((-1, -0.93, -0.92, 1), (0.35, 0.35, 1, 1)),
    ((-1, -0.6, -0.3, 0.95, 1), (0.4, 0.4, 1, 1, 0.85)),
    ((-1, -0.9, 0.15, 0.3, 0.6, 0.85, 1), (0.1, 0.35, 0.35, 0.8, 1, 0.8, 0.3)),
    ((-1, -0.9, 0.2, 0.45, 0.7, 0.9, 1), (0.2, 0.4, 0.15, 0.85, 1, 0.7, 0.2)),
)


def draw_table(canvas: Canvas, sheet: Array) -> Colour:
    """Paper, cloth or wood, at times with an edge, a joint, a grid or some print."""
    chance = canvas.chance
    material = chance.choice(["wood", "grainy", "grainy", "plastic", "printed", "printed"])
    colour = chance.near(WHITE, 18) if chance.odds(0.35) else chance.colour((0, 0.7), (0.15, 1))
    colour = any_wood(chance) if material == "wood" else colour
    if material == "printed":
        canvas.fill(sheet, colour)
        canvas.paste(sheet, clutter.texture(chance, canvas.assets, (96, 96)), chance.log_uniform(0.02, 0.4))
    else:
        picture = surface(chance, colour, material, (128, 128))
        canvas.paste(sheet, picture if chance.odds(0.5) else np.asarray(cv2.transpose(picture)))
    reach = sheet.max()
    if material == "plastic" and chance.odds(0.35):  # squared paper, or a cutting mat
        places, tone = np.arange(-reach, reach, chance.uniform(0.4, 1.2)), chance.near(STEEL, 40)
        starts = np.c_[places, np.full(len(places), -reach)]
        for order in ([0, 1], [1, 0]):
            canvas.fill(bars(starts[:, order], (starts * [1, -1])[:, order], 0.015, 0.015), tone)
    for _ in range(chance.choice([0, 0, 0, 1, 3])):
        start, way = np.array([chance.uniform(-6, 6), chance.uniform(-6, 6)]), ray(chance.choice([0, 90, 40]))
        width = chance.log_uniform(0.02, 3)
        canvas.fill(bars(start - reach * way, start + reach * way, width, width), BLACK, chance.uniform(0.03, 0.25))
    return colour


def _made_shape(chance: Chance) -> Array:
    (places, halves), ys = chance.choice(PROFILES), np.linspace(-1, 1, 61)
    xs = np.interp(ys, places, halves)
    if chance.odds(0.3):  # a thread, or teeth
        xs *= 1 - 0.3 * (np.arange(len(ys)) % 3 == 0) * (ys < 0.2)
    return mirrored(np.c_[xs, ys]) * [1, chance.choice([1, -1])]


def _shape(chance: Chance) -> Array:
    """An outline that touches each side of the square from -1 to 1."""
    points = slab(1, 1, squareness=chance.choice([2, 2, 1.6, chance.log_uniform(2, 40)]))
    turns, style = np.linspace(0, 2 * np.pi, len(points)), chance.choice(["plain", "lumpy", "lumpy", "turned", "made"])
    if style == "lumpy":
        roughness = chance.log_uniform(0.03, 0.3)
        waves = [chance.gauss(0, roughness / n) * np.sin(n * turns + chance.uniform(0, 7)) for n in range(2, 12)]
        points *= np.exp(sum(waves))[:, None]
    elif style == "turned":
        points[:, 0] *= np.interp(points[:, 1], np.linspace(-1, 1, 6), [chance.uniform(0.3, 1) for _ in range(6)])
    points[:, 0] += chance.gauss(0, 0.25) * points[:, 1] ** 2
    points = _made_shape(chance) if style == "made" else points
    return (points - points.min(axis=0)) / np.ptp(points, axis=0) * 2 - 1


def _paint(canvas: Canvas, outline: Array, colour: Colour) -> None:
    chance = canvas.chance
    skin, share = (
        surface(chance, colour, chance.choice(["grainy", "metal", "wood"]), (48, 48)),
        chance.log_uniform(0.03, 0.6),
    )
    skin = np.asarray(cv2.addWeighted(skin, 1 - share, clutter.texture(chance, canvas.assets, (48, 48)), share, 0))
    for _ in range(chance.choice([0, 0, 1, 3])):  # a cap or a label
        first = chance.randint(0, 40)
        skin[first : first + chance.randint(3, 16)] = chance.colour()
    draw_solid(canvas, outline, skin, chance.choice([0.1, 0.4, 0.9]))


def draw_thing(canvas: Canvas, centre: Array, half: Array, table: Colour) -> Pointer:
    """With its shadow. It fills the box of this centre and half size, and the pointer runs up its length."""
    chance, least = canvas.chance, LEAST_ROUGH_CONTRAST if canvas.rough else LEAST_CONTRAST
    half = np.maximum(half, 1e-3)
    cutout = any_cutout(canvas, half) if canvas.assets.cutouts and chance.odds(CUTOUT_SHARE) else None
    cutout = cutout if cutout and math.dist(cutout.colour, table) >= least else None
    colour = chance.choice([chance.colour((0, 1), (0.1, 1))] * 3 + [STEEL, BRASS, any_wood(chance)])
    colour = cutout.colour if cutout else colour
    while math.dist(colour, table) < least:
        colour = chance.colour()
    outline = (cutout.shape if cutout else _shape(chance)) * half + centre
    if chance.odds(0.85):
        fall = ray(chance.uniform(0, 360)) * half.min() * chance.log_uniform(0.06, 0.7)
        draw_soft_shadow(canvas, outline + fall, chance.uniform(0.1, 0.7 if canvas.rough else 0.4))
    if cutout:
        canvas.stamp(centre + CORNERS * half, cutout.picture)
    else:
        _paint(canvas, outline, colour)
    base, tip = centre + np.outer([1, -1], [0, half[1]])
    return Pointer(base, tip, outline, colour=colour, role=Role.OBJECT)
