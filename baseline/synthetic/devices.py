"""The bodies around screens, with their keys and print. A digit on the screen is 2 high."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, ORANGE, RED, STEEL, WHITE, YELLOW, Colour, mix
from baseline.synthetic.films import LIGHT, SHADE, Film
from geometry.parts import Text
from geometry.plane import Array, ray

BUTTONS = "ON OFF HOLD SET MODE TARE START STOP MEM UNIT ZERO RANGE REL ON/OFF SELECT"
RANGES = "OFF 2 20 200 600 750 1000 200m 2000 20k 200k 20M 10 hFE"


@dataclass(frozen=True)
class Body:
    """Its origin is the middle of its screen."""

    canvas: Canvas
    half: Array  # the screen's
    colour: Colour
    style: Lettering

    def shell(self, reach: Array, drop: float = 0, squareness: float = 0) -> None:
        """The moulding, with its shadow and its side or a holster. Its middle lies `drop` below the screen's."""
        canvas, chance = self.canvas, self.canvas.chance
        case = slab(reach[0], reach[1], (0, drop), squareness or chance.log_uniform(3, 30))
        side = chance.choice([mix(self.colour, BLACK, 0.4), chance.near(chance.choice([YELLOW, RED, ORANGE, BLACK]))])
        away = np.array([chance.gauss(0, 0.3), chance.gauss(0.2, 0.3)])
        canvas.fill((case - [0, drop]) * (1 + chance.uniform(0, 0.9) / reach) + [0, drop] + away, side)
        canvas.fill(case, self.colour)
        if chance.odds(0.5):
            film = Film(chance)
            film.edge(chance.choice([LIGHT, SHADE]), chance.uniform(0.1, 0.4))
            if chance.odds(0.5):
                film.mirror(canvas, chance.log_uniform(0.05, 0.4))
            elif chance.odds(0.4):
                film.stain(chance.near((110, 90, 60), 30), chance.uniform(0.1, 0.4), -0.7)
            film.lay(canvas, case)

    def keys(self, top: float, rows: int = 1) -> list[Text]:
        canvas, chance = self.canvas, self.canvas.chance
        columns, key = chance.randint(1, 4) if rows == 1 else 3, chance.colour()
        radius = min(chance.uniform(0.4, 1), 0.7 * self.half[0] / columns)
        xs = (np.arange(columns) - (columns - 1) / 2) * 2 * self.half[0] / columns
        places = np.array([(x, top + radius * (1 + 2.1 * row)) for row in range(rows) for x in xs])
        shapes = places[:, None] + slab(radius * 1.2, radius * chance.uniform(0.5, 0.9), (0, 0), chance.choice([2, 6]))
        canvas.fill(shapes + [0.04, 0.1], mix(self.colour, BLACK, 0.6))
        canvas.fill(shapes, key)
        style = replace(self.style, colour=ink_on(key), height=radius * (0.4 if rows == 1 else 0.85))
        names = chance.sample(BUTTONS.split(), columns) if rows == 1 else chance.choice(["123456789", "789456123"])
        return [canvas.write(name, at, style) for name, at in zip(names, places, strict=False)]

    def legend(self, y: float) -> Text:
        chance, text = self.canvas.chance, clutter.any_legend(self.canvas.chance)
        height = min(chance.uniform(0.25, 1), 2.6 * self.half[0] / len(text))
        style = replace(self.style, font=self.canvas.assets.any_font(chance), height=height)
        return self.canvas.write(text, (chance.gauss(0, 0.2 * self.half[0]), y + np.sign(y) * height * 0.7), style)


def ink_on(ground: Colour) -> Colour:
    return WHITE if sum(ground) < 330 else BLACK


def boxed(body: Body) -> list[Text]:
    """Any plain case, with a row of keys or a pad of them."""
    chance, rows = body.canvas.chance, body.canvas.chance.choice([1, 1, 1, 1, 3])
    below = chance.uniform(1.5, 6) + rows
    body.shell(body.half + [chance.uniform(2.8, 4.5), below], chance.uniform(0, below - 1.5))
    return [body.legend(-body.half[1] - 0.7), *body.keys(body.half[1] + chance.uniform(0.8, 1.5), rows)]


def handheld(body: Body) -> list[Text]:
    """A multimeter: the ranges stand round a rotary switch, above the sockets."""
    canvas, chance, (width, height) = body.canvas, body.canvas.chance, body.half
    body.shell(np.array([width + chance.uniform(0.8, 2), height + 1.6 * width + 2]), 1.6 * width)
    centre, radius = np.array([0, height + 2.2 + 0.85 * width]), width * chance.uniform(0.45, 0.62)
    knob, way = chance.choice([BLACK, mix(body.colour, STEEL, 0.3)]), radius * ray(chance.uniform(0, 360))
    canvas.fill(arc(1.06 * radius, centre=centre + [0, 0.1]), mix(body.colour, BLACK, 0.7))
    canvas.fill(arc(radius, centre=centre), knob)
    canvas.fill(bars(centre - way, centre + way, 0.4 * radius, 0.25 * radius), mix(knob, WHITE, 0.25))
    for x, colour in zip((-0.6, 0, 0.6), (RED, BLACK, RED), strict=True):
        canvas.fill(arc(0.16 * width, centre=centre + [x * width, 1.4 * width]), colour)
    style, places = replace(body.style, height=0.085 * width), centre + 1.42 * radius * ray(np.linspace(50, 310, 9))
    ranges = [canvas.write(chance.choice(RANGES.split()), at, style) for at in places]
    return [body.legend(-height - 0.5), *body.keys(height + 0.7), *ranges]


