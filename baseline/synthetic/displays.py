"""Instruments with a screen: meters, blood pressure monitors, oximeters and weather stations."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.glyphs import Glyphs, draw_number
from baseline.synthetic.rules import box
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.parts import Parts, Text, TextKind
from geometry.plane import Array, affine, rotation
from geometry.regions import Instrument, Strip

STYLES = ("segments",) * 7 + ("dots", "font", "font")
SYMBOLS = "V V mV A mA kΩ Hz W °C °C °F kg g g lb mm % bar psi kPa dB rpm kWh lux ppm pH km/h mg/dL"
LIGHTS = [(255, 40, 30), (255, 40, 30), (60, 255, 70), (70, 150, 255), (255, 170, 30), (90, 240, 255), WHITE]
BACKLIGHTS = [(90, 160, 255), (150, 230, 90), (255, 160, 50), (225, 235, 245), (130, 225, 225)]
BUTTONS = "ON OFF HOLD SET MODE TARE START M MEM UNIT ZERO 1 2 20 200 600"


@dataclass(frozen=True)
class Field:
    text: str
    symbol: str = ""
    caption: str = ""
    question: str = ""  # none is asked of a field without one
    size: float = 1.0
    places: int = 3


def row_parts(
    kind: Instrument, marks: list[Text], others: list[Text], ends: tuple[float, float] | None = None
) -> Parts:
    """A row of digits along the x axis, 2 high. It reaches as far as their ink unless it has other `ends`."""
    xs = np.concatenate([mark.box.corners[:, 0] for mark in marks])
    start, end = np.outer(ends or (xs.min(), xs.max()), [1, 0])
    return Parts.bare(Strip.between(start, end, 1, kind), (*marks, *others))


def _scheme(chance: Chance) -> tuple[Colour, Colour, bool]:
    """The screen's colour, the digits', and whether they shine."""
    if chance.odds(0.33):
        light = chance.near(chance.choice(LIGHTS), 25)
        screen = (30, 50, 190) if light[0] > 200 < light[2] and chance.odds(0.5) else mix(BLACK, light, 0.12)
        return mix(screen, BLACK, chance.random() * 0.7), light, True
    grey = mix((150, 160, 140), chance.choice([WHITE, BLACK]), chance.uniform(0, 0.45))
    screen = chance.near(chance.choice(BACKLIGHTS) if chance.odds(0.3) else grey, 14)
    return screen, mix(chance.near(BLACK, 18), screen, chance.choice([0, 0.2, chance.uniform(0, 0.68)])), False


def _draw_case(canvas: Canvas, screen: Array, colour: Colour) -> Colour:
    """The body, bezel, keys and legends around a screen with these two corners. Return an ink that shows on it."""
    chance, middle, half = canvas.chance, screen.mean(axis=0), np.ptp(screen, axis=0) / 2
    body = chance.near(chance.choice([WHITE, WHITE, BLACK, STEEL, chance.colour((0.3, 1), (0.4, 1))]), 15)
    reach = half + [chance.uniform(2.8, 4.5), chance.uniform(1.5, 6)]
    case = slab(reach[0], reach[1], middle + [0, chance.uniform(0, reach[1] - half[1] - 1)], chance.log_uniform(3, 20))
    canvas.fill((case - middle) * chance.uniform(1, 1.15) + middle, chance.colour((0, 0.9)))
    canvas.fill(case, body)
    canvas.paste(case, clutter.texture(chance, canvas.assets, (32, 32)), chance.log_uniform(0.02, 0.25))
    ink = WHITE if sum(body) < 330 else chance.near(BLACK, 30)
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.25, 0.9), ink, chance.uniform(0.8, 1.2))
    for y in (screen[0, 1] - 0.7 - style.height, screen[1, 1] + chance.uniform(1, 4)):
        canvas.write(clutter.any_legend(chance), (middle[0] + chance.gauss(0, 1), y), style)
    key, radius = chance.colour(), chance.uniform(0.4, 0.9)
    for x in np.linspace(-1, 1, chance.choice([0, 2, 3, 4])) * half[0]:
        at = (middle[0] + x, screen[1, 1] + 1 + radius)
        canvas.fill(slab(radius * 1.2, radius * 0.8, at, chance.choice([2, 6])), key)
        canvas.write(chance.choice(BUTTONS.split()), at, replace(style, height=0.45 * radius))
    square = slab(1, 1, squareness=chance.log_uniform(8, 60))
    canvas.fill(middle + square * (half + chance.log_uniform(0.05, 0.6)), chance.choice([BLACK, body, STEEL]))
    canvas.fill(middle + square * half, colour)
    return ink


def _draw_reflections(canvas: Canvas, screen: Array) -> None:
    """The bezel's shadow, and what the glass mirrors."""
    chance, ((left, top), (right, bottom)) = canvas.chance, screen
    glass = box(left, right, top, bottom)
    for edge in (
        box(left, right, top, top + chance.uniform(0, 0.7)),
        box(left, left + chance.uniform(0, 0.6), top, bottom),
    ):
        canvas.fill(edge, BLACK, chance.uniform(0, 0.4))
    if chance.odds(0.6):
        canvas.paste(glass, clutter.texture(chance, canvas.assets, (48, 48)), chance.log_uniform(0.04, 0.35))
    for _ in range(chance.choice([0, 0, 1, 2])):
        at = np.array([chance.uniform(left, right), chance.uniform(top, bottom)])
        patch = slab(chance.log_uniform(0.2, 3), chance.log_uniform(0.4, 4), squareness=chance.choice([2, 30]))
        patch, tone = patch @ rotation(chance.uniform(0, 180)), chance.choice([WHITE, WHITE, BLACK])
        for share in (1, chance.uniform(0.5, 1)):
            canvas.fill(np.clip(patch * share + at, *screen), tone, chance.uniform(0.05, 0.28))


