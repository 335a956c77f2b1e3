"""Syringes. The nozzle is at the strip's low end, and the reading is at the front ring of the plunger's seal."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import vessel_props as props
from baseline.synthetic.canvas import Canvas, slab
from baseline.synthetic.chance import BLACK, BLUE, STEEL, WHITE, Colour, mix
from baseline.synthetic.glassware import (
    BLOOD,
    GLINT,
    Body,
    Medium,
    any_glass,
    any_liquid,
    any_view,
    draw_drops,
    draw_walls,
    see_through,
)
from baseline.synthetic.graduations import Graduation, any_count, any_ink, any_style, print_single, reading
from baseline.synthetic.rules import Print, box, shade
from baseline.synthetic.scene import Drawn, appearance
from geometry.regions import Instrument

SIZES = ((0.1, 10, 10), (0.1, 5, 10), (0.5, 5, 6), (1, 5, 5), (1, 5, 10), (1, 2, 10), (2, 4, 6), (5, 5, 6), (10, 10, 6),
         (10, 5, 10))  # fmt: skip
LEGENDS = ("SINGLE USE ONLY", "FOR ORAL USE", "Luer-Lok", "STERILE", "Plastipak", "DISCARD AFTER USE")


def _draw_ends(canvas: Canvas, body: Body, plastic: Colour) -> None:
    """The nozzle with its needle or cap, and the finger grips."""
    chance, end, radius = canvas.chance, body.bottom, body.radii[0]
    hub = chance.choice([plastic, chance.colour((0.3, 0.9), (0.5, 1))])
    if chance.odds(0.6):
        canvas.fill(box(-0.05, 0.05, end, end + 6), STEEL)
    canvas.fill(np.array([[-0.4, end - 0.2], [0.4, end - 0.2], [0.2, end + 2.3], [-0.2, end + 2.3]]), hub, 0.85)
    canvas.fill(
        slab(chance.uniform(0.45, 0.75), chance.uniform(0.1, 0.5), (0, end + 0.5), 6), mix(hub, STEEL, 0.3), 0.8
    )
    canvas.fill(slab(radius * chance.uniform(1.4, 2), 0.15, (0, body.top), 5), mix(plastic, STEEL, 0.4), 0.85)


def _draw_rod(canvas: Canvas, body: Body, start: float, end: float, colour: Colour) -> None:
    """Its ribs cross, so one half lies in shadow."""
    chance = canvas.chance
    half, rib = body.radii[0] * chance.uniform(0.5, 0.85), chance.uniform(-0.3, 0.3)
    canvas.fill(box(-half, half, end, start), colour, chance.uniform(0.25, 0.85))
    canvas.fill(box(rib, chance.choice([half, -half]), end, start), BLACK, chance.uniform(0.03, 0.18))
    canvas.fill(box(rib - 0.06, rib + 0.06, end, start), GLINT, 0.4)
    canvas.fill(slab(body.radii[0] * 1.35, 0.14, (0, end), 5), mix(colour, STEEL, 0.3))
    canvas.fill(body.between(start - 0.3, start - 0.12), mix(colour, STEEL, 0.3), 0.6)


def _draw_seal(canvas: Canvas, body: Body, level: float, thick: float, colour: Colour) -> None:
    chance = canvas.chance
    outer, waist = (replace(body, heights=(0,), radii=(body.radii[0] * share,)) for share in (0.95, 0.82))
    cone = np.vstack([waist.edge(level), [[0, level + chance.choice([0.02, chance.uniform(0.15, 0.5)])]]])
    canvas.fill(cone, colour, chance.uniform(0.4, 0.85 if canvas.rough else 0.55))
    canvas.fill(
        waist.between(level - thick, level), mix(colour, STEEL, chance.uniform(0, 0.35)), chance.uniform(0.7, 1)
    )
    ring = min(thick, chance.uniform(0.12, 0.3))
    fronts = np.linspace(level, level - thick + ring, chance.choice([2, 2, 2, 3]) if thick > 3 * ring else 1)
    canvas.fill(np.array([np.vstack([outer.edge(y - ring), outer.edge(y)[::-1]]) for y in fronts.tolist()]), colour)


def _any_content(canvas: Canvas, barrel: Medium) -> Medium:
    chance = canvas.chance
    if chance.odds(0.25):  # air
        return barrel
    if canvas.rough and chance.odds(0.12):
        return replace(barrel, colour=chance.near(BLOOD), cloud=0.9, dye=1)
    return any_liquid(canvas, barrel, chance.odds(0.45))


@appearance("syringe", 1.9, "level", aspects=(2.5, 11), turns_deg=(180, 180, 90, 270, 270, 0, 135, 225))
def syringe(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    step, parts, most = chance.choice(SIZES)
    marks, radius = Graduation("ml", step, parts, any_count(chance, 1.1 * aspect, most)), chance.uniform(1, 1.35)
    rule, value = marks.rule(aspect), marks.any_value(chance)
    level, top = float(rule.y(value)), -aspect - chance.uniform(2.2, 3.2)
    body = any_view(canvas, Body(0, (top, aspect + 0.1, aspect + 0.5), (radius, radius, 0.4)))
    body = replace(body, slant=body.slant * chance.choice([1, -1]))
    props.draw_setting(canvas, body, aspect, held=0.35)
    plastic = chance.near(WHITE, 12)
    barrel = replace(any_glass(canvas), colour=plastic)
    barrel, rod = (
        replace(barrel, cloud=max(barrel.cloud, 0.2)),
        chance.choice([plastic] * 3 + [chance.colour((0.3, 0.9), (0.7, 1))]),
    )
    content, behind = _any_content(canvas, barrel), canvas.pixels.copy()
    _draw_ends(canvas, body, plastic)
    see_through(canvas, body, body.between(top, level), barrel)
    see_through(canvas, body, body.between(level, body.bottom), content, behind)
    if chance.odds(0.25):
        draw_drops(canvas, body, level, aspect, chance.randint(1, 20), chance.log_uniform(0.03, 0.12))
    thick = chance.uniform(0.6, 1.5) if chance.odds(0.8) else chance.uniform(0.15, 0.35)
    _draw_rod(canvas, body, level - thick, level + top - aspect - 1, rod)
    ink, opacity = any_ink(canvas, aspect, (BLACK,) * 8 + (BLUE,))
    rubber = chance.odds(0.75)  # or the plunger is all plastic
    seal = (
        chance.near(mix(BLACK, STEEL, chance.uniform(0, 0.25)), 10)
        if rubber
        else mix(rod, BLACK, chance.uniform(0.2, 0.5))
    )
    _draw_seal(canvas, body, level, thick, seal)
    draw_walls(canvas, body)
    work = Print(canvas, surface=body.wrap, opacity=opacity)
    style = any_style(canvas, ink, 1.05 * radius, chance.choice([180, 180, 180, 90, 270, 270]))
    print_single(work, marks, rule, aspect, style, chance.choice(["beside"] * 5 + ["above", "centred"]))
    if abs(sum(ink) - sum(seal)) < 120:
        work.hide(level - thick, level)
    if chance.odds(0.5) and props.is_free(work, x := chance.choice([0.85, -0.85]) * radius):
        props.print_lengthwise(work, x, aspect, style, LEGENDS)
    shade(canvas, -radius, radius, top, aspect, 0.2)
    return reading(work, Instrument.VESSEL, marks, rule, aspect, value, content.colour)
