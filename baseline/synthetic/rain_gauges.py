"""Rain gauges: printed tubes, moulded wedges, and those whose water magnifies a panel behind it."""

from dataclasses import replace

import numpy as np

from baseline.synthetic import vessel_props as props
from baseline.synthetic.canvas import Canvas, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, GREEN, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.glassware import (
    OIL,
    Body,
    Medium,
    any_view,
    draw_drops,
    draw_filled,
    draw_meniscus,
    rounded,
    see_through,
)
from baseline.synthetic.graduations import (
    Graduation,
    Style,
    any_count,
    any_ink,
    any_style,
    print_pair,
    print_single,
    reading,
)
from baseline.synthetic.rules import Print, box, shade
from baseline.synthetic.scene import Drawn, appearance
from geometry.plane import Array
from geometry.regions import Instrument

WOOD = (120, 95, 70)
SIZES = (("inch", 1, 10, 6), ("inch", 1, 4, 6), ("inch", 0.5, 5, 11), ("inch", 0.1, 10, 10), ("mm", 5, 5, 8),
         ("mm", 5, 5, 8), ("mm", 10, 10, 12), ("mm", 10, 5, 12))  # fmt: skip
BESIDE = {("inch", 1): ("mm", 20, 4), ("inch", 0.5): ("mm", 10, 5), ("mm", 10): ("inch", 0.5, 5)}


def _draw_mount(canvas: Canvas, body: Body) -> None:
    """A post with a bracket, a spike, or a wire cradle."""
    chance, radius = canvas.chance, body.radii[1]
    if chance.odds(0.7):
        top = chance.choice([body.bottom - 0.6, body.bottom - 0.6, chance.uniform(body.top, body.bottom)])
        x, half = chance.gauss(0, 0.4), radius * chance.uniform(0.8, 1.7)
        wood = mix(chance.near(WOOD), chance.choice([BLACK, STEEL]), chance.uniform(0, 0.7))
        canvas.fill(box(x - half, x + half, top, body.bottom + 6), wood)
        shade(canvas, x - half, x + half, top, body.bottom + 6, 0.2)
        canvas.fill(slab(0.7 * radius, 1.1, (0, body.bottom + 0.9), 8), chance.choice([STEEL, OIL, WHITE]), 0.45)
        canvas.fill(arc(0.18, centre=(0, body.bottom + 1)), BLACK)
        return
    colour = chance.near(chance.choice([BLACK, BLACK, STEEL, GREEN]))
    canvas.fill(box(-0.25, 0.25, body.bottom, body.bottom + 6), colour)
    if chance.odds(0.6):
        cradle = arc(1, 90, 270)[::3] * [max(body.radii) + 0.4, body.bottom - body.top] + [0, body.top + 0.3]
        canvas.stroke(cradle, 0.16, colour)


def _print_on_panel(canvas: Canvas, body: Body, aspect: float, level: float) -> tuple[Print, Style]:
    """The panel lies behind the water, which widens it and its print."""
    chance, dry = canvas.chance, canvas.chance.uniform(0.62, 0.85)

    def magnified(points: Array) -> Array:
        x, y = points[..., 0], points[..., 1]
        return np.stack([x * np.interp(y, body.heights, body.radii) * np.where(y > level, 0.93, dry), y], axis=-1)

    navy = mix(chance.near(BLUE, 30), chance.choice([BLACK, GREEN]), chance.uniform(0, 0.45))
    paper, ink = chance.choice([(navy, WHITE)] * 4 + [(WHITE, BLACK), (YELLOW, BLACK), (mix(GREEN, BLACK, 0.4), WHITE)])
    above, below = box(-1, 1, -aspect - 0.9, level), box(-1, 1, level + 1e-3, aspect + 0.15)
    canvas.fill(magnified(above), mix(paper, STEEL, chance.uniform(0, 0.4)), chance.uniform(0.75, 1))
    canvas.fill(magnified(below), paper, 0.95)
    if chance.odds(0.6):  # a border, which the water pushes out of sight
        sides = [box(side * 0.9, side * 1.08, -aspect, level) for side in (1, -1)]
        canvas.fill(magnified(np.array(sides)), ink, 0.8)
    style = any_style(canvas, chance.near(ink, 12), 0.95)
    lettering = replace(style.lettering, height=chance.uniform(0.45, 0.85))
    return Print(canvas, surface=magnified), replace(style, lettering=lettering, width=chance.uniform(0.05, 0.11))