def _draw_icon(canvas: Canvas, at: Array, style: Lettering) -> None:
    """A battery, a heart or a drop, a bar graph, or a word."""
    chance, local = canvas.chance, canvas.within(affine(np.eye(2) * canvas.chance.uniform(0.15, 0.4), at))
    starts = np.outer(np.arange(chance.randint(2, 6)) * 0.6 - 1, [1, 0])
    shapes = [
        box(-1.3, 1.3, -0.7, 0.7),
        arc(1),
        np.array([[-1, -0.6], [1, -0.6], [0, 1]]),
        bars(starts, starts + [0, 1], 0.4, 0.4),
    ]
    if chance.odds(0.4):
        canvas.write(chance.choice(["AUTO", "DC", "HOLD", "MAX", "NET", "M", "AM", "T1"]), at, style)
    else:
        local.fill(chance.choice(shapes), style.colour)


def _draw_panel(
    canvas: Canvas, fields: list[Field], styles: tuple[str, ...] = STYLES, abreast: bool = False
) -> list[Drawn]:
    """The fields one above another or side by side, with captions before or above them, and units after."""
    chance, (paper, ink, lit) = canvas.chance, _scheme(canvas.chance)
    glyphs, above = Glyphs.any(canvas, ink, lit, styles), abreast or chance.odds(0.25)
    gap, beside = chance.uniform(0.25, 0.8) + 0.6 * above, chance.uniform(0.3, 1.6)
    widths = [max(one.places, len(one.text.replace(".", ""))) * glyphs.pitch * one.size + 0.3 for one in fields]
    sizes, after = np.array([one.size for one in fields]), 1.9 * (chance.odds(0.7) or abreast) + beside
    if abreast:
        origins = np.c_[np.cumsum(np.array(widths) + after) - after, 1 - sizes]
    else:
        origins = np.c_[np.full(len(fields), max(widths)), np.cumsum(2 * sizes + gap) - sizes - gap - 1]
    screen = np.array([[-chance.uniform(0, 0.8), -1 - gap], [origins[-1, 0] + after, origins[-1, 1] + sizes[-1] + gap]])
    scale = 1 / (np.ptp(screen, axis=0).max() / 2 + 1.5)
    placed = affine(scale * np.eye(2), -scale * screen.mean(axis=0))
    panel = canvas.within(placed)
    legend_ink = _draw_case(panel, screen, paper)
    style, drawn = Lettering(canvas.assets.any_font(chance), chance.uniform(0.3, 0.5), ink), []
    last_size = chance.uniform(0.5, 0.75) if chance.odds(0.15) else 1
    for field, origin, width in zip(fields, origins, widths, strict=True):
        local = affine(field.size * np.eye(2), origin)
        small = last_size if field.text[-2:-1] == "." else 1
        marks = draw_number(panel.within(local), field.text, field.places, glyphs, small)
        words = []
        if field.caption:
            at = origin - [width / 2, field.size + 0.4] if above else np.array([screen[0, 0] - 1.5, origin[1] - 0.25])
            words.append(panel.write(field.caption, at, style if above else replace(style, colour=legend_ink)))
        if field.symbol:
            printed, inside = UNITS[field.symbol].printed[0], after > 1.9
            own = replace(style, height=min(chance.uniform(0.35, 1) * field.size, 2 / len(printed)))
            half = own.half_size(printed, canvas.assets)
            at = np.array([(origin[0] + 0.2 if inside else screen[1, 0] + 0.7) + half[0], origin[1]])
            at[1] += chance.choice([-1, 1]) * (field.size - half[1])
            words.append(panel.write(printed, at, own if inside else replace(own, colour=legend_ink), 0, TextKind.UNIT))
        if after > 1.9 and chance.odds(0.3):
            _draw_icon(panel, origin + [after - 0.5, 0], replace(style, height=0.25))
        parts = row_parts(Instrument.DISPLAY, marks, [word.moved(np.linalg.inv(local)) for word in words])
        value = float(field.text) if field.question else None
        drawn.append(Drawn(parts, value, UNITS.get(field.symbol), 1e-9, field.question).moved(placed @ local))
    _draw_reflections(panel, screen)
    asked = chance.choice([one for one in drawn if one.value is not None])
    return [asked, *(one for one in drawn if one is not asked)]


