"""Long and striped things that are not scales. Each fits about the unit circle."""

import numpy as np

from baseline.synthetic.backdrops import wood_colour
from baseline.synthetic.canvas import Canvas, Lettering, arc, bars, slab
from baseline.synthetic.chance import BLACK, BRASS, RED, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.lookalikes_printed import boxes
from baseline.synthetic.wording import any_word


def _finish(chance: Chance) -> Colour:
    return chance.choice([wood_colour(chance), chance.colour((0, 0.15)), chance.colour()])


def draw_cylinder(canvas: Canvas, half_width: float, top: float, bottom: float, colour: Colour) -> None:
    for share, tone in [(1, mix(colour, BLACK, 0.4)), (0.7, colour), (0.2, mix(colour, WHITE, 0.5))]:
        canvas.fill(
            boxes(half_width * (share - 1) / 3, (top + bottom) / 2, half_width * share, (bottom - top) / 2), tone
        )


def fence(canvas: Canvas) -> None:
    chance = canvas.chance
    colour, count, height = _finish(chance), chance.randint(6, 30), chance.uniform(0.2, 0.7)
    xs = np.linspace(-1, 1, count)
    canvas.fill(boxes(0, [-0.6 * height, 0.7 * height], 1, chance.uniform(0.008, 0.04)), mix(colour, BLACK, 0.25))
    picket = np.array([[-1, 1], [-1, -0.9], [0, -1], [1, -0.9], [1, 1]]) * [chance.uniform(0.1, 0.8) / count, height]
    canvas.fill(boxes(xs, 0, 0, 0)[:, :1] + picket, colour)
    if chance.odds(0.5):  # posts, like a scale's longer marks
        canvas.fill(boxes(xs[:: chance.randint(4, 10)], -0.1 * height, 0.02, 1.1 * height), colour)


def ladder(canvas: Canvas) -> None:
    """Or a railway track."""
    chance = canvas.chance
    colour, width, thickness = _finish(chance), chance.uniform(0.1, 0.3), chance.uniform(0.008, 0.025)
    rungs = boxes(0, np.linspace(-0.9, 0.9, chance.randint(5, 22)), width * chance.choice([1, 1, 1.35]), thickness)
    canvas.fill(rungs, mix(colour, BLACK, 0.2))
    canvas.fill(boxes([-width, width], 0, thickness, 1), colour)


def blinds(canvas: Canvas) -> None:
    """Or a louvre, or a radiator."""
    chance = canvas.chance
    colour, width, count = _finish(chance), chance.uniform(0.2, 0.8), chance.randint(8, 40)
    ys = np.linspace(-0.92, 0.92, count)
    canvas.fill(boxes(0, 0, width + 0.03, 1), mix(colour, chance.choice([BLACK, BLACK, WHITE]), 0.7))
    canvas.fill(boxes(0, ys, width, chance.uniform(0.5, 0.8) / count), colour)
    canvas.fill(boxes(0, ys - 0.4 / count, width, 0.15 / count), mix(colour, WHITE, 0.3))
    if chance.odds(0.6):
        canvas.fill(boxes([-0.6 * width, 0.6 * width], 0, 0.005, 0.95), chance.colour((0, 0.2)))


def comb(canvas: Canvas) -> None:
    chance = canvas.chance
    colour, width, count = _finish(chance), chance.uniform(0.1, 0.22), chance.randint(12, 30)
    end = chance.choice([0.95, 0.95, 0.2])  # the rest is handle
    ys = np.r_[np.linspace(-0.95, -0.2, count, endpoint=False), np.linspace(-0.2, end, int(count * (end + 0.2)))]
    canvas.fill(boxes(0, ys, width, 0.18 / count), colour)
    canvas.fill(slab(width * 0.4, 1, (-width * 0.8, 0), 8), colour)
    canvas.fill(boxes(0, [-0.96, end], width, 0.025), colour)


def zip_fastener(canvas: Canvas) -> None:
    chance = canvas.chance
    cloth, metal, count = chance.colour(), chance.choice([BRASS, STEEL, chance.colour()]), chance.randint(20, 55)
    ys, tooth, slider = np.linspace(-0.97, 0.95, count), chance.uniform(0.015, 0.035), chance.uniform(-0.9, 0.6)
    canvas.fill(boxes(0, 0, chance.uniform(0.12, 0.4), 1), cloth)
    canvas.fill(boxes([-0.1, 0, 0.1], 0, 0.006, 1), mix(cloth, BLACK, 0.5))
    for side in (-1, 1):
        canvas.fill(boxes(side * tooth * 0.6, ys + side * 0.5 / count, tooth, 0.35 / count), metal)
    canvas.fill(slab(0.07, 0.08, (0, slider), 3), metal)
    canvas.fill(slab(0.04, 0.13, (0.01, slider + 0.15), 5), mix(metal, WHITE, 0.3))


def glass_tube(canvas: Canvas) -> None:
    """Unmarked: a test tube or a straw, at times with liquid in it."""
    chance = canvas.chance
    width = chance.log_uniform(0.03, 0.18)
    outline = slab(width, 1, squareness=chance.uniform(6, 30))[:-1]
    canvas.fill(outline, chance.near(WHITE), chance.uniform(0.15, 0.45))
    if chance.odds(0.6):
        liquid = np.maximum(outline * [0.85, 0.99], [-1, chance.uniform(-0.7, 0.6)])
        canvas.fill(liquid, chance.choice([RED, chance.colour((0.3, 1))]), chance.uniform(0.4, 0.9))
    canvas.fill(bars(outline, np.roll(outline, 1, axis=0), 0.008, 0.008), BLACK, 0.45)
    canvas.fill(boxes(-width / 2, 0, width / 8, 0.88), WHITE, 0.7)
    if chance.odds(0.5):
        draw_cylinder(canvas, width * 1.15, -1.02, chance.uniform(-0.97, -0.8), chance.colour())


def rod(canvas: Canvas) -> None:
    """Plain, threaded or a ribbed hose."""
    chance = canvas.chance
    colour, width = chance.choice([STEEL, BRASS, _finish(chance)]), chance.log_uniform(0.02, 0.12)
    draw_cylinder(canvas, width, -1, 1, colour)
    if chance.odds(0.5):
        ys = np.arange(chance.choice([-1, 0]), 1, width * chance.uniform(0.4, 1))
        canvas.fill(boxes(0, ys, width, width / 10), mix(colour, BLACK, 0.55))
    if chance.odds(0.5):
        draw_cylinder(canvas, width * 1.6, -1, -1 + 2 * width, chance.choice([colour, STEEL]))


def pen(canvas: Canvas) -> None:
    """Or a pencil."""
    chance = canvas.chance
    colour, width = chance.colour(), chance.uniform(0.04, 0.09)
    draw_cylinder(canvas, width, -0.95, 0.78, colour)
    canvas.fill(np.array([[-width, 0.78], [width, 0.78], [0, 1]]), chance.choice([STEEL, (220, 185, 140), colour]))
    canvas.fill(arc(0.012, centre=(0, 0.98)), BLACK)
    draw_cylinder(canvas, width * 1.1, -1, chance.uniform(-0.88, -0.4), chance.colour())
    if chance.odds(0.5):
        canvas.fill(boxes(width * 0.8, -0.7, width / 4, 0.25), STEEL)
    if chance.odds(0.6):
        style = Lettering(canvas.assets.any_font(chance), width * 0.9, BLACK if sum(colour) > 350 else WHITE)
        canvas.write(any_word(chance), (0, 0.1), style, 90)
