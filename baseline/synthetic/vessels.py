"""Things that hold a liquid against a scale: cylinders, tubes, burettes, beakers, flasks, cups and rotameters."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import vessel_props as props
from baseline.synthetic.canvas import Canvas, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, Colour, mix
from baseline.synthetic.glassware import GLINT, Body, any_view, draw_filled, rounded
from baseline.synthetic.graduations import (
    AMBER,
    INKS,
    Graduation,
    Style,
    any_count,
    any_ink,
    any_style,
    print_pair,
    print_single,
    reading,
)
from baseline.synthetic.rules import Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.regions import Instrument

FURTHEST_PRINT = 1.5  # from the axis
FURTHEST_ROUND = 1.1  # in radians round the glass: print beyond it is too narrow to read
CUPS = (  # each scale, with the one that may stand beside it
    (Graduation("ml", 100, 2, 5, 1), Graduation("fl oz", 4, 2, 0)),
    (Graduation("ml", 100, 2, 5, 1), Graduation("cup", 0.5, 2, 0)),
    (Graduation("ml", 50, 2, 5, 1), Graduation("fl oz", 2, 2, 0)),
    (Graduation("ml", 50, 1, 5, 1), Graduation("cup", 0.25, 1, 0)),
    (Graduation("ml", 100, 2, 10, 1), Graduation("pint", 0.25, 1, 0)),
    (Graduation("ml", 200, 2, 5, 1), Graduation("cup", 1, 4, 0)),
    (Graduation("ml", 10, 1, 7, 1), Graduation("fl oz", 0.5, 1, 0)),
    (Graduation("ml", 30, 3, 8, 1), Graduation("fl oz", 1, 2, 0)),
    (Graduation("fl oz", 4, 2, 4, 1), Graduation("cup", 0.5, 2, 0)),
    (Graduation("fl oz", 8, 2, 4, 1), Graduation("cup", 1, 3, 0)),
    (Graduation("fl oz", 2, 2, 8, 1), Graduation("ml", 100, 2, 0)),
    (Graduation("cup", 0.25, 1, 4, 1), Graduation("fl oz", 2, 1, 0)),
    (Graduation("cup", 0.5, 2, 4, 1), Graduation("fl oz", 4, 2, 0)),
    (Graduation("cup", 1, 4, 4, 1), Graduation("ml", 200, 2, 0)),
    (Graduation("L", 1, 2, 4, 1), Graduation("fl oz", 32, 2, 0)),
)


def _turned_aside(canvas: Canvas, radius: float) -> float:
    """Where a glass's middle lies when its scale does not face the camera."""
    spare = max(0, FURTHEST_ROUND - FURTHEST_PRINT / radius)
    return float(radius * np.sin(spare * canvas.chance.uniform(-1, 1) * (1 if canvas.rough else 0.6)))


def _fill(
    canvas: Canvas, body: Body, aspect: float, level: float, inks: tuple[Colour, ...] = INKS
) -> tuple[Print, Style, Colour]:
    """Draw the glass. Return what is needed to print on it, and the liquid's colour."""
    liquid = draw_filled(canvas, body, level, canvas.chance.odds(0.35))
    if min(body.radii) > 1.2 and aspect < 4 and canvas.chance.odds(0.15):
        props.draw_rod(canvas, body)
    ink, opacity = any_ink(canvas, aspect, inks)
    room = min(FURTHEST_PRINT, FURTHEST_ROUND * min(body.radius(-aspect), body.radius(aspect)))
    return Print(canvas, surface=body.wrap, opacity=opacity), any_style(canvas, ink, room), liquid.colour


def _draw_tube(canvas: Canvas, body: Body, aspect: float, marks: Graduation, rule: Rule) -> list[Drawn]:
    chance = canvas.chance
    value = marks.any_value(chance)
    work, style, liquid = _fill(canvas, body, aspect, float(rule.y(value)), (*INKS, BLUE, AMBER, BLACK))
    print_single(work, marks, rule, aspect, style, chance.choice(["above", "above", "above", "beside", "centred"]))
    if chance.odds(0.25) and not canvas.print_only:
        props.draw_holder(work, body, aspect, float(rule.y(value)))
    return reading(work, Instrument.VESSEL, marks, rule, aspect, value, liquid)


