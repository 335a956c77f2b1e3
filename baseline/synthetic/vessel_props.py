"""What stands round a vessel and is not to be read: other glassware, hands, holders and makers' marks."""

from dataclasses import replace

import cv2
import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, bars, slab
from baseline.synthetic.chance import BLACK, STEEL, WHITE, Colour, mix
from baseline.synthetic.glassware import GLINT, Body, draw_filled
from baseline.synthetic.graduations import Style
from baseline.synthetic.rules import Print, box

SKINS = ((235, 190, 165), (215, 160, 130), (170, 115, 85), (105, 70, 50))
GLOVES = ((235, 235, 230), (110, 150, 225), (135, 125, 215), (90, 185, 215), (35, 35, 40))
LEGENDS = ("PYREX", "BORO 3.3", "±5%", "TC 20°C", "In 20°C", "GG-17", "No. 1000", "SIMAX", "BOMEX", "USA", "GLASS")


def draw_hand(canvas: Canvas, body: Body, y: float) -> None:
    """Bare or gloved, with its fingers reaching behind the vessel."""
    chance = canvas.chance
    mask, lean = np.zeros((72, 96), np.uint8), chance.randint(-8, 8)
    for finger in range(4):
        tip = (chance.randint(8, 30), 12 + 15 * finger + lean // 2)
        cv2.line(mask, (66, 17 + 13 * finger), tip, (255,), 11)
    cv2.ellipse(mask, (72, 37), (21, 29), 0, 0, 360, (255,), -1)
    depth = np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3), 9) / 9)
    light = cv2.blur(0.55 + 0.45 * np.roll(depth, chance.choice([-2, 2]), axis=0), (3, 3))
    skin = light[..., None] * chance.near(chance.choice(SKINS + GLOVES), 10)
    size, side = chance.uniform(3.5, 7), chance.choice([1, -1])
    corners = box(-0.8 * size, 1.2 * size, -0.75 * size, 0.75 * size) * [side, 1] + [body.middle, y]
    canvas.stamp(corners, np.dstack([skin, cv2.blur(mask, (2, 2))]).astype(np.uint8))


def draw_setting(canvas: Canvas, body: Body, aspect: float, held: float = 0.15) -> None:
    """Whatever lies behind the vessel. `held` is the odds of a hand."""
    chance = canvas.chance
    if max(body.radii) > 2.5:
        return
    if chance.odds(held):
        draw_hand(canvas, body, aspect * chance.uniform(-1, 1))
    elif chance.odds(0.15):  # an unmarked neighbour, with a level of its own
        radius, top = chance.uniform(0.8, 2.2), body.top * chance.uniform(0, 1)
        x = body.middle + chance.choice([1, -1]) * (max(body.radii) + radius + chance.uniform(0.1, 1.2))
        other = Body(0, (top, body.bottom), (radius * chance.choice([1, 1, 0.4]), radius), body.slant)
        beside = canvas.within(np.array([[1, 0, x], [0, 1, 0], [0, 0, 1]]))
        draw_filled(beside, other, chance.uniform(top + 0.3, body.bottom - 0.3), chance.odds(0.2))


def draw_collar(canvas: Canvas, body: Body, top: float, bottom: float, colour: Colour, reach: float = 0.15) -> None:
    """A cap, a clip or a rack's shelf. Unlike a level, it juts out past the glass."""
    radius = body.radius(top) + reach
    ring = replace(body, heights=(top, bottom), radii=(radius, radius), slant=body.slant * (reach < 1), nearness=0)
    canvas.fill(ring.between(top, bottom), colour)
    canvas.fill(ring.between(top, top + 0.3 * (bottom - top)), mix(colour, GLINT, 0.3))
    canvas.stroke(ring.edge(bottom), 0.06, mix(colour, BLACK, 0.5))


def draw_holder(work: Print, body: Body, aspect: float, level: float) -> None:
    """In front of the print, and clear of the level."""
    canvas, chance = work.canvas, work.canvas.chance
    y, half = chance.uniform(-aspect - 0.8, aspect), chance.log_uniform(0.05, 0.4)
    if abs(y - level) < half + 0.5 or not (canvas.rough or y < -aspect - 0.5 and half < 0.1):
        return
    colour = chance.choice([chance.near(BLACK), chance.near(STEEL), chance.near(WHITE), chance.colour((0.5, 1))])
    draw_collar(canvas, body, y - half, y + half, colour, chance.choice([0.15, 0.3, chance.uniform(1, 4)]))
    work.hide(y - half, y + half)


def draw_rod(canvas: Canvas, body: Body) -> None:
    """For stirring."""
    chance = canvas.chance
    foot = np.array([body.middle + chance.uniform(-0.7, 0.7) * body.radii[-1], body.bottom - 0.3])
    head = np.array([body.middle + chance.uniform(-0.8, 0.8) * body.radii[0], body.top])
    for width, tone in [(chance.uniform(0.3, 0.7), STEEL), (0.2, GLINT), (0.06, BLACK)]:
        canvas.fill(bars(foot, 1.3 * head - 0.3 * foot, width, width), tone, chance.uniform(0.15, 0.45))


def print_makers_marks(work: Print, body: Body, aspect: float, style: Style, capacity: str) -> None:
    """A patch to write on, a name and the capacity, on the side that has more room."""
    chance, radius = work.canvas.chance, body.radius(-aspect / 2)
    x, ink = (1 if body.middle > 0 else -1) * chance.uniform(2.2, 2.6), style.lettering.colour
    if (abs(x) + 0.6) / radius - np.arcsin(min(1, abs(body.middle) / radius)) > 1.4:
        return
    patch = slab(chance.uniform(0.4, 0.7), chance.uniform(0.3, 0.7), (x, 0.3 * aspect), chance.choice([2, 6, 20]))
    work.canvas.fill(work.placed(patch), chance.choice([ink, WHITE]), chance.uniform(0.5, 0.9) * work.opacity)
    lines = [chance.choice(LEGENDS), capacity, clutter.any_word(chance)]
    for text, y in zip(lines, 0.3 * aspect + np.array([-1.7, -1.05, 1.05]), strict=True):
        wide = style.lettering.half_size(text, work.canvas.assets)[0] / style.lettering.height
        work.word(text, (x, y), replace(style.lettering, height=min(0.45, 0.7 / wide)))


def print_lengthwise(work: Print, x: float, aspect: float, style: Style, texts: tuple[str, ...]) -> None:
    """Small words that run along the scale."""
    chance = work.canvas.chance
    text, small = chance.choice(texts), replace(style.lettering, height=chance.uniform(0.17, 0.28))
    if style.lettering.half_size(text, work.canvas.assets)[0] * small.height / style.lettering.height < aspect:
        work.word(text, (x, chance.uniform(-0.3, 0.3) * aspect), small, chance.choice([270, 270, 90]))


def is_free(work: Print, x: float) -> bool:
    """Whether no tick or text lies near an upright line, or beyond it."""
    reach = [np.sign(x) * text.box.corners[:, 0] for text in work.texts] + [
        np.sign(x) * t[:, 0] + 0.3 for t in work.ticks
    ]
    return bool(np.concatenate(reach).max() < abs(work.placed(np.array([x, 0]))[0]) - 0.1)
