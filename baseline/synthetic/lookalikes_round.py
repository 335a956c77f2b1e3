"""Round things that are not dials. Each fills the unit circle."""

import numpy as np

from baseline.synthetic.backdrops import wood_colour
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, RED, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.wording import any_word
from geometry.plane import Array, normal, ray, rotation
from geometry.regions import CORNERS

_DARTS = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)


def _bearings(chance: Chance, least: int, most: int) -> Array:
    return np.linspace(0, 360, chance.randint(least, most), endpoint=False) + chance.uniform(0, 360)


def _around(shape: Array, bearings_deg: Array) -> Array:
    """Copies of a shape, turned about the origin."""
    up = ray(bearings_deg)[:, None]
    return np.asarray(shape[:, :1] * normal(up) - shape[:, 1:] * up)


def _spokes(bearings_deg: Array, inner: float, outer: float, width: float, lean_deg: float = 0) -> Array:
    return bars(ray(bearings_deg + lean_deg) * inner, ray(bearings_deg) * outer, width, width)


def _rings(radii: Array, width: float) -> Array:
    return np.array([band(radius, radius + width) for radius in radii])


def _dark(chance: Chance) -> Colour:
    return chance.colour((0, 0.2), (0.03, 0.25))


def _metal(chance: Chance) -> Colour:
    return mix(chance.near(chance.choice([STEEL, STEEL, WHITE, BRASS]), 8), BLACK, chance.uniform(0, 0.4))


def _write_round(canvas: Canvas, style: Lettering, radius: float) -> None:
    text = f"{any_word(canvas.chance)}-{any_word(canvas.chance)}".upper()[:11]
    step_deg = min(360 / len(text), np.degrees(style.height / radius) * canvas.chance.uniform(1, 2.2))
    for index, letter in enumerate(text):
        turn_deg = step_deg * (index - len(text) / 2)
        canvas.write(letter, radius * ray(turn_deg), style, turn_deg)


def car_wheel(canvas: Canvas) -> None:
    chance = canvas.chance
    rim, metal, tyre = chance.uniform(0.55, 0.82), _metal(chance), _dark(chance)
    canvas.fill(arc(1), tyre)
    canvas.fill(_spokes(_bearings(chance, 30, 70), 0.92, 0.99, 0.02, 3), mix(tyre, STEEL, 0.2))
    canvas.fill(arc(rim), metal)
    canvas.fill(arc(rim * 0.92), chance.choice([BLACK, BLACK, mix(metal, BLACK, 0.2)]))
    bearings, lean_deg = _bearings(chance, 4, 14), chance.choice([0, 0, chance.gauss(0, 25)])
    for offset in chance.choice([(0,), (-6, 6)]):
        canvas.fill(
            _spokes(bearings + offset, 0.15, rim * 0.95, chance.uniform(0.2, 0.9) / len(bearings), lean_deg), metal
        )
    canvas.fill(arc(rim * chance.uniform(0.28, 0.55)), mix(metal, WHITE, 0.2))
    canvas.fill(_around(arc(0.022, centre=(0, rim * 0.2)), _bearings(chance, 4, 6)), BLACK)
    canvas.fill(arc(0.06), chance.colour())


def bicycle_wheel(canvas: Canvas) -> None:
    chance = canvas.chance
    metal, bearings = _metal(chance), _bearings(chance, 10, 18)
    for side in (0, 1):
        spokes = _spokes(bearings + side * 180 / len(bearings), 0.08, 0.9, 0.007, 140 * side - 70)
        canvas.fill(spokes, metal)
    canvas.fill(band(chance.uniform(0.75, 0.88), 0.95), metal)
    canvas.fill(band(chance.uniform(0.89, 0.94), 1), _dark(chance))
    canvas.fill(arc(chance.uniform(0.06, 0.2)), metal)
    if chance.odds(0.7):  # the fork or the stays, which lie as hands do
        ends = ray([chance.uniform(0, 360) for _ in range(chance.randint(1, 2))]) * 1.25
        canvas.fill(bars(0 * ends, ends, 0.04, 0.07), chance.colour())


