"""Things that hold a liquid against a scale: cylinders, beakers, flasks, cups, rain gauges, syringes, rotameters."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.plane import Array
from geometry.regions import Instrument

FURTHEST_PRINT = 1.5  # from the axis
SUFFIXES = {"ml": ("ml", " mL", "cc"), "fl oz": (" oz", " OZ"), "cup": (" cups", " CUP")}  # printed with numerals


@dataclass(frozen=True)
class Graduation:
    unit: str
    step: float
    parts: int
    count: int  # of steps up to the top
    first: float = 0  # the lowest mark, in steps
    bend: float = 1.0

    def rule(self, aspect: float) -> Rule:
        """Its lowest mark is at the strip's low end."""
        below = (self.first / self.count) ** self.bend
        zero = aspect + 2 * aspect * below / (1 - below)
        return Rule(0, self.step * self.count, zero, -aspect, self.bend, self.first * self.step)


@dataclass(frozen=True)
class Body:
    """A round glass, seen from a little above or below."""

    middle: float
    radii: tuple[float, float]  # at the top and the bottom
    top: float
    bottom: float
    slant: float  # how flat its circles look; positive from above

    def radius(self, y: float) -> float:
        return float(np.interp(y, [self.top, self.bottom], self.radii))

    def edge(self, y: float, side: int = 1) -> Array:
        """The front (1) or back (-1) half of the circle whose front crosses the axis at y, from left to right."""
        radius, turn = self.radius(y), np.linspace(0, np.pi, 16)
        depth = np.sqrt(max(0.0, radius**2 - self.middle**2))
        return np.c_[self.middle - radius * np.cos(turn), y + self.slant * (side * radius * np.sin(turn) - depth)]

    def below(self, y: float) -> Array:
        return np.vstack([self.edge(y), self.edge(self.bottom)[::-1]])


def _stroke(canvas: Canvas, points: Array, width: float, colour: Colour, opacity: float) -> None:
    canvas.fill(bars(points[:-1], points[1:], width, width), colour, opacity)


def _draw_glass(canvas: Canvas, body: Body, level: float, clear: bool) -> tuple[Colour, Colour]:
    """Return the liquid's colour, and an ink that shows on it."""
    chance = canvas.chance
    tone = chance.near(chance.choice([WHITE, WHITE, WHITE, STEEL, BLACK, mix(WHITE, YELLOW, 0.4)]), 12)
    canvas.fill(body.below(body.top), tone, chance.uniform(0.35, 0.9))
    liquid = mix(tone, chance.choice([BLACK, WHITE, BLUE]), 0.4) if clear else chance.colour((0.3, 1), (0.45, 1))
    opacity = chance.uniform(0.1, 0.55) if clear else chance.uniform(0.4, 0.95)
    canvas.fill(body.below(level), liquid, opacity)
    surface = np.vstack([body.edge(level), body.edge(level, -1)[::-1]])
    canvas.fill(surface, mix(liquid, chance.choice([WHITE, BLACK]), chance.uniform(0.1, 0.5)), opacity * 0.8)
    line = chance.log_uniform(0.03, 0.16)
    dark = mix(liquid, chance.choice([BLACK, BLACK, WHITE]), 0.7)
    _stroke(canvas, body.edge(level, -1), line / 2, dark, chance.uniform(0.05, 0.4))
    _stroke(canvas, body.edge(level) - [0, line / 2], line, dark, chance.uniform(0.35 if clear else 0.05, 0.9))
    wall = chance.choice([BLACK, STEEL, WHITE])
    for points in (body.below(body.top), body.edge(body.top, -1), body.edge(body.bottom + 0.2)):
        _stroke(
            canvas,
            np.vstack([points, points[:1]]) if len(points) > 16 else points,
            0.08,
            wall,
            chance.uniform(0.2, 0.7),
        )
    narrow = min(body.radii)
    shade(canvas, body.middle - narrow, body.middle + narrow, body.top, body.bottom, 0.35)
    for _ in range(chance.choice([0, 0, 0, 0, 25])):  # drops and bubbles
        at = (body.middle + narrow * chance.uniform(-1, 1), chance.uniform(body.top, body.bottom))
        canvas.fill(arc(chance.uniform(0.03, 0.12), centre=at), chance.choice([WHITE, BLACK]), 0.3)
    inks = (
        [WHITE, WHITE, YELLOW]
        if sum(tone) < 300
        else [BLACK, BLACK, BLUE, RED, (120, 70, 30)] + [WHITE] * (sum(tone) < 600) * 5
    )
    return liquid, chance.near(chance.choice(inks))