def _any_number(chance: Chance, places: int) -> str:
    count = chance.randint(max(1, places - 2), places)
    digits = "".join(chance.choices("00111234567789", k=count))
    whole = chance.randint(1, count)
    number = (digits[:whole] if chance.odds(0.15) else str(int(digits[:whole]))) + "." + digits[whole:]
    return "-" * (chance.odds(0.12) and float(number) > 0) + number.rstrip(".")


def _any_time(chance: Chance) -> Field:
    return Field(f"{chance.randint(0, 23)}:{chance.randint(0, 59):02}", size=chance.uniform(0.35, 0.95), places=4)


@appearance("digital meter", 5, "digital")
def digital_meter(canvas: Canvas) -> list[Drawn]:
    chance, places = canvas.chance, canvas.chance.choice([2, 3, 3, 4, 4, 4, 5, 6, 8])
    symbols = chance.sample(SYMBOLS.split(), 2)
    fields = [Field(_any_number(chance, places), symbols[0], "", "What is the reading?", places=places)]
    if chance.odds(0.25):
        lesser = Field(_any_number(chance, 4), symbols[1], size=chance.uniform(0.35, 0.6))
        fields.insert(chance.choice([0, 1]), chance.choice([lesser, _any_time(chance)]))
    return _draw_panel(canvas, fields)


@appearance("blood pressure monitor", 1.2, "digital")
def blood_pressure_monitor(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    fields = [
        Field(str(chance.randint(88, 199)), "mmHg", "SYS", "What is the systolic pressure?"),
        Field(str(chance.randint(50, 119)), "mmHg", "DIA", "What is the diastolic pressure?"),
        Field(str(chance.randint(45, 130)), "bpm", "PULSE", "What is the pulse?", chance.uniform(0.45, 0.9)),
    ]
    return _draw_panel(canvas, [_any_time(chance)] * chance.odds(0.3) + fields, ("segments",))


@appearance("oximeter", 0.6, "digital")
def oximeter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    fields = [
        Field(str(chance.randint(80, 100)), "%", "SpO2", "What is the oxygen saturation?"),
        Field(str(chance.randint(45, 140)), "bpm", "PR", "What is the heart rate?"),
    ]
    return _draw_panel(canvas, fields, abreast=chance.odds(0.5))


@appearance("weather station", 1.0, "digital")
def weather_station(canvas: Canvas) -> list[Drawn]:
    chance, symbol = canvas.chance, canvas.chance.choice(["°C", "°F"])
    fields = [
        Field(f"{chance.uniform(10, 90):.1f}", symbol, "IN", "What is the indoor temperature?"),
        Field(f"{chance.uniform(-25, 45):.1f}", symbol, "OUT", "What is the outdoor temperature?"),
        Field(str(chance.randint(15, 99)), "%", "", "What is the humidity?", chance.uniform(0.5, 1), 2),
    ]
    chance.shuffle(fields)
    return _draw_panel(canvas, fields + [_any_time(chance)] * chance.odds(0.4))
