"""What is printed on a compass: degrees, the points' letters, roses and orienting lines. North is up."""

from dataclasses import replace

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, mirrored
from baseline.synthetic.chance import BLUE, BRASS, GREEN, RED, Colour, mix
from baseline.synthetic.compass_needles import LUMINOUS
from baseline.synthetic.scales import DrawnScale, ScaleStyle, draw_numeral
from geometry.parts import Text
from geometry.plane import Array, normal, ray

POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
FOREIGN_POINTS = (("N", "NO", "O", "SO", "S", "SW", "W", "NW"), ("N", "NE", "E", "SE", "S", "SO", "O", "NO"))


def _style(canvas: Canvas, ink: Colour, height: float, stance: str) -> ScaleStyle:
    lettering = Lettering(canvas.assets.any_font(canvas.chance), height, ink, canvas.chance.uniform(0.7, 1.1))
    return ScaleStyle(1.0, True, True, lettering, ink, stance)


def _draw_rays(canvas: Canvas, bearings: Array, inner: float, outer: float, width: float, ink: Colour) -> None:
    canvas.fill(bars(inner * ray(bearings), outer * ray(bearings), width, width), ink)


def _names(canvas: Canvas, lettered: bool) -> tuple[dict[float, str], float, float]:
    """What stands at each bearing round the edge; the degrees between numbers, and those between ticks."""
    chance = canvas.chance
    step, pitch = chance.choice([(20, 2)] * 6 + [(20, 5), (30, 5), (30, 5), (30, 2), (30, 10), (10, 2), (45, 5)])
    names = {float(value): str(value) for value in range(0, 360, step)} | {0.0: chance.choice(["0", "0", "360"])}
    cardinals = {90.0 * index: name for index, name in enumerate(POINTS[::2])}
    if canvas.rough and lettered and chance.odds(0.15):  # in hundreds of mils
        mils = {value * 360 / 64: str(value) for value in range(0, 64, 4)}
        return mils | cardinals, 22.5, 360 / 128
    if lettered:
        names = {at: name for at, name in names.items() if abs((at + 45) % 90 - 45) > chance.choice([5, 12])}
        names |= cardinals
    return (names if lettered or chance.odds(0.92) else {}), step, pitch


def draw_degrees(canvas: Canvas, ink: Colour, lettered: bool) -> DrawnScale:
    """Ticks and numbers, in either order from the edge. If `lettered`, the cardinal points stand among them."""
    chance, (names, step, pitch) = canvas.chance, _names(canvas, lettered)
    height = chance.uniform(0.045, 0.06 if step == 10 else 0.105)
    style = _style(canvas, ink, height, chance.choice(["tangent"] * 16 + ["inverted", "radial", "upright"]))
    style = replace(style, stance="tangent") if lettered else style
    crowding = 2 * style.lettering.half_size("280", canvas.assets)[0] / (0.68 * np.radians(step))
    style = replace(style, lettering=replace(style.lettering, squeeze=style.lettering.squeeze / max(1, crowding)))
    room, short = height * (1.45 if style.stance in ("tangent", "inverted") else 2.4), chance.uniform(0.035, 0.1)
    outside = chance.odds(0.6)
    foot, way = (1 - room - short, 1) if outside else (1.0, -1)
    bearings, width = np.arange(0, 360, pitch, dtype=float), chance.uniform(0.004, min(0.0055 * pitch, 0.022))
    major, long = bearings % (10 if step % 10 == 0 else step / 3 if step == 45 else step) == 0, short + 0.02
    _draw_rays(canvas, bearings[~major], foot, foot + way * short * chance.uniform(0.7, 1), width, ink)
    _draw_rays(canvas, bearings[major], foot, foot + way * long, width * chance.uniform(1, 2.2), ink)
    if outside and step == 20 and not lettered and chance.odds(0.65):  # each number has a cell of its own
        _draw_rays(canvas, np.arange(10.0, 360, 20), foot, 1, width, ink)
    for radius, odds in [(foot, 0.55), (foot + way * short, 0.2), (1 if outside else 1 - long - room, 0.3)]:
        if chance.odds(odds):
            canvas.fill(band(radius, radius + chance.uniform(0.002, 0.008)), ink)
    ring, edge, texts = foot + way * short / 2, 1 if outside else 0.985 - long, []
    letters = replace(style.lettering, height=height * chance.uniform(1, 1.4))
    tints = {"N": chance.choice([ink, ink, RED])}
    for at, name in names.items():
        own = style if name.isdigit() else replace(style, lettering=replace(letters, colour=tints.get(name, ink)))
        texts.append(draw_numeral(canvas, name, at, own, edge, ring))
    return DrawnScale(np.c_[ring * ray(bearings), major], texts, ring, foot if outside else 1 - long - room, ink)


def _draw_character(canvas: Canvas, bearing_deg: float, radius: float, size: float, ink: Colour) -> None:
    """Strokes that pass for a Chinese character."""
    out, chance = ray(bearing_deg), canvas.chance
    strokes = np.array([[[-chance.uniform(0.3, 1), at], [chance.uniform(0.3, 1), at]] for at in (-0.7, 0, 0.7)])
    for lines in (strokes, strokes[: chance.randint(2, 3), :, ::-1]):
        ends = radius * out + lines @ np.array([normal(out), out]) * size / 2
        canvas.fill(bars(ends[:, 0], ends[:, 1], size / 8, size / 9), ink)