def _print_scale(work: Print, marks: Graduation, rule: Rule, ink: Colour, sag: float = 0, turn_deg: float = 0) -> None:
    canvas, chance = work.canvas, work.canvas.chance
    side, centred = chance.choice([1, 1, -1]), chance.odds(0.35)
    short = chance.uniform(0.25, 0.65)
    comb = Comb(
        -side * short / 2 * (not centred), side * short, side * short * chance.uniform(1.2, 2.4), 0, ink, sag, centred
    )
    comb = replace(comb, width=chance.log_uniform(0.02, 0.07))
    fine = marks.parts if rule.length_of(marks.step / marks.parts) > 0.07 else 2
    work.comb(rule, marks.step, fine, comb)
    height = min(chance.uniform(0.28, 0.6), 0.55 * rule.length_of(marks.step))
    style = Lettering(canvas.assets.any_font(chance), height, ink, chance.uniform(0.7, 1.05))
    reach = abs(comb.long) / 2 if centred else abs(comb.long) - short / 2
    shift = chance.choice([0, 0, 1.25, 1.25, -1.25])
    figures = Figures(side * (short / 2 if shift else reach) + side * 0.05, style, turn_deg, shift, -side)
    if marks.step < 1 and chance.odds(0.6):
        bare = chance.odds(0.4)
        figures = replace(figures, spell=lambda value: f"{value:.{1 + bare}f}".removeprefix("0" * bare))
    elif not turn_deg and marks.unit in SUFFIXES and chance.odds(0.2 if marks.unit == "ml" else 0.8):
        least, suffix = chance.choice([0, rule.high]), chance.choice(SUFFIXES[marks.unit])
        figures = replace(figures, spell=lambda value: f"{value:g}" + suffix * (value >= least))
    values = rule.multiples(marks.step)
    widest = max(2 * style.half_size(figures.spell(value), canvas.assets)[0] for value in values.round(6).tolist())
    shrink = min(1.0, (FURTHEST_PRINT - abs(figures.x)) / widest) if turn_deg % 180 == 0 else 1
    figures = replace(figures, lettering=replace(style, height=height * shrink))
    work.numerals(rule, values[values > 0], comb, figures)
    if centred and chance.odds(0.3):  # a second column counts what has been poured out
        poured = replace(figures, x=-figures.x, align=side, spell=lambda value: f"{rule.high - value:g}")
        work.numerals(rule, values[values > 0], comb, poured)
    if chance.odds(0.8):
        work.word(
            chance.choice(UNITS[marks.unit].printed[:2]),
            (side * 0.5, rule.end - 2.2 * height),
            style,
            turn_deg,
            unit=True,
        )
    if chance.odds(0.5):
        words = replace(style, height=height * 0.7)
        work.word(clutter.any_word(chance), (0, rule.end - 4 * height), words, turn_deg)


