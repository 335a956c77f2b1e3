"""Finds the filled circles, triangles and rectangles in a drawing on a plain ground."""

from collections.abc import Iterator

import cv2
import numpy as np

from geometry.colours import colour_name
from geometry.edges import fit_circle, fit_line, polygon_between, refine
from geometry.plane import Array, Pixels, length, normal
from geometry.shapes import Figure, Polygon, Shape

WORKING_PX = 1400  # regions are found in a copy no larger than about this; edges are measured on the original
SAME_COLOUR = 28  # in any channel: more than JPEG's noise, less than what tells named colours apart
MOST_COLOURS = 16
LEAST_AREA_PX = 20
SLIVER_PX = 20  # the height of the thickest triangle that counts as a sliver
LEAST_PLAIN_SHARE = 0.75  # of the picture in flat colours: a photo has less
MOST_SHAPES = 50  # of one colour
LONGEST_PX = 32_000  # the most that OpenCV samples from


def find_shapes(pixels: Pixels) -> list[Shape]:
    """Largest first. A region that is none of the three kinds, or is cut off by the picture's edge, is left out."""
    if max(pixels.shape) > LONGEST_PX:
        return []
    step = max(1, round(max(pixels.shape) / WORKING_PX + 0.25))
    small = np.ascontiguousarray(pixels[::step, ::step])
    ground = _ground(small)
    fills, shapes = _fills(small, ground), []
    if fills is None:
        return []
    for fill in fills:
        for contour in _regions(small, fill):
            rough = _rough_figure(contour * step, step)
            if rough and (figure := refine(pixels, rough, fill, ground)):
                shapes.append(Shape(figure, colour_name(fill.tolist())))
    shapes += _slivers(small, ground, shapes) if step == 1 else []
    return sorted(shapes, key=lambda shape: -shape.figure.measures["area"])


def is_drawing_of(shapes: list[Shape], pixels: Pixels) -> bool:
    """Whether these shapes are most of what a picture shows. A photo on a white ground may hold a few by chance."""
    marked = pixels.shape[0] * pixels.shape[1] - cv2.countNonZero(_alike(pixels, _ground(pixels)))
    return sum(shape.figure.measures["area"] for shape in shapes) > 0.6 * marked


def _ground(pixels: Pixels) -> Array:
    return np.asarray(np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0))


def _slivers(pixels: Pixels, ground: Array, found: list[Shape]) -> list[Shape]:
    """Triangles so thin that they are mostly outline. Their corners are the ends of their silhouettes."""
    slivers = []
    centres = [shape.figure.outline.mean(axis=0).tolist() for shape in found]
    for contour in _contours(~_alike(pixels, ground, 2 * SAME_COLOUR)):
        if not LEAST_AREA_PX < cv2.contourArea(contour) < SLIVER_PX * len(contour) / 4:
            continue
        triangle, (x, y, width, height) = Polygon(_three_corners(contour[:, 0] * 1.0)), cv2.boundingRect(contour)
        taken = any(cv2.pointPolygonTest(contour, centre, False) >= 0 for centre in centres)
        if not taken and triangle.measures["area"] > LEAST_AREA_PX and triangle.distance(contour[:, 0]).mean() < 0.5:
            mask = cv2.drawContours(np.zeros((height, width), np.uint8), [contour - [x, y]], 0, (1,), cv2.FILLED)
            colours = pixels[y : y + height, x : x + width][mask > 0]
            slivers.append(Shape(triangle, colour_name(colours[np.ptp(colours, axis=1).argmax()].tolist())))
    return slivers


