"""The case and bezel around a face, with their highlights and shadows."""

import cv2
import numpy as np

from baseline.synthetic.backdrops import texture, wood, wood_colour
from baseline.synthetic.canvas import Canvas, Piece, band, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.noise_fields import noise
from baseline.synthetic.soft_light import bounds, shade
from geometry.plane import Array, bearing, length, ray
from geometry.regions import CORNERS

_MAP_PX, _RADII, _BEARINGS = 128, 96, 73
_GRID = np.stack(np.meshgrid(*[np.linspace(-1, 1, _MAP_PX, dtype=np.float32)] * 2), axis=-1)
_GRID_ROWS = length(_GRID) * np.float32(_RADII - 1)
_GRID_COLUMNS = ((bearing(_GRID) + 180) / 360 * (_BEARINGS - 1)).astype(np.float32)
_GRID_HALF_DEGREES = (2 * bearing(_GRID) + 360).round().astype(np.intp)
_BEARINGS_DEG = np.linspace(-180, 180, _BEARINGS, dtype=np.float32)
_CHARCOAL = (42, 42, 44)  # black that is light enough to take a highlight


def _rim_light(chance: Chance, from_light: Array, gloss: float) -> Array:
    """Gains round one ring: a slope towards or away from the light, and the room's reflection."""
    slope = chance.uniform(-0.25, 0.4) * np.cos(from_light)
    room = np.sin(chance.randint(2, 3) * from_light + chance.uniform(0, 7))
    room += chance.random() * np.sin(chance.randint(4, 9) * from_light + chance.uniform(0, 7))
    glints = abs(np.cos(from_light + chance.gauss(0, 0.2))) ** chance.uniform(8, 90)
    return np.asarray(np.exp(slope + gloss * (0.4 * room + 0.9 * glints - 0.2)))


