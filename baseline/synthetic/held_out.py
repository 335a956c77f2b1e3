"""Dials that training never draws. They share no code for marks, needles or housings with those that it does."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, RED, WHITE, Colour, mix
from baseline.synthetic.dials import TOLERANCE
from baseline.synthetic.scales import ScaleSpec, random_scale
from baseline.synthetic.scene import Drawn, appearance
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, ray, rotation
from geometry.regions import Region

UNITS = ["bar", "psi", "°C", "km/h", "V", "kg"]
RING = 0.94  # the radius of the ticks' middles
NUMERALS = 0.71  # and of the numerals'
MOST_STEPS = 8


@dataclass(frozen=True)
class _Layout:
    """What every look here draws: marks along (N, 2) unit vectors, and a pointer at a bearing."""

    spec: ScaleSpec
    values: Array
    directions: Array
    major: np.ndarray
    reading: float

    @classmethod
    def random(cls, canvas: Canvas) -> "_Layout":
        chance = canvas.chance
        sweep = chance.uniform(220, 300)
        spec = replace(random_scale(chance, UNITS, -sweep / 2, sweep), multiplier=1.0)
        step = min(
            m * 10.0**e for e in range(-3, 5) for m in (1, 2, 5) if (spec.high - spec.low) / (m * 10.0**e) <= MOST_STEPS
        )
        values = spec.multiples(step / 5)
        major = np.round(values / step * 5) % 5 == 0
        return cls(spec, values, ray(spec.bearing(values)), major, chance.uniform(spec.low, spec.high))

    def pointing(self, shape: Array | list[list[float]]) -> Array:
        """A shape that points up, turned to the reading."""
        return np.asarray(shape) @ rotation(float(self.spec.bearing(self.reading))).T

    def finish(
        self, canvas: Canvas, ink: Colour, write: Callable[[str, Array], Text], reach: tuple[float, float]
    ) -> list[Drawn]:
        """Print the numerals with `write`, and the unit. `reach` has the radii of the pointer's base and tip."""
        texts = []
        for value, direction in zip(self.values[self.major], self.directions[self.major], strict=True):
            text = write(f"{round(value, 6) + 0.0:g}", direction * NUMERALS)
            texts.append(replace(text, box=replace(text.box, anchor=direction * RING)))
        style = Lettering(canvas.assets.any_font(canvas.chance), 0.11, ink)
        texts.append(canvas.write(self.spec.unit.printed[0], (0, 0.72), style, kind=TextKind.UNIT))
        base, tip = self.pointing([[0, -radius] for radius in reach])
        ticks = Ticks(self.directions * RING, np.ones(len(self.major)), self.major.astype(float))
        parts = Parts(Region(np.zeros(2), np.eye(2)), np.zeros(2), (Pointer(base, tip),), ticks, tuple(texts))
        return [Drawn(parts, self.reading, self.spec.unit, TOLERANCE * (self.spec.high - self.spec.low))]


def _stroke(canvas: Canvas, points: Array, width: float, colour: Colour) -> None:
    for piece in bars(points[:-1], points[1:], width, width):
        canvas.fill(piece, colour)


@appearance("badge dial", 0, type="gauge")
def badge_dial(canvas: Canvas) -> list[Drawn]:
    """Numerals reversed out of discs, chevrons for ticks and a hollow needle, on an octagon with a sunburst."""
    chance, layout = canvas.chance, _Layout.random(canvas)
    paper, ink = chance.colour((0.1, 0.4), (0.8, 1)), chance.colour((0.6, 1), (0.15, 0.45))
    for radius, colour in [(1.3, ink), (1.18, paper)]:
        canvas.fill(radius * ray(np.arange(22.5, 360, 45)), colour)
    for start in range(0, 360, 20):
        canvas.fill(band(0, 0.52, start, start + 10), mix(paper, ink, 0.2))
    chevron = np.array([[0, 0.045], [0.028, -0.04], [0, -0.015], [-0.028, -0.04]])
    for bearing, major in zip(layout.spec.bearing(layout.values), layout.major, strict=True):
        canvas.fill((chevron * (1.6 if major else 0.9) - [0, RING]) @ rotation(bearing).T, ink)
    font = canvas.assets.any_font(chance)

    def write(text: str, centre: Array) -> Text:
        canvas.fill(arc(0.145, centre=centre), ink)
        style = Lettering(font, min(0.125, 0.27 / len(text)), paper)
        return canvas.write(text, centre, style, kind=TextKind.NUMERAL)

    drawn = layout.finish(canvas, ink, write, (0, 0.9))
    outline = [[0, -0.9], [0.085, -0.1], [0, 0.18], [-0.085, -0.1], [0, -0.9]]
    _stroke(canvas, layout.pointing(outline), 0.018, chance.near(chance.choice([BLACK, RED])))
    return drawn


