"""Everything that is not to be read: backgrounds, housings, brand names, stickers, dirt and look-alikes."""

import numpy as np

from baseline.synthetic import lookalikes
from baseline.synthetic.backdrops import texture
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, YELLOW, mix
from baseline.synthetic.legends import is_clear
from baseline.synthetic.lookalikes_long import draw_cylinder
from baseline.synthetic.panes import any_spot, draw_glass
from baseline.synthetic.surrounds import draw_housing
from baseline.synthetic.wording import any_legend, any_word
from geometry.parts import Text
from geometry.plane import Array, affine, rotation

__all__ = ["any_legend", "any_word", "draw_glass", "draw_housing", "texture"]

PLAIN_SPREAD = 24  # of the levels in a ground that counts as a studio's


def draw_surroundings(canvas: Canvas) -> None:
    """Pipes, boxes, signs, photos of things and look-alikes, over the unit square."""
    chance = canvas.chance
    if np.ptp(canvas.pixels[::61, ::61, 1]) < PLAIN_SPREAD and chance.odds(0.6):
        return
    for _ in range(chance.randint(0, 5)):
        turn, at = rotation(chance.choice([0, 0, 90, chance.uniform(0, 360)])), any_spot(chance, 1)
        local, colour = canvas.within(affine(turn, at)), chance.colour((0, chance.choice([0.1, 0.7])))
        size, kind = (
            chance.log_uniform(0.06, 0.7),
            chance.choices(["pipe", "box", "sign", "cutout", "like"], [4, 2, 2, 3, 5])[0],
        )
        if kind == "pipe":
            draw_cylinder(local, size / 5, -2, 2, colour)
        elif kind == "box":
            local.fill(slab(size, chance.log_uniform(0.05, 0.7)), colour)
        elif kind == "sign":
            local.write(any_word(chance), (0, 0), Lettering(canvas.assets.any_font(chance), size / 4, chance.colour()))
        else:
            draw = lookalikes.cutout if kind == "cutout" else chance.choice(lookalikes.CHEAP)
            draw(canvas.within(affine(turn * chance.log_uniform(0.12, 0.5), at)))


def draw_mechanism(canvas: Canvas, opening: Array, reach: float) -> None:
    """A window in the face, with levers and screws behind it, or a picture."""
    chance = canvas.chance
    canvas.fill(opening, chance.near(chance.choice([BLACK, BLACK, mix(BLACK, BRASS, 0.4), chance.colour()]), 12))
    canvas.paste(opening, texture(chance, canvas.assets, (96, 96)), chance.uniform(0.05, 0.7))
    for _ in range(chance.randint(0, 5)):
        start, colour = any_spot(chance, reach * 0.6), mix(chance.choice([BRASS, STEEL]), BLACK, chance.uniform(0, 0.7))
        canvas.fill(bars(start, any_spot(chance, reach * 0.6), *[chance.uniform(0.02, 0.1)] * 2), colour)
        canvas.fill(arc(chance.uniform(0.015, 0.05), centre=start), chance.colour((0, 0.3)))


def draw_print(canvas: Canvas, style: Lettering, room: float, taken: list[Text]) -> list[Text]:
    """Words, logos and screws within `room` of the origin, clear of the texts already there."""
    chance = canvas.chance
    texts: list[Text] = []
    for _ in range(chance.randint(0, 7)):
        word, at = any_word(chance), any_spot(chance, room * 0.85) * [chance.choice([0, 0.3, 0.8]), 1]
        colour = style.colour if chance.odds(0.8) else chance.colour((0.6, 1), (0.4, 0.9))
        lettering = Lettering(canvas.assets.any_font(chance), chance.log_uniform(0.03, 0.12), colour)
        half = lettering.half_size(word, canvas.assets)
        if is_clear(at, half, taken + texts) and np.linalg.norm(abs(at) + half) < room * 1.1:
            texts.append(canvas.write(word, at, lettering))
    if chance.odds(0.4):
        at, radius = np.array([chance.uniform(0.15, 0.4), chance.uniform(-0.1, 0.3)]), chance.uniform(0.015, 0.045)
        for side in (1, -1):
            canvas.fill(
                arc(radius, centre=at * [side, 1]), mix(chance.choice([STEEL, BRASS]), BLACK, chance.uniform(0, 0.7))
            )
    if chance.odds(0.2):
        radius = room * chance.uniform(0.3, 0.95)
        canvas.fill(band(radius, radius + chance.log_uniform(0.003, 0.1)), style.colour, chance.uniform(0.3, 1))
    return texts


def draw_sticker(canvas: Canvas) -> list[Text]:
    chance = canvas.chance
    placed = affine(rotation(chance.gauss(0, 6)), [chance.gauss(0, 0.08), chance.uniform(-0.1, 0.55)])
    local, rows = canvas.within(placed), chance.randint(1, 3)
    local.fill(slab(chance.uniform(0.3, 0.55), 0.04 + 0.06 * rows), chance.near(chance.choice([YELLOW, YELLOW, WHITE])))
    style = Lettering(canvas.assets.any_font(chance), 0.07, BLACK, 0.8)
    return [
        local.write(any_word(chance), (0, 0.12 * (row - (rows - 1) / 2)), style).moved(placed) for row in range(rows)
    ]