def draw_points(canvas: Canvas, scale: DrawnScale, colours: tuple[Colour, Colour]) -> tuple[list[Text], float]:
    """The letters within the degrees, and the room that is left within those."""
    chance, (paper, ink), room = canvas.chance, colours, scale.innermost - canvas.chance.uniform(0.01, 0.08)
    accent = chance.near(chance.choice([LUMINOUS, (60, 200, 70)] if sum(paper) < 300 else [RED, BLUE, GREEN]))
    bold = accent if chance.odds(0.4 if sum(paper) < 300 else 0.12) else ink
    if chance.odds(0.45):
        canvas.fill((room * ray(np.arange(0, 360, chance.choice([45, 90]))))[:, None] + arc(0.014), bold)
        canvas.fill(np.array([[-0.035, 0.02], [0, -0.05], [0.035, 0.02]]) - [0, room], chance.choice([ink, accent]))
        room -= 0.035
    height = chance.uniform(0.1, 0.2)
    style = _style(canvas, ink, height, chance.choice(["tangent"] * 8 + ["upright", "inverted"]))
    small, texts = replace(style.lettering, height=height * chance.uniform(0.45, 0.8)), []
    names = chance.choice(FOREIGN_POINTS) if canvas.rough and chance.odds(0.08) else POINTS
    chinese, inset = bool(scale.texts) and chance.odds(0.06), chance.uniform(0, height - small.height)
    north = accent if chance.odds(0.15) else bold
    for index in range(0, 8, chance.choice([1, 1, 1, 1, 2])):
        lettering = small if index % 2 else replace(style.lettering, colour=bold if index else north)
        if chinese and not index % 2:
            _draw_character(canvas, 45 * index, room - height / 2, height, bold)
        else:
            edge, own = room - inset * (index % 2), replace(style, lettering=lettering)
            texts.append(draw_numeral(canvas, names[index], 45 * index, own, edge, scale.ring))
    return texts, room - height * chance.uniform(0.7, 1.2)


def _spikes(bearings: Array, reach: float, waist: float, side: int) -> Array:
    """(N, 3, 2): one half of each point of a star."""
    out = ray(bearings)
    return np.stack([0 * out, waist * (out * max(1, len(out) / 4) + side * normal(out)), reach * out], axis=1)


def draw_rose(canvas: Canvas, reach: float, colours: tuple[Colour, Colour]) -> None:
    """A star of thin spikes or of shaded facets, at times on rings, and with a lily for north."""
    chance, (paper, ink) = canvas.chance, colours
    accent = mix(chance.choice([ink, ink, BRASS, RED, GREEN, BLUE]), paper, chance.uniform(0, 0.4))
    thin = chance.odds(0.75 if sum(paper) < 300 else 0.4)
    for _ in range(chance.choice([0, 0, 1] if thin else [0, 1, 2, 3])):
        radius = reach * chance.uniform(0.3, 1)
        canvas.fill(band(radius, radius + chance.choice([0.005, 0.008, chance.uniform(0.01, 0.12)])), accent)
    waist = reach * (chance.uniform(0.035, 0.11) if thin else chance.uniform(0.1, 0.2))
    tiers = [(22.5, 45, chance.uniform(0.55, 1), 0.4), (45, 90, chance.uniform(0.65, 1), 0.85), (0, 90, 1, 1)]
    shaded = chance.choice([0, 0, 0.5]) if thin else chance.uniform(0.5, 0.9)
    for first, step, share, stout in tiers[chance.choice([0, 0, 0, 1, 1, 2]) :]:
        tint = chance.choice([ink, ink, accent])
        for side, colour in [(1, tint), (-1, mix(tint, paper, shaded))]:
            canvas.fill(_spikes(np.arange(first, 360.0, step), reach * share, waist * stout, side), colour)
    if not thin and chance.odds(0.3):
        petal = np.array([[0, 0], [0.02, -0.06], [0.09, -0.03], [0.1, -0.1], [0.02, -0.1], [0.04, -0.17], [0, -0.26]])
        lily = mirrored(petal) * chance.uniform(0.8, 1.3) - [0, reach - 0.24]
        canvas.fill(lily, chance.choice([RED, ink]))


def draw_meridians(canvas: Canvas, reach: float, ink: Colour) -> None:
    """Lines to lay along a map's, and the outlined arrow that the needle is to be boxed in."""
    chance, width = canvas.chance, canvas.chance.uniform(0.005, 0.014)
    accent = chance.near(chance.choice([RED, RED, RED, ink]))
    x = np.linspace(-1, 1, chance.choice([2, 4, 6, 6, 8])) * reach * chance.uniform(0.45, 0.8)
    middles, ends = np.c_[x, 0 * x], np.c_[x, np.sqrt(reach**2 - x**2)]
    canvas.fill(bars(middles, ends, width, width), ink)
    canvas.fill(bars(middles, ends * [1, -1], width, width), chance.choice([accent, accent, ink]))
    half, tip = chance.uniform(0.07, 0.14), reach * chance.uniform(0.85, 1)
    if chance.odds(0.7):
        side = np.array([[half, tip * chance.choice([0, 0.8])], [half, 1.5 * half - tip], [0, -tip]])
        barbs = side[1:] + np.outer(np.arange(chance.choice([1, 1, 4])), [0, 0.1])[:, None]
        for way in (1, -1):
            strokes = np.vstack([side[None, :2], barbs]) * [way, 1]
            canvas.fill(bars(strokes[:, 0], strokes[:, 1], 2 * width, 2 * width), accent)
    if chance.odds(0.4):
        starts = np.array([[-half, -tip], [half, -tip]])
        canvas.fill(bars(starts, starts + [0, 0.2], 0.045, 0.045), LUMINOUS)
