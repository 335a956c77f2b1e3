"""The glass over a face: reflections, fog, dust and cracks."""

import cv2
import numpy as np

from baseline.synthetic.backdrops import texture
from baseline.synthetic.canvas import Canvas, arc, band, bars
from baseline.synthetic.chance import BLACK, WHITE, Chance
from baseline.synthetic.noise_fields import noise
from baseline.synthetic.soft_light import bounds, shade, whiten
from geometry.plane import Array, ray, rotation
from geometry.regions import CORNERS

_MAP_PX = 96
_MAP = (_MAP_PX, _MAP_PX)


def any_spot(chance: Chance, reach: float) -> Array:
    return np.array([chance.uniform(-reach, reach), chance.uniform(-reach, reach)])


def _mask(polygons: Array, blur_px: float = 0) -> Array:
    """From 0 to 1, over the square from -1 to 1."""
    points = ((polygons.reshape(-1, *polygons.shape[-2:]) + 1) * _MAP_PX * 4 - 4).astype(np.int32)
    mask = cv2.fillPoly(np.zeros(_MAP, np.uint8), list(points), (255,), cv2.LINE_AA, 3) * np.float32(1 / 255)
    return np.asarray(cv2.GaussianBlur(mask, (0, 0), blur_px) if blur_px else mask)


def _window(chance: Chance) -> Array:
    """Its panes or a row of lamps, bent by the glass."""
    cells = np.mgrid[: chance.randint(1, 3), : chance.randint(1, 3)].reshape(2, -1).T
    panes = (cells[:, None] * chance.uniform(2.15, 2.8) + CORNERS) * [chance.log_uniform(0.04, 0.3) for _ in "xy"]
    panes = panes @ rotation(chance.gauss(0, 20)) + any_spot(chance, 0.7) - 0.2
    return _mask(panes / (1 + 0.2 * (panes**2).sum(axis=-1, keepdims=True)) ** 0.5, chance.log_uniform(0.5, 3))


def _crescent(chance: Chance) -> Array:
    """What the edge of a domed glass catches."""
    turns = np.linspace(0, 1, 16)
    rays = ray(chance.uniform(0, 360) + turns * chance.uniform(40, 170)) * chance.uniform(0.75, 1)
    inner = rays * (1 - chance.log_uniform(0.05, 0.5) * np.sin(np.pi * turns))[:, None]
    return _mask(np.vstack([rays, inner[::-1]]), chance.log_uniform(0.6, 4))


def _sky(chance: Chance) -> Array:
    """All that lies to one side of an edge."""
    side = arc(chance.uniform(1.5, 3))
    shift = ray(chance.gauss(0, 70)) * (side.max() + chance.uniform(-0.3, 0.6))
    return _mask(side + shift, chance.log_uniform(0.5, 5))


def _glint(chance: Chance) -> Array:
    core = _mask(arc(chance.log_uniform(0.03, 0.14)) * [1, chance.uniform(0.4, 1)] + any_spot(chance, 0.75), 1)
    return np.asarray(core + cv2.blur(cv2.blur(core, (17, 17)), (17, 17)) * 2)


def _fog(chance: Chance) -> Array:
    cells = chance.uniform(2, 7)
    drops = noise(chance, (chance.uniform(30, 96),) * 2, _MAP) * chance.uniform(0, 0.25)
    return np.clip(0.5 + 0.4 * noise(chance, (cells, cells), _MAP), 0, 1) * (1 + drops)


def _draw_reflections(canvas: Canvas, face: Array) -> None:
    chance, (middle, half) = canvas.chance, bounds(face)
    inside, corners = _mask((face - middle) / half), CORNERS * half + middle
    if chance.odds(0.25):  # the shadow of a hood, or the photographer's reflection
        darkness = chance.uniform(0.1, 0.55 if canvas.rough else 0.3)
        shade(canvas, corners, 1 - darkness * inside * chance.choice([_sky, _sky, _crescent, _fog])(chance))
        return
    strongest = 0.7 if canvas.rough else 0.35
    lights = chance.choices([_window, _crescent, _sky, _glint, _fog], [3, 3, 2, 2, 1.5], k=chance.randint(1, 2))
    light = np.maximum.reduce([draw(chance) * chance.uniform(0.1, strongest) for draw in lights])
    whiten(canvas, corners, inside * np.minimum(light, 1.2 * strongest))


def _draw_crack(canvas: Canvas) -> None:
    """Jagged lines from a knock near the rim, so that none passes for a needle."""
    chance = canvas.chance
    knock_deg = chance.uniform(0, 360)
    for _ in range(chance.randint(1, 3)):
        way_deg = knock_deg + 180 + chance.choice([-1, 1]) * chance.uniform(25, 60)
        steps = ray([way_deg + chance.gauss(0, 18) for _ in range(7)]) * chance.uniform(0.06, 0.16)
        path = 0.95 * ray(knock_deg) + np.cumsum(steps, axis=0) - steps[0]
        canvas.fill(bars(path[:-1], path[1:], 0.006, 0.004), chance.colour((0, 0.1), (0.3, 1)), 0.6)


def _draw_dust(canvas: Canvas, face: Array) -> None:
    chance, (middle, half) = canvas.chance, bounds(face)
    scatter = chance.generator()
    count, largest = chance.choice([(3, 0.05), (12, 0.025), (70, 0.008)])
    spots = (face[scatter.integers(len(face), size=count)] - middle) * scatter.random((count, 1)) ** 0.5 + middle
    specks = (
        ray(np.arange(0, 360, 45)) * scatter.uniform(0.6, 1, (count, 8, 1)) * scatter.uniform(0.2, 1, (count, 1, 1))
    )
    colour = chance.near(chance.choice([WHITE, BLACK, (120, 85, 45)]))
    canvas.fill(spots[:, None] + specks * largest * half.min(), colour, chance.uniform(0.2, 0.6))


def draw_glass(canvas: Canvas, face: Array) -> None:
    """Reflections, the level of a damping liquid, scratches, stains and shadows."""
    if canvas.print_only:
        return
    chance = canvas.chance
    if chance.odds(0.22):
        canvas.paste(face, texture(chance, canvas.assets, (96, 96)), chance.log_uniform(0.05, 0.35))
    if chance.odds(0.1):
        height = chance.uniform(0.3, 0.75)
        ends = np.array([[-1, 0], [1, 0]]) * np.sqrt(1.1 - height**2) - [0, height]
        for offset, colour in [(0.0, BLACK), (0.012, WHITE)]:
            level = bars(ends[0] + [0, offset], ends[1] + [0, offset], 0.01, 0.012)
            canvas.fill(level, colour, chance.uniform(0.2, 0.7))
    if chance.odds(0.2):
        scratch = bars(any_spot(chance, 1.1), any_spot(chance, 1.1), 0.004, 0.008)
        canvas.fill(scratch, chance.colour((0, 0.2)), 0.4)
    if chance.odds(0.15):  # the glass's own edge
        start, inner = chance.uniform(0, 360), chance.uniform(0.9, 1)
        edge = band(inner, inner + chance.uniform(0.008, 0.03), start, start + chance.uniform(20, 120))
        canvas.fill(edge, WHITE, chance.uniform(0.3, 0.7))
    if chance.odds(0.05):
        _draw_crack(canvas)
    if chance.odds(0.3):
        _draw_dust(canvas, face)
    if chance.odds(0.55):
        _draw_reflections(canvas, face)