def cart_wheel(canvas: Canvas) -> None:
    """Or a ship's wheel, or a valve's."""
    chance = canvas.chance
    colour, rim = chance.choice([wood_colour(chance), chance.near(RED), chance.colour()]), chance.choice([1, 1, 0.78])
    canvas.fill(_spokes(_bearings(chance, 3, 16), 0.15, 0.98, chance.uniform(0.04, 0.11)), colour)
    canvas.fill(band(rim * chance.uniform(0.78, 0.9), rim), mix(colour, BLACK, 0.2))
    canvas.fill(band(rim * 0.93, rim * 0.96), mix(colour, chance.choice([BLACK, WHITE]), 0.4))
    canvas.fill(arc(chance.uniform(0.16, 0.28)), colour)
    canvas.fill(arc(0.07), _dark(chance))


def fan(canvas: Canvas) -> None:
    chance = canvas.chance
    colour, bearings = chance.colour((0, 0.5)), _bearings(chance, 3, 9)
    if chance.odds(0.6):
        canvas.fill(slab(1, 1, squareness=chance.choice([2, 20])), chance.colour((0, 0.2)))
        canvas.fill(arc(0.94), _dark(chance))
    blade = slab(chance.uniform(0.6, 1.2) / len(bearings), 0.4, squareness=2.5) @ rotation(chance.gauss(0, 20))
    canvas.fill(_around(blade[::3] - [0, 0.5], bearings), colour)
    if chance.odds(0.7):
        wire, radii = _metal(chance), np.linspace(0.3, 0.97, chance.choice([2, 2, 7]))
        canvas.fill(_spokes(_bearings(chance, *((30, 70) if len(radii) == 2 else (4, 8))), 0.2, 0.98, 0.01), wire)
        canvas.fill(_rings(radii, 0.015), wire)
    canvas.fill(arc(chance.uniform(0.15, 0.3)), mix(colour, WHITE, 0.3))


def drain(canvas: Canvas) -> None:
    """Or a shower head, a vent or a loudspeaker."""
    chance = canvas.chance
    metal, dark, slotted = _metal(chance), _dark(chance), chance.odds(0.5)
    canvas.fill(arc(1), mix(metal, BLACK, 0.3))
    canvas.fill(arc(chance.uniform(0.86, 0.97)), metal)
    radii = np.linspace(0.75, 0.25, chance.randint(2, 4))
    hole = slab(chance.uniform(0.015, 0.04), 0.2 / len(radii))[::6] if slotted else arc(chance.uniform(0.025, 0.06))
    density = chance.uniform(20, 42)
    holes = [_around(hole + [0, radius], _bearings(chance, *[int(radius * density)] * 2)) for radius in radii]
    canvas.fill(np.concatenate(holes), dark)
    canvas.fill(arc(0.06), dark)


def plate(canvas: Canvas) -> None:
    chance = canvas.chance
    china = chance.near(WHITE, 12) if chance.odds(0.7) else chance.colour()
    glaze = chance.choice([chance.near(BLUE), BRASS, chance.colour((0.4, 1))])
    canvas.fill(arc(1), china)
    canvas.fill(band(0.6, chance.uniform(0.62, 0.68)), mix(china, BLACK, 0.15))
    canvas.fill(_rings(np.array([0.95, chance.uniform(0.68, 0.92)]), chance.uniform(0.005, 0.03)), glaze)
    for radius, most in [(0.82, 40), (0.82, 12), (0.25, 10)]:
        motif = slab(chance.uniform(0.015, 0.07), chance.uniform(0.04, 0.13), squareness=chance.uniform(1, 3))[::4]
        if chance.odds(0.7):
            motif = motif @ rotation(chance.choice([0, 40, 90])) + [0, radius]
            canvas.fill(_around(motif, _bearings(chance, 5, most)), chance.choice([glaze, chance.colour()]))


