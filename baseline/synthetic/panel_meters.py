"""Voltmeters and ammeters: a short arc, a large unit, and a pivot that a cover often hides."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter, legends
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, RED, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.dials import TOLERANCE, palette
from baseline.synthetic.finishes import draw_dome, draw_screws, draw_sheen
from baseline.synthetic.needles import draw_needle
from baseline.synthetic.scales import DrawnScale, ScaleSpec, ScaleStyle, draw_numeral, draw_scale, onto_unit_circle
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import draw_blurred
from baseline.units import UNITS
from geometry.parts import Parts, Pointer, Text, TextKind, Ticks
from geometry.plane import Array, affine, ray
from geometry.regions import CORNERS, Region

SYMBOLS = ("V",) * 7 + ("A",) * 7 + ("mA", "mA", "mA", "μA", "μA", "mV", "kV", "kA", "W", "kW", "Hz")
TOPS = (1, 1.5, 2, 2.5, 3, 3, 4, 5, 5, 6, 7.5, 8)
# unit, the two ranges, and the step between the numerals of the first
TWO_RANGES = [("A", 3, 0.6, 1), ("V", 15, 3, 5)] * 3 + [
    ("V", 100, 25, 20),
    ("V", 250, 50, 50),
    ("mA", 500, 100, 100),
    ("A", 5, 1, 1),
    ("V", 30, 6, 10),
    ("V", 10, 5, 2),
]
SMALL_PRINT = "85C1 44L1 6L2 J0407 J0408 DH-670 SD-96 91C4 CLASS-2.5 2.5 1.5 GB/T7676 50Hz 100/5A CE DC AC D.C. A.C."


@dataclass(frozen=True)
class _Layout:
    """In the plane whose origin is the pivot, and whose unit circle bounds the scale."""

    make: str  # window, round, school, quadrant or diagram
    middle_deg: float
    sweep_deg: float
    face: Array
    cover: float  # how far from the pivot the needle is hidden

    @classmethod
    def any(cls, chance: Chance, makes: tuple[str, ...]) -> "_Layout":
        make, sweep, margin = chance.choice(makes), chance.uniform(78, 112), chance.uniform(0.04, 0.2)
        cover, width = chance.uniform(0.1, 0.36), np.sin(np.radians(sweep / 2)) + margin
        if make == "quadrant":
            half = 0.6 + margin / 2
            face = slab(half, half, np.full(2, 1 + margin / 2 - half) * -1)
            return cls(make, -45, chance.uniform(86, 92), face, chance.choice([0, cover * 0.8]))
        if make == "round":
            face = arc(width + 0.04, centre=(0, -0.6))
            return cls(make, 0, sweep * 0.88, face, chance.choice([0, cover, cover]))
        face = slab(width, 0.56 + margin / 2, (0, -0.48 - margin / 2), chance.choice([8, 20, 60]))
        return cls(make, 0, sweep, face, 0 if make == "diagram" or chance.odds(0.15) else cover)


def _draw_case(canvas: Canvas, layout: _Layout, paper: Colour, body: Colour) -> None:
    """The canvas is the pivot's plane."""
    chance, face = canvas.chance, layout.face
    middle, half = (face.min(0) + face.max(0)) / 2, np.ptp(face, axis=0) / 2
    if layout.make == "diagram":
        canvas.fill(slab(half[0] * 1.6, half[1] * 2, middle), paper)
        canvas.fill(np.array([(face - middle) * 1.02 + middle, face]), BLACK if chance.odds(0.7) else paper)
        return
    if layout.make == "school":
        canvas.fill(slab(half[0] + 0.1, half[1] + 0.38, middle + [0, 0.28], 20), body)
    elif chance.odds(0.4):
        size = half.max()
        centred = canvas.within(affine(size * np.eye(2), middle))
        clutter.draw_housing(centred, (face - middle) / size, paper, np.zeros(2))
        return
    else:
        grown = chance.uniform(1.05, 1.4 if layout.make == "round" else 1.18)
        for share, shade in [(grown, 0.0), (1 + (grown - 1) * 0.45, 0.25), (1.025, 0.08)]:
            canvas.fill((face - middle) * share + middle, mix(body, STEEL, shade))
    if chance.odds(0.6):
        draw_sheen(canvas, face, paper)
    else:
        canvas.fill(face, paper)


