"""What a ruler or a tape is made of, and what is fixed to it, holds it or points at it."""

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.boards import any_wood, draw_soft_shadow, draw_solid, inlay, surface
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, ORANGE, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.rules import Print, box, shade
from baseline.synthetic.shadows import draw_edge_shadow
from geometry.plane import affine, rotation

LEAST_INK_CONTRAST = 55  # in brightness
SKINS = ((238, 195, 175), (222, 165, 135), (190, 130, 95), (120, 80, 60))


def _any_stock(chance: Chance, tape: bool) -> tuple[str, Colour]:
    bright = chance.colour((0.3, 0.9), (0.7, 1))
    if tape:
        blade = chance.choice([YELLOW] * 4 + [(232, 225, 90), (200, 170, 40), WHITE, WHITE, STEEL, bright])
        return chance.choice(["curved", "curved", "plastic"]), chance.near(blade, 15)
    material = chance.choice(["wood"] * 3 + ["metal", "metal", "plastic", "plastic", "clear", "clear"])
    colours: dict[str, list[Colour]] = {
        "wood": [any_wood(chance)],
        "metal": [STEEL, STEEL, (205, 205, 210), (125, 125, 130), BRASS],
        "plastic": [WHITE, WHITE, WHITE, BLACK, bright],
        "clear": [WHITE, WHITE, bright],
    }
    return material, chance.near(chance.choice(colours[material]), 10)


def draw_blade(canvas: Canvas, top: float, bottom: float, tape: bool, ground: Colour) -> Colour:
    """The bare ruler. Return an ink that shows on it."""
    chance = canvas.chance
    material, paper = _any_stock(chance, tape)
    body = box(-1.02, 1.02, top, bottom)
    if material == "clear":
        opacity = chance.uniform(0.08, 0.45) if canvas.rough and sum(ground) > 330 else 0.6
        canvas.fill(body, paper, opacity)
        bevel = chance.uniform(0.2, 0.6)
        edges = np.array([box(x - 0.015, x + 0.015, top, bottom) for x in (-1.02, -bevel, bevel, 1.02)])
        canvas.fill(edges + [0.03, 0], WHITE, chance.uniform(0.2, 0.8))
        ends = np.array([box(-1, 1, y - 0.015, y + 0.015) for y in (top, bottom)])
        canvas.fill(np.vstack([edges, ends]), BLACK, chance.uniform(0.15, 0.45))
        return chance.near(BLACK)
    draw_edge_shadow(canvas, body, 0.7 if tape else 0.25)
    if not tape and chance.odds(0.4):  # its thickness
        canvas.fill(body + [chance.gauss(0, 0.1), 0], mix(paper, BLACK, chance.uniform(0.2, 0.6)))
    inlay(canvas, body, surface(chance, paper, material))
    if chance.odds(0.35):
        shade(canvas, -1, 1, top, bottom, 0.2)
    inks = [BLACK] * 8 + [RED, BLUE] * (not tape) + [RED, (70, 40, 25)] * (material == "wood")
    clear = [ink for ink in inks if np.mean(paper) - np.mean(ink) > LEAST_INK_CONTRAST]
    return chance.near(chance.choice(clear or [WHITE]))


def draw_hook(work: Print, zero: float) -> None:
    """The riveted tab at a tape's zero."""
    canvas, chance = work.canvas, work.canvas.chance
    metal, reach = chance.near(chance.choice([STEEL, STEEL, BLACK, BRASS]), 20), chance.uniform(0.5, 1)
    plate = slab(chance.uniform(0.3, 0.65), reach, (0, zero - reach), chance.uniform(3, 8))
    draw_solid(canvas, plate, metal, 0.8)
    rivets = np.array([arc(0.15, centre=(0, zero - reach * share)) for share in (0.7, 1.5)])
    canvas.fill(rivets + 0.03, BLACK, 0.7)
    canvas.fill(rivets, chance.near(STEEL, 40))
    lean = chance.choice([0, chance.uniform(-0.8, 0.8)])  # the lip hangs down, and shows from the side
    canvas.fill(box(min(-1, lean - 1), max(1, lean + 1), zero, zero + chance.uniform(0.05, 0.14)), metal)
    work.hide_under(plate)


