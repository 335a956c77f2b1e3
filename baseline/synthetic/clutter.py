"""Everything that is not to be read: backgrounds, housings, brand names, stickers, dirt and look-alikes."""

import string

import cv2
import numpy as np

from baseline.synthetic.assets import Assets
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, YELLOW, Chance, Colour, mix
from geometry.parts import Text
from geometry.plane import Array, Pixels, affine, ray, rotation
from geometry.warp import centred

WORDS = (
    "RAIN Change FAIR Stormy Very Dry PRESSURE GAUGE Made in GERMANY U.S.A. EN837-1 CL1.6 Kl.2,5 Thermometer "
    "HYGROMETER Humidity Normal DC AC Oil Water Gas SF6 Barometer ANEROID Wind Regen Beau Temp No. Co. Ltd 316L"
)


def any_word(chance: Chance) -> str:
    if chance.odds(0.35):
        return chance.choice(WORDS.split())
    if chance.odds(0.25):
        return "".join(chance.choices(string.ascii_uppercase + string.digits * 3 + "-./", k=chance.randint(3, 8))) + "1"
    word = "".join(chance.choices(string.ascii_lowercase + "aeioumnrt", k=chance.randint(2, 9)))
    return chance.choice([word, word.upper(), word.upper(), word.title()])


def any_legend(chance: Chance) -> str:
    """A maker's name, a model, a serial number or a date stamp."""
    digits = "".join(chance.choices(string.digits, k=chance.randint(3, 11)))
    date = f"20{chance.randint(10, 29)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    stamp = f"{date} {chance.randint(0, 23):02}:{chance.randint(0, 59):02}"
    word = any_word(chance)
    return chance.choice([word, word, f"{word[:3].upper()}-{digits[:4]}", digits, digits, f"No.{digits}", date, stamp])


def texture(chance: Chance, assets: Assets, size: tuple[int, int]) -> Pixels:
    """Part of a background photo, or coloured noise."""
    if assets.backgrounds and chance.odds(0.75):
        photo = chance.choice(assets.backgrounds)
        step = photo.size.min() / max(size) * chance.log_uniform(0.25, 1.2)
        linear = rotation(chance.choice([0, 0, 90, chance.uniform(0, 360)])) * step
        centre = photo.size * [chance.uniform(0.25, 0.75), chance.uniform(0.25, 0.75)]
        picture = photo.sample(centred(linear, centre, size), size, cv2.BORDER_REFLECT)
        return picture if chance.odds(0.6) else np.ascontiguousarray(picture[..., ::-1])
    shape = (int(chance.log_uniform(2, 90)), int(chance.log_uniform(2, 90)), chance.choice([1, 1, 3]))
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, chance.log_uniform(1, 50), shape)
    ground = WHITE if chance.odds(0.15) else chance.colour((0, 0.6))
    return np.asarray(cv2.resize(np.clip(noise + ground, 0, 255).astype(np.uint8), size))


def _spot(chance: Chance, reach: float) -> Array:
    return np.array([chance.uniform(-reach, reach), chance.uniform(-reach, reach)])


def draw_surroundings(canvas: Canvas) -> None:
    """Pipes, boxes, fences, wheels, plates and signs, over the unit square."""
    chance = canvas.chance
    for _ in range(chance.randint(0, 7)):
        placed = affine(rotation(chance.choice([0, 90, chance.uniform(0, 360)])), _spot(chance, 1))
        local, colour, size = canvas.within(placed), chance.colour((0, 0.7)), chance.log_uniform(0.06, 0.7)
        kind = chance.choice(["pipe", "pipe", "box", "fence", "wheel", "plate", "sign"])
        if kind == "pipe":
            for share in (1, 0.6, 0.2):
                local.fill(slab(size / 5 * share, 2), mix(colour, WHITE, 0.4 * (1 - share)))
        elif kind == "box":
            local.fill(slab(size, chance.log_uniform(0.05, 0.7)), colour)
        elif kind == "fence":
            starts = np.outer(np.arange(chance.randint(4, 20), dtype=float), [size / 4, 0])
            local.fill(bars(starts, starts + [0, chance.uniform(0.2, 1)], size / 20, size / 20), colour)
        elif kind == "sign":
            style = Lettering(canvas.assets.any_font(chance), size / 4, chance.colour())
            local.write(any_word(chance), (0, 0), style)
        else:
            local.fill(arc(size) if kind == "plate" else band(size * chance.uniform(0.6, 0.9), size), colour)
            spokes = ray(np.linspace(0, 360, chance.randint(3, 16), endpoint=False))
            if kind == "wheel":
                local.fill(bars(spokes * size / 8, spokes * size * 0.9, size / 12, size / 20), colour)
            local.fill(arc(size * chance.uniform(0.1, 0.8 if kind == "plate" else 0.3)), chance.colour((0, 0.5)))


