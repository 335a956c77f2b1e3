"""Needles of many shapes, with their hubs and shadows."""

import numpy as np

from baseline.synthetic.canvas import Canvas, arc
from baseline.synthetic.chance import BLACK, BRASS, STEEL, Chance, Colour, mix
from geometry.parts import Pointer
from geometry.plane import Array, affine, rotation, transform

SHAPES = ("taper", "taper", "taper", "line", "line", "wedge", "knife", "arrow", "spade", "diamond", "baton")
TAILS = ("none", "plain", "plain", "flare", "flare", "disc", "ring", "crescent", "fork", "block")


def front(chance: Chance, shape: str, reach: float, width: float) -> list[tuple[float, float]]:
    """Half-widths at distances from the pivot, out to the tip."""
    fine = chance.log_uniform(0.001, 0.005)
    at = reach * chance.uniform(0.6, 0.88)
    head = chance.uniform(0.018, 0.05)
    return {
        "taper": [(0, width), (reach, fine)],
        "line": [(0, fine * 1.6), (reach, fine * 1.2)],
        "wedge": [(0, width * 2.6), (reach, fine)],
        "knife": [(0, width), (at, width * 0.7), (at + 0.04, fine), (reach, fine)],
        "arrow": [(0, width / 3), (at, width / 4), (at - head / 2, head), (min(reach, at + 0.14), fine), (reach, fine)],
        "spade": [
            (0, width / 2),
            (at - 0.08, width / 3),
            (at - 0.04, head),
            (at, head * 0.7),
            (at + 0.06, fine),
            (reach, fine),
        ],
        "diamond": [(0, width / 2), (at / 2.5, width * 1.7), (reach, fine)],
        "baton": [(0, width), (reach - chance.uniform(0, 0.07), width * 0.7), (reach, fine)],
    }[shape]


def _back(chance: Chance, tail: str, reach: float, width: float) -> list[tuple[float, float]]:
    """The same, from the end of the tail in to the pivot."""
    weight = min(chance.uniform(0.03, 0.085), reach / 2)
    turn = np.linspace(0, 2.8, 9)
    disc = list(zip(weight - reach - weight * np.cos(turn), np.maximum(weight * np.sin(turn), width), strict=True))
    return {
        "none": [(-0.02, width)],
        "plain": [(-reach, width * chance.uniform(0.6, 1.5))],
        "flare": [(-reach, width + weight * 0.7)],
        "disc": disc,
        "ring": disc,
        "crescent": [(weight * 1.3 - reach, 0), *disc[2:]],
        "fork": [
            (0.07 - reach, 0),
            (-reach, width + weight * 0.7),
            (-0.6 * reach, width + weight * 0.4),
            (-0.5 * reach, width),
        ],
        "block": [(-reach, width + weight / 2), (-reach / 2, width + weight / 2), (-reach / 2, width)],
    }[tail]


def draw_needle(
    canvas: Canvas, bearing_deg: float, reach: float, colour: Colour, paper: Colour, lift: Array, ornate: bool = False
) -> Pointer:
    """Draw a needle about the origin. `lift` is how far parallax moves it; `ornate` ones are thin, with long tails."""
    chance = canvas.chance
    shape = chance.choice(("arrow", "arrow", "line", "spade", "taper") if ornate else SHAPES)
    tail = chance.choice(("crescent", "crescent", "ring", "fork", "plain", "disc") if ornate else TAILS)
    ahead = front(chance, shape, reach, chance.log_uniform(0.008, 0.02 if ornate else 0.045))
    tail_reach = reach * (chance.uniform(0.35, 0.85) if ornate else chance.uniform(0.15, 0.48))
    along, half = np.array(_back(chance, tail, tail_reach, ahead[0][1]) + ahead).T
    side = np.c_[half, -along]
    placed = affine(rotation(bearing_deg), lift)
    outline = transform(placed, np.vstack([side, side[::-1] * [-1, 1]]))
    if chance.odds(0.55):
        offset = np.array([chance.gauss(0, 0.028), chance.gauss(0, 0.028)])
        for blur in (0.0, chance.uniform(0, 0.3)):
            canvas.fill(outline + offset * (1 + blur), BLACK, chance.uniform(0.04, 0.2))
    canvas.fill(outline, colour)
    local = canvas.within(placed)
    if tail == "ring":
        local.fill(arc(half[4] * 0.65, centre=(0, -along[4])), paper)
    if chance.odds(0.25):  # a lit facet, a stripe, or a tip in another colour
        facet = np.vstack([side * [chance.choice([1, 0.4]), 1], side[::-1] * [chance.choice([0, -0.4]), 1]])
        local.fill(facet[facet[:, 1] < chance.choice([9, 9, 0])], mix(colour, chance.colour((0, 0.6)), 0.5))
    if chance.odds(0.9):
        radius = chance.log_uniform(0.03, 0.2 if not ornate else 0.1)
        for _ in range(chance.randint(1, 3)):
            local.fill(arc(radius), chance.near(chance.choice([colour, colour, BLACK, STEEL, BRASS])))
            radius *= chance.uniform(0.3, 0.8)
    return Pointer(lift, transform(placed, [0, -reach]), outline, colour=colour)