def _draw_cover(canvas: Canvas, layout: _Layout, colour: Colour) -> None:
    """Over the movement, with the screw that sets the zero."""
    chance, reach, face = canvas.chance, layout.cover, layout.face
    if layout.make == "quadrant":
        canvas.fill(np.minimum(arc(reach), face.max(0)), colour)
        return
    level = -reach * chance.uniform(0.1, 0.55)
    below = face[face[:, 1] > level]
    width = abs(below[:, 0]).max() if layout.make != "round" else abs(face[abs(face[:, 1] - level).argmin(), 0])
    canvas.fill(
        np.c_[np.where(face[:, 1] > level, face[:, 0], face[:, 0].clip(-width, width)), face[:, 1].clip(level)], colour
    )
    canvas.fill(arc(reach, -90, 90), colour)
    if chance.odds(0.3):  # the movement shows through
        draw_dome(canvas, np.array([0, -0.4 * reach]), 0.55 * reach, chance.choice([STEEL, BRASS]))
    elif chance.odds(0.3):
        ribs = np.c_[np.linspace(-width, width, 30) * 0.95, np.full(30, level + 0.01)]
        canvas.fill(bars(ribs, ribs * [1, 0] + [0, 0.06], 0.012, 0.012), mix(colour, STEEL, 0.5))
    draw_screws(canvas, np.array([[0, -0.02]]), chance.uniform(0.03, 0.06), chance.choice([colour, STEEL]))


def _draw_terminals(canvas: Canvas, names: list[str], style: Lettering) -> list[Text]:
    texts = []
    for x, name in zip(np.linspace(-0.55, 0.55, len(names)), names, strict=True):
        draw_dome(canvas, np.array([x, 0.48]), 0.11, BLACK if name == "-" else RED)
        texts.append(canvas.write(name, (x, 0.27), replace(style, height=0.075)))
    return [text for text in texts if text.best != "-"]


def _draw_legends(canvas: Canvas, layout: _Layout, spec: ScaleSpec, scale: DrawnScale, style: Lettering) -> list[Text]:
    chance, face = canvas.chance, layout.face
    text = spec.unit.symbol if chance.odds(0.65) else legends.spelling(chance, spec.unit)
    floor = max(layout.cover, 0.12) + 0.03
    at, room = ray(layout.middle_deg) * (floor + (scale.innermost - floor) * chance.uniform(0.48, 0.6)), 0.55
    height = min(chance.uniform(0.07, 0.22), 0.6 * (scale.innermost - floor))
    if layout.make == "quadrant" and len(text) < 3 and chance.odds(0.85):
        at, room, height = np.full(2, -chance.uniform(0.87, 0.92)), 0.24, chance.uniform(0.08, 0.16)
    large = replace(style, height=max(0.04, height))
    large = replace(large, height=large.height * min(1, room / 2 / large.half_size(text, canvas.assets)[0]))
    texts = [canvas.write(text, at, large, kind=TextKind.UNIT)]
    if len(text) < 3 and chance.odds(0.45):
        legends.draw_current_sign(canvas, texts[0].box, large)
    if layout.make == "diagram":
        return texts
    small, side = replace(style, height=chance.uniform(0.028, 0.05)), 0.5 if layout.make == "round" else 0.7
    row = -0.55 * layout.cover - chance.uniform(0.04, 0.09)
    places = np.array([[-1, row], [1, row], [1, row - 0.08], [-1, row - 0.08]]) * [face[:, 0].max() * side + 0.05, 1]
    if layout.make == "quadrant":
        places = np.array([[-0.85, 0.11], [-0.45, 0.11], [-0.4, -0.22]])
    legends.draw_emblems(canvas, places[0] + np.outer([-1, 0, 1], [0.06, 0]), 0.024, small, scale.texts)
    for place in places[1 : chance.randint(1, 4)]:
        word = chance.choice(SMALL_PRINT.split()) if chance.odds(0.7) else clutter.any_word(chance)
        texts += legends.write_if_clear(canvas, word, place, small, scale.texts + texts)
    if chance.odds(0.35):
        centres = (ray([layout.middle_deg - 45, layout.middle_deg + 45])) * (floor + 0.06)
        clear = [centre for centre in centres if legends.is_clear(centre, np.full(2, 0.03), texts + scale.texts)]
        draw_screws(canvas, np.reshape(clear, (-1, 2)), 0.028, STEEL)
    return texts


