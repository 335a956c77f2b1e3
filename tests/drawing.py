"""Plain dials drawn with Pillow alone, so that the tests share no code with the renderer that trained the networks."""

import math
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

FONT = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
SIDE, RADIUS = 1440, 500  # drawn at twice the final size


def at(bearing, radius):
    return SIDE / 2 + RADIUS * radius * math.sin(math.radians(bearing)), SIDE / 2 - RADIUS * radius * math.cos(
        math.radians(bearing)
    )


def draw_scale(draw, labels, bearings, divisions, erased=(), radius=1.0, size=64, colour="black", point_px=None):
    font = ImageFont.truetype(FONT, size)
    for index, (start, end) in enumerate(zip(bearings, bearings[1:], strict=False)):
        for part in range(1, divisions):
            if index * divisions + part not in erased:
                bearing = start + (end - start) * part / divisions
                draw.line([at(bearing, radius), at(bearing, radius - 0.06)], colour, 4)
    for label, bearing in zip(labels, bearings, strict=True):
        draw.line([at(bearing, radius), at(bearing, radius - 0.11)], colour, 10)
        x, y = at(bearing, radius - 0.16 - size / 900 - abs(math.sin(math.radians(bearing))) * len(label) * size / 5000)
        draw.text((x, y), label.replace(".", " ") if point_px else label, colour, font, anchor="mm")
        if point_px and "." in label:
            draw.rectangle([x - point_px, y + 0.3 * size, x + point_px - 1, y + 0.3 * size + 2 * point_px - 1], colour)


def dial(
    labels, pointer, *, bearings=None, unit="", divisions=5, reach=0.92, tail=(0.2, 14), pipe=False, inner=None, **scale
):
    """`pointer` counts label intervals from the first label; None draws no needle. `inner` is a second scale."""
    labels = labels.split()
    bearings = bearings or [-135 + 270 * index / (len(labels) - 1) for index in range(len(labels))]
    image = Image.new("RGB", (SIDE, SIDE), (150, 160, 165))
    draw = ImageDraw.Draw(image)
    if pipe:
        draw.line([at(60, 0), at(60, 3)], (25, 25, 25), 50)
    draw.circle(at(0, 0), RADIUS * 1.13, (60, 60, 65))
    draw.circle(at(0, 0), RADIUS * 1.06, (245, 245, 240))
    draw_scale(draw, labels, bearings, divisions, **scale)
    draw.text(at(180, 0.75 if inner else 0.45), unit, "black", ImageFont.truetype(FONT, 64), anchor="mm")
    if inner:
        inner_labels, inner_bearings, inner_unit = inner
        draw_scale(draw, inner_labels.split(), inner_bearings, 5, radius=0.6, size=44, colour=(190, 20, 20))
        draw.text(at(180, 0.42), inner_unit, (190, 20, 20), ImageFont.truetype(FONT, 52), anchor="mm")
    if pointer is not None:
        index = min(max(int(pointer), 0), len(labels) - 2)
        bearing = bearings[index] + (bearings[index + 1] - bearings[index]) * (pointer - index)
        draw.polygon(
            [at(bearing - 90, 0.025), at(bearing - 0.2, reach), at(bearing + 0.2, reach), at(bearing + 90, 0.025)],
            "black",
        )
        draw.line([at(0, 0), at(bearing + 180, tail[0])], "black", 2 * tail[1])
        draw.circle(at(0, 0), 32, (30, 30, 30))
    return image.reduce(2)


