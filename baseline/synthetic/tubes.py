"""A thermometer's glass tube: its thread of liquid, its bulb, and what holds it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from baseline.synthetic.boards import blobs, draw_solid
from baseline.synthetic.canvas import Canvas, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.noise_fields import waves
from baseline.synthetic.rules import box
from geometry.plane import Array, transform

MERCURY = (95, 95, 100)
SPIRITS = [RED] * 7 + [BLUE, BLUE, (40, 130, 200), BLACK, GREEN, MERCURY, MERCURY, (110, 20, 25), (190, 95, 40)]
SPIRITS += [(150, 80, 170), (225, 90, 110)]
FAINTEST, FAINTEST_FAIR = 55, 110  # how far the thread's colour lies from the empty bore's
_REACH = 3  # of the tube's picture, in half widths of the tube: its shadow needs room

Layer = tuple[Colour, Array]  # a colour, and its opacity at each place across the tube


def _flattened(layers: list[Layer]) -> Array:
    """(columns, 4): premultiplied colour, and opacity."""
    section = np.zeros((len(layers[0][1]), 4), np.float32)
    for colour, opacity in layers:
        section += (np.array([*colour, 255]) - section) * opacity[:, None]
    return section


def _thread(canvas: Canvas, liquids: Sequence[Colour], behind: Colour) -> tuple[Colour, float]:
    """A colour that shows against what is behind it, and its opacity."""
    chance, least = canvas.chance, FAINTEST if canvas.rough else FAINTEST_FAIR
    options = [chance.near(chance.choice(liquids), 20), RED, BLACK, WHITE]
    liquid = next(one for one in options if math.dist(one, behind) > least)
    return liquid, max(
        chance.choice([1, 1, 0.9, 0.8, chance.log_uniform(0.2, 0.8), chance.uniform(0.3, 0.7)]),
        least / math.dist(liquid, behind),
    )


def _sections(canvas: Canvas, xs: Array, paper: Colour, mercury: bool) -> tuple[list[Array], Colour]:
    """Across the tube where it is empty, and where it is full; and the liquid's colour. Its walls are at -1 and 1."""
    chance, step = canvas.chance, float(xs[1] - xs[0])

    def stripe(middle: float, half: float, soft: float = 0) -> Array:
        return np.clip((half - abs(xs - middle)) / (step + soft) + 0.5, 0, 1)

    backing = chance.choice([WHITE, WHITE, paper, paper, YELLOW if mercury else paper, YELLOW, STEEL])
    solid, dim = chance.uniform(0.2, 0.95), chance.uniform(0, 0.15)
    behind = mix(mix(paper, backing, solid), BLACK, dim)
    liquid, strength = _thread(canvas, [MERCURY, MERCURY, BLACK, BLUE, RED] if mercury else SPIRITS, behind)
    bore = max(chance.uniform(0.1 if canvas.rough else 0.22, 0.75), 0.7 * step)
    offset, cast = chance.uniform(-0.6, 0.6) * (0.9 - bore), max(-1.6, min(1.6, chance.gauss(0, 1)))
    thread = stripe(offset, bore, chance.uniform(0, 0.7) * bore)
    under: list[Layer] = [(BLACK, stripe(cast, 0.9, chance.uniform(0.1, 1)) * chance.uniform(0.03, 0.4))]
    under[0][1][abs(xs) < 0.9] *= 0.2
    glass: list[Layer] = [(backing, stripe(0, 0.95) * solid), (BLACK, stripe(0, 1) * dim)]
    glass += [(BLACK, stripe(side * 0.92, 0.1, 0.25) * chance.uniform(0, 0.75)) for side in (-1, 1)]
    if chance.odds(0.25):  # a stripe of enamel, or a reflection of the bulb, that runs the whole way
        beside = offset + chance.choice([-1, 1]) * (bore + 0.2)
        glass.append((chance.choice([liquid, BLACK]), stripe(beside, 0.08) * strength * chance.uniform(0.1, 0.45)))
    empty: list[Layer] = [(chance.choice([BLACK, STEEL, WHITE, liquid]), thread * strength * chance.uniform(0, 0.2))]
    full: list[Layer] = [(liquid, stripe(0, 0.9, 0.3) * chance.choice([0, 0, 0.2]) * strength)]
    full.append((liquid, thread * strength))
    if chance.odds(0.4):  # a round thread has a bright core
        full.append((WHITE, stripe(offset + bore / 3, bore / 4) * strength * chance.uniform(0.1, 0.5)))
    return [_flattened(under + glass + part) for part in (empty, full)], liquid


