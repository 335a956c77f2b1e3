"""Instruments with a screen: meters, blood pressure monitors, oximeters and weather stations."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import devices, screens
from baseline.synthetic.canvas import Canvas, Lettering
from baseline.synthetic.chance import Chance
from baseline.synthetic.glyphs import Glyphs, draw_number
from baseline.synthetic.rules import box
from baseline.synthetic.scene import Drawn, appearance
from baseline.units import UNITS
from geometry.parts import Parts, Text, TextKind
from geometry.plane import Array, affine
from geometry.regions import Instrument, Strip

STYLES = ("segments",) * 9 + ("dots", "font", "font")
SYMBOLS = "V V mV A mA kΩ Hz W °C °C °F kg g g lb mm % bar psi kPa dB rpm kWh lux ppm pH km/h mg/dL mmol/L oz MPa kW L"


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


@dataclass(frozen=True)
class Panel:
    """What sort of device shows the fields."""

    makes: tuple[devices.Make, ...] = (devices.boxed,)
    styles: tuple[str, ...] = STYLES
    lit_odds: float = 0.3
    abreast: bool = False
    risk_bar: bool = False


def _origins(sizes: Array, widths: Array, gap: float, after: float, abreast: bool) -> Array:
    """Where each row ends."""
    if abreast:
        return np.asarray(np.c_[np.cumsum(widths + after) - after, 1 - sizes])
    return np.asarray(np.c_[np.full(len(sizes), max(widths)), np.cumsum(2 * sizes + gap) - sizes - gap - 1])


def _write_unit(canvas: Canvas, field: Field, start: Array, style: Lettering) -> Text:
    """At the head or the foot of a row."""
    chance, printed = canvas.chance, UNITS[field.symbol].printed[0]
    style = replace(style, height=min(chance.uniform(0.3, 1) * field.size, 2 / len(printed)))
    half = style.half_size(printed, canvas.assets)
    at = start + [half[0], chance.choice([-1, 1]) * (field.size - half[1])]
    return canvas.write(printed, at, style, 0, TextKind.UNIT)


def _draw_panel(canvas: Canvas, fields: list[Field], sort: Panel) -> list[Drawn]:
    """The fields one above another or side by side, with captions before or above them, and units after."""
    chance, (paper, ink, lit) = canvas.chance, screens.any_scheme(canvas, sort.lit_odds)
    glyphs, above = Glyphs.any(canvas, ink, lit, sort.styles), sort.abreast or chance.odds(0.25)
    make = chance.choice(sort.makes)
    gap, inside = chance.log_uniform(0.16, 0.8) + 0.6 * above, chance.odds(0.5) or sort.abreast or make in devices.SLIM
    widths = np.array(
        [max(one.places, len(one.text.replace(".", ""))) * glyphs.pitch * one.size + 0.3 for one in fields]
    )
    sizes, after = np.array([one.size for one in fields]), 1.9 * inside + chance.log_uniform(0.2, 1.5)
    origins, (head, foot) = _origins(sizes, widths, gap, after, sort.abreast), (0.7 * chance.odds(0.3) for _ in "hf")
    low = np.array([-chance.uniform(0, 0.8) - 0.5 * sort.risk_bar, origins[0, 1] - sizes[0] - gap - head])
    high = origins[-1] + [after, sizes[-1] + gap + foot]
    half, origins = (high - low) / 2, origins - (high + low) / 2
    placed = affine(np.eye(2) / (half.max() + 1.5))
    panel = canvas.within(placed)
    body, extras = devices.draw_device(panel, half, make)
    outline, font = screens.draw_bezel(panel, half, paper, body), canvas.assets.any_font(chance)
    style = Lettering(font, chance.uniform(0.3, 0.5), ink)
    legends, last_size = (
        replace(style, colour=devices.ink_on(body)),
        chance.uniform(0.5, 0.75) if chance.odds(0.2) else 1,
    )
    for way in [-1] * bool(head) + [1] * bool(foot):
        extras += screens.draw_strip(panel, 0.4 - half[0], half[0] - 0.4, way * (half[1] - 0.45), style)
    if sort.risk_bar:
        screens.draw_risk_bar(panel, 0.25 - half[0], half[1], ink)
    drawn, motley, ruled = list[Drawn](), lit and chance.odds(0.4), chance.odds(0.25) and not sort.abreast
    for field, origin, width in zip(fields, origins, widths, strict=True):
        local, words = affine(field.size * np.eye(2), origin), []
        if motley and drawn and paper[2] < 90:
            glyphs = replace(glyphs, lettering=replace(glyphs.lettering, colour=chance.choice(screens.LIGHTS)))
        if ruled and drawn:
            y = origin[1] - field.size - gap + min(gap / 2, 0.16)
            panel.fill(box(0.2 - half[0], half[0] - 0.2, y - 0.02, y + 0.02), ink)
        small = last_size if field.text[-2:-1] == "." else 1
        marks = draw_number(panel.within(local), field.text, field.places, glyphs, small)
        if field.caption:
            at = origin - [width / 2, field.size + 0.4] if above else np.array([-half[0] - 1.5, origin[1] - 0.25])
            words.append(panel.write(field.caption, at, style if above else legends))
        if field.symbol:
            start = np.array([origin[0] + 0.2 if inside else half[0] + 0.6, origin[1]])
            words.append(_write_unit(panel, field, start, style if inside else legends))
        if inside and chance.odds(0.3):
            words += screens.draw_icon(panel, origin + [after - 0.55, 0], chance.uniform(0.18, 0.35), style)
        elif len(field.text) < field.places and not glyphs.ghost and chance.odds(0.4):  # in the empty first place
            words += screens.draw_icon(panel, origin + [0.3 - width, 0], 0.28 * field.size, style)
        words += [] if drawn else extras
        parts = row_parts(Instrument.DISPLAY, marks, [word.moved(np.linalg.inv(local)) for word in words])
        value = float(field.text) if field.question else None
        drawn.append(Drawn(parts, value, UNITS.get(field.symbol), 1e-9, field.question).moved(placed @ local))
    screens.draw_glass(panel, outline, paper, lit)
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
    elif canvas.rough and chance.odds(0.15):  # a pump or a power supply, where no question could tell rows apart
        size = chance.choice([1, chance.uniform(0.6, 1)])
        fields += [Field(_any_number(chance, places), symbol, size=size, places=places) for symbol in symbols]
    return _draw_panel(canvas, fields, Panel(devices.ANY_MAKE))


@appearance("blood pressure monitor", 1.2, "digital")
def blood_pressure_monitor(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    fields = [
        Field(str(chance.randint(88, 199)), "mmHg", "SYS", "What is the systolic pressure?"),
        Field(
            str(chance.randint(50, 119)), "mmHg", "DIA", "What is the diastolic pressure?", chance.choice([1, 1, 0.85])
        ),
        Field(str(chance.randint(45, 130)), "bpm", "PULSE", "What is the pulse?", chance.uniform(0.45, 0.9)),
    ]
    sort = Panel(styles=("segments",), lit_odds=0.15, risk_bar=chance.odds(0.45))
    return _draw_panel(canvas, [_any_time(chance)] * chance.odds(0.35) + fields, sort)


@appearance("oximeter", 0.6, "digital")
def oximeter(canvas: Canvas) -> list[Drawn]:
    chance = canvas.chance
    fields = [
        Field(str(chance.randint(80, 100)), "%", "SpO2", "What is the oxygen saturation?"),
        Field(str(chance.randint(45, 140)), "bpm", "PR", "What is the heart rate?"),
    ]
    return _draw_panel(
        canvas, fields, Panel(styles=("segments", "segments", "font", "dots"), lit_odds=0.8, abreast=chance.odds(0.5))
    )


@appearance("weather station", 1.0, "digital")
def weather_station(canvas: Canvas) -> list[Drawn]:
    chance, symbol = canvas.chance, canvas.chance.choice(["°C", "°F"])
    fields = [
        Field(f"{chance.uniform(10, 90):.1f}", symbol, "IN", "What is the indoor temperature?"),
        Field(f"{chance.uniform(-25, 45):.1f}", symbol, "OUT", "What is the outdoor temperature?"),
        Field(str(chance.randint(15, 99)), "%", "", "What is the humidity?", chance.uniform(0.5, 1), 2),
    ]
    chance.shuffle(fields)
    return _draw_panel(
        canvas,
        fields + [_any_time(chance)] * chance.odds(0.4),
        Panel((devices.boxed, devices.boxed, devices.round_case)),
    )
