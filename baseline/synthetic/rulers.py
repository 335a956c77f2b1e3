"""Rulers and tapes: beside a thing, standing in snow, or pulled from a case."""

import numpy as np

from baseline.synthetic.boards import WOOD, blobs, draw_soft_shadow, draw_weather, surface
from baseline.synthetic.canvas import Canvas, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, STEEL, WHITE, Colour, mix
from baseline.synthetic.ruler_fittings import draw_blade, draw_case, draw_finger, draw_hook, draw_mark
from baseline.synthetic.ruler_print import draw_scales
from baseline.synthetic.rules import Print, Rule, along_axis, box
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.things import draw_table, draw_thing
from baseline.units import UNITS
from geometry.parts import Pointer, Role
from geometry.plane import ray
from geometry.regions import Instrument

LYING = (90, 90, 90, 90, 0, 60, 270)
SNOW = (232, 235, 245)


def _draw_ruler(
    work: Print, aspect: float, first: float, tape: bool, ground: Colour, buried: float = 0
) -> tuple[Rule, str, int]:
    """A ruler that shows values from `first` up. Return its main scale, that one's unit, and the side that it is on."""
    ink = draw_blade(work.canvas, -aspect, aspect + buried, tape, ground)
    scale = draw_scales(work, aspect, first, tape, ink, ground)
    draw_weather(work.canvas, box(-1, 1, -aspect, aspect), outdoors=bool(buried))
    if tape and not first:
        draw_hook(work, aspect)
    return scale


def _hold(work: Print, aspect: float, side: int, odds: float) -> None:
    """At times, a finger from this side. In a fair picture it stops short of the other side's print."""
    chance = work.canvas.chance
    if chance.odds(odds):
        tip = side * chance.uniform(-0.4 if work.canvas.rough else 0.65, 0.9), aspect * chance.uniform(-0.8, 0.6)
        draw_finger(work, tip, -90 * side + chance.uniform(-35, 35))


def _ruler(work: Print, aspect: float, value: float, unit: str, pointers: list[Pointer], question: str) -> list[Drawn]:
    ends = [along_axis(0, end, Role.END) for end in (aspect, -aspect)]
    parts = work.parts(Instrument.RULER, aspect, -aspect, pointers + ends)
    return [Drawn(parts, value, UNITS[unit], 0.1 if unit == "cm" else 1 / 16, f"{question} in {unit}?")]


def _lay_thing(work: Print, start: float, end: float, side: int, table: Colour) -> Pointer:
    """Between two values of y: beside the ruler, against it, over its edge, or in a rough picture right on it."""
    canvas, chance, length = work.canvas, work.canvas.chance, (start - end) / 2
    half = np.array([min(max(length * chance.log_uniform(0.12, 1.3), 0.15), 3), length])
    gaps = [chance.uniform(0, 0.6), chance.uniform(0, 0.6), 0, chance.uniform(-0.1, 0)]
    gaps += [chance.uniform(0.5, 2), chance.uniform(-1, 0), -min(1 + half[0], 1.6)] * canvas.rough
    centre = np.array([side * (1.03 + half[0] + chance.choice(gaps)), (start + end) / 2])
    pointer = draw_thing(canvas, centre, half, table)
    work.hide_under(pointer.outline)
    return pointer