def draw_tube(
    canvas: Canvas, aspect: float, level: float, half: float, paper: Colour, mercury: bool = False
) -> tuple[float, Colour]:
    """Return the y of the bulb, and the liquid's colour."""
    chance = canvas.chance
    top, bulb = -aspect - chance.uniform(0.15, 0.8), aspect + chance.uniform(0.45, 1.2)
    aside = half * chance.gauss(0, 0.25)  # it stands off the scale, so a slanted view moves it
    corners = box(aside - _REACH * half, aside + _REACH * half, top, bulb)
    first, across, _, down = transform(canvas.matrix, corners)
    columns, rows = int(np.clip(math.dist(first, across), 12, 96)), int(np.clip(math.dist(first, down), 48, 640))
    xs = ((np.arange(columns) + 0.5) / columns * 2 - 1) * _REACH
    sections, liquid = _sections(canvas, xs, paper, mercury)
    ys = top + (np.arange(rows) + 0.5) / rows * (bulb - top)
    filled = np.clip((ys - level) / max((bulb - top) / rows, chance.log_uniform(0.005, 0.08)) + 0.5, 0, 1)
    picture = (np.c_[1 - filled, filled].astype(np.float32) @ np.reshape(sections, (2, -1))).reshape(rows, columns, 4)
    picture += (255 - picture) * _glints(canvas, xs, rows)[..., None]
    straight = cv2.cvtColor(cv2.convertScaleAbs(picture), cv2.COLOR_mRGBA2RGBA)
    canvas.stamp(corners, np.asarray(straight))
    if chance.odds(0.25):  # the spare room at the top may hold a drop
        canvas.fill(slab(0.7 * half, 1.3 * half, (aside, top), 2), chance.choice([liquid, BLACK, WHITE]), 0.5)
    width = half * chance.uniform(0.9, 2.2)
    outline = slab(width, min(0.42, width * chance.choice([1, 1.2, 3])), (aside, bulb), 2.3)
    canvas.fill(outline, mix(liquid, BLACK, chance.uniform(0, 0.4)))
    canvas.fill((outline - [aside, bulb]) * 0.25 + [aside - width / 3, bulb - width / 3], WHITE, 0.7)
    return bulb, liquid


def _glints(canvas: Canvas, xs: Array, rows: int) -> Array:
    """(rows, columns): streaks of light that come and go along the glass, whatever the level."""
    chance = canvas.chance
    middle, width = chance.uniform(-0.8, 0.8), chance.log_uniform(0.08, 0.45 if canvas.rough else 0.2)
    along = waves(chance.generator(), (1, int(chance.log_uniform(2, 24))), (1, rows)) * chance.uniform(0.1, 0.7)
    strength = np.clip(along + chance.uniform(0, 0.7), 0, chance.uniform(0.3, 0.9) if canvas.rough else 0.4)
    return np.asarray(strength * np.exp(-(((xs - middle) / width) ** 2)), np.float32)


def _any_metal(chance: Chance) -> Colour:
    return chance.near(chance.choice([STEEL, STEEL, BLACK, BRASS, (110, 65, 40)]), 25)


def draw_clips(canvas: Canvas, aspect: float, level: float, half: float, paper: Colour) -> None:
    """Staples, wires and straps across the tube. They look like levels, and may lie anywhere but on the true one."""
    chance = canvas.chance
    colour = chance.choice([_any_metal(chance), _any_metal(chance), mix(paper, BLACK, 0.15)])
    width, height = half * chance.uniform(1.1, 2.4), chance.log_uniform(0.015, 0.11)
    for end in chance.choice([(), (-1,), (-1, 1), (-1, 1), (-1, 1)]):
        y = end * aspect * chance.choice([chance.uniform(0.3, 0.8), chance.uniform(0.75, 1.05)])
        if abs(y - level) > height + (0.05 if canvas.rough else 0.2):
            strap = box(-width, width, y - height, y + height)
            canvas.fill(strap + [0.02, 0.04], BLACK, 0.3)
            canvas.fill(strap, colour)
            canvas.fill(box(-half / 2, half / 3, y - height, y + height / 2), WHITE, chance.uniform(0.1, 0.8))


def draw_guard(canvas: Canvas, start: float, paper: Colour) -> None:
    """A cage with slots over the bulb, from this y down."""
    chance = canvas.chance
    width, height = chance.uniform(0.3, 0.9), chance.uniform(0.4, 0.7)
    outline = slab(width, height, (0, start + height), chance.log_uniform(3, 12))
    draw_solid(canvas, outline, chance.choice([paper, _any_metal(chance)]), 0.6)
    ys = start + height * np.linspace(0.55, 1.45, chance.randint(2, 4))
    slot = slab(width * chance.uniform(0.2, 0.7), height * 0.09, squareness=4)
    canvas.fill(np.array([slot + [0, y] for y in ys]), chance.choice([BLACK, BLACK, (110, 20, 25)]), 0.85)


def draw_snow_cap(canvas: Canvas, wide: float, top: float, bottom: float) -> None:
    """Rime along one edge of the board, clear of the print."""
    chance = canvas.chance
    x = chance.choice([-1, 1]) * (wide + 0.1)
    for corners in (box(x - 0.08, x + 0.08, top, bottom), box(-wide, wide, top - 0.2, top)):
        canvas.fill(blobs(chance, corners, 50, 0.25), chance.near(WHITE, 8))
