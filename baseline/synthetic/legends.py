"""Print on a dial beside its numerals: units, words along a circle, emblems and odometers."""

import math
from dataclasses import replace

import cv2
import numpy as np

from baseline.synthetic.assets import ink
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, slab, tinted, together
from baseline.synthetic.chance import BLACK, BLUE, GREEN, ORANGE, RED, WHITE, YELLOW, Chance, Colour, mix
from baseline.units import Unit
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, length, ray, rotation
from ocr.alphabet import fold

WEATHER = (
    "Stormy Rain Change Fair Very_Dry",
    "Rain Change Fair",
    "Stormy Much_Rain Rain Change Fair Set_Fair",
    "Sturm Regen Veränderlich Schön Trocken",
    "Tempête Pluie Variable Beau Très_Sec",
    "Tempesta Pioggia Variabile Bello Secco",
    "Lluvia Viento Variable Buen_Tiempo",
    "Storm Regn Ostadigt Vackert",
)
COMFORT = (
    "Dry Normal Humid",
    "Very_Dry Dry Normal Moist",
    "Trocken Normal Feucht",
    "Low Ideal High",
    "Dry Comfort Wet",
)
MOST_WORD_DEG = 55  # a longer word bends too far out of its box
_NIB = np.eye(4, dtype=np.uint8)[::-1].copy()  # a broad pen, which makes any font look like blackletter


def spelling(chance: Chance, unit: Unit) -> str:
    text = chance.choice(unit.printed[:1] + unit.printed)
    return chance.choice([text, text, text.upper(), text.title()]) if len(text) > 4 and text.isalpha() else text


def is_clear(centre: Array, half: Array, taken: list[Text]) -> bool:
    """Whether an upright box misses the print that is already there."""
    return all((abs(centre - t.box.centre) > half + abs(t.box.right) + abs(t.box.down)).any() for t in taken)


def write_if_clear(
    canvas: Canvas, text: str, at: Array, style: Lettering, taken: list[Text], kind: TextKind = TextKind.WORD
) -> list[Text]:
    clear = is_clear(at, style.half_size(text, canvas.assets), taken)
    return [canvas.write(text, at, style, kind=kind)] if clear else []


def write_curved(
    canvas: Canvas, text: str, radius: float, bearing_deg: float, style: Lettering, gothic: bool = False
) -> Text:
    """A word whose middle runs along a circle, with its feet towards the centre."""
    coverage: np.ndarray = ink(canvas.assets.font_for(text, style.font), text, style.spacing)
    coverage = cv2.dilate(coverage, _NIB) if gothic else coverage
    width, height = style.half_size(text, canvas.assets)
    angle = min(width / radius, math.radians(MOST_WORD_DEG / 2))
    top, foot, side = radius + height, (radius - height) * math.cos(angle), (radius + height) * math.sin(angle)
    step = height / 14
    x = np.arange(-side + step / 2, side, step, dtype=np.float32)
    y = np.arange(top - step / 2, foot, -step, dtype=np.float32)[:, None]
    columns = (np.arctan2(x, y) / angle + 1) * coverage.shape[1] / 2 - 0.5
    rows = (top - np.hypot(x, y)) / height * len(coverage) / 2 - 0.5
    bent = cv2.remap(coverage, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR)
    centre, (right, down) = ray(bearing_deg) * (top + foot) / 2, (rotation(bearing_deg) * [side, (top - foot) / 2]).T
    box = TextBox(centre, right, down, TextKind.WORD, centre, np.zeros(2))
    canvas.stamp(box.corners, tinted(bent, style.colour))
    return Text(box, ((fold(text), 1.0),))