def clock(hours, minutes, seconds=None, numerals=True, size=(SIDE, SIDE)):
    """The second hand is thin, and longer than the minute hand."""
    image = Image.new("RGB", size, (170, 160, 150))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 110)
    draw.circle(at(0, 0), RADIUS * 1.13, (50, 45, 40))
    draw.circle(at(0, 0), RADIUS * 1.05, (248, 246, 240))
    for minute in range(60):
        hour = minute % 5 == 0
        inner = 0.95 if not hour else 0.92 if numerals else 0.82
        draw.line([at(6 * minute, 1), at(6 * minute, inner)], "black", 16 if hour else 5)
        if hour and numerals:
            draw.text(at(6 * minute, 0.76), str(minute // 5 or 12), "black", font, anchor="mm")
    past = minutes + (seconds or 0) / 60
    hands = [(30 * hours + past / 2, 0.52, 30, "black"), (6 * past, 0.8, 18, "black")]
    for bearing, reach, width, colour in hands + [(6 * (seconds or 0), 0.92, 6, (190, 20, 20))] * (seconds is not None):
        draw.line([at(bearing + 180, 0.1), at(bearing, reach)], colour, width)
    draw.circle(at(0, 0), 26, "black")
    return image.reduce(2)


def thermometer(value, low=0, high=50, fahrenheit=False, signs=True):
    """Upright, with Celsius on the right."""
    image = Image.new("RGB", (900, 1600), (140, 150, 160))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 56)

    def y(celsius):
        return 1300 - 1050 * (celsius - low) / (high - low)

    draw.rounded_rectangle([250, 80, 650, 1520], 40, (245, 243, 235))
    scales = [(1, "°C", range(low, high + 1), 10, lambda c: c)]
    marks = range(math.ceil((low * 1.8 + 32) / 2) * 2, int(high * 1.8 + 33), 2)
    for side, unit, numbers, step, celsius in scales + [(-1, "°F", marks, 20, lambda f: (f - 32) / 1.8)] * fahrenheit:
        draw.text((450 + side * 120, 150), unit, "black", font, anchor="mm")
        for number in numbers:
            at_y = y(celsius(number))
            draw.line([450 + side * 26, at_y, 450 + side * (55 if number % step else 80), at_y], "black", 3)
            if number % step == 0:
                draw.text((450 + side * 140, at_y), str(number if signs else abs(number)), "black", font, anchor="mm")
    draw.rounded_rectangle([432, 190, 468, 1400], 18, (225, 228, 230), (150, 150, 150), 2)
    draw.rectangle([443, y(value), 457, 1400], (200, 25, 25))
    draw.circle((450, 1410), 34, (200, 25, 25))
    return image.reduce(2)


def ruler(things=(), first=0, brief=False):
    """Twelve centimetres from `first`, with round things (start, end, colour) and their shadows above it."""
    image = Image.new("RGB", (1800, 1000), (225, 218, 205))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 60)

    def x(centimetres):
        return 180 + 120 * (centimetres - first)

    draw.rectangle([x(first - 0.4), 600, x(first + 12.4), 860], (240, 205, 60))
    for millimetres in range(10 * first, 10 * first + 121):
        whole, rest = divmod(millimetres, 10)
        reach = 36 if rest % 5 else 56 if rest else 76
        draw.line([x(millimetres / 10), 600, x(millimetres / 10), 600 + reach], "black", 3)
        if not rest:
            draw.text((x(whole), 725), str(whole % 10 if brief and whole % 10 else whole), "black", font, anchor="mm")
    for start, end, colour in things:
        draw.ellipse([x(start) + 30, 400, x(end) + 30, 590], (190, 183, 172))
        draw.ellipse([x(start), 380, x(end), 570], colour)
    return image.reduce(2)