def _print_on_wall(canvas: Canvas, body: Body, aspect: float) -> tuple[Print, Style]:
    chance = canvas.chance
    ink, opacity = any_ink(canvas, aspect, (WHITE, WHITE, WHITE, BLACK, BLACK, BLACK, RED, BLUE))
    relief = 0.025 * (sum(ink) > 600 and chance.odds(0.4))
    style = any_style(canvas, ink, min(1.4, 1.05 * body.radius(aspect)))
    return Print(canvas, surface=body.wrap, opacity=opacity, relief=relief), style


def _weather(canvas: Canvas, body: Body, level: float) -> None:
    """Mist and drops on the dry wall, and plastic that the sun has yellowed."""
    chance = canvas.chance
    tone: Colour = chance.near(chance.choice([WHITE, STEEL, mix(OIL, STEEL, 0.5), mix(OIL, WHITE, 0.5)]), 15)
    if canvas.rough and chance.odds(0.45):
        mist = Medium(
            tone, chance.uniform(0.15, 0.65), rim=chance.uniform(-0.3, 0.4), gloss=0.3, lights=chance.getrandbits(32)
        )
        see_through(canvas, body, body.between(body.top, level), mist)
        canvas.fill(body.between(level, body.bottom), tone, mist.cloud * chance.uniform(0, 0.7))
    if chance.odds(0.35):
        count = chance.randint(30, 400) if canvas.rough else 25
        draw_drops(canvas, body, body.top, level, count, chance.uniform(0.03, 0.06))
    if chance.odds(0.25):  # silt
        canvas.fill(body.between(body.bottom - chance.uniform(0.15, 0.4), body.bottom), chance.near(WOOD, 30), 0.6)


def _draw_funnel(canvas: Canvas, body: Body) -> None:
    """It sits on an outer cylinder, which catches the overflow."""
    chance, wide = canvas.chance, body.radii[0] * canvas.chance.uniform(1.8, 3)
    outer = replace(body, heights=(body.top - 1.5, body.bottom), radii=(wide, wide))
    funnel = replace(body, heights=(body.top - 1.5, body.top), radii=(wide, body.radii[0]))
    if chance.odds(0.6):
        canvas.fill(outer.between(outer.top, outer.bottom), WHITE, chance.uniform(0.05, 0.25))
        canvas.stroke(outer.between(outer.top, outer.bottom), 0.08, STEEL, 0.5)
    canvas.fill(funnel.between(funnel.top, funnel.bottom), chance.choice([WHITE, chance.colour()]), 0.7)


@appearance("rain gauge", 1.9, "level", aspects=(3, 11))
def rain_gauge(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    panel = aspect < 7 and chance.odds(0.45)
    unit, step, parts, most = chance.choice([SIZES[0], SIZES[2], SIZES[2]] if panel and chance.odds(0.75) else SIZES)
    radius = chance.uniform(0.9, 1.2) if panel else chance.uniform(1, 1.6)
    flare = chance.uniform(1.05, 1.45) if panel or chance.odds(0.45) else 1
    marks = Graduation(unit, step, parts, any_count(chance, aspect * (2 if panel else 1.2), most), 0, flare**-0.6)
    rule, value = marks.rule(aspect), marks.any_value(chance)
    level, top = float(rule.y(value)), -aspect - chance.uniform(1.3, 2.3)
    body = any_view(canvas, rounded(chance, top, aspect + 0.15, (radius * flare, radius)))
    body = replace(body, slant=body.slant - 0.05)
    props.draw_setting(canvas, body, aspect, held=0.08)
    _draw_mount(canvas, body)
    water = draw_filled(canvas, body, level, chance.odds(0.92))
    work, style = _print_on_panel(canvas, body, aspect, level) if panel else _print_on_wall(canvas, body, aspect)
    if not panel and radius > 1.15 and (unit, step) in BESIDE and chance.odds(0.7):
        print_pair(work, marks, Graduation(*BESIDE[unit, step], 0), aspect, style)
    else:
        layouts = ["ladder"] * 4 + ["beside"] if panel else ["beside", "beside", "above", "centred", "ladder"]
        print_single(work, marks, rule, aspect, style, chance.choice(layouts))
    if panel:
        draw_meniscus(canvas, body, level, water)
    elif chance.odds(0.1):  # a float, which is read at its foot
        canvas.fill(body.between(level - 0.12, level), chance.near(RED, 30), 0.85)
    _weather(canvas, body, level)
    if not panel and chance.odds(0.25):
        _draw_funnel(canvas, body)
    if not panel and chance.odds(0.35):
        props.draw_holder(work, body, aspect, level)
    return reading(work, Instrument.RAIN_GAUGE, marks, rule, aspect, value, water.colour)