def _fills(pixels: Pixels, ground: Array) -> list[Array] | None:
    """The colours of flat areas, but for the ground's. None for a picture that is not a flat drawing."""
    if min(pixels.shape[:2]) < 16:
        return None
    rows, columns = (side // 3 for side in pixels.shape[:2])
    grid = cv2.resize(pixels[: 3 * rows, : 3 * columns], (columns, rows), interpolation=cv2.INTER_NEAREST)
    change = cv2.morphologyEx(grid, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    free = _alike(change, np.zeros(3), SAME_COLOUR - 8)
    fills, covered = [ground], 0
    while len(fills) <= MOST_COLOURS:
        covered += cv2.countNonZero(_alike(grid, fills[-1], SAME_COLOUR / 4) & free)
        free &= ~_alike(grid, fills[-1])
        if cv2.countNonZero(free) < 3:
            break
        counts = cv2.calcHist([grid], [0, 1, 2], free, [16] * 3, [0, 256] * 3).reshape(16, 16, 16)
        if counts.max() < 3:
            break
        cell = np.argwhere(counts == counts.max())[0] * 16 + 7.5
        fills.append(np.asarray(cv2.mean(grid, _alike(grid, cell, 16) & free), float)[:3])
    return fills[1:] if covered > LEAST_PLAIN_SHARE * free.size else None


def _alike(pixels: np.ndarray, colour: Array, within: float = SAME_COLOUR) -> np.ndarray:
    return cv2.inRange(pixels, colour - within, colour + within)


def _contours(mask: np.ndarray) -> list[np.ndarray]:
    return sorted(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[-MOST_SHAPES:]


def _regions(pixels: Pixels, fill: Array) -> Iterator[Array]:
    """The (N, 2) contours of solid regions of a colour. Opening parts them from outlines and specks."""
    mask = _alike(pixels, fill, 1.4 * SAME_COLOUR)
    left, top, width, height = cv2.boundingRect(mask)
    mask = cv2.morphologyEx(
        mask[top : top + height, left : left + width], cv2.MORPH_OPEN, np.ones((3, 3), np.uint8), borderValue=(0,)
    )
    for contour in _contours(mask):
        x, y, across, down = cv2.boundingRect(contour)
        area = cv2.contourArea(contour)
        if area > LEAST_AREA_PX and cv2.countNonZero(mask[y : y + down, x : x + across]) > 0.85 * area:
            yield contour[:, 0] + np.array([left, top], float)


def _three_corners(contour: Array) -> Array:
    first = contour[length(contour - contour.mean(axis=0)).argmax()]
    second = contour[length(contour - first).argmax()]
    third = contour[abs((contour - first) @ normal(second - first)).argmax()]
    return np.array([first, second, third])


def _rough_figure(contour: Array, step: int) -> Figure | None:
    """Whichever of the three kinds runs nearest to a contour, if that is near."""
    points = contour[:: 1 + len(contour) // 160]
    rectangle = cv2.boxPoints(cv2.minAreaRect(contour.astype(np.float32))).astype(float)
    guesses = [Polygon(_three_corners(contour)), Polygon(rectangle)]
    circle = fit_circle(points)
    candidates: list[Figure] = [circle, *guesses]
    first_misfits = [np.mean(figure.distance(points)) for figure in candidates]
    likely = (
        guess
        for guess, misfit in zip(guesses, first_misfits[1:], strict=True)
        if misfit < 2 * min(first_misfits) + 2 * step
    )
    figures: list[Figure] = [circle, *filter(None, (_settled(guess, points) for guess in likely))]
    misfits = [np.mean(figure.distance(points)) for figure in figures]
    return figures[int(np.argmin(misfits))] if min(misfits) < (2 + 0.001 * len(contour)) * step else None


def _settled(polygon: Polygon, points: Array) -> Polygon | None:
    """Each side moved onto the contour points that are nearest to it. Sharp corners are never whole in a mask."""
    sides = polygon.side_distances(points).argmin(axis=1)
    if np.bincount(sides, minlength=len(polygon.outline)).min() < 3:
        return None
    lines = [fit_line(points[sides == side], scale=1.5)[0] for side in range(len(polygon.outline))]
    return polygon_between(lines)
