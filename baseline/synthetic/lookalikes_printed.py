"""Things that bear numbers but measure nothing. Each fits about the unit circle."""

import string
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.canvas import Canvas, Lettering, arc, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, GREEN, RED, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.wording import any_digits, any_legend, any_word
from geometry.plane import Array
from geometry.regions import CORNERS


def boxes(xs: ArrayLike, ys: ArrayLike, half_width: float, half_height: float) -> Array:
    """(M, 4, 2) rectangles, one at each pair of an x and a y."""
    centres = np.stack(np.meshgrid(np.asarray(xs), np.asarray(ys)), axis=-1).reshape(-1, 1, 2)
    return np.asarray(centres + CORNERS * [half_width, half_height])


def _style(canvas: Canvas, height: float, colour: Colour) -> Lettering:
    return Lettering(canvas.assets.any_font(canvas.chance), height, colour)


def _write_within(canvas: Canvas, text: str, centre: ArrayLike, style: Lettering, half_width: float) -> None:
    squeeze = min(1.0, half_width / style.half_size(text, canvas.assets)[0])
    canvas.write(text, centre, replace(style, squeeze=squeeze))


def _draw_board(canvas: Canvas, outline: Array, ground: Colour, border: Colour, inset: float) -> None:
    canvas.fill(outline, border)
    canvas.fill(outline * (1 - inset / outline.max(axis=0)), ground)


def _paint(chance: Chance) -> tuple[Colour, Colour]:
    """A sign's ground and lettering."""
    pairs = [(WHITE, BLACK), (WHITE, BLACK), (YELLOW, BLACK), (BLUE, WHITE), (GREEN, WHITE), (WHITE, BLUE)]
    ground, ink = chance.choice([*pairs, (BRASS, BLACK), (BLACK, WHITE)])
    return chance.near(ground, 12), ink


def road_sign(canvas: Canvas) -> None:
    chance = canvas.chance
    number, (ground, ink) = str(chance.randint(1, 13) * chance.choice([5, 10])), _paint(chance)
    canvas.fill(boxes(0, 1, 0.07, 1), chance.colour((0, 0.1), (0.3, 0.7)))
    if chance.odds(0.6):
        _draw_board(canvas, arc(1), chance.choice([WHITE, WHITE, YELLOW]), chance.near(RED), chance.uniform(0.14, 0.25))
        _write_within(canvas, number, (0, 0), _style(canvas, chance.uniform(0.6, 0.8), BLACK), 0.6)
        return
    _draw_board(canvas, slab(0.72, 0.9, squareness=14), ground, ink, 0.04)
    caption = chance.choice(["SPEED LIMIT", "ROUTE", "EXIT", "ZONE", "MAXIMUM", any_word(chance)])
    _write_within(canvas, caption, (0, -0.5), _style(canvas, 0.24, ink), 0.58)
    _write_within(canvas, number, (0, 0.25), _style(canvas, 0.65, ink), 0.55)


def house_number(canvas: Canvas) -> None:
    chance = canvas.chance
    (ground, ink), height = _paint(chance), chance.uniform(0.5, 0.8)
    if chance.odds(0.75):
        outline = slab(0.9, height, squareness=chance.choice([2, 6, 30]))
        _draw_board(canvas, outline, ground, ink, chance.uniform(0, 0.07))
    number = str(int(chance.log_uniform(1, 3000))) + chance.choice(["", "", "", "A", "b"])
    _write_within(canvas, number, (0, 0), _style(canvas, height, ink), 0.65)


def licence_plate(canvas: Canvas) -> None:
    chance = canvas.chance
    (ground, ink), height = _paint(chance), chance.choice([0.22, 0.22, 0.46])
    _draw_board(canvas, slab(1, height, squareness=20), ground, ink, 0.02)
    groups = ["".join(chance.choices(string.ascii_uppercase, k=chance.randint(1, 3))) for _ in range(2)]
    groups = chance.sample([*groups[: chance.randint(1, 2)], any_digits(chance, 2, 4)], 2) + [any_digits(chance, 1, 3)]
    _write_within(canvas, chance.choice(" -").join(groups), (0.05, 0), _style(canvas, 0.15 + height / 2, ink), 0.8)
    if height > 0.3:
        _write_within(canvas, any_word(chance), (0, -0.33), _style(canvas, 0.11, chance.choice([ink, RED])), 0.6)
    elif chance.odds(0.6):
        canvas.fill(boxes(-0.89, 0, 0.08, 0.19), BLUE)


def _price(chance: Chance) -> str:
    return (
        f"{int(chance.log_uniform(1, 500))}{chance.choice('..,')}{chance.choice([99, 95, 50, chance.randrange(99)]):02}"
    )


def _draw_bars(canvas: Canvas, centre: ArrayLike, half_width: float, half_height: float) -> None:
    edges = np.cumsum([0, *canvas.chance.choices([1, 1, 2, 3, 4], k=59)])
    pairs = (edges / edges[-1] * 2 - 1).reshape(-1, 2) * half_width
    stripes = np.stack([pairs[:, [0, 1, 1, 0]], np.tile(CORNERS[:, 1] * half_height, (len(pairs), 1))], axis=-1)
    canvas.fill(stripes + np.asarray(centre), BLACK)


def price_tag(canvas: Canvas) -> None:
    chance = canvas.chance
    canvas.fill(slab(0.9, 0.55), chance.near(chance.choice([WHITE, WHITE, YELLOW, (250, 150, 60)]), 12))
    price = chance.choice(["$", "$", "£", "€", ""]) + _price(chance)
    _write_within(canvas, price, (0.1, 0), _style(canvas, chance.uniform(0.3, 0.45), chance.choice([BLACK, RED])), 0.7)
    _write_within(canvas, f"{any_word(chance)} {any_word(chance)}", (0, -0.4), _style(canvas, 0.11, BLACK), 0.8)
    if chance.odds(0.6):
        _draw_bars(canvas, (-0.4, 0.4), 0.4, 0.08)


