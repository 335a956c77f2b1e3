"""Needles of many shapes, with their hubs and shadows."""

import numpy as np

from baseline.synthetic.canvas import Canvas, arc, mirrored, together
from baseline.synthetic.chance import BLACK, BRASS, STEEL, Chance, Colour, mix
from baseline.synthetic.finishes import draw_dome
from baseline.synthetic.shadows import draw_blurred
from geometry.parts import Pointer
from geometry.plane import Array, affine, rotation, transform

SHAPES = ("taper", "taper", "taper", "line", "line", "wedge", "knife", "arrow", "spade", "diamond", "baton")
TAILS = ("none", "plain", "plain", "flare", "flare", "disc", "ring", "crescent", "fork", "block", "spear")
ORNATE_SHAPES = ("arrow", "arrow", "arrow", "line", "hair", "spade", "taper", "lance")
ORNATE_TAILS = ("moon", "moon", "moon", "crescent", "ring", "ring", "fork", "fork", "plain", "disc", "spear")


def front(chance: Chance, shape: str, reach: float, width: float) -> list[tuple[float, float]]:
    """Half-widths at distances from the pivot, out to the tip."""
    fine = chance.log_uniform(0.001, 0.005)
    at = reach * chance.uniform(0.6, 0.88)
    head = chance.uniform(0.018, 0.05)
    return {
        "taper": [(0, width), (reach, fine)],
        "line": [(0, fine * 1.6), (reach, fine * 1.2)],
        "hair": [(0, min(width, 0.012)), (reach, fine)],
        "lance": [(0, width / 3), (at - 0.1, width / 3), (at, head), (reach, fine)],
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


def back(chance: Chance, tail: str, reach: float, width: float) -> list[tuple[float, float]]:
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
        "moon": [(2 * weight - reach, width)],
        "spear": [(-reach, 0.002), (-0.75 * reach, width + weight * 0.6), (-0.55 * reach, width)],
        "crescent": [(weight * 1.3 - reach, 0), *disc[2:]],
        "fork": [
            (0.07 - reach, 0),
            (-reach, width + weight * 0.7),
            (-0.6 * reach, width + weight * 0.4),
            (-0.5 * reach, width),
        ],
        "block": [(-reach, width + weight / 2), (-reach / 2, width + weight / 2), (-reach / 2, width)],
    }[tail]


def draw_hub(canvas: Canvas, centre: Array, radius: float, colour: Colour) -> None:
    if canvas.print_only:
        return
    chance = canvas.chance
    if chance.odds(0.55):
        draw_dome(canvas, centre, radius, chance.near(chance.choice([colour, colour, BLACK, STEEL, BRASS])))
        return
    for _ in range(chance.randint(1, 3)):
        canvas.fill(arc(radius, centre=centre), chance.near(chance.choice([colour, colour, BLACK, STEEL, BRASS])))
        radius *= chance.uniform(0.3, 0.8)


def _moon(chance: Chance, stem_end: Array) -> Array:
    """A crescent whose back touches the end of the tail."""
    radius, horn = chance.uniform(0.05, 0.11), chance.uniform(100, 145)
    outer = arc(1, -horn, horn)[::5]
    inner = outer * (1 - chance.uniform(0.35, 0.7) * np.sin(np.linspace(0, np.pi, len(outer))))[:, None]
    return np.asarray((np.vstack([outer, inner[::-1]]) + [0, 0.95]) * radius + stem_end * [0, 1])


def _draw_finish(canvas: Canvas, side: Array, colour: Colour) -> None:
    """A lit facet, a stripe, a dark tail, or the glints and dull stretches of polished metal."""
    chance, reach = canvas.chance, -side[-1, 1]
    kind = chance.choice(["facet", "facet", "tail", "glint"])
    if kind == "facet":
        facet = np.vstack([side * [chance.choice([1, 0.4]), 1], side[::-1] * [chance.choice([0, -0.4]), 1]])
        canvas.fill(facet[facet[:, 1] < chance.choice([9, 9, 0])], mix(colour, chance.colour((0, 0.6)), 0.5))
    elif kind == "tail":
        canvas.fill(mirrored(np.vstack([side[side[:, 1] >= 0], [[0, 0]]])), chance.near(BLACK))
    else:
        first, last = sorted(chance.uniform(0, reach) for _ in range(2))
        ahead, along = side[side[:, 1] <= 0], np.linspace(first, last, 8)
        stretch = np.c_[np.interp(along, -ahead[:, 1], ahead[:, 0]), -along]
        canvas.fill(mirrored(stretch), mix(colour, chance.choice([BLACK, STEEL]), chance.uniform(0.2, 0.5)))


def draw_needle(
    canvas: Canvas,
    bearing_deg: float,
    reach: float,
    colour: Colour,
    paper: Colour,
    lift: Array,
    ornate: bool = False,
    shapes: tuple[str, ...] = (),
    most_tail: float = 1.0,
) -> Pointer:
    """Draw a needle about the origin. `lift` is how far parallax moves it; `ornate` ones are thin, with long tails.

    `most_tail` is a share of the reach. A bright needle on dark `paper` may glow.
    """
    chance = canvas.chance
    shape = chance.choice(shapes or (ORNATE_SHAPES if ornate else SHAPES))
    tail = chance.choice(ORNATE_TAILS if ornate else TAILS)
    ahead = front(chance, shape, reach, chance.log_uniform(0.008, 0.02 if ornate else 0.045))
    tail_reach = reach * min(most_tail, chance.uniform(0.35, 0.85) if ornate else chance.uniform(0.15, 0.48))
    along, half = np.array(back(chance, tail, tail_reach, ahead[0][1]) + ahead).T
    side, turn = np.c_[half, -along], rotation(bearing_deg)
    placed, outline = affine(turn, lift), mirrored(side)
    local, body = canvas.within(placed), outline
    if tail == "ring":
        body = together([outline, arc(half[4] * 0.7, centre=(0, -along[4]))])
    elif tail == "moon":
        moon = _moon(chance, side[0])
        body, outline = together([outline, moon]), np.vstack([outline, np.roll(moon, -len(moon) // 4, axis=0)])
    needle = Pointer(lift, transform(placed, [0, -reach]), transform(placed, outline), colour=colour)
    if canvas.print_only:
        return needle
    if sum(paper) < 200 < sum(colour) and chance.odds(0.5):
        draw_blurred(local, body, colour, chance.uniform(0.01, 0.04), chance.uniform(0.4, 1))
    elif chance.odds(0.6):
        offset = np.array([chance.gauss(0, 0.035), chance.gauss(0, 0.035)])
        darkness = chance.uniform(0.12, 0.6 if canvas.rough else 0.35)
        draw_blurred(local, body + offset, BLACK, chance.log_uniform(0.004, 0.025), darkness)
    local.fill(body, colour)
    if chance.odds(0.35):
        _draw_finish(local, side, colour)
    if chance.odds(0.9):
        draw_hub(local, np.zeros(2), chance.log_uniform(0.03, 0.1 if ornate or most_tail < 1 else 0.2), colour)
    return needle
