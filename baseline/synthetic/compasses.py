"""Compasses: pocket ones in metal cases, and capsules on baseplates."""

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.compass_cards import draw_degrees, draw_meridians, draw_points, draw_rose
from baseline.synthetic.compass_needles import draw_compass_needle
from baseline.synthetic.dials import palette
from baseline.synthetic.metalwork import polish
from baseline.synthetic.pocket_cases import PocketCase, lean
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import cast_shadow
from baseline.synthetic.turning import turning_parts
from baseline.units import UNITS
from geometry.parts import Parts
from geometry.plane import Array, affine, length, ray, rotation
from geometry.regions import Instrument

TOLERANCE_DEG = 4
QUESTION = "What bearing does the north end of the compass needle show, in degrees?"


def _laid_down(canvas: Canvas) -> Array:
    """Compasses lie on tables, so photos show them more aslant than other dials."""
    chance = canvas.chance
    if not canvas.rough or length(lean(canvas)) > 0.5 or chance.odds(0.55):
        return np.eye(3)
    tilt = np.radians(chance.uniform(25, 52))
    return np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / chance.uniform(5, 14), 1]])


def _card_colours(canvas: Canvas) -> tuple[Colour, Colour]:
    chance = canvas.chance
    if chance.odds(0.5):
        paper = chance.colour((0, 0.5), (0.03, 0.25))
        return paper, mix(chance.near(WHITE, 15), chance.choice([paper, BRASS]), chance.uniform(0, 0.4))
    if chance.odds(0.3):  # aged paper, or bare metal
        return mix(chance.choice([BRASS, BRASS, STEEL]), WHITE, chance.uniform(0, 0.7)), chance.near(BLACK)
    return palette(chance, chance.odds(0.1))


def _draw_pocket(card: Canvas, bearing_deg: float) -> Parts:
    chance, case = card.chance, PocketCase.any(card, 0.22)
    paper, ink = colours = _card_colours(card)
    hanger = chance.choice([0, 0, 180, chance.uniform(0, 360)])
    if chance.odds(0.45):
        case.draw_crown(card, hanger, chance.uniform(0.05, 0.13), bow=True)
    if chance.odds(0.15):
        case.draw_lid(card, hanger + 180)
    case.draw_well(card, paper)
    lettered, banded = chance.odds(0.1), chance.odds(0.1)
    edge, edge_ink = palette(chance, sum(paper) > 300) if banded else colours
    if banded:
        card.fill(arc(1.02), edge)
    scale = draw_degrees(card, edge_ink, lettered)
    if banded:
        card.fill(arc(scale.innermost - 0.01), paper)
    texts, room = ([], scale.innermost - 0.03) if lettered else draw_points(card, scale, colours)
    if chance.odds(0.92):
        draw_rose(card, room, colours)
    if chance.odds(0.08):  # the lever that locks the needle
        end = ray(chance.uniform(0, 360))
        card.fill(bars(-0.1 * end, end, 0.07, 0.05), mix(chance.choice([BRASS, STEEL]), paper, 0.35))
    needle, marks = draw_compass_needle(card, bearing_deg, chance.uniform(0.55, 0.92), paper, lean(card), case.shadow)
    clutter.draw_glass(card, case.glass)
    case.draw_rim(card)
    return case.in_sight(turning_parts(Instrument.COMPASS, needle, scale, texts + marks))


def _draw_baseplate(canvas: Canvas, ink: Colour) -> None:
    """Clear or black plastic, with an arrow for the way to go and marks along its edges."""
    chance = canvas.chance
    local, half = canvas.within(affine(rotation(chance.uniform(0, 360)))), chance.uniform(1.15, 1.4)
    tint, opacity = (WHITE, chance.uniform(0.1, 0.5)) if chance.odds(0.8) else (chance.colour((0, 0.6), (0, 0.4)), 1)
    local.fill(slab(half, 2.2, (0, -0.75), 14), tint, opacity)
    starts = np.array([[0, -1.1], [0, -2.4], [0, -2.4], [-0.5, -1.1], [0.5, -1.1]])
    ends = np.array([[0, -2.4], [-0.15, -2.1], [0.15, -2.1], [-0.5, -2.6], [0.5, -2.6]])
    local.fill(bars(starts, ends, 0.02, 0.02), chance.choice([RED, ink]))
    y = np.arange(-2.6, 1.1, chance.uniform(0.04, 0.12))
    for side in (1, -1):
        feet, reach = np.c_[np.full(len(y), side * half), y], np.where(np.arange(len(y)) % 5, 0.07, 0.12)
        local.fill(bars(feet, feet - np.outer(reach, [side, 0]), 0.009, 0.009), chance.choice([RED, ink, ink]))


def _draw_capsule(card: Canvas, bearing_deg: float) -> Parts:
    """The degrees are on a bezel, and the ground shows through the middle."""
    chance, up, shadow = card.chance, lean(card), ray(card.chance.uniform(0, 360)) * card.chance.uniform(0.2, 1)
    bezel = chance.near(chance.choice([BLACK, BLACK, WHITE, WHITE, STEEL, BLUE, RED, YELLOW]), 15)
    ink, outer = WHITE if sum(bezel) < 350 else BLACK, chance.uniform(1.03, 1.14)
    _draw_baseplate(card.within(affine(np.eye(2), -0.2 * up)), BLACK)
    cast_shadow(card, band(0.8, outer), 0.15 * shadow - 0.2 * up, chance.uniform(0.1, 0.6))
    grip = arc(outer) * (1 + chance.choice([0, 0.02]) * np.sign(np.sin(np.arange(120) * np.pi / 2 + 0.5)))[:, None]
    rim = chance.choice([bezel, bezel, BLACK, STEEL, RED])
    card.fill(np.vstack([grip, arc(0.8)[::-1]]) - 0.12 * up, mix(rim, BLACK, 0.4))
    paper, clear = chance.near(WHITE, 15), chance.odds(0.7)
    card.fill(arc(0.85), paper, chance.uniform(0.15 if card.rough else 0.55, 0.8) if clear else 1)
    polish(card, np.vstack([grip, arc(0.9)[::-1]]), rim, 0.3)
    polish(card, band(0.7, 1.02), bezel, chance.uniform(0.02, 0.15))
    scale = draw_degrees(card, ink, lettered=True)
    room = min(scale.innermost, 0.72) - 0.02
    polish(card, band(room, room + chance.uniform(0.01, 0.04)), chance.choice([bezel, STEEL]), 0.5)
    floor = card.within(affine(np.eye(2), -0.05 * up))
    draw_meridians(floor, room - 0.02, BLACK)
    reach = room * chance.uniform(0.8, 1)
    needle, marks = draw_compass_needle(card, bearing_deg, reach, mix(paper, STEEL, 0.8), -0.3 * up, shadow, flat=True)
    clutter.draw_glass(card, arc(1))
    return turning_parts(Instrument.COMPASS, needle, scale, marks)


@appearance("compass", 1.5, "dial", turning=True)
def compass(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    turn = chance.choice([0, chance.gauss(0, 30), chance.uniform(0, 360), chance.uniform(0, 360)])
    placed = _laid_down(canvas) @ affine(rotation(turn))
    bearing = chance.uniform(0, 360) if chance.odds(0.8) else (chance.choice([0, 0, 0, 180]) + chance.gauss(0, 8)) % 360
    parts = (_draw_capsule if chance.odds(0.22) else _draw_pocket)(canvas.within(placed), bearing)
    return [Drawn(parts, bearing, UNITS["°"], TOLERANCE_DEG, QUESTION).moved(placed)]
