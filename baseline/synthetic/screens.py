"""A screen apart from its numbers: its colours, its bezel, its icons and what its glass does."""

from dataclasses import replace

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, GREEN, ORANGE, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.films import LIGHT, SHADE, Film, X, Y
from baseline.synthetic.rules import box
from geometry.parts import Text
from geometry.plane import Array, affine

LIGHTS = [(255, 40, 30), (255, 40, 30), (60, 255, 70), (70, 150, 255), (255, 170, 30), (90, 240, 255), WHITE, WHITE]
BACKLIGHTS = [(90, 160, 255), (50, 110, 250), (150, 230, 90), (255, 160, 50), (225, 235, 245), (130, 225, 225)]
UNLIT = [(150, 160, 140), (150, 160, 140), (140, 145, 110), (155, 160, 160), (125, 145, 135), (165, 160, 135)]
FLAGS = "AUTO DC AC HOLD MAX NET MEM AM PM T1 TARE ZERO AVG"
HEART = np.array([[0, -0.4], [0.4, -0.9], [0.9, -0.7], [1, -0.1], [0, 1], [-1, -0.1], [-0.9, -0.7], [-0.4, -0.9]])


def any_scheme(canvas: Canvas, lit_odds: float) -> tuple[Colour, Colour, bool]:
    """The screen's colour, the digits', and whether they shine."""
    chance = canvas.chance
    if chance.odds(lit_odds):
        light = chance.near(chance.choice(LIGHTS), 25)
        screen = (30, 60, 215) if light[0] > 200 < light[2] and chance.odds(0.45) else mix(BLACK, light, 0.14)
        screen = mix(screen, STEEL, chance.uniform(0.2, 0.5)) if chance.odds(0.15) else screen  # in daylight
        return mix(screen, BLACK, chance.random() * 0.7), light, True
    grey = mix(chance.choice(UNLIT), chance.choice([WHITE, BLACK]), chance.uniform(0, 0.5 if canvas.rough else 0.3))
    screen = chance.near(chance.choice(BACKLIGHTS), 18) if chance.odds(0.25) else chance.near(grey, 7)
    fading = chance.choice([0.05, 0.25, chance.uniform(0.2, 0.72 if canvas.rough else 0.5)])
    return screen, mix(chance.near(chance.choice([BLACK, BLACK, (20, 25, 60)]), 12), screen, fading), False


def draw_bezel(canvas: Canvas, half: Array, paper: Colour, body: Colour) -> Array:
    """Return the outline of the bare screen."""
    chance = canvas.chance
    square = slab(1, 1, squareness=chance.log_uniform(12, 90))
    bezel, width = chance.choice([BLACK, BLACK, body, STEEL]), chance.log_uniform(0.05, 0.45)
    canvas.fill(square * (half + width), bezel)
    wall = np.array([chance.gauss(0, 0.06), chance.gauss(0, 0.06)])
    canvas.fill(square * (half + 0.06) + wall, mix(bezel, chance.choice([BLACK, WHITE]), 0.4))
    canvas.fill(square * half, paper)
    return np.asarray(square * half)


