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