@appearance("sketched dial", 0, type="gauge")
def sketched_dial(canvas: Canvas) -> list[Drawn]:
    """Drawn with a shaky pen on squared paper, with no housing."""
    chance, layout = canvas.chance, _Layout.random(canvas)
    paper, ink = chance.near(WHITE, 12), chance.near(chance.choice([BLUE, BLACK]))
    canvas.fill(slab(1.6, 1.45), paper)
    for offset in np.arange(-1.4, 1.41, chance.uniform(0.14, 0.25)):
        for ends in ([[-1.6, offset], [1.6, offset]], [[offset, -1.45], [offset, 1.45]]):
            _stroke(canvas, np.array(ends), 0.006, mix(paper, BLUE, 0.35))

    def pen(points: Array, width: float = 0.012) -> None:
        shake = np.array([[chance.gauss(0, 0.005), chance.gauss(0, 0.005)] for _ in points])
        _stroke(canvas, points + shake, width, ink)

    for radius in (1.06, 1.09):
        pen(arc(radius, -10, 370, (chance.gauss(0, 0.015), chance.gauss(0, 0.015)))[::3])
    for direction, major in zip(layout.directions, layout.major, strict=True):
        pen(np.linspace(0.98, 0.83 if major else 0.9, 3)[:, None] * direction)

    def write(text: str, centre: Array) -> Text:
        style = Lettering(canvas.assets.any_font(chance), min(chance.uniform(0.09, 0.14), 0.33 / len(text)), ink)
        return canvas.write(text, centre, style, chance.gauss(0, 12), TextKind.NUMERAL)

    drawn = layout.finish(canvas, ink, write, (0, 0.85))
    pen(layout.pointing(np.linspace([0, 0], [0, -0.85], 7)), 0.018)
    pen(layout.pointing([[-0.06, -0.73], [0, -0.85], [0.06, -0.73]]), 0.018)
    return drawn


@appearance("screen dial", 0, type="gauge")
def screen_dial(canvas: Canvas) -> list[Drawn]:
    """A dashboard's widget: a lit band runs up to a short cursor, and nothing marks the pivot."""
    chance, layout = canvas.chance, _Layout.random(canvas)
    ground, light = chance.colour((0.2, 0.7), (0.04, 0.16)), chance.colour((0.6, 1), (0.85, 1))
    canvas.fill(slab(1.7, 1.3, squareness=12), ground)
    start, bearing = layout.spec.start_deg, float(layout.spec.bearing(layout.reading))
    canvas.fill(band(1.01, 1.13, start, start + layout.spec.sweep_deg), mix(ground, WHITE, 0.15))
    canvas.fill(band(1.01, 1.13, start, bearing), light)
    canvas.fill(band(0.45, 0.88, start, bearing), light, 0.2)
    for chosen, inner, width in [(~layout.major, 0.9, 0.012), (layout.major, 0.85, 0.025)]:
        canvas.fill(bars(layout.directions[chosen] * 0.98, layout.directions[chosen] * inner, width, width), WHITE)
    font = canvas.assets.any_font(chance)

    def write(text: str, centre: Array) -> Text:
        return canvas.write(text, centre, Lettering(font, min(0.12, 0.33 / len(text)), WHITE), kind=TextKind.NUMERAL)

    drawn = layout.finish(canvas, WHITE, write, (0.45, 1.13))
    _stroke(canvas, layout.pointing([[0, -0.45], [0, -1.13]]), 0.03, light)
    return drawn