def _draw_rows(canvas: Canvas, spec: ScaleSpec, style: ScaleStyle, second: float, paper: Colour) -> DrawnScale:
    """The ticks, a mirror strip, and a second row of numerals that goes up to `second`, if that is not zero."""
    chance, scale = canvas.chance, draw_scale(canvas, spec, style)
    edge, texts = scale.innermost - 0.015, list(scale.texts)
    if not style.numerals_inside and chance.odds(0.3):
        width, cuts = chance.uniform(0.025, 0.055), spec.start_deg + spec.sweep_deg * np.linspace(0, 1, 4)
        for start, end in zip(cuts, cuts[1:], strict=False):
            canvas.fill(band(edge - width, edge, start, end), mix(paper, BLACK, width * 9 + chance.uniform(0, 0.3)))
        edge -= width + 0.015
    if second:
        lettering = replace(style.lettering, colour=chance.choice([style.colour] * 3 + [RED, BLUE]))
        inner = replace(style, numerals_inside=True, lettering=lettering)
        for value in spec.multiples(spec.step):
            text = f"{value * second / spec.high:.3g}"
            texts.append(draw_numeral(canvas, text, spec.bearing(value), inner, edge, scale.ring))
        edge -= 1.3 * lettering.height
    return replace(scale, texts=texts, innermost=edge)


def _draw_pointer(canvas: Canvas, layout: _Layout, bearing_deg: float, ring: float, paper: Colour) -> Pointer:
    chance = canvas.chance
    colour = chance.near(chance.choice([WHITE, WHITE, RED] if sum(paper) < 300 else [BLACK, BLACK, RED]))
    usual = ["knife", "knife", "baton", "taper"] if layout.make == "quadrant" else ["line", "hair", "hair", "knife"]
    shapes = tuple(usual + ["spade", "arrow", "lance"] * (layout.make in ("round", "diagram")))
    reach, size = ring * chance.uniform(0.95, 1.07), 0.65  # finer than a needle that goes right round
    small = affine(size * np.eye(2))
    needle = draw_needle(
        canvas.within(small), bearing_deg, reach / size, colour, paper, np.zeros(2), shapes=shapes, most_tail=0.07
    ).moved(small)
    shown = needle.outline + needle.direction * (layout.cover - needle.outline @ needle.direction).clip(0)[:, None]
    return replace(needle, base=needle.direction * layout.cover, outline=shown) if layout.cover else needle


