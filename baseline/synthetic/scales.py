"""Curved scales: their ranges, marks and numerals."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, together
from baseline.synthetic.chance import BLUE, GREEN, ORANGE, RED, YELLOW, Chance, Colour
from baseline.synthetic.dial_ranges import RANGES
from baseline.synthetic.rules import multiples_between
from baseline.units import NEVER_NEGATIVE, SELDOM_ON_DIALS, UNITS, Unit
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, affine, length, ray, rotation
from geometry.regions import Region

DIAL_UNITS = [unit for unit in UNITS.values() if unit.quantity not in SELDOM_ON_DIALS | {"flow"}]
MOST_DIGITS = 5  # in a numeral
_MOST_STEPS = 17  # between the numerals of one scale
_STEPS = [m * 10.0**e for e in range(-5, 7) for m in (1, 2, 5)]


def plain_decimal(value: float) -> str:
    """Never with an exponent."""
    text = f"{value:.{MOST_DIGITS}g}"
    return np.format_float_positional(round(value, 10), trim="-") if "e" in text else text


def onto_unit_circle(region: Region) -> Array:
    """The matrix that takes a round region there."""
    return affine(np.eye(2) / region.radius, -region.centre / region.radius)


@dataclass(frozen=True)
class ScaleSpec:
    """What a scale measures, and where each value lies."""

    unit: Unit
    low: float
    high: float
    start_deg: float
    sweep_deg: float  # negative for an anticlockwise scale
    bend: float = 1.0  # the bearing grows with this power of the value
    multiplier: float = 1.0  # printed on the face; `low` and `high` are before it
    step: float = 0  # between numerals; 0 for any that has room
    parts: int = 0  # divisions in a step; 0 for any
    names: tuple[tuple[float, str], ...] | None = None  # what is printed at some values, in place of numerals

    def bearing(self, values: ArrayLike) -> Array:
        share = (np.asarray(values, float) - self.low) / (self.high - self.low)
        return self.start_deg + self.sweep_deg * np.sign(share) * abs(share) ** self.bend

    def in_unit(self, unit: Unit) -> "ScaleSpec":
        return replace(self, unit=unit, low=self.unit.convert(self.low, unit), high=self.unit.convert(self.high, unit))

    def multiples(self, step: float) -> Array:
        return multiples_between(self.low, self.high, step)

    @property
    def digits(self) -> int:
        """The most that a numeral may need, at the finest step that is ever numbered."""
        step = next((step for step in _STEPS if (self.high - self.low) / step <= _MOST_STEPS), _STEPS[-1])
        return len(str(int(max(abs(self.low), abs(self.high)) + 1e-6))) + len(plain_decimal(step).partition(".")[2])


def random_scale(chance: Chance, symbols: list[str], start_deg: float, sweep_deg: float) -> ScaleSpec:
    symbol = chance.choice(symbols)
    low, high = chance.choice(RANGES[symbol][0])
    if chance.odds(0.2):  # any range, so that no numeral can be foreseen
        step = chance.choice([1, 2, 3, 5, 2.5]) * 10.0 ** chance.choice([-2, -1, -1, 0, 0, 1, 1, 2])
        low = step * chance.choice([0, 0, -1, -3, chance.randint(1, 90)])
        high = low + step * chance.randint(4, 10)
    if chance.odds(0.07):
        start_deg, sweep_deg = start_deg + sweep_deg, -sweep_deg
    bend = chance.uniform(0.75, 1.5) if chance.odds(0.12) else 1.0
    unit = chance.choice(DIAL_UNITS) if chance.odds(0.12) else UNITS[symbol]  # so that every unit is printed
    if unit.quantity in NEVER_NEGATIVE and low < 0:
        low, high = 0, high - low
    if unit.symbol == "rpm":
        low, high = chance.choice(RANGES["rpm"][0])
    multiplier = (1000 if high <= 20 else 100) if unit.symbol == "rpm" else chance.choices([1, 10, 100], [97, 2, 1])[0]
    return ScaleSpec(unit, low, high, start_deg, sweep_deg, bend, multiplier)


@dataclass(frozen=True)
class ScaleStyle:
    radius: float  # where the ticks' shared end lies
    inward: bool  # whether ticks grow from there towards the centre
    numerals_inside: bool
    lettering: Lettering
    colour: Colour
    stance: str  # upright, tangent, inverted, readable (tangent, turned over on the lower half) or radial
    zones: float = 0.2  # the odds of coloured bands
    rails: float = 0.4  # the odds of lines along the ticks
    finest_deg: tuple[float, float] = (1.2, 8)  # the least gap between ticks lies in this range
    short: tuple[float, float] = (0.025, 0.11)  # and the length of the shortest in this
    figures: float = 0.5  # the odds of small figures between numerals that stand far apart
    ladder: float = 0.08  # the odds that the ticks are rungs between fine lines


@dataclass(frozen=True)
class DrawnScale:
    ticks: Array  # (N, 3): x, y, and 1 for a major one
    texts: list[Text]
    ring: float
    innermost: float
    colour: Colour


def draw_scale(canvas: Canvas, spec: ScaleSpec, style: ScaleStyle) -> DrawnScale:
    chance = canvas.chance
    step = spec.step or _label_step(spec, style, canvas)
    step_deg = abs(spec.sweep_deg) * step / (spec.high - spec.low)
    finest_deg = chance.log_uniform(*style.finest_deg) / style.radius
    parts = max([n for n in (1, 2, 4, 5, 10, 20, 50) if step_deg / n >= finest_deg and chance.odds(0.85)], default=1)
    parts = spec.parts or parts
    values = spec.multiples(step / parts)
    index = np.round(values / step * parts).astype(int)
    major = index % (parts // 2 if parts % 2 == 0 and parts > 2 and chance.odds(0.35) else parts) == 0
    medium = ~major & (index % (5 if parts % 5 == 0 else 2) == 0) & chance.odds(0.6)

    short = chance.log_uniform(*style.short)
    long = min(0.19, short * chance.uniform(1.0, 2.2))
    width = min(chance.log_uniform(0.003, 0.02), 0.35 * math.radians(step_deg / parts) * style.radius)
    bold = min(0.045, width * chance.uniform(1.0 if long > 1.3 * short else 1.8, 3.5))
    way = -1 if style.inward else 1
    ring = style.radius + way * short / 2
    _draw_bands(canvas, spec, style, style.radius + way * short, style.radius + way * long)
    if chance.odds(style.ladder):
        width, bold = min(width, 0.007), min(bold, 0.014)
        radii = style.radius + way * np.array([0, short, long][: chance.randint(2, 3)])
        ends = (spec.start_deg, spec.start_deg + spec.sweep_deg)
        canvas.fill(together([band(radius, radius + width * 0.7, *ends) for radius in radii]), style.colour)
    directions = ray(spec.bearing(values))
    dots, overhang = chance.odds(0.06), (long - short) * chance.choice([0, 0, 0, 0, 0.5])
    taper = chance.choice([1, 1, 1, 1, 1, 1, 0.1, 2])
    for chosen, reach, thickness, back in [
        (~major & ~medium, short, width, 0),
        (medium, (short + long) / 2, width * 1.2, overhang / 2),
        (major, long, bold, overhang),
    ]:
        if dots:
            shapes = (directions[chosen] * ring)[:, None] + arc(thickness * 0.6 + 0.004)
        else:
            starts = directions[chosen] * (style.radius - way * back)
            ends = starts + directions[chosen] * way * reach
            shapes = bars(starts, ends, thickness, thickness * (taper if chosen is major else 1))
        canvas.fill(shapes, style.colour)

    inner, outer = sorted([style.radius - way * overhang, style.radius + way * (long - overhang)])
    edge = inner - chance.uniform(0.005, 0.07) if style.numerals_inside else outer + chance.uniform(0.005, 0.05)
    texts = _draw_numerals(canvas, spec, style, spec.multiples(step), edge, ring)
    # Long ticks may run up to or through the numerals.
    if texts and chance.odds(0.05 + 0.5 * (style.lettering.spacing > 0.2)):
        anchors, centres = np.array([(text.box.anchor, text.box.centre) for text in texts]).transpose(1, 0, 2)
        canvas.fill(bars(anchors, anchors + (centres - anchors) * chance.uniform(0.7, 1.4), width, width), style.colour)
    decimal = math.isclose(step, 10.0 ** round(math.log10(step)))
    if decimal and parts >= 10 and step_deg > 40 and not spec.step and chance.odds(style.figures):
        texts += _draw_figures(canvas, spec, style, step, (edge, ring))
    innermost = min([inner] + [_nearest(text.box) for text in texts])
    return DrawnScale(np.c_[directions * ring, major], texts, ring, innermost, style.colour)


def _nearest(box: TextBox) -> float:
    """How close a box comes to the origin."""
    axes = np.array([box.right, box.down])
    return float(length(np.maximum(0, abs(axes @ box.centre) / length(axes) - length(axes))))


def _draw_figures(
    canvas: Canvas, spec: ScaleSpec, style: ScaleStyle, step: float, radii: tuple[float, float]
) -> list[Text]:
    """Small figures for the tenths of a step, or for the grams between kilograms."""
    chance = canvas.chance
    small = replace(style.lettering, height=max(0.03, style.lettering.height * chance.uniform(0.35, 0.55)))
    zeros = "00" if spec.unit.symbol == "kg" and step == 1 else ""
    tenths = spec.multiples(step / chance.choice([2, 5] if zeros or spec.high - spec.low > 5 * step else [2, 5, 10]))
    digits = np.round(tenths / step * 10).astype(int) % 10
    step_length = math.radians(abs(spec.sweep_deg)) * step / (spec.high - spec.low) * radii[0]
    beside = style.lettering.half_size(f"{spec.high:.4g}", canvas.assets)[0] + small.height
    shown = np.minimum(digits, 10 - digits) / 10 * step_length > beside
    return [
        draw_numeral(canvas, f"{digit}{zeros}", spec.bearing(value), replace(style, lettering=small), *radii)
        for value, digit in zip(tenths[shown], digits[shown], strict=True)
    ]


def _label_step(spec: ScaleSpec, style: ScaleStyle, canvas: Canvas) -> float:
    """A round step whose numerals have room."""
    span = spec.high - spec.low
    way = math.radians(abs(spec.sweep_deg)) * style.radius * 0.8

    def has_room(step: float) -> bool:
        longest = max((plain_decimal(value) for value in spec.multiples(step)), key=len)
        width = 2 * style.lettering.half_size(longest, canvas.assets)[0]
        return bool(way * step / span > 1.2 * max(width, style.lettering.height))

    fitting = [step for step in _STEPS if 2.9 <= span / step <= _MOST_STEPS and has_room(step)]
    return canvas.chance.choice(fitting) if fitting else max(step for step in _STEPS if span / step >= 2)


def _draw_bands(canvas: Canvas, spec: ScaleSpec, style: ScaleStyle, short_end: float, long_end: float) -> None:
    chance, start, sweep = canvas.chance, spec.start_deg, spec.sweep_deg
    if chance.odds(style.zones):
        other = chance.choice([short_end, long_end, long_end, style.radius + chance.uniform(-0.05, 0.05)])
        cuts = [0, *sorted(chance.random() for _ in range(chance.randint(1, 3))), 1]
        for first, last in zip(cuts, cuts[1:], strict=False):
            if chance.odds(0.5 + style.zones / 2):
                colour = chance.near(chance.choice([RED, RED, GREEN, GREEN, YELLOW, ORANGE, BLUE]), 30)
                zone = band(style.radius, other, start + sweep * first, start + sweep * last)
                canvas.fill(zone, colour, chance.choice([1, 1, 0.6]))
    for radius, odds in [(style.radius, style.rails), (short_end, style.rails / 2), (long_end, style.rails / 4)]:
        if chance.odds(odds):
            canvas.fill(band(radius, radius + chance.log_uniform(0.001, 0.012), start, start + sweep), style.colour)


def _draw_numerals(
    canvas: Canvas, spec: ScaleSpec, style: ScaleStyle, values: Array, edge: float, ring: float
) -> list[Text]:
    chance = canvas.chance
    if spec.names is not None:
        return [draw_numeral(canvas, name, spec.bearing(value), style, edge, ring) for value, name in spec.names]
    decimals = max(len(plain_decimal(value).partition(".")[2]) for value in values) if chance.odds(0.5) else 0
    point, minus = ("," if chance.odds(0.15) else "."), ("" if chance.odds(0.25) and spec.high > 0 else "-")
    plus, bare = ("+" if spec.low < 0 and chance.odds(0.1) else ""), chance.odds(0.06)
    cold = chance.near(chance.choice([BLUE, RED])) if chance.odds(0.2) else style.lettering.colour
    texts = []
    once_round = values[1:] if spec.step and chance.odds(0.4) else values[:-1]  # zero and the top share a place
    for value in once_round if abs(spec.sweep_deg) > 350 else values:
        text = f"{abs(value):.{decimals}f}" if decimals and abs(value) > 1e-9 else plain_decimal(abs(value))
        text = text[1:] if bare and text.startswith("0.") else text
        text = (minus if value < -1e-9 else plus if value > 1e-9 else "") + text.replace(".", point)
        tinted = replace(style, lettering=replace(style.lettering, colour=cold)) if value < 0 else style
        texts.append(draw_numeral(canvas, text, spec.bearing(value), tinted, edge, ring))
    return texts


def draw_numeral(
    canvas: Canvas, text: str, bearing_deg: ArrayLike, style: ScaleStyle, edge: float, ring: float
) -> Text:
    direction, bearing = ray(bearing_deg), float(np.asarray(bearing_deg))
    readable = bearing + (180 if direction[1] > 0.2 else 0)
    stances = {
        "upright": 0,
        "tangent": bearing,
        "inverted": bearing + 180,
        "readable": readable,
        "radial": bearing + 90,
    }
    turn = stances[style.stance]
    half = style.lettering.half_size(text, canvas.assets)
    clearance = abs(direction @ rotation(turn)) @ half
    centre = direction * (edge - 0.92 * clearance if style.numerals_inside else edge + 0.92 * clearance)
    centre = centre + [canvas.chance.gauss(0, 0.12 * half[1]) for _ in range(2)]
    written = canvas.write(text, centre, style.lettering, turn, TextKind.NUMERAL)
    return written.at_tick(direction * ring)