def barcode(canvas: Canvas) -> None:
    chance = canvas.chance
    height = chance.uniform(0.15, 0.5)
    canvas.fill(slab(0.95, height + 0.2), chance.near(WHITE, 12))
    _draw_bars(canvas, (0, -0.07), 0.82, height)
    digits = " ".join(any_digits(chance, count, count) for count in (1, 6, 6))
    _write_within(canvas, digits, (0, height + 0.04), _style(canvas, 0.13, BLACK), 0.85)


def _draw_sheet(canvas: Canvas, half_width: float, half_height: float) -> Colour:
    """Paper with a heading. Returns its ink."""
    chance = canvas.chance
    canvas.fill(boxes(0, 0, half_width, half_height), mix(WHITE, (235, 220, 180), chance.random() ** 2))
    ink = chance.choice([BLACK, BLACK, chance.colour((0.5, 1), (0.1, 0.6))])
    _write_within(canvas, any_legend(chance), (0, 0.12 - half_height), _style(canvas, 0.09, ink), half_width * 0.8)
    return ink


def page(canvas: Canvas) -> None:
    """Prose, a numbered list or a receipt."""
    chance = canvas.chance
    half_width, rows, numbered = chance.uniform(0.45, 0.72), chance.randint(8, 18), chance.odds(0.5)
    style = _style(canvas, chance.uniform(0.5, 0.8) / rows, _draw_sheet(canvas, half_width, 0.95))
    words = [any_word(chance) for _ in range(12)] + [_price(chance) for _ in range(chance.choice([1, 12]))]
    for row, y in enumerate(np.linspace(-0.65, 0.85, rows)):
        line = f"{row + 1}.  " * numbered + " ".join(chance.choices(words, k=9))
        line = line[: int(2.3 * half_width / style.height * chance.uniform(0.7, 1))]
        width = min(style.half_size(line, canvas.assets)[0], 0.9 * half_width)
        _write_within(canvas, line, (width - 0.9 * half_width, y), style, width)


def table(canvas: Canvas) -> None:
    chance = canvas.chance
    rows, columns = chance.randint(4, 9), chance.randint(2, 4)
    ink = _draw_sheet(canvas, 0.8, 0.85)
    xs, ys = np.linspace(-0.72, 0.72, 2 * columns + 1), np.linspace(-0.6, 0.78, 2 * rows + 1)
    if chance.odds(0.7):
        canvas.fill(boxes(0, ys[::2], 0.72, 0.003), ink)
    if chance.odds(0.5):
        canvas.fill(boxes(xs[::2], 0.09, 0.003, 0.69), ink)
    style = _style(canvas, chance.uniform(0.05, 0.08), ink)
    for x in xs[1::2]:
        step, places = chance.choice([0, 0, 1, 5, 10]), chance.randint(0, 2)
        for row, y in enumerate(ys[1::2]):
            canvas.write(str(step * (row + 1)) if step else f"{chance.log_uniform(1, 999):.{places}f}", (x, y), style)


def calendar(canvas: Canvas) -> None:
    chance = canvas.chance
    style = _style(canvas, chance.uniform(0.07, 0.12), _draw_sheet(canvas, 0.85, 0.75))
    first, sunday = chance.randrange(5), replace(style, colour=chance.choice([RED, style.colour]))
    canvas.write("S  M  T  W  T  F  S", (0, -0.44), replace(style, height=0.07, spacing=0.45))
    if chance.odds(0.6):
        canvas.fill(boxes(0, np.arange(6) * 0.2 - 0.35, 0.77, 0.003), style.colour)
        canvas.fill(boxes(np.arange(8) * 0.22 - 0.77, 0.15, 0.003, 0.5), style.colour)
    for day in range(chance.randint(28, 31)):
        row, column = divmod(day + first, 7)
        canvas.write(str(day + 1), (0.22 * column - 0.66, 0.2 * row - 0.25), style if column else sunday)


def _draw_keys(canvas: Canvas, rows: list[str], pitch: float) -> None:
    chance = canvas.chance
    body, key = chance.colour((0, 0.2)), chance.near(chance.choice([BLACK, WHITE, (150, 150, 150)]), 10)
    xs, ys = ((np.arange(count) - (count - 1) / 2) * pitch for count in (len(rows[0]), len(rows)))
    canvas.fill(slab(xs[-1] + 0.8 * pitch, ys[-1] + 0.8 * pitch, squareness=16), body)
    centres = boxes(xs, ys, 0, 0)[:, :1]
    shape = slab(0.42 * pitch, chance.uniform(0.32, 0.42) * pitch, squareness=chance.choice([2, 6, 16]))[::3]
    canvas.fill(centres + shape + 0.04 * pitch, mix(body, BLACK, 0.6))
    canvas.fill(centres + shape, key)
    style = _style(canvas, pitch * chance.uniform(0.25, 0.42), BLACK if sum(key) > 300 else WHITE)
    for character, centre in zip("".join(rows), centres[:, 0], strict=True):
        if character != " ":
            canvas.write(character, centre, style)


def keypad(canvas: Canvas) -> None:
    layouts = [["123", "456", "789", "*0#"], ["789", "456", "123", "0.C"], ["56", "34", "12", "GB"], ["123", "456"]]
    _draw_keys(canvas, canvas.chance.choice(layouts), 0.4)


def keyboard(canvas: Canvas) -> None:
    _draw_keys(canvas, ["1234567890", "QWERTYUIOP", "ASDFGHJKL ", "ZXCVBNM   "], 0.19)
