"""Clocks and watches: Arabic, Roman or no numerals, on round, oval and square faces."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars
from baseline.synthetic.chance import BLACK, BRASS, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.dials import palette
from baseline.synthetic.needles import front
from baseline.synthetic.scene import Drawn, appearance
from geometry.parts import Parts, Pointer, Role, Text, TextKind, Ticks, Turn
from geometry.plane import Array, affine, ray, rotation, transform
from geometry.regions import Instrument, Region

ROMAN = "XII I II III IV V VI VII VIII IX X XI"
HANDS = ("baton", "baton", "baton", "taper", "diamond", "spade", "spade", "arrow", "leaf", "moon", "scroll", "knife")
TOLERANCE_S = 60

Rim = Callable[[Array], Array]  # bearings to points on the ring of marks


def _draw_marks(canvas: Canvas, rim: Rim, ink: Colour, batons: bool) -> tuple[Array, float]:
    """Rows of x, y and 1 for an hour, and how far in the marks reach."""
    chance, places = canvas.chance, rim(np.arange(60) * 6.0)
    hours = np.arange(60) % 5 == 0
    short, width = chance.log_uniform(0.025, 0.1), chance.log_uniform(0.005, 0.03)
    long = chance.uniform(0.1, 0.32) if batons else short * chance.uniform(1, 1.7)
    bold = min(0.11, width * chance.uniform(1.3, 5))
    shown = hours if chance.odds(0.2) else np.ones(60, bool)
    shown = shown & (batons or chance.odds(0.87))
    for chosen, reach, thickness in [(shown & ~hours, short, width), (shown & hours, long, bold)]:
        if chance.odds(0.15):
            canvas.fill(places[chosen, None] * (1 - short / 2) + arc(thickness * 0.6 + 0.005), ink)
        else:
            taper = chance.choice([1, 1, 1, 1, 0.1, 0.6])
            canvas.fill(bars(places[chosen], places[chosen] * (1 - reach), thickness, thickness * taper), ink)
    if batons and chance.odds(0.4):
        canvas.fill(
            bars(places[::15], places[::15] * (1 - long * 1.25), bold * 1.8, bold * 1.8)[: chance.choice([1, 4])], ink
        )
    for share in (1, 1 - short) if chance.odds(0.2 if batons else 0.5) else ():
        canvas.fill(
            np.vstack([rim(np.linspace(0, 360, 120)) * share, rim(np.linspace(360, 0, 120)) * (share - width)]), ink
        )
    return np.c_[places * (1 - short / 2), hours][shown], 1 - long * shown.any()


def _draw_numerals(canvas: Canvas, rim: Rim, ink: Colour, edge: float, roman: bool) -> tuple[list[Text], float]:
    """The numerals, and the room inside them."""
    chance = canvas.chance
    height = chance.uniform(0.15, 0.36) if roman else chance.uniform(0.12, 0.3)
    squeeze = chance.uniform(0.3, 0.9) * min(1, 0.24 / height) if roman else chance.uniform(0.65, 1.1)
    style = Lettering(canvas.assets.any_font(chance), height, ink, squeeze)
    radial, names = chance.odds(0.82 if roman else 0.1), ROMAN.split()
    names[4] = chance.choice(["IIII", "IIII", "IV"])
    texts, edge = [], edge - chance.uniform(0.01, 0.08)
    for hour in range(0, 12, 3 if chance.odds(0.14) else 1):
        text, place = names[hour] if roman else str(hour or 12), rim(np.array(30.0 * hour))
        turn = 30.0 * hour if radial else 0
        clearance = abs(ray(30 * hour) @ rotation(turn)) @ style.half_size(text, canvas.assets)
        centre = place * edge - 0.9 * clearance * ray(30 * hour)
        if not roman and not radial and hour % 3 and chance.odds(0.02):
            continue
        written = canvas.write(text, centre, style, turn, TextKind.NUMERAL)
        texts.append(written.at_tick(place * 0.97))
    return texts, edge - 1.15 * height


def _draw_ornament(canvas: Canvas, room: float, colours: tuple[Colour, Colour]) -> list[Text]:
    """Tracery, a picture, small dials or a maker's name, within the numerals."""
    chance, (paper, ink) = canvas.chance, colours
    tint = mix(ink, paper, chance.choice([0, chance.uniform(0, 0.8)]))
    if chance.odds(0.18):
        canvas.paste(arc(room), clutter.texture(chance, canvas.assets, (64, 64)), chance.uniform(0.2, 0.9))
    if chance.odds(0.35):
        canvas.fill(band(room, room + chance.log_uniform(0.006, 0.06)), tint)
    if chance.odds(0.22):
        spokes, width = ray(np.arange(0, 360, chance.choice([15, 30, 30, 45, 60]))), chance.log_uniform(0.006, 0.04)
        swirl = rotation(chance.choice([0, 0, 40]))
        canvas.fill(bars(spokes @ swirl * room * chance.uniform(0.1, 0.6), spokes * room, width, width), tint)
        if chance.odds(0.5):
            for centre in spokes * room * chance.uniform(0.4, 0.8):
                canvas.fill(band(room / 6, room / 6 + width) + centre, tint)
        return []
    for bearing in chance.sample([0, 90, 180, 270], chance.choice([0, 0, 0, 0, 0, 1, 1, 3])):
        local = canvas.within(affine(rotation(chance.uniform(0, 360)) * room * 0.36, ray(bearing) * room * 0.68))
        marks = ray(np.arange(0, 360, 30))
        local.fill(band(1, 1.04), ink)
        local.fill(bars(marks, marks * 0.8, 0.05, 0.05), ink)
        local.fill(bars(np.array([0, 0.2]), np.array([0, -0.85]), 0.1, 0.04), ink)
    style = Lettering(canvas.assets.any_font(chance), 0.1, ink)
    return clutter.draw_print(canvas, style, room, []) if chance.odds(0.6) else []


