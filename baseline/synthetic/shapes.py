"""Drawings of shapes with a question on a ratio: like DisTANCE's, and as such pictures look after some handling."""

import io

import cv2
import numpy as np
from PIL import Image

from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance, Colour
from baseline.synthetic.registry import Sample, register
from geometry.plane import Array, affine, length, normal, ray, rotation, transform
from geometry.shapes import Circle, Figure, Polygon, Shape

FILLS = {
    "red": [(255, 0, 0), (214, 39, 40)],
    "orange": [(255, 165, 0), (255, 127, 14)],
    "yellow": [(255, 255, 0), (240, 220, 60)],
    "green": [(0, 128, 0), (60, 190, 80)],
    "cyan": [(0, 255, 255), (23, 190, 207)],
    "blue": [(0, 0, 255), (31, 119, 180)],
    "purple": [(128, 0, 128), (148, 103, 189)],
    "pink": [(255, 192, 203), (255, 105, 180)],
    "brown": [(139, 69, 19), (140, 86, 75)],
    "gray": [(128, 128, 128), (160, 160, 160)],
}
WORDINGS = (
    "What is the ratio of {a} to {b}?",
    "How many times as large is {a} compared to {b}?",
    "How many times larger is {a} than {b}?",
    "Using {b} as the unit, measure {a}.",
    "If {b} is 1, what is {a}?",
    "Relative to {b}, how big is {a}?",
    "How many times does {b} fit into {a}?",
    "Divide {a} by {b}.",
    "Give {a} in units of {b}.",
)
TOLERANCE = 0.02


def _figure(chance: Chance, centre: Array, radius: float) -> Figure:
    kind = chance.choice(["circle", "triangle", "triangle", "rectangle", "rectangle", "square"])
    if kind == "circle":
        return Circle(centre, radius)
    if kind == "triangle":
        bearings = [120 * corner + chance.uniform(-38, 38) for corner in range(3)]
    else:
        half = 45 if kind == "square" else chance.uniform(15, 41)
        bearings = [-half, half, 180 - half, 180 + half]
    return Polygon(centre + radius * ray(bearings) @ rotation(chance.choice([0, *[chance.uniform(0, 360)] * 5])))


def _moved(figure: Figure, matrix: Array) -> Figure:
    if isinstance(figure, Circle):
        return Circle(transform(matrix, figure.centre), figure.radius * matrix[0, 0])
    return Polygon(transform(matrix, figure.outline))


def _apart(first: Figure, second: Figure) -> bool:
    return cv2.intersectConvexConvex(first.outline.astype(np.float32), second.outline.astype(np.float32))[0] <= 0


def _layout(chance: Chance, size: Array) -> list[Figure]:
    """One to five figures that don't overlap. Some are slid along until they touch another."""
    figures: list[Figure] = []
    count = chance.randint(1, 5)
    while len(figures) < count:
        radius = chance.log_uniform(40, size.min() / (2.3 + 0.6 * count))
        figure = _figure(chance, np.array([chance.uniform(radius + 8, side - radius - 8) for side in size]), radius)
        if not all(_apart(figure, other) for other in figures):
            continue
        if figures and chance.odds(0.3):
            step = figures[-1].outline.mean(axis=0) - figure.outline.mean(axis=0)
            for share in 0.5 ** np.arange(1, 12):
                nearer = _moved(figure, affine(np.eye(2), step * share))
                inside = ((nearer.outline > 5) & (nearer.outline < size - 5)).all()
                figure = nearer if inside and all(_apart(nearer, other) for other in figures) else figure
        figures.append(figure)
    return figures


def _paint(picture: np.ndarray, figure: Figure, fill: Colour, outline: Colour, width: float) -> None:
    """By each pixel's distance from the edge, so that no drawing library's rounding enters the labels."""
    low = np.maximum(figure.outline.min(axis=0) - width - 3, 0).astype(int)
    high = (figure.outline.max(axis=0) + width + 4).astype(int)
    window = picture[low[1] : high[1], low[0] : high[0]]
    points = np.indices(window.shape[:2], np.float32)[::-1].transpose(1, 2, 0) + low
    if isinstance(figure, Circle):
        depth = figure.radius - length(points - figure.centre)
    else:
        inwards = normal(figure.edges) / length(figure.edges)[:, None]
        depth = np.minimum.reduce(
            [(points - corner) @ way for corner, way in zip(figure.outline, inwards, strict=True)]
        )
    outer, inner = (np.clip(depth + 0.5 + side * width / 2, 0, 1)[..., None] for side in (1, -1))
    window[:] = np.rint(window * (1 - outer) + (outer - inner) * outline + inner * fill)


def _quantities(shapes: list[Shape], size: Array, chance: Chance) -> list[tuple[str, float]]:
    """Two different quantities, both lengths or both areas."""
    width, height = size.tolist()
    things = {
        "the image": {"width": width, "height": height, "perimeter": 2 * (width + height), "area": width * height}
    }
    for shape in shapes:
        square = shape.figure.kind == "rectangle" and shape.has_equal_sides
        things[f"the {shape.colour} square" if square else f"the {shape.name}"] = shape.figure.measures
    areas = chance.odds(1 / 3)
    options = [
        (chance.choice([f"the {measure} of {thing}", f"{thing}'s {measure}"]), value)
        for thing, measures in things.items()
        for measure, value in measures.items()
        if (measure == "area") == areas
    ]
    return chance.sample(options, 2)


@register("shapes")
def shapes(chance: Chance, assets: Assets) -> Sample:
    size = np.array([chance.randint(600, 1000), chance.randint(600, 1000)])
    dark = chance.odds(0.25)
    ground = (
        chance.colour((0, 0.5), (0.03, 0.2))
        if dark
        else chance.choice([(255, 255, 255), chance.colour((0, 0.07), (0.9, 1))])
    )
    outline, width = (
        chance.choice([(0, 0, 0), (255, 255, 255) if dark else (0, 0, 0)]),
        chance.choice([0, 1, 1, 1, 2, 3, 5]),
    )
    picture = np.full((size[1], size[0], 3), ground, np.uint8)
    figures = _layout(chance, size)
    colours = chance.sample(sorted(FILLS), len(figures))
    for figure, colour in zip(figures, colours, strict=True):
        _paint(picture, figure, chance.choice(FILLS[colour]), outline, width)
    image, zoom = Image.fromarray(picture), 1.0
    if chance.odds(0.5):
        zoom = round(size[0] * chance.log_uniform(0.5, 1.6)) / size[0]
        resampling = chance.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS])
        image = image.resize(np.round(size * zoom).astype(int).tolist(), resampling)
    if chance.odds(0.5):
        image.save(file := io.BytesIO(), "JPEG", quality=chance.randint(40, 95))
        image = Image.open(file)
    resize = affine(zoom * np.eye(2), np.full(2, (zoom - 1) / 2))
    drawn = [Shape(_moved(figure, resize), colour) for figure, colour in zip(figures, colours, strict=True)]
    (asked, value), (reference, unit) = _quantities(drawn, np.array(image.size, float), chance)
    question = chance.choice(WORDINGS).format(a=asked, b=reference)
    return Sample(np.asarray(image), question, value / unit, None, TOLERANCE * value / unit, tuple(drawn))
