"""Draws the instruments that users describe."""

from dataclasses import replace
from functools import partial

import numpy as np

from baseline.synthetic import clutter, legends
from baseline.synthetic.canvas import Canvas, Lettering, arc, slab
from baseline.synthetic.chance import BLUE, ORANGE, RED, STEEL, Chance, Colour, mix
from baseline.synthetic.description import Description, ScaleDescription
from baseline.synthetic.dials import palette
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scales import DrawnScale, ScaleSpec, ScaleStyle, draw_scale, onto_unit_circle
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.parts import Parts, Text, TextKind, Ticks
from geometry.plane import ray
from geometry.regions import Instrument, Region

LEAST_CONTRAST = 200  # in the sum of RGB, between a face and a random colour on it
_REGISTERED: dict[str, Description] = {}


def register_description(description: Description, weight: float = 0) -> str:
    """Make it an appearance, and return its name. Each process must do so; a second call does nothing."""
    if _REGISTERED.get(description.name) != description:
        if description.shape == "dial":
            appearance(description.name, weight)(partial(_dial, description))
        else:
            appearance(description.name, weight, "level", aspects=(3, 8))(partial(_straight, description))
        _REGISTERED[description.name] = description
    return description.name


def _colours(chance: Chance, one: Description) -> tuple[Colour, Colour, Colour]:
    """Face, ink and pointer. Those given vary a little, as they do in photos."""
    given = one.ink or one.pointer
    dark = sum(one.face) < 330 if one.face else sum(given) > 500 if given else chance.odds(0.15)
    paper, ink = palette(chance, dark)
    paper, ink = (chance.near(fixed, 10) if fixed else free for fixed, free in [(one.face, paper), (one.ink, ink)])
    visible = [colour for colour in (RED, ORANGE, BLUE) if abs(sum(colour) - sum(paper)) > LEAST_CONTRAST]
    return paper, ink, chance.near(one.pointer or chance.choice([ink, ink, *visible]), 10)


def _steps(chance: Chance, scale: ScaleDescription) -> tuple[float, int]:
    """The step between numerals, and the divisions in it."""
    span = scale.range[1] - scale.range[0]
    steps = [m * 10.0**e for e in range(-4, 6) for m in (1, 2, 5)]
    step = scale.major or chance.choice([step for step in steps if 4 <= span / step <= 12])
    if scale.minor:
        return step, round(step / scale.minor)
    return step, chance.choice([parts for parts in (2, 5, 10) if parts * span / step <= 100])


def _reading(chance: Chance, scale: ScaleDescription, step: float, parts: int) -> tuple[float, float, str]:
    """A value, its tolerance and the question."""
    return chance.uniform(*scale.range), step / parts / 2, "" if scale.unit else "What is the reading?"


def _lettering(
    canvas: Canvas, scale: ScaleDescription, step: float, ink: Colour, height: float, room: float
) -> Lettering:
    """No higher than `height`, and with its longest numeral no wider than `room`."""
    style = Lettering(canvas.assets.any_font(canvas.chance), height, scale.colour or ink, canvas.chance.uniform(0.7, 1))
    texts = (f"{(round(end / step) + near) * step:g}" for end in scale.range for near in (-1, 0))
    width = 2 * style.half_size(max(texts, key=len), canvas.assets)[0]
    return replace(style, height=height * min(1, room / width))


def _draw_units(
    canvas: Canvas, one: Description, scales: list[DrawnScale], style: Lettering, side: float
) -> list[Text]:
    texts: list[Text] = []
    for row, (scale, drawn) in enumerate(zip(one.scales, scales, strict=True)):
        if scale.unit:
            text, reach = legends.spelling(canvas.chance, scale.unit), max(0.34, 0.7 * scales[-1].innermost)
            look = replace(style, height=min(style.height, 0.5 / len(text)), colour=drawn.colour)
            shift = [0, 1.5 * style.height * (row - (len(scales) - 1) / 2)]
            texts.append(canvas.write(text, reach * ray(side) + shift, look, kind=TextKind.UNIT))
    return texts