def _profile(chance: Chance, shape: str, reach: float, width: float) -> list[tuple[float, float]]:
    """Half-widths at distances from the pivot."""
    along = np.linspace(0, 1, 24)
    if shape == "leaf":
        halves = width * (0.3 + 1.3 * np.sin(np.pi * along ** chance.uniform(0.6, 1.6))) * (1.03 - along**6)
    elif shape == "scroll":
        halves = width * (0.35 + 1.6 * np.sin(along * chance.uniform(6, 14)) ** 4) * (1.1 - along**3)
    elif shape in ("moon", "spade"):
        bulge = np.sqrt(np.maximum(0, 1 - ((along - chance.uniform(0.62, 0.8)) * reach / (2.4 * width)) ** 2))
        halves = np.maximum(width * (0.7 - 0.6 * along), bulge * width * chance.uniform(1.4, 2.2))
    else:
        return front(chance, shape, reach, width)
    return list(zip(along * reach, halves, strict=True))


def _draw_hand(canvas: Canvas, hand: Pointer, shape: str, width: float, tail: float, inlay: Colour | None) -> Pointer:
    chance, reach = canvas.chance, float(np.linalg.norm(hand.tip - hand.base))
    back = [(-tail, width * chance.choice([0.5, 1, 1, 1.8])), (-tail / 2, width * 0.8)]
    along, half = np.array(back + _profile(chance, shape, reach, width)).T
    side = np.c_[half, -along]
    placed = affine(rotation(np.degrees(np.arctan2(hand.direction[0], -hand.direction[1]))), hand.base)
    outline = transform(placed, np.vstack([side, side[::-1] * [-1, 1]]))
    canvas.fill(outline + hand.base * [-1.5, 1.5] + 0.005, BLACK, chance.choice([0.01, chance.uniform(0.05, 0.4)]))
    canvas.fill(outline, (hand.colour[0], hand.colour[1], hand.colour[2]))
    if inlay:
        inner = side[(along > 0.25 * reach) & (half > 0.012)] * [0.55, 1]
        if len(inner) > 1:
            canvas.within(placed).fill(np.vstack([inner, inner[::-1] * [-1, 1]]), inlay)
    return replace(hand, outline=outline)