def coin(canvas: Canvas) -> None:
    """Or a seal, or a badge."""
    chance = canvas.chance
    ground = chance.choice([_metal(chance), _metal(chance), (175, 110, 75), WHITE, chance.colour()])
    ink = mix(ground, BLACK if sum(ground) > 300 else WHITE, chance.uniform(0.3, 0.9))
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.12, 0.2), ink)
    canvas.fill(arc(1), ink)
    canvas.fill(arc(0.96), ground)
    canvas.fill(_spokes(_bearings(chance, 50, 110), 0.9, 0.93, 0.02), ink)
    if chance.odds(0.6):
        canvas.fill(band(0.56, 0.58), ink)
    _write_round(canvas, style, 0.75)
    if chance.odds(0.6):
        canvas.write(chance.choice(["1", "2", "5", "10", "20", "25", "50"]), (0, 0), Lettering(style.font, 0.55, ink))
    else:
        canvas.fill(ray(np.arange(0, 360, 20)) * [[chance.uniform(0.25, 0.48)] for _ in range(18)], ink)
    canvas.write(str(chance.randint(1850, 2030)), (0, 0.74), style)


def dartboard(canvas: Canvas) -> None:
    chance = canvas.chance
    bearings, cream = np.arange(20) * 18.0, chance.near((230, 215, 170))
    canvas.fill(arc(1), _dark(chance))
    for outer, pair in [(0.76, (RED, GREEN)), (0.72, (BLACK, cream)), (0.48, (RED, GREEN)), (0.44, (BLACK, cream))]:
        canvas.fill(arc(outer), pair[0])
        canvas.fill(_around(np.vstack([arc(outer, -9, 9), [0, 0]]), bearings[1::2]), pair[1])
    canvas.fill(arc(0.07), GREEN)
    canvas.fill(arc(0.03), RED)
    style, turned = Lettering(canvas.assets.any_font(chance), 0.11, WHITE), chance.odds(0.5)
    for number, turn_deg in zip(_DARTS, bearings, strict=True):
        canvas.write(str(number), 0.87 * ray(turn_deg), style, turn_deg * turned)


def manhole_cover(canvas: Canvas) -> None:
    chance = canvas.chance
    iron = mix(chance.choice([(130, 130, 130), (135, 90, 60)]), BLACK, chance.uniform(0, 0.6))
    worn, pitch = mix(iron, chance.choice([BLACK, WHITE]), chance.uniform(0.2, 0.5)), chance.uniform(0.1, 0.2)
    canvas.fill(arc(1), iron)
    canvas.fill(_rings(np.array([0.84, 0.94]), 0.025), worn)
    if chance.odds(0.5):
        studs = np.mgrid[-8:9, -8:9].reshape(2, -1).T * pitch
        studs = studs[np.hypot(*studs.T) < 0.75][:, None] + CORNERS @ rotation(chance.choice([0, 45])) * pitch * 0.3
        canvas.fill(studs, worn)
    else:
        canvas.fill(_spokes(_bearings(chance, 8, 40), 0.3, 0.84, 0.035), worn)
        canvas.fill(_rings(np.arange(0.3, 0.8, pitch), 0.03), worn)
    canvas.fill(slab(0.45, 0.13), iron)
    canvas.write(any_word(chance).upper()[:6], (0, 0), Lettering(canvas.assets.any_font(chance), 0.15, worn))


def pie_chart(canvas: Canvas) -> None:
    chance = canvas.chance
    shares = np.array([chance.uniform(1, 6) for _ in range(chance.randint(2, 6))])
    edges_deg, hole = np.r_[0, np.cumsum(shares)] / shares.sum() * 360, chance.choice([0, 0, 0.5])
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.07, 0.13), chance.choice([BLACK, WHITE]))
    labelled = chance.odds(0.7)
    for start, end in zip(edges_deg, edges_deg[1:], strict=False):
        canvas.fill(band(hole, 1, start, end), chance.colour((0.4, 0.9), (0.6, 1)))
    for start, end in zip(edges_deg, edges_deg[1:] if labelled else (), strict=False):
        canvas.write(f"{(end - start) / 3.6:.0f}%", 0.74 * ray((start + end) / 2), style)