def _draw_vessel(
    canvas: Canvas, aspect: float, marks: Graduation, radii: tuple[float, float], kind: Instrument = Instrument.VESSEL
) -> list[Drawn]:
    chance, work, rule = canvas.chance, Print(canvas), marks.rule(aspect)
    middle = min(radii) * chance.uniform(-0.45, 0.45) * (min(radii) > 1.4)
    body = Body(middle, radii, -aspect - chance.uniform(1, 3), rule.start + 0.2, chance.gauss(0.1, 0.12))
    if radii[0] < 0.7 * radii[1]:  # a flask's neck
        canvas.fill(box(middle - radii[0], middle + radii[0], body.top - 4, body.top), WHITE, 0.4)
    elif radii[1] < 2.2 and chance.odds(0.6):  # a foot or a post
        canvas.fill(slab(radii[1] * chance.uniform(0.7, 2), 0.6, (middle, body.bottom + 0.7), 5), chance.colour())
    if min(radii) > 1.25 and aspect < 4 and chance.odds(0.3):  # a stirring rod, which is no scale
        foot = np.array([middle + chance.uniform(-1, 1) * radii[1], body.bottom])
        head = np.array([middle + chance.uniform(-1, 1) * radii[0], body.top])
        for width, tone in [(chance.uniform(0.4, 0.9), STEEL), (0.3, WHITE), (0.08, BLACK)]:
            canvas.fill(bars(foot, 2 * head - foot, width, width), tone, chance.uniform(0.2, 0.6))
    value = chance.uniform(max(marks.first - 0.4, 0.2) * marks.step, rule.high)
    level = float(rule.y(value))
    liquid, ink = _draw_glass(canvas, body, level, chance.odds(0.85 if kind == Instrument.RAIN_GAUGE else 0.3))
    if min(radii) > 2.5 and chance.odds(0.6):
        canvas.fill(slab(0.6, 0.5, (-1.9 * chance.choice([1, -1]), 0), chance.choice([2, 10])), ink, 0.8)
    _print_scale(work, marks, rule, ink, -body.slant / (2 * body.radius(0)))
    parts = work.parts(kind, aspect, -aspect, [along_axis(body.bottom, level, colour=liquid)])
    return [Drawn(parts, value, UNITS[marks.unit], marks.step / max(marks.parts, 5))]


def _steps(chance: Chance, aspect: float, most: int) -> int:
    return int(np.clip(aspect * chance.uniform(0.7, 1.5), 4, most))


