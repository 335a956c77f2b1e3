"""The appearances of needle gauges."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, ORANGE, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.scales import RANGES, DrawnScale, ScaleSpec, ScaleStyle, draw_scale, random_scale
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS, Unit
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import Region

TOLERANCE = 0.02  # of the span
STANCES = ("upright",) * 9 + ("tangent",) * 4 + ("readable", "inverted", "radial")


@dataclass(frozen=True)
class Look:
    """The odds and ranges that make one appearance."""

    units: list[str]
    sweep_deg: tuple[float, float] = (230, 300)
    numeral_height: tuple[float, float] = (0.06, 0.17)
    stances: tuple[str, ...] = STANCES
    dark: float = 0.12
    dual: float = 0.35
    zones: float = 0.2
    rails: float = 0.4
    window: float = 0.05  # an opening or a picture in the middle
    covered: float = 0.03  # a plate over the pivot and the inner part of the needle
    set_hand: float = 0.04
    sub_dial: float = 0.03
    ornate: float = 0.05
    turn_deg: float = 0.0  # the bearing of the middle of the scale


def palette(chance: Chance, dark: bool) -> tuple[Colour, Colour]:
    """Paper and ink."""
    if dark:
        ink = chance.near(WHITE) if chance.odds(0.75) else chance.colour((0.3, 0.9), (0.8, 1))
        return chance.colour((0, 0.6), (0.02, 0.3)), ink
    paper = (
        chance.colour((0, 0.12), (0.7, 1))
        if chance.odds(0.75)
        else mix(chance.choice([BRASS, STEEL, chance.colour()]), WHITE, chance.uniform(0.1, 0.7))
    )
    ink = chance.near(BLACK) if chance.odds(0.85) else chance.colour((0.5, 1), (0.2, 0.6))
    return paper, mix(ink, paper, chance.choice([0, 0, chance.uniform(0, 0.5)]))


def _draw_scales(canvas: Canvas, look: Look, spec: ScaleSpec, ink: Colour) -> list[tuple[Unit, DrawnScale]]:
    """The main scale within the unit circle, and perhaps a second one inside it."""
    chance = canvas.chance
    squeeze = chance.uniform(0.6, 1.1) if chance.odds(0.85) else chance.uniform(1.1, 1.6)
    spacing = chance.uniform(0.05, 0.5) if chance.odds(0.1 + look.ornate / 4) else 0
    lettering = Lettering(
        canvas.assets.any_font(chance), chance.log_uniform(*look.numeral_height), ink, squeeze, spacing
    )
    others = RANGES[spec.unit.symbol][1] if spec.unit.symbol in RANGES else []
    dual = bool(others) and chance.odds(look.dual)
    inside = chance.odds(0.35 if dual or abs(spec.sweep_deg) < 130 else 0.75)
    stance, inward = chance.choice(look.stances), inside == chance.odds(0.88)
    radius = 1.0 if inside else 0.97 - lettering.height * (1.6 if stance in ("upright", "radial") else 1.1)
    style = ScaleStyle(radius - (0 if inward else 0.1), inward, inside, lettering, ink, stance, look.zones, look.rails)
    first = draw_scale(canvas, spec, style)
    if not dual or first.innermost < 0.5:
        return [(spec.unit, first)]
    colour = chance.choice([ink, chance.near(RED), chance.near(RED), chance.near(BLUE)])
    lettering = replace(lettering, height=min(0.11, lettering.height * chance.uniform(0.55, 1)), colour=colour)
    shared = not inside and not inward and chance.odds(0.7)  # both sets of ticks grow from one line
    radius = style.radius if shared else first.innermost - chance.uniform(0.01, 0.08)
    style = replace(
        style, radius=radius, inward=True, numerals_inside=True, lettering=lettering, colour=colour, zones=0.05
    )
    second = spec.in_unit(UNITS[chance.choice(others)])
    return [(spec.unit, first), (second.unit, draw_scale(canvas, second, style))]


def _draw_units(canvas: Canvas, scales: list[tuple[Unit, DrawnScale]], style: Lettering, spec: ScaleSpec) -> list[Text]:
    chance, texts = canvas.chance, []
    room, middle = scales[-1][1].innermost, spec.start_deg + spec.sweep_deg / 2
    in_gap = 150 < abs(spec.sweep_deg) < 310 and chance.odds(0.5)
    side = middle + (180 if in_gap or (abs(spec.sweep_deg) > 150 and chance.odds(0.5)) else 0)
    for row, (unit, scale) in enumerate(scales):
        text = chance.choice(unit.printed[:1] + unit.printed)
        if spec.multiplier != 1:
            factor = chance.choice(["x", "x", "×", "X "]) + f"{spec.multiplier:g}"
            text = chance.choice([f"{factor} {text}", f"{text} {factor}", factor + text, factor])
        height = min(chance.log_uniform(0.045, 0.16), 0.7 / len(text), 0.1 if len(scales) > 1 else 1)
        reach = scale.ring - chance.uniform(0.02, 0.12) - 0.07 * row if in_gap else room * 0.75 - 0.14 * row
        style = replace(style, height=height, colour=scale.colour)
        texts.append(canvas.write(text, reach * ray(side + chance.gauss(0, 8)), style, kind=TextKind.UNIT))
    return texts


def _draw_pointers(
    canvas: Canvas, look: Look, bearing_deg: float, ring: float, colours: tuple[Colour, Colour], lift: Array
) -> list[Pointer]:
    chance, (paper, ink) = canvas.chance, colours
    dark, ornate = sum(paper) < 300, chance.odds(look.ornate)
    choices = (
        [WHITE, RED, RED, ORANGE, ORANGE, YELLOW, ink]
        if dark
        else [BLACK] * 5 + [RED] * 3 + [ink, BLUE, GREEN, ORANGE, BRASS, STEEL]
    )
    colour = chance.near(chance.choice([BLACK, BLACK, mix(BLACK, BLUE, 0.4)] if ornate and not dark else choices))
    reach = ring * (chance.uniform(0.86, 1.07) if chance.odds(0.8) else chance.uniform(0.55, 0.9))
    pointers = [draw_needle(canvas, bearing_deg, reach, colour, paper, lift, ornate)]
    if chance.odds(look.set_hand) and colour[0] < 120:
        colour = chance.near(chance.choice([BRASS, BRASS, mix(BRASS, WHITE, 0.4), STEEL] if ornate else [RED]))
        bearing_deg += chance.choice([chance.gauss(0, 25), chance.uniform(0, 360)])
        hand = draw_needle(canvas, bearing_deg, ring * chance.uniform(0.7, 1), colour, paper, lift * 1.8, ornate)
        pointers.append(replace(hand, marker=1.0))
    return pointers


def _draw_face(canvas: Canvas, look: Look, colours: tuple[Colour, Colour], lift: Array) -> list[Drawn]:
    """Scales, print and needles about a pivot at the origin, with the scale's outer edge at radius 1."""
    chance, (paper, ink) = canvas.chance, colours
    sweep = 360.0 if look.sweep_deg[1] >= 360 and chance.odds(0.4) else min(345, chance.uniform(*look.sweep_deg))
    middle = look.turn_deg + (180 if sweep == 360 else chance.choice([0, 0, 0, 0, chance.gauss(0, 35)]))
    spec = random_scale(chance, look.units, middle - sweep / 2, sweep)
    scales = _draw_scales(canvas, look, spec, ink)
    room = max(0.2, scales[-1][1].innermost - 0.02)
    texts = [text for _, scale in scales for text in scale.texts]
    covered = chance.odds(look.covered)
    if chance.odds(look.ornate) and room > 0.5:
        clutter.draw_curved_words(canvas, room - 0.08, ink)
        room -= 0.17
    if chance.odds(look.window):
        reach = room * chance.uniform(0.8 if covered else 0.45, 0.97)
        clutter.draw_mechanism(canvas, band(0, reach, -140, 140) if covered else arc(reach), reach)
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink, chance.uniform(0.8, 1.1))
    texts += _draw_units(canvas, scales, style, spec) if spec.multiplier != 1 or chance.odds(0.9) else []

    inner: list[Drawn] = []
    if chance.odds(look.sub_dial):
        size = chance.uniform(0.22, 0.4)
        placed = affine(size * np.eye(2), ray(middle + 180 + chance.gauss(0, 15)) * chance.uniform(0.45, 0.62))
        canvas.within(placed).fill(arc(1.1), paper)
        small = Look(
            ["%", "°C"], (100, 300), (0.14, 0.22), dual=0, window=0, covered=0, set_hand=0, sub_dial=0, ornate=0
        )
        inner = [d.moved(placed) for d in _draw_face(canvas.within(placed), small, colours, lift)]
        texts = [text for text in texts if np.linalg.norm(text.box.centre - placed[:2, 2]) > 1.1 * size]
    elif not covered:
        texts += clutter.draw_print(canvas, style, room, texts)

    value = spec.low + (spec.high - spec.low) * (chance.uniform(0, 1) if chance.odds(0.9) else chance.uniform(-0.02, 0))
    ring = scales[0][1].ring
    pointers = (
        _draw_pointers(canvas, look, float(spec.bearing(value)), ring, colours, lift) if chance.odds(0.97) else []
    )
    if covered:
        reach = room * chance.uniform(0.4, 0.95 if sweep > 150 else 0.75)
        plate = arc(reach) if sweep > 150 else slab(0.85, 0.45, (0, 0.45 - reach)) @ rotation(middle).T
        canvas.fill(plate, paper if chance.odds(0.6) else chance.colour((0, 0.4), (0, 0.6)))
        texts = [text for text in texts if np.linalg.norm(text.box.centre) > reach + 0.03]
        texts += clutter.draw_print(canvas, style, reach, texts)
        texts += clutter.draw_sticker(canvas) if sweep > 150 and chance.odds(0.4) else []
        pointers = [
            replace(p, base=p.base + p.direction * reach) for p in pointers if np.linalg.norm(p.tip) > reach + 0.08
        ]
    ticks = np.vstack([scale.ticks for _, scale in scales])
    parts = Parts(
        Region.around_arc(middle, sweep),
        lift,
        tuple(pointers),
        Ticks.certain(ticks),
        tuple(texts),
    )
    tolerance = TOLERANCE * (spec.high - spec.low) * spec.multiplier
    return [Drawn(parts, value * spec.multiplier if pointers else None, spec.unit, tolerance), *inner]