def draw_word_ring(
    canvas: Canvas, phrase: str, radii: tuple[float, float], span_deg: tuple[float, float], style: Lettering
) -> list[Text]:
    """Words spread between two bearings. Those on comfort may stand on coloured bands."""
    chance, radius = canvas.chance, sum(radii) / 2
    words = [word.replace("_", " ") for word in chance.choice([phrase, phrase.upper()]).split()]
    cuts, gothic = np.linspace(*span_deg, len(words) + 1), phrase in WEATHER and chance.odds(0.4)
    style = replace(style, height=0.75 * (radii[1] - radii[0]), spacing=chance.choice([0, 0, 0.1, 0.3]))
    banded, texts = phrase in COMFORT and chance.odds(0.6), []
    for word, start, end in zip(words, cuts, cuts[1:], strict=False):
        if banded:
            colour = mix(chance.choice([ORANGE, GREEN, BLUE, YELLOW, RED]), WHITE, chance.uniform(0, 0.5))
            canvas.fill(band(radii[0], radii[1], start, end), colour)
        fit = min(1, 0.45 * math.radians(abs(end - start)) * radius / style.half_size(word, canvas.assets)[0])
        fitted = replace(style, height=style.height * fit**0.5, squeeze=style.squeeze * fit**0.5)
        fitted = replace(fitted, colour=chance.near(RED)) if chance.odds(0.12) and not banded else fitted
        texts.append(write_curved(canvas, word, radius, (start + end) / 2, fitted, gothic))
    return texts


def draw_emblems(canvas: Canvas, centres: Array, size: float, style: Lettering, taken: list[Text]) -> None:
    """Suns, clouds, stars and boxes: small signs that are not print."""
    chance, shapes = canvas.chance, []
    for centre in centres:
        if is_clear(centre, np.full(2, size), taken):
            corners = chance.choice([3, 4, 10, 16, 24])
            radii = np.resize([1, chance.uniform(0.4, 1) if corners > 4 else 1], corners)[:, None]
            outline = ray(np.arange(corners) * 360 / corners + 45 * (corners == 4)) * radii * size
            shapes += [centre + outline * share for share in (1, chance.choice([0.01, 0.5, 0.75]))]
    if shapes:
        canvas.fill(together(shapes), style.colour)


def draw_odometer(canvas: Canvas, at: Array, style: Lettering, taken: list[Text]) -> list[Text]:
    """A small screen or a row of wheels, whose figures belong to no scale."""
    chance = canvas.chance
    ground = chance.choice([BLACK, BLACK, (170, 180, 150), ORANGE, chance.colour((0.3, 0.9), (0.6, 1))])
    style = replace(style, height=chance.uniform(0.06, 0.11), colour=WHITE if ground == BLACK else BLACK)
    text, style = f"{chance.randrange(10**6):06}"[: chance.randint(4, 6)], replace(style, spacing=chance.random() / 2)
    half = style.half_size(text, canvas.assets) + [chance.uniform(0.02, 0.08), chance.uniform(0.02, 0.08)]
    if not is_clear(at, half, taken) or length(abs(at) + half) > 0.9:
        return []
    canvas.fill(slab(half[0] + 0.01, half[1] + 0.01, at), mix(ground, WHITE, 0.3))
    canvas.fill(slab(half[0], half[1], at), ground)
    return [canvas.write(text, at, style)]


def draw_current_sign(canvas: Canvas, under: TextBox, style: Lettering) -> None:
    """The bar of direct current or the wave of alternating current, below a unit's letter."""
    along = np.linspace(-1, 1, 9)
    wave = np.c_[along * 0.4, np.sin(np.pi * along) * canvas.chance.choice([0, 0.1]) + 0.25] * style.height
    wave, width = wave + under.centre + under.down, style.height / 10
    canvas.fill(np.vstack([wave, wave[::-1] + [0, width]]), style.colour)


def draw_spiral(canvas: Canvas, radius: float, colour: Colour) -> None:
    """A hairspring, or the coil that turns a needle."""
    points = arc(1, 0, 1440)[::6] * np.linspace(0.2, 1, 80)[:, None] * radius
    canvas.stroke(points, radius / 14, colour)
