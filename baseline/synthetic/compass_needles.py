"""Compass needles. The north end is the painted one, the red one of two that are, or the arrow's head."""

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, arc, mirrored
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, ORANGE, RED, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.metalwork import polish
from baseline.synthetic.shadows import cast_shadow
from geometry.parts import Pointer, Text
from geometry.plane import Array, affine, ray, rotation

LUMINOUS = (130, 225, 110)
LEAST_CONTRAST = 90  # between the paint and the bare metal, and between that and the card


def _profile(chance: Chance, shape: str, width: float) -> tuple[Array, Array]:
    """The north half and the south one, as (N, 2) rows of half-width and share of the reach."""
    point, neck = chance.uniform(0.003, 0.014), chance.uniform(0.62, 0.82)
    shaft, head = chance.uniform(0.012, 0.035), chance.uniform(0.05, 0.1)
    fronts: dict[str, list[tuple[float, float]]] = {
        "lozenge": [(width, 0), (point, 1)],
        "leaf": [(width, 0), (0.85 * width, 0.3), (0.35 * width + point, 0.88), (point, 1)],
        "waisted": [(1.3 * width, 0), (0.65 * width, 0.2), (0.3 * width, 0.55), (point, 1)],
        "bar": [(0.65 * width, 0), (0.65 * width, chance.uniform(0.82, 0.99)), (0, 1)],
        "arrow": [(shaft * chance.uniform(1, 2), 0), (shaft, neck), (head, neck - chance.uniform(-0.07, 0.04)), (0, 1)],
    }
    north = fronts[shape]
    feathers = [north[0], (shaft, neck - 0.1), (head, neck), (head, 1), (0, 0.88)]
    south = chance.choice([feathers, feathers, [north[0], (point, 1)]]) if shape == "arrow" else north
    return np.array(north), np.array(south)


def _outline(profile: Array, reach: float, start: float = 0) -> Array:
    """From a share of the reach to the tip, which is upwards."""
    first = [np.interp(start, profile[:, 1], profile[:, 0]), start]
    side = np.vstack([first, profile[profile[:, 1] > start]]) * [1, -reach]
    return mirrored(side)


def _colours(canvas: Canvas, paper: Colour, tipped: bool) -> tuple[Colour, Colour]:
    """The north end's paint, and the rest."""
    chance, dull = canvas.chance, mix(STEEL, BLACK, canvas.chance.uniform(0.3, 0.7))
    bare = [WHITE, WHITE, STEEL, STEEL, mix(STEEL, BRASS, 0.4), BRASS, dull, BLACK]
    paints = [RED] * 5 + ([GREEN, GREEN, LUMINOUS, BLUE, ORANGE] if tipped else [mix(RED, BLACK, 0.35), BLUE, BLACK])
    faint = canvas.rough and chance.odds(0.5)  # bare steel may mirror the card's own tone
    while True:
        north = chance.near(chance.choice(paints))
        south = chance.near(chance.choice(bare + [BLUE] * (not tipped and north[0] > 100)), 10)
        apart, seen = np.linalg.norm(np.subtract([north, paper], south), axis=1)
        pale_tail = tipped or north[0] > 100 or sum(south) > 400  # else either end might be the painted one
        if apart > LEAST_CONTRAST and seen > LEAST_CONTRAST / (3 if faint else 1.3) and pale_tail:
            return north, south


def _draw_cap(canvas: Canvas, up: Array, shadow: Array) -> None:
    """The jewel's cup stands above the needle."""
    chance, radius = canvas.chance, canvas.chance.uniform(0.045, 0.14)
    metal = chance.near(chance.choice([BRASS, BRASS, STEEL, STEEL, WHITE, BLACK]), 12)
    canvas.fill(arc(1.1 * radius, centre=0.03 * shadow), mix(metal, BLACK, 0.6))
    polish(canvas, arc(radius), metal, 0.35)
    polish(canvas, arc(radius * chance.uniform(0.4, 0.8), centre=up * chance.uniform(0, 0.08)), metal, 0.5)


def draw_compass_needle(
    canvas: Canvas, bearing_deg: float, reach: float, paper: Colour, up: Array, shadow: Array, flat: bool = False
) -> tuple[Pointer, list[Text]]:
    """It floats above the card: `up` and `shadow` are how far parallax and light move what lies one unit up."""
    chance, height = canvas.chance, canvas.chance.uniform(0.02, 0.13)
    lift, turn = up * height + [chance.gauss(0, 0.01), chance.gauss(0, 0.01)], rotation(bearing_deg)
    shape = chance.choice(["bar"] * (12 if flat else 1) + ["lozenge"] * 3 + ["leaf"] * 2 + ["waisted", "arrow"])
    front, back = _profile(chance, shape, chance.uniform(0.04, 0.115))
    tipped = chance.odds(0.1 if flat else 0.5)
    north, south = _colours(canvas, paper, tipped)
    whole = np.vstack([_outline(front, reach), -_outline(back, reach)])
    cast_shadow(canvas, whole @ turn.T, shadow * height, chance.uniform(0.05, 0.6))
    local = canvas.within(affine(turn, lift))
    local.fill(whole * [chance.choice([1, 1.15]), 1] - 0.012 * (up + shadow) @ turn, mix(south, BLACK, 0.55))
    polish(local, whole, south, chance.uniform(0, 0.25))
    start = chance.uniform(0.5, 0.82) if tipped else chance.choice([0, 0, 0.15, chance.uniform(0, 0.35)])
    if shape == "arrow" and chance.odds(0.4):
        north = south
    else:
        local.fill(_outline(front, reach, start), north)
    if tipped and north[0] > 180 and north[1] < 70 and chance.odds(0.2):
        local.fill(-_outline(back, reach, start), chance.near(chance.choice([BLUE, WHITE])))
    elif not tipped and chance.odds(0.25):  # a luminous dot or bar
        spot = arc(0.022) * [1, chance.choice([1, 3])] - [0, reach * chance.uniform(0.55, 0.8)]
        local.fill(spot, chance.choice([WHITE, LUMINOUS]))
    if chance.odds(0.3):  # a ridge, with one side in shade
        local.fill(np.c_[np.maximum(whole[:, 0], 0), whole[:, 1]], BLACK, chance.uniform(0.1, 0.4))
    texts = []
    if not tipped and shape in ("bar", "leaf") and chance.odds(0.15):
        style = Lettering(canvas.assets.any_font(chance), 0.07, WHITE)
        texts.append(canvas.write("N", lift + 0.45 * reach * ray(bearing_deg), style, bearing_deg))
    _draw_cap(canvas.within(affine(np.eye(2), lift)), up, shadow)
    return Pointer(lift, lift + reach * ray(bearing_deg), colour=north), texts