def draw_dial(canvas: Canvas, look: Look, square: bool = False) -> list[Drawn]:
    """A whole instrument, with its region on the canvas's unit circle."""
    chance = canvas.chance
    colours = palette(chance, chance.odds(look.dark))
    lift = np.array([chance.gauss(0, 0.018), chance.gauss(0, 0.018)])
    outline = slab(chance.uniform(1.05, 1.3), chance.uniform(0.95, 1.15)) if square else arc(chance.uniform(1.02, 1.15))
    clutter.draw_housing(canvas, outline, colours[0], lift)
    region = Region.around_arc(look.turn_deg, look.sweep_deg[1])
    placed = affine(np.eye(2) / region.radius, -region.centre / region.radius)
    drawn = _draw_face(canvas.within(placed), look, colours, lift)
    clutter.draw_glass(canvas, outline)
    return [instrument.moved(placed) for instrument in drawn]


@appearance("pressure gauge", 3)
def pressure_gauge(canvas: Canvas) -> list[Drawn]:
    return draw_dial(canvas, Look(["bar", "psi", "MPa", "kPa", "kgf/cm²", "mmHg"], dual=0.55), canvas.chance.odds(0.05))


@appearance("contact gauge", 1.2)
def contact_gauge(canvas: Canvas) -> list[Drawn]:
    """Its needle shows only at the rim, past a plate that carries the switches."""
    look = Look(["MPa", "bar"], numeral_height=(0.06, 0.11), dark=0.03, dual=0.05, zones=0.9, window=0.85, covered=0.9)
    return draw_dial(canvas, replace(look, ornate=0, sub_dial=0))