@appearance("measuring cylinder", 1.8, "level", aspects=(3.5, 12))
def measuring_cylinder(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    step, radius = chance.choice([1, 2, 5, 10, 10, 10, 20, 50, 100]), chance.uniform(1.05, 1.7)
    marks = Graduation("ml", step, 5 if step == 5 else 10, _steps(chance, aspect, 12), chance.choice([0, 1]))
    return _draw_vessel(canvas, aspect, marks, (radius, radius))


@appearance("beaker", 1.8, "level", aspects=(1.5, 3.6))
def beaker(canvas: Canvas, aspect: float) -> list[Drawn]:
    """Measuring cups too, which widen."""
    chance = canvas.chance
    radius, flare = aspect * chance.uniform(0.9, 1.4), chance.choice([1, 1, chance.uniform(1.1, 1.4)])
    steps = [("ml", step) for step in (10, 20, 25, 50, 50, 100, 100, 200)] + [("fl oz", 4), ("fl oz", 8), ("cup", 1)]
    marks = Graduation(*chance.choice(steps), chance.choice([1, 2, 2]), chance.choice([4, 4, 5]), 1)
    return _draw_vessel(canvas, aspect, replace(marks, bend=flare**-0.4), (radius * flare, radius))


@appearance("flask", 1.2, "level", aspects=(1.4, 3))
def flask(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    marks = Graduation("ml", chance.choice([25, 50, 50, 100, 200]), chance.choice([1, 2]), chance.choice([4, 5]), 1)
    return _draw_vessel(
        canvas, aspect, replace(marks, bend=chance.uniform(1.1, 1.4)), (1.3, aspect * chance.uniform(1.5, 2))
    )


@appearance("rain gauge", 1.8, "level", aspects=(3, 11))
def rain_gauge(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance = canvas.chance
    unit, step = chance.choice(
        [("inch", 1), ("inch", 1), ("inch", 0.5), ("inch", 0.1), ("inch", 0.1), ("mm", 5), ("mm", 10)]
    )
    radius, flare = chance.uniform(1.05, 2), chance.choice([1, 1, chance.uniform(1.1, 1.6)])
    marks = Graduation(
        unit, step, 5 if step in (0.5, 5) else 10, _steps(chance, aspect, 6 if step == 1 else 10), 0, flare**-0.5
    )
    return _draw_vessel(canvas, aspect, marks, (radius * flare, radius), Instrument.RAIN_GAUGE)


@appearance("syringe", 2.0, "level", aspects=(2.5, 9), turns_deg=(180, 180, 90, 270, 270, 0, 135, 225))
def syringe(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, work = canvas.chance, Print(canvas)
    step, parts = chance.choice([(0.1, 10), (0.5, 5), (1, 5), (1, 5), (2, 4), (5, 5), (10, 10)])
    marks, radius = Graduation("ml", step, parts, _steps(chance, aspect, 10)), chance.uniform(1, 1.3)
    rule = marks.rule(aspect)
    value, top = chance.uniform(0.05, 1) * rule.high, -aspect - chance.uniform(1.5, 2.5)
    level, plastic = float(rule.y(value)), chance.near(WHITE, 15)
    rod = chance.choice([plastic, plastic, chance.colour((0.3, 0.9), (0.6, 1))])
    canvas.fill(box(-0.05, 0.05, aspect, aspect + chance.choice([0, 7])), STEEL)
    canvas.fill(box(-0.3, 0.3, aspect, aspect + 2), chance.choice([plastic, chance.colour()]))
    canvas.fill(box(-radius, radius, top, aspect + 0.3), plastic, chance.uniform(0.5, 0.95))
    liquid = chance.choice([plastic, plastic, (150, 25, 30), chance.colour((0.3, 1), (0.6, 1))])
    canvas.fill(box(-0.92 * radius, 0.92 * radius, level, aspect + 0.2), liquid, chance.uniform(0.4, 0.9))
    end = level + top - aspect - 1
    canvas.fill(box(-0.6 * radius, 0.6 * radius, end, level), rod, 0.8)
    shade(canvas, -0.6, 0.6, end, level, 0.4)
    for y, wide in [(end, 1.3), (top, 1.9)]:
        canvas.fill(slab(radius * wide, 0.13, (0, y)), mix(rod, STEEL, 0.4))
    seal, thick = chance.near(BLACK) if chance.odds(0.8) else mix(rod, BLACK, 0.35), chance.uniform(0.5, 1.3)
    canvas.fill(box(-0.8 * radius, 0.8 * radius, level - thick, level), seal, 0.75)
    for y in (level, level - thick + 0.18):
        canvas.fill(box(-0.95 * radius, 0.95 * radius, y - 0.18, y), seal)
    canvas.fill(np.array([[-0.8, level], [0, level + chance.uniform(0, 0.4)], [0.8, level]]), seal, 0.6)
    for x in (-radius, radius):
        canvas.fill(box(x - 0.04, x + 0.04, top, aspect + 0.3), STEEL, 0.7)
    _print_scale(work, marks, rule, chance.near(BLACK), turn_deg=chance.choice([180, 180, 90, 270]))
    shade(canvas, -radius, radius, top, aspect, 0.3)
    whole = work.parts(Instrument.VESSEL, aspect, -aspect, [along_axis(aspect + 0.2, level, colour=liquid)])
    return [Drawn(whole, value, UNITS["ml"], step / 5)]


@appearance("rotameter", 0.5, "level", aspects=(3.5, 9))
def rotameter(canvas: Canvas, aspect: float) -> list[Drawn]:
    """A ball is read at its middle, and a bob at its top."""
    chance, work = canvas.chance, Print(canvas)
    unit = chance.choice(["L/min", "L/min", "L/h", "m³/h", "gpm"])
    marks = Graduation(
        unit, chance.choice([1, 2, 5, 10, 20, 100]), 5, _steps(chance, aspect, 10), 1, chance.uniform(0.85, 1)
    )
    rule = marks.rule(aspect)
    canvas.fill(slab(1.9, aspect + 3.5), chance.near(chance.choice([BLACK, STEEL, WHITE])))
    canvas.fill(slab(1.4, aspect + 2), chance.near(WHITE, 15))
    canvas.fill(box(-0.5, 0.5, -aspect - 2, aspect + 2), STEEL, chance.uniform(0.1, 0.4))
    value = chance.uniform(marks.step, rule.high)
    level, colour = float(rule.y(value)), chance.near(chance.choice([BLACK, RED, mix(STEEL, BLACK, 0.4)]))
    bob = np.array([[-0.45, 0], [0.45, 0], [0.3, 0.2], [0.3, 0.8], [0, 1.2], [-0.3, 0.8], [-0.3, 0.2]])
    canvas.fill((arc(0.38) if chance.odds(0.5) else bob) + [0, level], colour)
    _print_scale(work, marks, rule, chance.near(BLACK))
    shade(canvas, -1, 1, -aspect - 2, aspect + 2, 0.25)
    parts = work.parts(Instrument.VESSEL, aspect, -aspect, [along_axis(level + 0.4, level, colour=colour)])
    return [Drawn(parts, value, UNITS[unit], marks.step / 5)]
