"""The face of a needle gauge: its scales, print and needles."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter, legends
from baseline.synthetic.canvas import Canvas, Lettering, Piece, arc, band, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, ORANGE, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.dial_ranges import RANGES
from baseline.synthetic.finishes import draw_dome
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.scales import MOST_DIGITS, DrawnScale, ScaleSpec, ScaleStyle, draw_scale, random_scale
from baseline.synthetic.scene import Drawn
from baseline.units import UNITS, Unit
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import CORNERS, Region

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
    ranges: tuple[tuple[str, float, float], ...] = ()  # units and their ends, mostly drawn in place of the usual ones
    phrases: tuple[str, ...] = ()  # one may run along the scale, inside or outside it
    fine: float = 0.1  # close, thin ticks between lines
    sheen: float = 0.2
    lit: float = 0.1  # of dark faces: black, with print that shines
    odometer: float = 0.0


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
    if chance.odds(look.fine):
        style = replace(style, finest_deg=(1.0, 3), short=(0.03, 0.08), figures=0.7, ladder=0.75, rails=0.1)
    first = draw_scale(canvas, spec, style)
    if not dual or first.innermost < 0.5:
        return [(spec.unit, first)]
    colour = chance.choice([ink, chance.near(RED), chance.near(RED), chance.near(BLUE)])
    lettering = replace(
        lettering, height=min(0.11, max(0.04, lettering.height * chance.uniform(0.55, 1))), colour=colour
    )
    shared = not inside and not inward and chance.odds(0.7)  # both sets of ticks grow from one line
    radius = style.radius if shared else first.innermost - chance.uniform(0.01, 0.08)
    style = replace(
        style, radius=radius, inward=True, numerals_inside=True, lettering=lettering, colour=colour, zones=0.05
    )
    second = spec.in_unit(UNITS[chance.choice(others)])
    if second.digits > MOST_DIGITS:
        return [(spec.unit, first)]
    return [(spec.unit, first), (second.unit, draw_scale(canvas, second, style))]


def _draw_units(
    canvas: Canvas, scales: list[tuple[Unit, DrawnScale]], style: Lettering, spec: ScaleSpec, opening: float
) -> list[Text]:
    """Each in the gap of its scale or nearer to the pivot, clear of other print and of an opening in the middle."""
    chance, texts = canvas.chance, list[Text]()
    room, middle = scales[-1][1].innermost, spec.start_deg + spec.sweep_deg / 2
    in_gap = (150 < abs(spec.sweep_deg) < 310 and chance.odds(0.5)) or opening > 0
    side = middle + (180 if in_gap or (abs(spec.sweep_deg) > 150 and chance.odds(0.5)) else 0)
    numerals = [text for _, scale in scales for text in scale.texts]
    for row, (unit, scale) in enumerate(scales):
        text = legends.spelling(chance, unit)
        if spec.multiplier != 1:
            factor = chance.choice(["x", "x", "×", "X "]) + f"{spec.multiplier:g}"
            text = chance.choice([f"{factor} {text}", f"{text} {factor}", factor + text, factor])
        height = min(chance.log_uniform(0.045, 0.24), 0.8 / len(text), 0.12 if len(scales) > 1 else 1)
        reach = scale.ring - chance.uniform(0.02, 0.12) - 0.07 * row if in_gap else room * 0.75 - 0.14 * row
        for attempt in range(5):
            style = replace(style, height=max(0.045, height * 0.85**attempt), colour=scale.colour)
            at = max(reach * (1 - 0.13 * attempt), opening + 0.7 * style.height) * ray(side + chance.gauss(0, 8))
            if legends.is_clear(at, style.half_size(text, canvas.assets), numerals + texts):
                break
        texts.append(canvas.write(text, at, style, kind=TextKind.UNIT))
    return texts


def _draw_middle(canvas: Canvas, look: Look, style: Lettering, room: float, taken: list[Text]) -> list[Text]:
    """An odometer, a maker's print, and weather signs or warning lamps."""
    chance, texts = canvas.chance, list[Text]()
    if chance.odds(look.odometer):
        texts += legends.draw_odometer(canvas, np.array([0, chance.choice([-0.28, 0.35, 0.5])]), style, taken)
    texts += clutter.draw_print(canvas, style, room, taken + texts)
    if chance.odds(0.6 * look.ornate + look.odometer / 2):
        tinted = replace(style, colour=chance.choice([style.colour] * 2 + [chance.colour((0.7, 1), (0.7, 1))]))
        legends.draw_emblems(canvas, ray([-65, 0, 65]) * room * 0.7, room / 8, tinted, taken + texts)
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
        reach, raised, tail = (
            ring * chance.uniform(0.7, 1.05),
            lift * chance.uniform(1.5, 3),
            chance.choice([0.15, 0.3, 1]),
        )
        hand = draw_needle(canvas, bearing_deg, reach, colour, paper, raised, ornate, most_tail=tail)
        if ornate:  # the knob that turns it stands on the glass
            draw_dome(canvas, raised * 1.4, chance.uniform(0.05, 0.12), colour)
        pointers.append(replace(hand, marker=1.0))
    return pointers