@appearance("dial thermometer", 3)
def dial_thermometer(canvas: Canvas) -> list[Drawn]:
    look = Look(["°C", "°F", "°F", "%"], (170, 330), (0.07, 0.26), dual=0.5, window=0.15, sub_dial=0.33, ornate=0.12)
    return draw_dial(canvas, look, canvas.chance.odds(0.15))


@appearance("barometer", 2)
def barometer(canvas: Canvas) -> list[Drawn]:
    stances = ("tangent",) * 6 + ("upright", "readable")
    look = Look(["inHg", "inHg", "hPa", "cmHg"], (240, 345), (0.045, 0.14), stances, 0.06, rails=0.85, zones=0.03)
    return draw_dial(canvas, replace(look, window=0.45, set_hand=0.75, sub_dial=0.15, ornate=0.85))


@appearance("speedometer", 1.5)
def speedometer(canvas: Canvas) -> list[Drawn]:
    look = Look(
        ["km/h", "km/h", "mph", "rpm"], (170, 290), stances=("upright",) * 8 + ("tangent",), dark=0.85, dual=0.25
    )
    return draw_dial(canvas, replace(look, window=0.15, covered=0.2, sub_dial=0.2, ornate=0, set_hand=0))


@appearance("weighing scale", 0.8)
def weighing_scale(canvas: Canvas) -> list[Drawn]:
    return draw_dial(canvas, Look(["kg", "lb", "g"], (300, 360), ornate=0.15, rails=0.6), canvas.chance.odds(0.15))


@appearance("panel meter", 1.5)
def panel_meter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    sweep, turn = chance.uniform(60, 140), chance.choice([0, 0, 0, 0, -45, -45, 180, 90])
    look = Look(["V", "A", "mA", "μA", "dB", "°C", "%"], (sweep, sweep), (0.045, 0.11), dual=0.3, rails=0.6, window=0)
    look = replace(look, covered=0.55, ornate=0, sub_dial=0, turn_deg=turn)
    return draw_dial(canvas, look, chance.odds(0.75))