def light_housing(canvas: Canvas, face: Array, rims: list[float], gloss: float) -> None:
    """Shade the face, the rings that end at `rims` times its size (largest first), and the wall behind."""
    chance, (middle, half) = canvas.chance, bounds(face)
    from_light = np.radians(_BEARINGS_DEG - (chance.gauss(0, 45) if chance.odds(0.8) else chance.uniform(0, 360)))
    facing, drop = np.cos(from_light), chance.log_uniform(0.04, 0.22)
    reach = rims[0] + 1.2 * drop
    radii = np.linspace(0, reach, _RADII, dtype=np.float32)[:, None]
    depth, softness = chance.log_uniform(0.03, 0.3), chance.log_uniform(0.03, 0.2)
    on_face = np.clip((radii - 1 + depth * (facing + 0.3)) / softness + 0.5, 0, 1)
    on_wall = np.clip((rims[0] - radii + drop * (0.25 - 0.85 * facing)) / (drop * chance.uniform(0.3, 1)), 0, 1)
    darkness = chance.uniform(0.05, 0.6 if canvas.rough else 0.35)
    gains = np.where(radii < 1, 1 - darkness * on_face, 1 - chance.uniform(0, 0.65) * on_wall)
    rows = [round(rim / reach * (_RADII - 1)) + 1 for rim in (*rims, 1)]
    for outer, inner in zip(rows, rows[1:], strict=False):
        relief = 1 + chance.uniform(-0.2, 0.3) * np.cos(np.linspace(-2.5, 2.5, outer - inner))[:, None]
        gains[inner:outer] = _rim_light(chance, from_light, gloss) * relief
    gains[-1] = 1
    outline = (face - middle) / half
    extent = (
        np.interp(np.linspace(-180, 180, 721), bearing(outline), length(outline), period=360).astype(np.float32) + 1e-3
    )
    grid_rows = _GRID_ROWS / extent[_GRID_HALF_DEGREES]
    light = cv2.remap(gains.astype(np.float32), _GRID_COLUMNS, grid_rows, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    if chance.odds(0.3):  # tarnish and grime
        light *= 1 + noise(chance, (chance.log_uniform(4, 60),) * 2, light.shape[:2]) * (grid_rows < rows[0]) * 0.04
    shade(canvas, CORNERS * half * reach + middle, np.asarray(light))


def _draw_stem(canvas: Canvas, top: float) -> None:
    """A pipe from below, with its nut."""
    chance = canvas.chance
    colour, width = chance.near(chance.choice([BRASS, STEEL, BLACK])), chance.uniform(0.1, 0.25)
    nut = chance.uniform(0.2, 0.5) + top
    for share, tone in [(1, mix(colour, BLACK, 0.5)), (0.7, colour), (0.2, mix(colour, WHITE, 0.5))]:
        pieces = [CORNERS * [width * share, 1.5] + [0, 1.5], CORNERS * [1.6 * width * share, 0.13] + [0, nut]]
        for piece in pieces:
            canvas.fill(piece, tone)


def _draw_mount(canvas: Canvas) -> None:
    """A panel, a junction box or a wooden plaque."""
    chance = canvas.chance
    mount = slab(chance.uniform(1.3, 2), chance.uniform(1.3, 2), squareness=chance.log_uniform(2, 30))
    colour = chance.choice([chance.colour((0, 0.7)), chance.colour((0, 0.1)), wood_colour(chance)])
    canvas.fill(mount + [chance.gauss(0, 0.05), chance.uniform(0, 0.1)], mix(colour, BLACK, 0.55))
    canvas.fill(mount, colour)


def _draw_trim(canvas: Canvas, outline: Array, middle: Array, rims: list[float], colour: Colour) -> None:
    """Bolts, beads or knurling on the outer ring."""
    chance, width = canvas.chance, rims[0] - [*rims, 1][1]
    spokes = outline[chance.randrange(max(1, len(outline) // 8)) :: chance.choice([1, 2, 3, 15, 20, 30, 40])]
    tone = mix(colour, chance.choice([BLACK, BLACK, WHITE]), chance.uniform(0.25, 0.6))
    if len(spokes) > 20 and chance.odds(0.6):
        canvas.fill(bars(spokes * (rims[0] - width), spokes * rims[0], 0.015, 0.018) + middle, tone)
    else:
        radius = min(0.35 * width, 0.06, 2.5 / len(spokes))
        canvas.fill(spokes[:, None] * (rims[0] - width / 2) + middle + radius * ray(np.arange(0, 360, 36)), tone)


def draw_housing(canvas: Canvas, face: Array, paper: Colour, lift: Array) -> None:
    """A case and bezel around a face's outline, then the bare face."""
    if canvas.print_only:
        canvas.leave(Piece("housing", face, paper))
        canvas.pixels[:] = paper
        return
    chance, (middle, half) = canvas.chance, bounds(face)
    material = chance.choices(["metal", "plastic", "wood"], [5, 4, 1.3])[0]
    metal = chance.near(chance.choice([STEEL, STEEL, STEEL, BRASS, BRASS, (170, 105, 70), (85, 70, 45)]), 9)
    plastic = chance.near(chance.choice([_CHARCOAL, _CHARCOAL, BLACK, WHITE, STEEL, paper, chance.colour()]), 8)
    colour = {"metal": metal, "plastic": plastic, "wood": wood_colour(chance)}[material]
    rims = [chance.uniform(1.2, 1.6) if material == "wood" else 1 + chance.log_uniform(0.04, 0.4)]
    for _ in range(chance.randint(0, 3)):
        rims.append(1 + (rims[-1] - 1) * chance.uniform(0.3, 0.85))
    if chance.odds(0.3):
        _draw_stem(canvas, half[1] * rims[0])
    elif chance.odds(0.12):  # a ring to hang it by
        canvas.fill(band(0.15, 0.2) + middle - [0, half[1] * rims[0] + 0.15], metal)
    if chance.odds(0.25):
        _draw_mount(canvas)
    outline = face - middle
    if chance.odds(0.4):  # the side of a deep case
        rim = outline * rims[0] + middle
        side = cv2.convexHull(np.vstack([rim, rim - lift * chance.uniform(3, 14)]).astype(np.float32))[:, 0]
        canvas.fill(side.astype(float), mix(chance.choice([colour, plastic]), BLACK, chance.uniform(0.1, 0.5)))
    for index, grown in enumerate(rims):
        rim = outline * grown + middle + lift * chance.uniform(-0.5, 1.5)
        inlay = chance.choice([metal, metal, BLACK]) if index and chance.odds(0.35) else colour
        if material == "wood" and not index:
            canvas.paste(rim, wood(chance, (96, 96)))
        else:
            canvas.fill(rim, mix(inlay, chance.choice([BLACK, BLACK, WHITE]), chance.uniform(0, 0.35)))
    if chance.odds(0.2):
        _draw_trim(canvas, outline, middle, rims, colour)
    if chance.odds(0.5):  # the gasket, or the gap beside the face
        canvas.fill(outline * chance.uniform(1.008, 1.03) + middle, mix(colour, BLACK, chance.uniform(0.5, 1)))
    canvas.fill(face, paper)
    if chance.odds(0.2):
        canvas.paste(face, texture(chance, canvas.assets, (128, 128)), chance.log_uniform(0.06, 0.4))
    if chance.odds(0.85):  # drawings have flat colours
        light_housing(canvas, face, rims, chance.uniform(0.4, 1.3) if material == "metal" else chance.uniform(0, 0.5))