def draw_case(work: Print, mouth: float) -> None:
    """A tape's case, seen from above or from the side. The blade leaves it at this y."""
    canvas, chance = work.canvas, work.canvas.chance
    size, above = chance.uniform(2, 3.5), chance.odds(0.4)
    wide = chance.uniform(1.4, 1.9) if above else size * chance.uniform(0.8, 1)
    centre = np.array([chance.choice([-1, 1]) * (wide - 1.4) * chance.random(), mouth - size - 0.05])
    colour = chance.near(chance.choice([YELLOW, BLACK, STEEL, RED, ORANGE, BLUE, chance.colour()]))
    trim, shell = chance.choice([BLACK, BLACK, STEEL, YELLOW]), slab(wide, size, centre, chance.uniform(2.5, 6))
    canvas.fill(shell + [chance.gauss(0, 0.4), -0.1], BLACK, 0.25)
    canvas.fill(box(-1.2, 1.2, mouth - size, mouth), mix(chance.choice([colour, trim]), BLACK, 0.3))
    draw_solid(canvas, shell, colour, 0.6)
    badge = slab(wide * 0.6, size * 0.6, centre, chance.choice([2, 2, 5]))
    canvas.fill(badge, trim)
    canvas.fill(slab(0.45, 0.35, (0, mouth - 0.6), 5), chance.choice([BLACK, RED, trim]))
    style = Lettering(canvas.assets.any_font(chance), 0.17 * size, WHITE if trim == BLACK else BLACK, 0.8)
    work.word(chance.choice(["5m", "25FT", "3m", clutter.any_word(chance)[:6]]), centre, style, 270)


def draw_finger(work: Print, tip: tuple[float, float], turn_deg: float) -> None:
    """It reaches from its tip down the y axis, before it is turned."""
    chance, placed = work.canvas.chance, affine(rotation(turn_deg), tip)
    canvas, half = work.canvas.within(placed), chance.uniform(0.55, 1)
    skin = chance.near(chance.choice(SKINS), 8) if chance.odds(0.9) else chance.colour((0, 0.6))
    outline = np.vstack([arc(half, -90, 90, (0, half)), np.array([[1.25, 5], [1.6, 7], [-1.6, 7], [-1.2, 5]]) * half])
    draw_soft_shadow(canvas, outline + [chance.gauss(0, 0.15), 0], 0.35)
    draw_solid(canvas, outline, skin, 0.15)
    nail = mix(skin, (245, 205, 205), 0.6) if chance.odds(0.85) else chance.colour()
    canvas.fill(slab(0.6 * half, 0.7 * half, (0, 0.9 * half), 2.8), nail, 0.85)
    canvas.fill(np.array([box(-0.6, 0.6, y, y + 0.05) for y in (2.5, 2.7, 2.95)]) * half, BLACK, 0.12)
    work.hide_under(outline @ rotation(turn_deg).T + tip)


def draw_mark(canvas: Canvas, side: int, y: float, table: Colour) -> Colour:
    """A wedge, an arrow, a pencil or its line, at a ruler's edge. Return its colour."""
    chance, kind = canvas.chance, canvas.chance.choice(["wedge", "arrow", "pencil", "pencil", "line"])
    colour = chance.choice([BLACK, BLACK, RED, BLUE]) if sum(table) > 400 else BLACK if sum(table) > 250 else WHITE
    turn = chance.uniform(-50, 50) if kind == "pencil" else 0
    local = canvas.within(affine(np.diag([side, 1.0]) @ rotation(turn), [side * chance.uniform(0.85, 1.02), y]))
    wedge = np.array([[0, 0], [0.85, -0.25], [0.85, 0.25]])
    if kind == "pencil":
        paint = chance.near(chance.choice([RED, YELLOW, BLUE, GREEN, BLACK]))
        local.fill(bars(np.array([0.1, 0]), np.array([5.5, chance.gauss(0, 0.9)]), 0.1, 0.6), BLACK, 0.2)
        local.fill(box(0.85, 5.5, -0.25, 0.25), paint)
        local.fill(box(0.85, 5.5, 0.08, 0.25), mix(paint, BLACK, 0.35))
        local.fill(wedge, (225, 190, 140))
        local.fill(wedge * 0.35, BLACK)
        return BLACK
    if kind != "wedge":
        half = 0.05 if kind == "arrow" else 0.025
        local.fill(box(0.3 * (kind == "arrow"), chance.uniform(1, 2.2), -half, half), colour)
    if kind != "line":
        local.fill(wedge * (0.7 if kind == "arrow" else 1), colour)
    return colour