def _dial(one: Description, canvas: Canvas) -> list[Drawn]:
    chance, (paper, ink, colour) = canvas.chance, _colours(canvas.chance, one)
    sweep = one.sweep or chance.uniform(200, 300)
    middle = one.middle if one.middle is not None else 180 * (abs(sweep) == 360)
    lift, region = np.array([chance.gauss(0, 0.012) for _ in "xy"]), Region.around_arc(middle, abs(sweep))
    outline = slab(1.15, 1.1) if chance.odds(0.6 if abs(sweep) < 150 else 0.1) else arc(chance.uniform(1.04, 1.15))
    clutter.draw_housing(canvas, outline, paper, lift)
    placed = onto_unit_circle(region)
    face, scales, steps = canvas.within(placed), list[DrawnScale](), [_steps(chance, scale) for scale in one.scales]
    stance, dual = chance.choice(["upright"] * 3 + ["tangent"]), len(one.scales) > 1
    for scale, (step, parts) in zip(one.scales, steps, strict=True):
        spec = ScaleSpec(scale.unit or UNITS["%"], *scale.range, middle - sweep / 2, sweep, step=step, parts=parts)
        edge = scales[0].innermost - 0.04 if scales else 1.0
        room = min(0.2 if dual else 0.35, 0.55 * edge * np.radians(abs(sweep)) * step / (spec.high - spec.low))
        lettering = _lettering(face, scale, step, ink, chance.uniform(0.06, 0.09 if dual else 0.15), room)
        style = ScaleStyle(edge, True, True, lettering, lettering.colour, stance, zones=0.1 * (not one.ink))
        scales.append(draw_scale(face, spec, replace(style, short=(0.03, 0.05 if dual else 0.09))))
    print_style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.07, 0.1 if dual else 0.15), ink)
    texts = [text for scale in scales for text in scale.texts]
    texts += _draw_units(face, one, scales, print_style, middle + 180 * (abs(sweep) > 180 and chance.odds(0.6)))
    texts += clutter.draw_print(face, print_style, max(0.2, scales[-1].innermost), texts) if abs(sweep) > 180 else []
    (low, high), (value, tolerance, question) = one.scales[0].range, _reading(chance, one.scales[0], *steps[0])
    bearing_deg = middle + sweep * ((value - low) / (high - low) - 0.5)
    reach, tail = scales[0].ring * chance.uniform(0.88, 1.03), 1 if abs(sweep) > 180 else 0.15
    needle = draw_needle(face, bearing_deg, reach, colour, paper, lift, most_tail=tail)
    clutter.draw_glass(canvas, outline)
    truth = Parts(region, lift, (needle,), Ticks.certain(np.vstack([scale.ticks for scale in scales])), tuple(texts))
    return [Drawn(truth, value, one.scales[0].unit, tolerance, question).moved(placed)]


def _straight(one: Description, canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, (paper, ink, colour), work = canvas.chance, _colours(canvas.chance, one), Print(canvas)
    canvas.fill(slab(chance.uniform(1.15, 1.5), aspect + chance.uniform(1.1, 1.6)), paper)
    steps, side = [_steps(chance, scale) for scale in one.scales], chance.choice([1, -1])
    bore, short, width = chance.uniform(0.05, 0.12), chance.uniform(0.12, 0.2), chance.uniform(0.02, 0.045)
    for scale, (step, parts), way in zip(one.scales, steps, (side, -side), strict=False):
        rule = Rule(*scale.range, aspect, -aspect)
        lettering = _lettering(
            canvas, scale, step, ink, min(chance.uniform(0.25, 0.4), rule.length_of(step) * 0.7), 0.6
        )
        comb = Comb(way * (bore + 0.03), way * short, way * short * 1.5, width, lettering.colour)
        work.comb(rule, step, parts, comb)
        work.numerals(rule, rule.multiples(step), comb, Figures(comb.x + comb.long + way * 0.05, lettering, align=-way))
        if scale.unit:
            text = legends.spelling(chance, scale.unit)
            work.word(
                text, (way * 0.6, -aspect - 0.6), replace(lettering, height=min(0.33, 1.1 / len(text))), unit=True
            )
    first, (value, tolerance, question) = one.scales[0], _reading(chance, one.scales[0], *steps[0])
    level = float(Rule(*first.range, aspect, -aspect).y(value))
    canvas.fill(box(-bore, bore, -aspect - 0.3, aspect + 0.6), mix(paper, STEEL, 0.4))
    marker = one.indicator == "marker" if one.indicator else chance.odds(0.3)
    arrow = np.array([[side * (bore + short), level], [-side * bore, level - 0.14], [-side * bore, level + 0.14]])
    canvas.fill(arrow if marker else box(-bore, bore, level, aspect + 0.6), colour)
    shade(canvas, -bore, bore, -aspect - 0.3, aspect + 0.6, 0.2)
    kind = Instrument.THERMOMETER if first.unit and first.unit.quantity == "temperature" else Instrument.VESSEL
    pointer = along_axis(level + 0.4 if marker else aspect + 0.2, level, colour=colour)
    return [Drawn(work.parts(kind, aspect, -aspect, [pointer]), value, first.unit, tolerance, question)]