def centrifuge_tube(canvas: Canvas, aspect: float) -> list[Drawn]:
    """With a screw cap and a pointed foot."""
    chance = canvas.chance
    step, parts, most = chance.choice([(1, 2, 14), (1, 1, 14), (5, 2, 10), (5, 1, 10), (2, 2, 7), (1, 10, 10)])
    marks = Graduation("ml", step, parts, max(5, any_count(chance, 1.6 * aspect, most)), chance.choice([1, 2]))
    radius, top = chance.uniform(1, 1.4), -aspect - chance.uniform(2.2, 3)
    body = Body(0, (top, aspect + 0.4, aspect + chance.uniform(1.5, 3)), (radius, radius, chance.uniform(0.2, 0.6)))
    body = any_view(canvas, body)
    props.draw_setting(canvas, body, aspect, held=0.3)
    drawn = _draw_tube(canvas, body, aspect, marks, marks.rule(aspect))
    props.draw_collar(canvas, body, top - 1.2, top, chance.colour((0.5, 1), (0.5, 1)), 0.25)
    return drawn


@appearance("measuring cylinder", 1.6, "level", aspects=(3.5, 12))
def measuring_cylinder(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    if chance.odds(0.25):
        return centrifuge_tube(canvas, aspect)
    step, radius = chance.choice([1, 2, 5, 10, 10, 10, 20, 20, 50, 100]), chance.uniform(1, 1.7)
    marks = Graduation("ml", step, 5 if step == 5 else 10, any_count(chance, aspect, 12), chance.choice([0, 1]))
    if step == 20 and chance.odds(0.6):  # these are numbered 30, 50, 70 and on to 250
        marks = replace(marks, first=1, offset=10 + 20 * (12 - marks.count) * chance.odds(0.5))
    rule = marks.rule(aspect)
    body = Body(_turned_aside(canvas, radius), (-aspect - chance.uniform(2, 3.5), rule.start + 0.3), (radius, radius))
    body = any_view(canvas, body)
    props.draw_setting(canvas, body, aspect)
    foot = slab(radius * chance.uniform(1.5, 2.3), 0.5, (body.middle, body.bottom + 0.3), chance.choice([1.5, 2, 4]))
    canvas.fill(foot, chance.choice([WHITE, STEEL, chance.colour()]), chance.uniform(0.4, 1))
    return _draw_tube(canvas, body, aspect, marks, rule)


@appearance("burette", 0.6, "level", aspects=(3.5, 13))
def burette(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Pipettes too. Both count downwards, and a photo often shows only a stretch of one."""
    chance = canvas.chance
    step = chance.choice([1, 1, 1, 1, 0.1, 5])
    marks = Graduation("ml", step, 5 if step == 5 else 10, any_count(chance, 0.8 * aspect, 10))
    marks = replace(marks, offset=chance.choice([0, chance.randint(1, 40)]) * (step == 1))
    radius, end = chance.uniform(1, 1.25), aspect * 1.3 + 1
    body = any_view(canvas, Body(0, (-end - 1, end, end + 1.5), (radius, radius, 0.3)))
    props.draw_setting(canvas, body, aspect)
    canvas.fill(box(-0.25, 0.25, end, end + 4), STEEL, 0.6)
    canvas.fill(slab(1.5, 0.4, (0.3, end + 2), 4), chance.colour())
    return _draw_tube(canvas, body, aspect, marks, Rule(0, step * marks.count, -aspect, aspect))


def _draw_wide(canvas: Canvas, body: Body, aspect: float, marks: Graduation) -> list[Drawn]:
    chance, rule = canvas.chance, marks.rule(aspect)
    props.draw_setting(canvas, body, aspect)
    value = marks.any_value(chance)
    work, style, liquid = _fill(canvas, body, aspect, float(rule.y(value)), (*INKS, WHITE, WHITE, GLINT))
    print_single(work, marks, rule, aspect, style, chance.choice(["beside"] * 4 + ["above", "centred", "centred"]))
    if chance.odds(0.4) and props.is_free(work, -0.6):
        props.print_lengthwise(work, -0.6, aspect, style, ("APPROX. VOL.", "APPROX", "approx. vol.", "VOLUMES"))
    if chance.odds(0.6):
        capacity = f"{rule.high + chance.choice([0, marks.step]):g}{chance.choice(['ml', ' mL'])}"
        props.print_makers_marks(work, body, aspect, style, capacity)
    return reading(work, Instrument.VESSEL, marks, rule, aspect, value, liquid)


@appearance("beaker", 1.4, "level", aspects=(1.5, 3.6))
def beaker(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    count = chance.choice([4, 4, 4, 5, 5, chance.randint(5, 9) if aspect > 2.2 else 4])
    marks = Graduation("ml", chance.choice([10, 20, 20, 25, 50, 50, 100, 100, 200]), chance.choice([1, 2, 2]), count, 1)
    radius, top = max(1.7, aspect * chance.uniform(0.85, 1.4)), -aspect - chance.uniform(1.6, 2.6)
    body = rounded(chance, top, marks.rule(aspect).start - 0.3, (radius, radius), _turned_aside(canvas, radius))
    return _draw_wide(canvas, any_view(canvas, body), aspect, marks)


@appearance("flask", 1.0, "level", aspects=(1.4, 3))
def flask(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    step, count = chance.choice([25, 50, 50, 100, 100, 200]), chance.choice([4, 5])
    marks = Graduation("ml", step, chance.choice([1, 2]), count, 1, chance.uniform(1.1, 1.4))
    shoulder, base = chance.uniform(1.6, 2.2), marks.rule(aspect).start
    wide = shoulder + (aspect + base) * chance.uniform(0.25, 0.38)
    heights = (-aspect - 4.2, -aspect - 2.2, -aspect, base, base + 0.5, base + 0.8)
    radii = (shoulder - 0.6, shoulder - 0.6, shoulder, wide, wide - 0.1, wide - 0.7)
    return _draw_wide(canvas, any_view(canvas, Body(_turned_aside(canvas, shoulder), heights, radii)), aspect, marks)


def _draw_handle(canvas: Canvas, body: Body, aspect: float) -> None:
    chance, side = canvas.chance, canvas.chance.choice([1, -1])
    loop = arc(1, 0, 180)[::4] * [side * 0.6 * aspect, 0.8 * aspect] + [body.middle + side * body.radius(0), -0.6]
    for width, tone in [(0.55, STEEL), (0.15, GLINT)]:
        canvas.stroke(loop, width, tone, chance.uniform(0.3, 0.8))


@appearance("measuring cup", 1.2, "level", aspects=(1.6, 4))
def measuring_cup(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Jugs, shot glasses and feeding bottles too."""
    chance = canvas.chance
    marks, other = chance.choice([pair for pair in CUPS if pair[0].count < 3.2 * aspect])
    radius, flare = max(1.7, aspect * chance.uniform(0.6, 1.2)), chance.uniform(1, 1.4)
    marks, top = replace(marks, bend=flare**-0.5), -aspect - chance.uniform(1.4, 2.4)
    rule, value = marks.rule(aspect), marks.any_value(chance)
    bottom = min(rule.start, aspect + 1.5)
    body = any_view(canvas, rounded(chance, top, bottom, (radius * flare, radius), _turned_aside(canvas, radius)))
    props.draw_setting(canvas, body, aspect)
    _draw_handle(canvas, body, aspect)
    work, style, liquid = _fill(canvas, body, aspect, float(rule.y(value)), (RED, RED, RED, BLACK, BLACK, WHITE, BLUE))
    if chance.odds(0.6):
        print_pair(work, marks, other, aspect, style)
    else:
        print_single(work, marks, rule, aspect, style, chance.choice(["beside", "beside", "above", "ladder"]))
    return reading(work, Instrument.VESSEL, marks, rule, aspect, value, liquid)


@appearance("rotameter", 0.5, "level", aspects=(3.5, 9))
def rotameter(canvas: Canvas, aspect: float) -> list[Drawn]:
    """A ball is read at its middle, and a bob at its top."""
    chance, work = canvas.chance, Print(canvas)
    unit = chance.choice(["L/min", "L/min", "L/h", "m³/h", "gpm"])
    marks = Graduation(
        unit, chance.choice([1, 2, 5, 10, 20, 100]), 5, any_count(chance, aspect, 10), 1, chance.uniform(0.85, 1)
    )
    rule = marks.rule(aspect)
    canvas.fill(slab(1.9, aspect + 3.5), chance.near(chance.choice([BLACK, STEEL, WHITE])))
    canvas.fill(slab(1.4, aspect + 2), chance.near(WHITE, 15))
    canvas.fill(box(-0.5, 0.5, -aspect - 2, aspect + 2), STEEL, chance.uniform(0.1, 0.4))
    value = chance.uniform(marks.step, rule.high)
    level, colour = float(rule.y(value)), chance.near(chance.choice([BLACK, RED, mix(STEEL, BLACK, 0.4)]))
    bob = np.array([[-0.45, 0], [0.45, 0], [0.3, 0.2], [0.3, 0.8], [0, 1.2], [-0.3, 0.8], [-0.3, 0.2]])
    canvas.fill((arc(0.38) if chance.odds(0.5) else bob) + [0, level], colour)
    style = any_style(canvas, chance.near(BLACK), 1.35)
    print_single(work, marks, rule, aspect, style, chance.choice(["beside", "above", "centred"]))
    shade(canvas, -1, 1, -aspect - 2, aspect + 2, 0.25)
    parts = work.parts(Instrument.VESSEL, aspect, -aspect, [along_axis(level + 0.4, level, colour=colour)])
    return [Drawn(parts, value, UNITS[unit], marks.step / 5)]