def draw_housing(canvas: Canvas, face: Array, paper: Colour, lift: Array) -> None:
    """A case and bezel around a face's outline, then the bare face."""
    chance = canvas.chance
    if chance.odds(0.3):
        canvas.fill(slab(chance.uniform(0.1, 0.3), 1.5, (0, 1.5)), chance.near(chance.choice([BRASS, STEEL, BLACK])))
    if chance.odds(0.3):
        mount = slab(chance.uniform(1.3, 2), chance.uniform(1.3, 2), squareness=chance.log_uniform(2, 30))
        canvas.fill(mount, chance.colour((0, 0.7)))
    metal = chance.near(chance.choice([BLACK, BLACK, STEEL, STEEL, BRASS, WHITE, paper, chance.colour()]))
    grown, middle = chance.log_uniform(1.03, 1.4), (face.min(0) + face.max(0)) / 2
    for _ in range(chance.randint(1, 5)):
        rim = (face - middle) * grown + middle + lift * chance.uniform(-2, 2)
        canvas.fill(rim, mix(metal, chance.choice([BLACK, WHITE]), chance.uniform(0, 0.6)))
        if chance.odds(0.4):
            canvas.paste(rim, texture(chance, canvas.assets, (24, 24)), chance.uniform(0.2, 0.6))
        grown = 1 + (grown - 1) * chance.uniform(0.4, 0.9)
    canvas.fill(face, paper)
    if chance.odds(0.3):
        canvas.paste(face, texture(chance, canvas.assets, (128, 128)), chance.log_uniform(0.06, 0.4))


def draw_mechanism(canvas: Canvas, opening: Array, reach: float) -> None:
    """A window in the face, with levers and screws behind it, or a picture."""
    chance = canvas.chance
    canvas.fill(opening, chance.near(chance.choice([BLACK, BLACK, mix(BLACK, BRASS, 0.4), chance.colour()]), 12))
    canvas.paste(opening, texture(chance, canvas.assets, (96, 96)), chance.uniform(0.05, 0.7))
    for _ in range(chance.randint(0, 5)):
        start, colour = _spot(chance, reach * 0.6), mix(chance.choice([BRASS, STEEL]), BLACK, chance.uniform(0, 0.7))
        canvas.fill(bars(start, _spot(chance, reach * 0.6), *[chance.uniform(0.02, 0.1)] * 2), colour)
        canvas.fill(arc(chance.uniform(0.015, 0.05), centre=start), chance.colour((0, 0.3)))