def _draw_meter(canvas: Canvas, layout: _Layout, spec: ScaleSpec, value: float, second: float = 0) -> Parts:
    chance, region = canvas.chance, Region.around_arc(layout.middle_deg, layout.sweep_deg)
    placed = onto_unit_circle(region)
    face, plain = canvas.within(placed), layout.make == "diagram"
    paper, ink = (chance.near(WHITE, 8), BLACK) if plain or chance.odds(0.3) else palette(chance, chance.odds(0.1))
    body = chance.near(chance.choice([BLACK, BLACK, BLACK, WHITE, STEEL, chance.colour((0.3, 0.9), (0.2, 0.8))]), 10)
    _draw_case(face, layout, paper, body)
    height = chance.uniform(0.04, 0.075 if second else 0.095)
    lettering = Lettering(canvas.assets.any_font(chance), height, ink, chance.uniform(0.7, 1.05))
    inside = not second and chance.odds(0.75 if layout.make == "quadrant" else 0.15)
    stance = "upright" if chance.odds(0.9 if layout.make == "quadrant" else 0.4) else "tangent"
    inward, long = chance.odds(0.6 if inside else 0.25), 0.07
    radius = (1 if inside else 0.97 - 1.3 * height) - (0 if inward else long)
    style = ScaleStyle(radius, inward, inside, lettering, ink, stance, 0.05, 0.6, (1.4, 4), (0.025, 0.05))
    scale = _draw_rows(face, spec, style, second, paper)
    texts = scale.texts + _draw_legends(face, layout, spec, scale, replace(lettering, squeeze=1))
    if layout.make == "school" or (plain and second):
        names = ["-", *(f"{top:g}" for top in sorted([second, spec.high]))] if second else ["-", "+"]
        texts += _draw_terminals(face, names, replace(lettering, colour=BLACK if plain or sum(body) > 350 else WHITE))
    needle = _draw_pointer(face, layout, float(spec.bearing(value)), scale.ring, paper)
    if layout.cover:
        _draw_cover(face, layout, chance.choice([body, body, BLACK, mix(paper, BLACK, 0.12)]))
    if not plain and layout.make != "round" and chance.odds(0.5):  # the shadow of the case's upper edge
        top = np.array([0, layout.face[:, 1].min() + 0.03]) + CORNERS * [np.ptp(layout.face[:, 0]) / 2, 0.05]
        draw_blurred(face, top + [layout.face[:, 0].mean(), 0], BLACK, 0.04, chance.uniform(0.15, 0.5))
    if not plain:
        clutter.draw_glass(canvas, (layout.face - region.centre) / region.radius)
    return Parts(region, np.zeros(2), (needle,), Ticks.certain(scale.ticks), tuple(texts)).moved(placed)


@appearance("electrical meter", 1.8, type="panel meter")
def electrical_meter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    layout = _Layout.any(chance, ("window",) * 4 + ("quadrant",) * 3 + ("round", "round", "school", "diagram"))
    high = chance.choice(TOPS) * 10.0 ** chance.choice([0, 1, 1, 2])
    low = -high if chance.odds(0.1) else 0
    bend = chance.uniform(0.85, 1.45) if not low and chance.odds(0.25) else 1  # a moving iron's scale is uneven
    start = layout.middle_deg - layout.sweep_deg / 2
    spec = ScaleSpec(UNITS[chance.choice(SYMBOLS)], low, high, start, layout.sweep_deg, bend)
    value = chance.uniform(low, high) if chance.odds(0.88) else 0
    return [Drawn(_draw_meter(canvas, layout, spec, value), value, spec.unit, TOLERANCE * (high - low))]


@appearance("multi-range meter", 1.2, type="panel meter")
def multi_range_meter(canvas: Canvas) -> list[Drawn]:
    """Two rows of numerals share the ticks, and the question says which range is in use."""
    chance = canvas.chance
    layout = _Layout.any(chance, ("school", "school", "window", "diagram"))
    symbol, first, second, step = chance.choice(TWO_RANGES)
    low = -step * (first / step == 3 and chance.odds(0.6))
    spec = ScaleSpec(UNITS[symbol], low, first, -layout.sweep_deg / 2, layout.sweep_deg, step=step, parts=10)
    value, used = chance.uniform(0, first), chance.choice([first, second])
    question = f"What does the meter read when the {used:g}{symbol} range is selected?"
    parts = _draw_meter(canvas, layout, spec, value, second)
    return [Drawn(parts, value * used / first, spec.unit, TOLERANCE * used, question)]