def draw_glass(canvas: Canvas, outline: Array, paper: Colour, lit: bool) -> None:
    """The bezel's shadow, contrast that fades with the angle of view, reflections, dust and scratches."""
    chance, half = canvas.chance, outline.max(axis=0)
    film, most = Film(chance), 1 if canvas.rough else 0.55
    if chance.odds(0.15):  # a catalogue's picture
        return
    if chance.odds(0.5):
        film.edge(paper, most * chance.uniform(0.1, 0.55))
    across, down = (1 + X * chance.choice([1, -1])) * half[0], (1 + Y * chance.choice([1, 1, 1, -1])) * half[1]
    inside = np.minimum(across - chance.uniform(0, 0.6), down - chance.uniform(0.05, 1))
    film.add(SHADE, most * chance.uniform(0.1, 0.65) * np.clip(0.5 - inside / chance.log_uniform(0.1, 1.2), 0, 1))
    if chance.odds(0.5):
        film.mirror(canvas, most * chance.log_uniform(0.08, 0.4 if lit else 0.55))
    for _ in range(chance.choice([0, 1, 1, 2])):
        film.edge(chance.choice([LIGHT, SHADE]), most * chance.uniform(0.05, 0.35))
    if chance.odds(0.25):
        film.glare(most * chance.uniform(0.3, 0.95))
    if chance.odds(0.2):
        film.stain(chance.near((150, 140, 120), 25), most * chance.uniform(0.1, 0.45), -0.5)
    film.lay(canvas, outline)
    if chance.odds(0.2):
        starts = np.array([[chance.uniform(-0.9, 0.9), chance.uniform(-0.9, 0.9)] for _ in range(6)]) * half
        ends = starts + [[chance.gauss(0, reach), chance.gauss(0, reach)] for reach in (0.04, 0.04, 0.04, 0.5, 1, 1)]
        canvas.fill(bars(starts, np.clip(ends, -half, half), 0.03, 0.01), chance.choice([WHITE, BLACK]), 0.4)


def draw_icon(canvas: Canvas, at: Array, size: float, style: Lettering) -> list[Text]:
    """A battery, a heart, an arrow, a ring, signal bars or a word, within `size` of a place."""
    chance, local = canvas.chance, canvas.within(affine(np.eye(2) * size, at))
    if chance.odds(0.4):
        return [canvas.write(chance.choice(FLAGS.split()), at, replace(style, height=0.8 * size))]
    feet = np.c_[np.linspace(-0.7, 0.7, 4), np.full(4, 0.4)]
    cell = [box(-1, 1, -0.6, 0.6), box(-0.85, 0.85, -0.45, 0.45), box(1.02, 1.2, -0.2, 0.2)]
    shapes = [
        np.array([*cell, *bars(feet, feet - [0, 0.8], 0.25, 0.25)[: chance.randint(1, 4)]]),
        HEART,
        band(0.65, 0.9),
        arc(0.5),
        np.array([[-1, -0.6], [1, -0.6], [0, 1]]) * chance.choice([1, -1]),
        bars(feet, feet - np.outer([0.3, 0.6, 0.9, 1.2], [0, 1]), 0.3, 0.3),
    ]
    local.fill(chance.choice(shapes), style.colour)
    return []


def draw_strip(canvas: Canvas, left: float, right: float, y: float, style: Lettering) -> list[Text]:
    """A line of icons, a bar graph or a pulse's trace, 0.6 high."""
    chance, xs = canvas.chance, np.linspace(left, right, canvas.chance.randint(16, 48))
    if chance.odds(0.6):
        places = chance.sample(np.linspace(left + 0.4, right - 0.4, 4).tolist(), chance.randint(1, 4))
        return [text for x in places for text in draw_icon(canvas, np.array([x, y]), chance.uniform(0.2, 0.33), style)]
    xs, width = xs[: chance.randint(4, len(xs))], (xs[1] - xs[0]) * chance.uniform(0.4, 0.9)
    heights = 0.05 + 0.5 * (xs * chance.uniform(0.5, 1.2) % 1) ** 2 if chance.odds(0.4) else np.full(len(xs), 0.3)
    feet = np.c_[xs, np.full(len(xs), y + 0.25)]
    canvas.fill(bars(feet, feet - np.outer(heights, [0, 1]), width, width), style.colour)
    return []


def draw_risk_bar(canvas: Canvas, x: float, half_height: float, ink: Colour) -> None:
    """The upright row of blocks beside a monitor's numbers, which looks much like a 1."""
    chance, count = canvas.chance, canvas.chance.randint(4, 8)
    coloured, step, half = chance.odds(0.5), 1.7 * half_height / count, chance.uniform(0.06, 0.15)
    for index in range(count if coloured else chance.randint(1, count)):
        colour, foot = [GREEN, YELLOW, ORANGE, RED][4 * index // count], 0.85 * half_height - index * step
        canvas.fill(box(x - half, x + half, foot - 0.8 * step, foot), colour if coloured else ink)