def draw_print(canvas: Canvas, style: Lettering, room: float, taken: list[Text]) -> list[Text]:
    """Words, logos and screws within `room` of the origin, clear of the texts already there."""
    chance = canvas.chance
    texts: list[Text] = []
    for _ in range(chance.randint(0, 7)):
        word, at = any_word(chance), _spot(chance, room * 0.85) * [chance.choice([0, 0.3, 0.8]), 1]
        colour = style.colour if chance.odds(0.8) else chance.colour((0.6, 1), (0.4, 0.9))
        lettering = Lettering(canvas.assets.any_font(chance), chance.log_uniform(0.03, 0.12), colour)
        half = lettering.half_size(word, canvas.assets)
        clear = all((abs(at - t.box.centre) > half + abs(t.box.right) + abs(t.box.down)).any() for t in taken + texts)
        if clear and np.linalg.norm(abs(at) + half) < room * 1.1:
            texts.append(canvas.write(word, at, lettering))
    if chance.odds(0.4):
        at, radius = np.array([chance.uniform(0.15, 0.4), chance.uniform(-0.1, 0.3)]), chance.uniform(0.015, 0.045)
        for side in (1, -1):
            canvas.fill(arc(radius, centre=at * [side, 1]), chance.near(STEEL, 60))
    if chance.odds(0.2):
        radius = room * chance.uniform(0.3, 0.95)
        canvas.fill(band(radius, radius + chance.log_uniform(0.003, 0.1)), style.colour, chance.uniform(0.3, 1))
    return texts


def draw_curved_words(canvas: Canvas, radius: float, colour: Colour) -> None:
    """Lettering along a circle, as weather glasses have."""
    chance = canvas.chance
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.05, 0.13), colour, chance.uniform(0.7, 1.1))
    bearing = chance.uniform(-170, -110)
    while bearing < 120:
        for letter in chance.choice(["RAIN", "Change", "FAIR", "Stormy", "VeryDry", "Regen", "Variable", "SCHON"]):
            half_deg = np.degrees((style.half_size(letter, canvas.assets)[0] + 0.005) / radius)
            canvas.write(letter, radius * ray(bearing + half_deg), style, bearing + half_deg)
            bearing += 2 * half_deg
        bearing += chance.uniform(15, 50)


def draw_sticker(canvas: Canvas) -> list[Text]:
    chance = canvas.chance
    placed = affine(rotation(chance.gauss(0, 6)), [chance.gauss(0, 0.08), chance.uniform(-0.1, 0.55)])
    local, rows = canvas.within(placed), chance.randint(1, 3)
    local.fill(slab(chance.uniform(0.3, 0.55), 0.04 + 0.06 * rows), chance.near(chance.choice([YELLOW, YELLOW, WHITE])))
    style = Lettering(canvas.assets.any_font(chance), 0.07, BLACK, 0.8)
    return [
        local.write(any_word(chance), (0, 0.12 * (row - (rows - 1) / 2)), style).moved(placed) for row in range(rows)
    ]


def draw_glass(canvas: Canvas, face: Array) -> None:
    """Reflections, the level of a damping liquid, scratches, stains and shadows."""
    chance = canvas.chance
    if chance.odds(0.3):
        canvas.paste(face, texture(chance, canvas.assets, (96, 96)), chance.log_uniform(0.05, 0.35))
    if chance.odds(0.12):
        height = chance.uniform(0.3, 0.75)
        ends = np.array([[-1, 0], [1, 0]]) * np.sqrt(1.1 - height**2) - [0, height]
        for offset, colour in [(0.0, BLACK), (0.012, WHITE)]:
            canvas.fill(
                bars(ends[0] + [0, offset], ends[1] + [0, offset], 0.01, 0.012), colour, chance.uniform(0.2, 0.7)
            )
    for _ in range(chance.choice([0, 0, 0, 1, 2])):
        canvas.fill(bars(_spot(chance, 1.2), _spot(chance, 1.2), 0.004, 0.008), chance.colour((0, 0.2)), 0.4)
    for _ in range(chance.choice([0, 0, 0, 2, 12])):
        canvas.fill(arc(chance.log_uniform(0.005, 0.06), centre=_spot(chance, 1)), chance.colour((0, 0.5)), 0.5)
    for _ in range(chance.choice([0, 0, 1, 2])):
        start, inner = chance.uniform(0, 360), chance.uniform(0.4, 1.0)
        patch = band(inner, inner + chance.uniform(0.05, 0.5), start, start + chance.uniform(20, 170))
        canvas.fill(patch + _spot(chance, 0.15), chance.choice([WHITE, BLACK]), chance.uniform(0.1, 0.5))