def _any_scale(chance: Chance, look: Look) -> ScaleSpec:
    sweep = 360.0 if look.sweep_deg[1] >= 360 and chance.odds(0.4) else min(345, chance.uniform(*look.sweep_deg))
    middle = look.turn_deg + (180 if sweep == 360 else chance.choice([0, 0, 0, 0, chance.gauss(0, 35)]))
    if look.ranges and chance.odds(0.75):
        symbol, low, high = chance.choice(look.ranges)
        bend = chance.uniform(0.7, 1) if symbol == "%" and chance.odds(0.3) else 1  # a hair stretches unevenly
        return ScaleSpec(UNITS[symbol], low, high, middle - sweep / 2, sweep, bend)
    return random_scale(chance, look.units, middle - sweep / 2, sweep)


def _draw_phrase(canvas: Canvas, look: Look, spec: ScaleSpec, radii: tuple[float, float], ink: Colour) -> list[Text]:
    chance, middle = canvas.chance, spec.start_deg + spec.sweep_deg / 2
    half = min(135, abs(spec.sweep_deg) / 2) * chance.uniform(0.75, 1)
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink, chance.uniform(0.7, 1.1))
    return legends.draw_word_ring(canvas, chance.choice(look.phrases), radii, (middle - half, middle + half), style)


def _draw_window(canvas: Canvas, reach: float, covered: bool) -> None:
    """An opening on the mechanism, or a picture."""
    chance, cutouts = canvas.chance, canvas.assets.cutouts
    if cutouts and not covered and chance.odds(0.2):
        canvas.stamp(CORNERS * reach * 0.75, chance.choice(cutouts))
        return
    clutter.draw_mechanism(canvas, band(0, reach, -140, 140) if covered else arc(reach), reach)
    if not covered and chance.odds(0.6):
        metal = chance.choice([BRASS, STEEL])
        draw_dome(canvas, reach * 0.25 * ray(chance.uniform(0, 360)), reach * 0.65, mix(metal, BLACK, 0.45))
        legends.draw_spiral(canvas, reach * chance.uniform(0.3, 0.6), metal)
        canvas.fill(band(reach, reach + chance.uniform(0.005, 0.03)), metal)


def draw_face(
    canvas: Canvas, look: Look, colours: tuple[Colour, Colour], lift: Array, margin: float = 0
) -> list[Drawn]:
    """Scales, print and needles about a pivot at the origin, with the scale's outer edge at radius 1."""
    chance, (paper, ink) = canvas.chance, colours
    spec = _any_scale(chance, look)
    sweep, middle = abs(spec.sweep_deg), spec.start_deg + spec.sweep_deg / 2
    scales = _draw_scales(canvas, look, spec, ink)
    room = max(0.2, scales[-1][1].innermost - 0.02)
    texts = [text for _, scale in scales for text in scale.texts]
    covered = chance.odds(look.covered)
    if margin:
        texts += _draw_phrase(canvas, look, spec, (1.03, 1.01 + margin), ink)
    elif look.phrases and room > 0.45 and chance.odds(0.75):
        depth = chance.uniform(0.07, 0.17)
        texts += _draw_phrase(canvas, look, spec, (room - depth, room), ink)
        room -= depth + 0.02
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink, chance.uniform(0.8, 1.1))
    opening = room * chance.uniform(0.8 if covered else 0.45, 0.97) * chance.odds(look.window)
    if opening:
        _draw_window(canvas, opening, covered)
    if spec.multiplier != 1 or chance.odds(0.9):
        texts += _draw_units(canvas, scales, style, spec, opening * (not covered))

    inner: list[Drawn] = []
    if chance.odds(look.sub_dial):
        size = chance.uniform(0.22, 0.4)
        placed = affine(size * np.eye(2), ray(middle + 180 + chance.gauss(0, 15)) * chance.uniform(0.45, 0.62))
        canvas.within(placed).fill(arc(1.1), paper)
        small = Look(
            ["%", "°C"], (100, 300), (0.14, 0.22), dual=0, window=0, covered=0, set_hand=0, sub_dial=0, ornate=0
        )
        inner = [d.moved(placed) for d in draw_face(canvas.within(placed), small, colours, lift)]
        texts = [text for text in texts if np.linalg.norm(text.box.centre - placed[:2, 2]) > 1.1 * size]
    elif not (covered or opening):
        texts += _draw_middle(canvas, look, style, room, texts)

    value = spec.low + (spec.high - spec.low) * (chance.uniform(0, 1) if chance.odds(0.9) else chance.uniform(-0.02, 0))
    ring = scales[0][1].ring
    pointers = (
        _draw_pointers(canvas, look, float(spec.bearing(value)), ring, colours, lift) if chance.odds(0.97) else []
    )
    if covered:
        reach = room * chance.uniform(0.4, 0.95 if sweep > 150 else 0.75)
        plate = arc(reach) if sweep > 150 else slab(0.85, 0.45, (0, 0.45 - reach)) @ rotation(middle).T
        canvas.leave(Piece("plate", plate, paper))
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