@appearance("ruler", 2.5, "length", aspects=(2.5, 9), turns_deg=LYING)
def ruler(canvas: Canvas, aspect: float) -> list[Drawn]:
    """On a table, with a thing beside it or a mark at its edge."""
    chance, work = canvas.chance, Print(canvas)
    table, tape = draw_table(canvas, box(-1.8, 1.8, -1.8, 1.8) * (aspect + 1)), aspect > 3.5 and chance.odds(0.35)
    rule, unit, side = _draw_ruler(work, aspect, 0, tape, table)
    if tape and chance.odds(0.4):
        draw_case(work, -aspect)
    _hold(work, aspect, -side, 0.15)
    if chance.odds(0.2):
        value = chance.uniform(0.1, 0.95) * rule.high
        y = float(rule.y(value))
        mark = along_axis(y + 0.01, y, colour=draw_mark(canvas, side, y, table))
        return _ruler(work, aspect, value, unit, [mark], "What does the mark show")
    size = chance.uniform(0.07 if canvas.rough else 0.2, 0.8) * rule.high
    first = chance.choice([0, chance.uniform(0, 0.95 * rule.high - size)])
    start, end = rule.y([first, first + size])
    pointer = _lay_thing(work, start, end, side, table)
    return _ruler(work, aspect, size, unit, [pointer], "What is the length of the object beside the ruler")


def _draw_snow(canvas: Canvas, aspect: float, ground: Colour) -> None:
    """Up to a skyline, with the ruler's shadow and the hollow that it made."""
    chance = canvas.chance
    skyline, reach = aspect * chance.uniform(-2, 0.7), 2.2 * aspect
    field = box(-reach, reach, skyline, aspect + reach / 2) + np.outer([1, -1, 0, 0], [0, chance.gauss(0, 0.4)])
    canvas.paste(field, surface(chance, ground, chance.choice(["grainy", "grainy", "plastic"]), (128, 128)))
    foot = np.array([0, aspect])
    if chance.odds(0.35):
        far = foot + ray(chance.choice([-1, 1]) * chance.uniform(35, 110)) * aspect
        canvas.fill(bars(foot, far, 0.7, 1), (30, 45, 100), chance.uniform(0.08, 0.35))
    hollow = slab(chance.uniform(1.2, 2.2), chance.uniform(0.15, 0.6), foot, 2)
    draw_soft_shadow(canvas, hollow, chance.uniform(0, 0.35))


@appearance("depth ruler", 1.6, "length", aspects=(2.6, 9), type="ruler")
def depth_ruler(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Standing in snow or sand."""
    chance, work = canvas.chance, Print(canvas)
    ground = chance.near(mix(SNOW, chance.choice([SNOW, STEEL, BLUE, WOOD]), chance.uniform(0, 0.4)), 6)
    ground = mix(ground, BLACK, chance.choice([0, 0, 0.45]) * chance.random())
    _draw_snow(canvas, aspect, ground)
    bare = canvas.pixels.copy()
    rule, unit, _ = _draw_ruler(work, aspect, chance.uniform(0.5, 25), chance.odds(0.3), ground, buried=0.5)
    xs, ragged = np.linspace(-2, 2, 25), chance.uniform(0.01, 0.08 if canvas.rough else 0.04)
    edge = np.c_[xs, aspect + chance.generator().normal(0, ragged, len(xs)) + xs * chance.gauss(0, 0.07)]
    canvas.restore(np.vstack([edge, [[2, aspect + 1.5], [-2, aspect + 1.5]]]), bare)
    if chance.odds(0.5):
        crumbs = blobs(chance, box(-1.7, 1.7, aspect, aspect + 0.4), 24, 2.5 * ragged)
        canvas.fill(crumbs + [0.02, 0.03], BLACK, 0.12)
        canvas.fill(crumbs, mix(ground, WHITE, 0.3))
    return _ruler(work, aspect, rule.low, unit, [], "What is the depth of the snow")


@appearance("tape measure", 1.9, "length", aspects=(3, 16), turns_deg=LYING)
def tape_measure(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, work = canvas.chance, Print(canvas)
    table = draw_table(canvas, box(-1.8, 1.8, -1.8, 1.8) * (aspect + 1)) if chance.odds(0.45) else WHITE
    rule, unit, side = _draw_ruler(work, aspect, chance.choice([0, 0, chance.uniform(0, 280)]), True, table)
    draw_case(work, -aspect)
    _hold(work, aspect, -side, 0.15)
    return _ruler(work, aspect, rule.high, unit, [], "How far is the tape measure pulled out")