def platform(body: Body) -> list[Text]:
    """Scales: a glass plate with the screen near its far edge, or a pan above the screen."""
    canvas, chance, (width, height) = body.canvas, body.canvas.chance, body.half
    reach, way = width * chance.uniform(2, 4), chance.choice([1, -1])
    body.shell(np.array([reach, reach + height]), way * (reach - 2.5))
    if way < 0:
        pan = slab(0.92 * reach, 0.7 * reach, (0, -height - 2 - 0.7 * reach), chance.choice([2, 10]))
        canvas.fill(pan, chance.near(STEEL, 12))
        canvas.paste(pan, clutter.texture(chance, canvas.assets, (8, 64)), 0.3)
        return [body.legend(-height - 0.5), *body.keys(height + 0.7)]
    return [body.legend(height + chance.uniform(0.7, 3))]


def round_case(body: Body) -> list[Text]:
    """A thermostat, a pressure gauge or a probe's head."""
    chance, radius = body.canvas.chance, float(np.hypot(*(body.half + [2, 0.5])))
    if chance.odds(0.5):
        body.canvas.fill(slab(radius * chance.uniform(0.04, 0.25), 2 * radius, (0, 2 * radius)), chance.near(STEEL, 30))
    body.shell(np.full(2, radius * chance.uniform(1, 1.2)), 0, 2)
    return [body.legend(-body.half[1] - 0.7), *body.keys(body.half[1] + 0.7)]


def slider(body: Body) -> list[Text]:
    """A caliper's head on its beam, with a jaw on each."""
    canvas, chance, (width, height) = body.canvas, body.canvas.chance, body.half
    metal, opening = chance.near(chance.choice([STEEL, STEEL, (50, 50, 55)]), 10), chance.uniform(0, 8)
    canvas.fill(slab(25, 1.2 * height, (21 - width - opening, 0), 200), metal)
    canvas.fill(slab(25, 0.8 * height, (22 - width - opening, 0), 200), mix(metal, BLACK, 0.8))
    for x, way in [(-width - 2, 1), (-width - 2 - opening, -1)]:
        jaw = np.array([[0, -4], [0.9, -2], [1.4, 0], [1.4, 3.5], [0.3, 7], [0, 7]]) * [way * height, height]
        canvas.fill(jaw + [x, 0], metal)
    body.shell(body.half + [chance.uniform(1.2, 2), chance.uniform(1.4, 2)])
    return [body.legend(-height - 0.3), *body.keys(height + 0.4)]


def fascia(body: Body) -> list[Text]:
    """A pump's, a machine's or an electricity meter's front, which is full of print."""
    canvas, chance, (width, height) = body.canvas, body.canvas.chance, body.half
    body.shell(body.half + [chance.uniform(3, 9), chance.uniform(5, 9)], 1, chance.choice([2, 8, 60]))
    if chance.odds(0.5):
        starts = np.outer(np.cumsum(chance.choices([0.1, 0.14, 0.25], k=36)), [1, 0]) + [-width, height + 3.9]
        canvas.fill(bars(starts, starts + [0, 1], 0.07, 0.07), body.style.colour)
    lamps = np.array([[width + 1.5, -height - 1], [-width - 1, height + 1.5]])
    canvas.fill(lamps[:, None] + arc(0.2), chance.near(chance.choice([RED, BLUE, YELLOW])))
    return [body.legend(y) for y in (-height - 0.7, -height - 2.3, height + 0.7, height + 2.2)]


Make = Callable[[Body], list[Text]]
ANY_MAKE: tuple[Make, ...] = (boxed, boxed, boxed, handheld, handheld, platform, platform, round_case, slider, fascia)
SLIM = (handheld, round_case, slider)  # these have no room for a unit beside the screen


def draw_device(canvas: Canvas, half: Array, make: Make) -> tuple[Colour, list[Text]]:
    """About a screen of this half size. Return the body's colour, and its print."""
    chance = canvas.chance
    tones = [WHITE, WHITE, BLACK, (55, 57, 62), STEEL, (220, 215, 195), chance.colour((0.3, 1), (0.4, 1))]
    colour = chance.near(chance.choice(tones), 10)
    style = Lettering(canvas.assets.any_font(chance), 0.5, chance.near(ink_on(colour), 25), chance.uniform(0.8, 1.2))
    return colour, make(Body(canvas, half, colour, style))
