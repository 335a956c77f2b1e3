"""A photo with every stage's findings drawn on it."""

from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from baseline.instruments.number import NumberReading
from baseline.instruments.scale import ScaleReading
from baseline.instruments.shapes import ShapeReading
from baseline.reading import Reading, Result, plain
from geometry.failure import Stage
from geometry.parts import Parts, TextKind
from geometry.plane import Array, Pixels, affine, length, transform
from geometry.shapes import Circle, Shape
from geometry.warp import Photo

LONGEST_PX = (900, 2000)  # the overlay's longer side is brought into this range
STAGES = (Stage.DETECT, Stage.POINTER, Stage.TICKS, Stage.OCR, Stage.VALUE)
REGION, POINTER, TICK, ACCEPTED, REJECTED, WORD = "#00b0ff", "#ff00c8", "#ffb000", "#00c840", "#ff3030", "#a0a0a0"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans-Bold.ttf"), size)


def _zooming(zoom: float) -> Array:
    return affine(zoom * np.eye(2), np.full(2, (zoom - 1) / 2))


class _Pen:
    """Draws in the photo's coordinates, on the layer of the stage last begun."""

    def __init__(self, layers: dict[Stage, Image.Image], zoom: float) -> None:
        self.layers, self.size = layers, layers[Stage.DETECT].size
        self.matrix = _zooming(zoom)
        self.begin(Stage.DETECT)

    def begin(self, stage: Stage) -> None:
        self.draw = ImageDraw.Draw(self.layers[stage])

    def line(self, points: Array, colour: str, width: int = 1, closed: bool = False) -> None:
        self.draw.line(
            transform(self.matrix, np.vstack([points, points[: int(closed)]])).ravel().tolist(), colour, width
        )

    def dot(self, point: Array, colour: str, radius: float) -> None:
        self.draw.circle(transform(self.matrix, point).tolist(), radius, colour)

    def text(self, point: Array, text: str, colour: str, size: int) -> None:
        half = _font(size).getlength(text) / 2 + 2
        x, y = np.clip(transform(self.matrix, point), [half, size + 6], np.array(self.size) - [half, 2])
        self.draw.text((x, y), text, colour, _font(size), anchor="md", stroke_width=2, stroke_fill="black")


def _draw_shapes(pen: _Pen, shapes: tuple[Shape, ...], working: ShapeReading | None) -> None:
    measured = [one.shape for one in working.measured] if working else []
    for shape in shapes:
        figure = shape.figure
        pen.begin(Stage.DETECT)
        pen.line(figure.outline, POINTER if shape in measured else REGION, 2, closed=True)
        middle = figure.outline.mean(axis=0)
        pen.text(middle, shape.name, "white", 14)
        pen.begin(Stage.VALUE)
        if isinstance(figure, Circle):
            pen.text(figure.outline[0], f"⌀ {2 * figure.radius:.1f}", TICK, 14)
        else:
            for corner, edge in zip(figure.outline, figure.edges, strict=True):
                pen.text(corner + edge / 2, f"{length(edge):.1f}", TICK, 14)


def _draw_parts(pen: _Pen, parts: Parts, working: ScaleReading | None) -> None:
    pen.line(parts.region.outline, REGION, 2, closed=True)
    pen.begin(Stage.TICKS)
    for point, major in zip(parts.ticks.points, parts.ticks.major, strict=True):
        pen.dot(point, TICK, 3 if major > 0.4 else 1.5)
    pen.begin(Stage.OCR)
    accepted = dict(working.arc.labels) if working else {}
    for text in parts.texts:
        colour = ACCEPTED if text in accepted else REJECTED if working and text in working.rejected else WORD
        pen.line(text.box.corners, REGION if text.box.kind == TextKind.UNIT else colour, closed=True)
        label = plain(accepted[text].value) if text in accepted else text.best
        pen.text(text.box.centre - [0, text.box.height / 2], label, "white" if colour == WORD else colour, 14)
    pen.begin(Stage.POINTER)
    for pointer in dict.fromkeys(parts.pointers + (working.pointers if working else ())):
        chosen = working is not None and pointer in working.pointers
        pen.line(np.array([pointer.base, pointer.tip]), POINTER if chosen else WORD, 2 if chosen else 1)
        if chosen and len(pointer.outline):
            pen.line(pointer.outline, POINTER, closed=True)
    pen.dot(parts.pivot, REGION, 3)
    pen.begin(Stage.VALUE)
    if working:
        pen.line(working.arc.point(np.linspace(*working.arc.scale.extent, 90)), ACCEPTED)
        for point in working.arc.point(working.arc.scale.positions):
            pen.dot(point, ACCEPTED, 4)
        pen.dot(working.arc.point(working.position), POINTER, 4)


def _draw_number(pen: _Pen, number: NumberReading) -> None:
    for dial in number.dials:
        pen.begin(Stage.DETECT)
        pen.line(dial.region.outline, REGION, 2, closed=True)
    pen.begin(Stage.POINTER)
    for pointer in number.pointers:
        pen.line(np.array([pointer.base, pointer.tip]), POINTER, 2)
    pen.begin(Stage.OCR)
    for text in number.numerals:
        pen.line(text.box.corners, ACCEPTED, closed=True)


def _draw_reading(pen: _Pen, reading: Reading) -> None:
    parts, working = reading.parts, reading.working
    pen.begin(Stage.DETECT)
    if isinstance(parts, Parts):
        _draw_parts(pen, parts, working if isinstance(working, ScaleReading) else None)
        if isinstance(working, NumberReading):
            _draw_number(pen, working)
    else:
        _draw_shapes(pen, parts, working if isinstance(working, ShapeReading) else None)
    pen.begin(Stage.VALUE)
    caption_at = np.array([(reading.box[0] + reading.box[2]) / 2, reading.box[1] - 14])
    pen.text(caption_at, reading.summary, "white", 24 if reading.failure is None else 15)


def _resized(pixels: Pixels, longest_px: tuple[int, int]) -> tuple[Image.Image, float]:
    """The photo with its longer side brought into a range, and the zoom that did it."""
    photo = Photo(pixels)
    zoom = float(np.clip(photo.size.max(), *longest_px) / photo.size.max())
    width, height = (max(1, round(side * zoom)) for side in photo.size)
    return Image.fromarray(photo.sample(_zooming(1 / zoom), (width, height))), zoom


def _draw_result(pen: _Pen, result: Result, width: int) -> None:
    for reading in reversed(result.readings):
        _draw_reading(pen, reading)
    if not result.readings:
        pen.text(np.array([width / 2, 0]), f"no reading ({result.failure})", "white", 24)


def draw_overlay(pixels: Pixels, result: Result) -> Image.Image:
    """`pixels` is the upright photo that gave `result`."""
    picture, zoom = _resized(pixels, LONGEST_PX)
    _draw_result(_Pen(dict.fromkeys(STAGES, picture), zoom), result, pixels.shape[1])
    return picture


def draw_layers(
    pixels: Pixels, result: Result, longest_px: tuple[int, int] = LONGEST_PX
) -> tuple[Image.Image, dict[Stage, Image.Image]]:
    """An overlay taken apart: the resized photo, and a transparent picture of each stage's findings."""
    picture, zoom = _resized(pixels, longest_px)
    layers = {stage: Image.new("RGBA", picture.size) for stage in STAGES}
    _draw_result(_Pen(layers, zoom), result, pixels.shape[1])
    return picture, layers
