"""What instruments are seen against: photos, studio grounds, wood, cloth and walls. Sizes are width and height."""

import cv2
import numpy as np

from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import BLACK, WHITE, Chance, Colour, mix
from baseline.synthetic.noise_fields import noise
from geometry.plane import Array, Pixels, rotation
from geometry.warp import centred

Size = tuple[int, int]
LARGEST_FILM_PX = 128  # smaller textures are laid thinly over faces, where joints and weave would pass for marks


def _tinted(relief: Array, colour: Colour) -> Pixels:
    return np.asarray(cv2.merge([cv2.convertScaleAbs(relief, alpha=channel, beta=channel) for channel in colour]))


def wood_colour(chance: Chance) -> Colour:
    return chance.near(mix((55, 25, 15), chance.choice([(225, 185, 130), (185, 95, 40)]), chance.random()), 8)


def wood(chance: Chance, size: Size) -> Pixels:
    rings = np.sin(noise(chance, (chance.uniform(3, 9), 2), size) * chance.uniform(5, 25))
    fibres = noise(chance, (size[0] * chance.uniform(0.3, 1), chance.uniform(3, 20)), size)
    return _tinted(rings * chance.uniform(0.02, 0.12) + fibres * chance.uniform(0.03, 0.14), wood_colour(chance))


def _boards(chance: Chance, size: Size) -> Pixels:
    """Bare or painted, lying either way."""
    level = chance.odds(0.5)
    size = size[::-1] if level else size
    grain = noise(chance, (size[0] / 2, 6), size) * chance.uniform(0.01, 0.06)
    picture = wood(chance, size) if chance.odds(0.65) else _tinted(grain, chance.colour((0, 0.4), (0.2, 1)))
    pitch = max(8, int(size[0] * chance.log_uniform(0.12, 1.5)))
    picture[:, chance.randrange(pitch) :: pitch] //= 3
    return np.asarray(cv2.transpose(picture)) if level else picture


def _cloth(chance: Chance, size: Size) -> Pixels:
    threads = chance.uniform(0.3, 1) * max(size)
    weave = noise(chance, (threads, threads / 12), size) + noise(chance, (threads / 12, threads), size)
    folds = noise(chance, (chance.uniform(2, 9), chance.uniform(2, 5)), size) * chance.uniform(0, 0.15)
    return _tinted(weave * chance.uniform(0.02, 0.1) + folds, chance.colour((0, 0.8), (0.1, 0.95)))


def _plaster(chance: Chance, size: Size, colour: Colour | None = None) -> Pixels:
    """Or concrete, or painted steel."""
    pores, stains = max(size) * chance.uniform(0.25, 1), chance.log_uniform(3, 30)
    relief = noise(chance, (pores, pores), size) * chance.log_uniform(0.01, 0.1)
    relief += noise(chance, (stains, stains * chance.uniform(0.3, 1)), size) * chance.log_uniform(0.01, 0.1)
    return _tinted(relief, colour or chance.colour((0, chance.choice([0.08, 0.4])), (0.35, 0.95)))


def _masonry(chance: Chance, size: Size) -> Pixels:
    """Bricks, stones or tiles."""
    rows, tiled = chance.randint(3, 18), chance.odds(0.3)
    height = max(size) // rows + 1
    width = int(height * (1 if tiled else chance.uniform(1.8, 3.3)))
    columns = size[0] // width + 2
    shades = noise(chance, (columns, rows), (columns, rows)) * chance.uniform(0.02, 0.15)
    colour = chance.near(chance.choice([(150, 75, 55), (175, 155, 125), (130, 130, 130), (220, 220, 215)]), 14)
    wall = np.asarray(cv2.resize(_tinted(shades, colour), None, fx=width, fy=height, interpolation=cv2.INTER_NEAREST))
    mortar = mix(colour, chance.choice([BLACK, WHITE]), chance.uniform(0.3, 0.8))
    for offset in range(1 + int(height * chance.uniform(0, 0.12))):
        wall[offset::height], wall[:, offset::width] = mortar, mortar
    for top in () if tiled else range(0, len(wall), 2 * height):
        wall[top : top + height, : -(width // 2)] = wall[top : top + height, width // 2 :]
    return np.asarray(cv2.addWeighted(wall[: size[1], : size[0]], 1, _plaster(chance, size, (128, 128, 128)), 1, -128))


def _studio(chance: Chance, size: Size) -> Pixels:
    """White, black, grey or pastel: flat, or with a soft fall of light."""
    pastel, grey = chance.colour((0.05, 0.5), (0.7, 1)), chance.colour((0, 0.04), (0.3, 0.95))
    colour = chance.choice([(255, 255, 255), (255, 255, 255), WHITE, BLACK, (2, 2, 2), pastel, pastel, grey])
    return np.asarray(cv2.resize(_tinted(noise(chance, (3, 3), (8, 8)) * chance.choice([0, 0.03, 0.1]), colour), size))


def _blotches(chance: Chance, size: Size) -> Pixels:
    shape = (int(chance.log_uniform(2, 90)), int(chance.log_uniform(2, 90)), chance.choice([1, 1, 3]))
    blotches = chance.generator().normal(0, chance.log_uniform(1, 50), shape)
    ground = WHITE if chance.odds(0.15) else chance.colour((0, 0.6))
    return np.asarray(cv2.resize(np.clip(blotches + ground, 0, 255).astype(np.uint8), size))


def _photo(chance: Chance, assets: Assets, size: Size) -> Pixels:
    photo = chance.choice(assets.backgrounds)
    step = photo.size.min() / max(size) * chance.log_uniform(0.25, 1.2)
    linear = rotation(chance.choice([0, 0, 90, chance.uniform(0, 360)])) * step
    centre = photo.size * [chance.uniform(0.25, 0.75), chance.uniform(0.25, 0.75)]
    picture = photo.sample(centred(linear, centre, size), size, cv2.BORDER_REFLECT)
    if chance.odds(0.15):  # drab, as a plant room is
        return np.asarray(cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB))
    return picture if chance.odds(0.7) else np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))


def texture(chance: Chance, assets: Assets, size: Size) -> Pixels:
    """Part of a background photo, sharp or out of focus, or a made-up surface."""
    film = max(size) <= LARGEST_FILM_PX
    if assets.backgrounds and chance.odds(0.7 if film else 0.55):
        if film or chance.odds(0.65):
            return _photo(chance, assets, size)
        shrink = chance.log_uniform(24, 100) / max(size)
        small = _photo(chance, assets, (int(size[0] * shrink) + 2, int(size[1] * shrink) + 2))
        return np.asarray(cv2.resize(cv2.GaussianBlur(small, (5, 5), 0), size))
    if film:
        return chance.choice([_blotches, _blotches, _plaster, wood])(chance, size)
    surfaces = (_studio, _plaster, _boards, _masonry, _cloth, _blotches)
    return chance.choices(surfaces, (7, 3, 4, 2, 1.5, 2))[0](chance, size)
