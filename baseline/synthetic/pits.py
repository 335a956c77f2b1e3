"""Where meters live: among pipes, under mud and condensation."""

import numpy as np

from baseline.synthetic.canvas import Canvas, band, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, STEEL, WHITE, mix
from baseline.synthetic.films import LIGHT, SHADE, Film, X, Y
from geometry.plane import Array, affine, ray, rotation

MUDS = [(120, 90, 50), (150, 85, 35), (170, 160, 110), (60, 50, 35), (85, 100, 60), (190, 185, 170)]


def _draw_drops(canvas: Canvas) -> None:
    """Condensation: each drop has a dark rim and a spark."""
    chance, noise = canvas.chance, canvas.chance.generator()
    count, middle = chance.randint(20, 160), np.array([chance.gauss(0, 0.25), chance.gauss(0, 0.25)])
    spots = noise.normal(middle, chance.uniform(0.25, 0.6), (count, 2))
    spots = spots[np.hypot(*spots.T) < 0.92, None]
    sizes = noise.uniform(0.25, 1, (len(spots), 1, 1)) * chance.log_uniform(0.012, 0.055 if canvas.rough else 0.025)
    ring = ray(np.arange(10) * 36.0)
    for shape, tone, opacity in [
        (ring + 0.2, BLACK, 0.25),
        (0.85 * ring, WHITE, 0.25),
        (0.25 * ring - 0.3, WHITE, 0.7),
    ]:
        canvas.fill(spots + sizes * shape, tone, opacity)


def draw_dirt(canvas: Canvas, face: Array) -> None:
    """The rim's shadow, yellowing, mud, mist, reflections and drops."""
    chance, most = canvas.chance, canvas.chance.uniform(0.35, 1) if canvas.rough else 0.45
    if chance.odds(0.12):  # a catalogue's picture
        return
    film, rim = Film(chance), np.hypot(X - chance.gauss(0, 0.13), Y - chance.gauss(0, 0.13))
    film.add(SHADE, most * chance.uniform(0.1, 0.7) * np.clip((rim - 0.82) / chance.log_uniform(0.04, 0.4), 0, 1))
    if chance.odds(0.35):
        film.add(chance.choice(MUDS), most * chance.uniform(0.1, 0.4))
    for _ in range(chance.choice([0, 0, 1, 1, 2])):  # it gathers at the rim, and is wiped from the middle
        film.stain(
            chance.near(chance.choice(MUDS)), most * chance.uniform(0.25, 0.8), 2.5 * rim - chance.uniform(1.5, 3)
        )
    if chance.odds(0.25):
        film.stain(chance.near((215, 220, 220), 10), most * chance.uniform(0.25, 0.6), 1 + film.slope())
    if chance.odds(0.4):
        film.mirror(canvas, most * chance.log_uniform(0.1, 0.5))
    if chance.odds(0.5):
        film.edge(chance.choice([LIGHT, SHADE, SHADE]), most * chance.uniform(0.1, 0.5))
    if chance.odds(0.35):
        film.glare(most * chance.uniform(0.5, 1.05))
    film.lay(canvas, face)
    if chance.odds(0.22):
        _draw_drops(canvas)
    if chance.odds(0.07):  # a bubble of air in a wet dial, or a crack
        local = canvas.within(affine(np.eye(2), (chance.gauss(0, 0.2), chance.gauss(0, 0.2))))
        radius, start = chance.uniform(0.15, 0.6), chance.uniform(0, 360)
        for grown, tone in [(0, BLACK), (0.012, WHITE)]:
            local.fill(band(radius + grown, radius + grown + 0.012, start, start + 320), tone, 0.4)


def draw_plumbing(canvas: Canvas) -> None:
    """The pipe with its nuts, and the lid that stands open."""
    chance = canvas.chance
    metal = chance.near(chance.choice([BRASS, BRASS, STEEL, BLUE, BLACK, MUDS[1]]), 25)
    if chance.odds(0.6):
        local, width = canvas.within(affine(rotation(chance.choice([0, 0, 90])))), chance.uniform(0.25, 0.42)
        for share in (1, 0.7, 0.25):
            local.fill(slab(4, width * share, squareness=200), mix(mix(metal, BLACK, 0.4), WHITE, 0.5 * (1 - share)))
        local.fill(np.array([slab(0.2, 1.35 * width, (x, 0), 12) for x in (-1.65, 1.65)]), chance.near(BRASS, 35))
    if chance.odds(0.45):
        lid, colour = chance.uniform(0.3, 1.1), chance.near(chance.choice([BLUE, BLACK, (60, 130, 210), metal]))
        for share in (1, 0.88):
            canvas.fill(slab(1.1 * share, lid * share, (0, -1.15 - lid), 2), mix(colour, BLACK, 3 * (1 - share)))
