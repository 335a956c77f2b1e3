"""Drawing on a plane that the camera sees in perspective."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.assets import Assets, Font, ink
from baseline.synthetic.chance import Chance, Colour
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, Pixels, normal, ray, rotation, transform
from geometry.regions import CORNERS
from ocr.alphabet import fold

_SUBPIXEL_BITS = 3
_FURTHEST_PX = 8000  # points near the horizon would overflow fixed-point coordinates


def arc(radius: float, start_deg: float = 0, end_deg: float = 360, centre: ArrayLike = (0, 0)) -> Array:
    steps = max(3, int(abs(end_deg - start_deg) / (3 if radius > 0.2 else 20)))
    return radius * ray(np.linspace(start_deg, end_deg, steps)) + np.asarray(centre)


def band(inner: float, outer: float, start_deg: float = 0, end_deg: float = 360) -> Array:
    return np.vstack([arc(outer, start_deg, end_deg), arc(inner, start_deg, end_deg)[::-1]])


def bars(starts: Array, ends: Array, start_width: float, end_width: float) -> Array:
    """(..., 4, 2) quadrilaterals along line segments."""
    along = ends - starts
    side = normal(along) / (2 * np.linalg.norm(along, axis=-1, keepdims=True) + 1e-9)
    near, far = side * start_width, side * end_width
    return np.stack([starts - near, ends - far, ends + far, starts + near], axis=-2)


def slab(half_width: float, half_height: float, centre: ArrayLike = (0, 0), squareness: float = 40) -> Array:
    """A superellipse: a rectangle with rounded corners, or an ellipse when `squareness` is 2."""
    circle = ray(np.linspace(0, 360, 90))
    return np.sign(circle) * abs(circle) ** (2 / squareness) * [half_width, half_height] + np.asarray(centre)


def mirrored(side: Array) -> Array:
    """An outline from its right half."""
    return np.vstack([side, side[::-1] * [-1, 1]])


def together(polygons: list[Array]) -> Array:
    """Polygons of any lengths as one batch. One that lies inside another is filled as a hole."""
    steps = np.arange(max(map(len, polygons)))
    return np.array([polygon[np.minimum(steps, len(polygon) - 1)] for polygon in polygons])


def tinted(coverage: np.ndarray, colour: Colour) -> np.ndarray:
    """An RGBA picture in one colour. `coverage` runs from 0 to 255."""
    picture = np.empty((*coverage.shape, 4), np.uint8)
    cv2.rectangle(picture, (0, 0), coverage.shape[::-1], colour, -1)
    picture[..., 3] = np.minimum(coverage, 255)
    return picture


def coverage_of(polygons_px: Array, size: tuple[int, ...], level: float = 255, line: int = cv2.LINE_8) -> np.ndarray:
    """Bytes, of a size in columns and rows, that are `level` within one (N, 2) polygon or (M, N, 2)."""
    fixed = np.round(polygons_px * 2**_SUBPIXEL_BITS).astype(np.int32).reshape(-1, *polygons_px.shape[-2:])
    return cv2.fillPoly(np.zeros(size[::-1], np.uint8), list(fixed), (level,), line, _SUBPIXEL_BITS)


def _blend(window: Pixels, picture: np.ndarray, coverage: np.ndarray, opacity: float = 1.0) -> None:
    alpha = coverage * np.float32(opacity / 255)
    window[:] = cv2.blendLinear(picture, window, alpha, 1 - alpha)


@dataclass(frozen=True)
class Lettering:
    font: Font
    height: float  # of a digit
    colour: Colour
    squeeze: float = 1.0
    spacing: float = 0.0
    opacity: float = 1.0

    def half_size(self, text: str, assets: Assets) -> Array:
        font = assets.font_for(text, self.font)
        rows, columns = ink(font, text, self.spacing).shape
        return np.array([columns * self.squeeze, rows]) * self.height / font.digit_height / 2


@dataclass(frozen=True)
class Piece:
    """A thing that is left for a 3D back end to build."""

    kind: Literal["housing", "plate", "vessel"]
    outline: Array  # (N, 2) pixels; a vessel has its left side from the top down, then its right side
    colour: Colour


@dataclass(frozen=True)
class Canvas:
    """Shapes are given in the plane's own coordinates, which `matrix` maps to pixels."""

    pixels: Pixels
    matrix: Array
    chance: Chance
    assets: Assets
    rough: bool = False  # for training only: a scale may be so faded or covered that nobody could read it
    pieces: list[Piece] | None = None  # with a list, only print is drawn: no housing, pointer, glass or liquid

    @property
    def print_only(self) -> bool:
        return self.pieces is not None

    def leave(self, piece: Piece) -> None:
        """Note a piece, given in the plane's coordinates, if only print is drawn."""
        if self.pieces is not None:
            self.pieces.append(replace(piece, outline=transform(self.matrix, piece.outline)))

    def any_lift(self, spread: float) -> Array:
        """How far parallax moves a pointer."""
        return np.zeros(2) if self.print_only else np.array([self.chance.gauss(0, spread) for _ in "xy"])

    def within(self, matrix: Array) -> "Canvas":
        return replace(self, matrix=self.matrix @ matrix)

    def project(self, points: Array) -> Array:
        """Where points of the plane lie, in pixels."""
        return np.clip(transform(self.matrix, points), -_FURTHEST_PX, _FURTHEST_PX)

    def fill(self, polygons: Array, colour: Colour, opacity: float = 1.0) -> None:
        """Paint one (N, 2) polygon, or (M, N, 2) that don't overlap."""
        points = self.project(polygons).reshape(-1, polygons.shape[-2], 2)
        if not len(points):
            return
        window, corner = self.window(points.reshape(-1, 2)) if opacity < 1 else (self.pixels, np.zeros(2))
        if window.size:
            painted = window.copy() if opacity < 1 else window
            fixed = np.round((points - corner) * 2**_SUBPIXEL_BITS).astype(np.int32)
            cv2.fillPoly(painted, list(fixed), colour, cv2.LINE_8, _SUBPIXEL_BITS)
            if opacity < 1:
                window[:] = cv2.addWeighted(painted, opacity, window, 1 - opacity, 0)

    def stroke(self, points: Array, width: float, colour: Colour, opacity: float = 1.0) -> None:
        """Paint a line through (N, 2) points."""
        self.fill(bars(points[:-1], points[1:], width, width), colour, opacity)

    def paste(self, polygon: Array, picture: Pixels, opacity: float = 1.0) -> None:
        """Fill a polygon with a picture, stretched over it."""
        points = self.project(polygon)
        window, corner = self.window(points)
        if window.size:
            mask = np.zeros(window.shape[:2], np.uint8)
            cv2.fillPoly(mask, [np.round(points - corner).astype(np.int32)], (255,))
            blend = cv2.addWeighted(cv2.resize(picture, window.shape[1::-1]), opacity, window, 1 - opacity, 0)
            window[:] = cv2.copyTo(blend, mask, window.copy())

    def stamp(self, corners: Array, picture: Pixels) -> None:
        """Lay an RGB or RGBA picture on four corners, clockwise from its top left."""
        points = self.project(corners)
        window, corner = self.window(points)
        if window.size:
            picture = np.asarray(cv2.pyrDown(picture)) if math.dist(*points[::3]) < 0.5 * len(picture) else picture
            source = (CORNERS + 1) / 2 * picture.shape[1::-1] - 0.5
            placed = cv2.getPerspectiveTransform(source.astype(np.float32), (points - corner).astype(np.float32))
            size, border = window.shape[1::-1], cv2.BORDER_TRANSPARENT
            if picture.shape[2] == 3:
                window[:] = cv2.warpPerspective(picture, placed, size, window.copy(), borderMode=border)
            else:
                laid = cv2.warpPerspective(picture, placed, size)
                _blend(window, cv2.cvtColor(laid, cv2.COLOR_RGBA2RGB), laid[..., 3])

    def stamp_within(self, outline: Array, corners: Array, picture: Pixels) -> None:
        """A stamp that is cut to an outline."""
        scratch = replace(self, pixels=self.pixels.copy())
        scratch.stamp(corners, picture)
        self.restore(outline, scratch.pixels)

    def restore(self, polygon: Array, earlier: Pixels) -> None:
        """Within a polygon, bring back a copy of all the pixels."""
        corners = np.round(self.project(polygon)).astype(np.int32)
        cv2.copyTo(earlier, cv2.fillPoly(np.zeros(earlier.shape[:2], np.uint8), [corners], (255,)), self.pixels)

    def write(
        self, text: str, centre: ArrayLike, style: Lettering, turn_deg: float = 0, kind: TextKind = TextKind.WORD
    ) -> Text:
        """Print text, and return it as a recogniser would spell it, in the plane's coordinates."""
        at = np.asarray(centre, float)
        right, down = (rotation(turn_deg) * style.half_size(text, self.assets)).T
        box = TextBox(at, right, down, kind, anchor=at, home=np.zeros(2))
        corners = transform(self.matrix, box.corners)
        window, corner = self.window(corners)
        if window.size:
            coverage: np.ndarray = ink(self.assets.font_for(text, style.font), text, style.spacing)
            if math.dist(corners[0], corners[3]) < 0.55 * len(coverage):
                coverage = cv2.pyrDown(coverage)
            rows, columns = coverage.shape
            source = np.array([[0, 0], [columns, 0], [columns, rows]], np.float32) - 0.5
            placed = cv2.getAffineTransform(source, (corners[:3] - corner).astype(np.float32))
            ground = cv2.rectangle(np.empty_like(window), (0, 0), window.shape[1::-1], style.colour, -1)
            _blend(window, ground, cv2.warpAffine(coverage, placed, window.shape[1::-1]), style.opacity)
        return Text(box, ((fold(text), 1.0),))

    def window(self, points: Array) -> tuple[Pixels, Array]:
        """The pixels around some points, and where they start."""
        left, top, width, height = cv2.boundingRect(points.astype(np.int32))
        left, top, right, bottom = (max(0, edge) for edge in (left - 1, top - 1, left + width + 2, top + height + 2))
        return self.pixels[top:bottom, left:right], np.array([left, top], float)