def caliper(value, steps=50):
    """Seventy millimetres, with a vernier of 10, 20 or 50 steps below them."""
    image = Image.new("RGB", (2600, 1100), (250, 250, 250))
    draw, font, small = ImageDraw.Draw(image), ImageFont.truetype(FONT, 64), ImageFont.truetype(FONT, 50)
    pitch = {10: 0.9, 20: 1.95, 50: 0.98}[steps]

    def x(millimetres):
        return 400 + 26 * millimetres

    draw.rectangle([100, 330, 2550, 560], (200, 203, 208), "black", 3)
    draw.polygon([(100, 560), (300, 560), (300, 1050), (230, 1050)], (200, 203, 208), "black", 3)
    draw.rectangle([x(value) - 100, 560, x(value + pitch * steps) + 90, 760], (180, 184, 190), "black", 3)
    for mark in range(81):
        draw.line([x(mark), 560, x(mark), 560 - (55 if mark % 5 else 75 if mark % 10 else 95)], "black", 4)
        if mark % 10 == 0:
            draw.text((x(mark), 420), str(mark), "black", font, anchor="mm")
    for step in range(steps + 1):
        place, named = x(value + pitch * step), step * 10 % (steps * (5 if steps == 10 else 1)) == 0
        draw.line([place, 560, place, 560 + (75 if named else 50)], "black", 4)
        if named:
            draw.text((place, 680), str(step * 10 // steps), "black", small, anchor="mm")
    return image.reduce(2)


def cylinder(value, colour=(90, 160, 230)):
    """A hundred millilitres, with a meniscus that climbs the walls."""
    image = Image.new("RGB", (1000, 1800), (245, 245, 245))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 44)

    def y(millilitres):
        return 1600 - 13 * millilitres

    meniscus = [(500 + across, y(value) - 16 * (across / 130) ** 2) for across in range(-130, 131, 10)]
    draw.polygon([*meniscus, (630, 1600), (370, 1600)], colour)
    draw.line(meniscus, (50, 80, 120), 4)
    draw.line([370, 150, 370, 1600, 630, 1600, 630, 150], (90, 90, 90), 6)
    draw.rectangle([280, 1600, 720, 1650], (170, 170, 170))
    draw.text((500, 220), "mL", "black", font, anchor="mm")
    for mark in range(2, 101, 2):
        draw.line([400, y(mark), 440 if mark % 10 else 480, y(mark)], "black", 3)
        if mark % 10 == 0:
            draw.text((495, y(mark)), str(mark), "black", font, anchor="lm")
    return image.reduce(2)


def stopwatch(seconds):
    """Sixty seconds a turn, and thirty minutes on the counter."""
    image = Image.new("RGB", (SIDE, SIDE), (170, 160, 150))
    draw = ImageDraw.Draw(image)
    draw.circle(at(0, 0), RADIUS * 1.13, (120, 120, 125))
    draw.circle(at(0, 0), RADIUS * 1.05, (248, 246, 240))
    for rise, size, top, turns, letters in [(0.39, 0.28, 30, seconds / 1800, 40), (0, 1, 60, seconds / 60, 80)]:

        def place(bearing, reach, rise=rise, size=size):
            x, y = at(bearing, reach * size)
            return x, y - rise * RADIUS

        for mark in range(1, top + 1):
            bearing = 360 * mark / top
            draw.line([place(bearing, 1), place(bearing, 0.94 if mark % 5 else 0.9)], "black", 4 if mark % 5 else 8)
            if mark % 5 == 0:
                font = ImageFont.truetype(FONT, letters)
                draw.text(place(bearing, 0.8 if size == 1 else 0.66), str(mark), "black", font, anchor="mm")
        draw.line([place(360 * turns + 180, 0.15), place(360 * turns, 0.9)], "black", 9)
        draw.circle(place(0, 0), 12 + 12 * size, "black")
    return image.reduce(2)


def micrometer(value):
    """Half millimetres below the sleeve's line, and fifty divisions round the thimble."""
    image = Image.new("RGB", (2000, 1100), (250, 250, 250))
    draw, font, edge = ImageDraw.Draw(image), ImageFont.truetype(FONT, 60), 400 + 50 * value
    draw.rectangle([100, 370, edge, 730], (205, 208, 212), "black", 3)
    draw.line([400, 550, edge, 550], "black", 4)
    for half in range(int(2 * value) + 1):
        x = 400 + 25 * half
        draw.line([x, 550, x, 600 if half % 2 else 500 if half % 10 else 475], "black", 4)
        if half % 10 == 0:
            draw.text((x, 430), str(half // 2), "black", font, anchor="mm")
    draw.rectangle([edge, 300, 1950, 800], (185, 188, 195), "black", 3)
    for mark in range(round(100 * value) - 8, round(100 * value) + 9):
        y = 550 - 250 * math.sin((mark - 100 * value) * math.tau / 50)
        draw.line([edge, y, edge + (60 if mark % 5 else 100), y], "black", 4)
        if mark % 5 == 0:
            draw.text((edge + 115, y), str(mark % 50), "black", font, anchor="lm")
    return image.reduce(2)