def _draw_hands(
    canvas: Canvas, time_s: float, colours: tuple[Colour, Colour], lift: Array, seconds: bool
) -> list[Pointer]:
    chance, (paper, ink) = canvas.chance, colours
    metal = chance.choice([BRASS, mix(BRASS, YELLOW, 0.5), STEEL, WHITE if sum(paper) < 500 else BLACK])
    colour = chance.near(ink if chance.odds(0.72) else metal if chance.odds(0.8) else chance.colour((0.5, 1)))
    colour = ink if np.linalg.norm(np.subtract(colour, paper)) < 45 else colour
    shape, width, tail = chance.choice(HANDS), chance.log_uniform(0.012, 0.06), chance.choice([0.02, 0.12, 0.2, 0.3])
    inlay = chance.choice([paper, WHITE]) if chance.odds(0.8 if shape == "moon" else 0.15) else None
    long, slack_deg = chance.uniform(0.68, 1.0), chance.gauss(0, 2)

    def hand(bearing_deg: float, reach: float, role: Role, tint: Colour = colour) -> Pointer:
        return Pointer(lift, lift + reach * ray(bearing_deg), colour=tint, role=role)

    if chance.odds(0.07):  # an alarm's hand
        alarm = hand(chance.uniform(0, 360), chance.uniform(0.3, 0.7), Role.NEEDLE, chance.choice([RED, YELLOW, STEEL]))
        _draw_hand(canvas, alarm, "line", 0.008, 0.02, None)
    hour = hand(time_s / 120 + slack_deg, long * chance.uniform(0.56, 0.8), Role.HOUR)
    plainer = "taper" if shape in ("spade", "scroll", "arrow") and chance.odds(0.6) else shape
    hands = [
        _draw_hand(canvas, hour, shape, width * chance.uniform(1, 1.5), tail * 0.8, inlay),
        _draw_hand(canvas, hand(time_s / 10, long, Role.MINUTE), plainer, width, tail, inlay),
    ]
    if seconds:
        tint = chance.near(chance.choice([RED, RED, colour, colour, BRASS]))
        second = hand(time_s * 6, chance.uniform(0.7, 1.02), Role.SECOND, tint)
        fine = min(0.45 * width, chance.log_uniform(0.004, 0.014))
        hands.append(
            _draw_hand(canvas, second, chance.choice(["baton", "taper"]), fine, chance.uniform(0.1, 0.35), None)
        )
        if chance.odds(0.2):
            canvas.fill(
                arc(chance.uniform(0.025, 0.07), centre=lift + ray(time_s * 6) * chance.choice([-0.2, 0.65])), tint
            )
    canvas.fill(arc(chance.log_uniform(0.025, 0.1), centre=lift), chance.near(chance.choice([colour, colour, metal])))
    return hands


def draw_clock(canvas: Canvas, numerals: str) -> list[Drawn]:
    chance = canvas.chance
    colours = palette(chance, chance.odds(0.25))
    paper, ink = colours = (colours[0], chance.near(BRASS)) if sum(colours[0]) < 300 and chance.odds(0.4) else colours
    squareness = chance.log_uniform(3, 20) if chance.odds(0.12) else 2.0
    oval = chance.log_uniform(0.85, 1.18) if chance.odds(0.1) else 1.0
    axes = np.array([oval, 1 / oval])

    def rim(bearings_deg: Array) -> Array:
        rays = ray(bearings_deg)
        return np.asarray(rays / (abs(rays / axes) ** squareness).sum(axis=-1, keepdims=True) ** (1 / squareness))

    lift = np.array([chance.gauss(0, 0.025), chance.gauss(0, 0.025)])
    face = rim(np.linspace(0, 360, 120)) * chance.uniform(1.01, 1.14)
    clutter.draw_housing(canvas, face, paper, lift)
    ticks, edge = _draw_marks(canvas, rim, ink, numerals == "none")
    texts, room = (
        ([], edge - 0.05) if numerals == "none" else _draw_numerals(canvas, rim, ink, edge, numerals == "roman")
    )
    texts += _draw_ornament(canvas, max(room, 0.3), colours)
    seconds = chance.odds(0.15 if numerals == "roman" else 0.45)
    time_s = float(chance.randrange(0, 12 * 3600, 1 if seconds else 60))
    hands = _draw_hands(canvas, time_s, colours, lift, seconds)
    clutter.draw_glass(canvas, face)
    region = Region(np.zeros(2), np.diag(axes) * (1.08 if squareness > 2 else 1), kind=Instrument.CLOCK)
    turn = replace(Turn.of_unit_circle(12), points=rim(np.arange(12) * 30.0))
    parts = Parts(region, lift, tuple(hands), Ticks.certain(ticks, turn), tuple(texts))
    return [Drawn(parts, time_s, None, TOLERANCE_S, "What time does the clock show?")]


@appearance("arabic clock", 2.0, "clock", turning=True)
def arabic_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "arabic")


@appearance("roman clock", 2.0, "clock", turning=True)
def roman_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "roman")


@appearance("plain clock", 1.0, "clock", turning=True)
def plain_clock(canvas: Canvas) -> list[Drawn]:
    return draw_clock(canvas, "none")
