"""Fits figures to edges that are located to a fraction of a pixel."""

from collections.abc import Sequence

import cv2
import numpy as np

from geometry.plane import Array, Pixels, length, normal, normalised, ray
from geometry.shapes import Circle, Figure, Polygon

PROBES = 32  # across each side; a circle gets three times as many
INSIDE_PX, OUTSIDE_PX = 2.0, 12.0  # a probe's reach from the fill's edge, in a picture of up to 1,000 px
SAMPLES = 35
OUTLINE_CONTRAST = 16  # a colour this far from any blend of fill and ground is an outline
MOST_SCATTER_PX = 0.9  # of edge points about their figure; more, and the region is some other kind of shape
MOST_SKEW_DEG = 2.5  # of a rectangle's corners

# Chroma counts for less, since JPEG smears it across edges.
_TO_LUMA_CHROMA = (np.array([[0.3, 0.59, 0.11], [-0.17, -0.33, 0.5], [0.5, -0.42, -0.08]]) * [[1], [0.4], [0.4]]).T


def fit_circle(points: Array, weights: Array | None = None) -> Circle:
    weights = np.ones(len(points)) if weights is None else weights
    terms = np.c_[2 * points, np.ones(len(points))]
    *centre, rest = np.linalg.lstsq(terms * weights[:, None], length(points) ** 2 * weights, rcond=None)[0]
    return Circle(np.array(centre), float(np.sqrt(max(0, rest + np.dot(centre, centre)))))


def fit_line(points: Array, scale: float) -> tuple[Array, Array]:
    """The line through most of some points, as a, b, c of ax + by + c = 0, and their distances from it."""
    near = points
    for _ in range(3):
        dx, dy, x, y = cv2.fitLine(near.astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel().tolist()
        line = np.array([-dy, dx, dy * x - dx * y])
        gaps = abs(points @ line[:2] + line[2])
        near = points[gaps <= max(0.7 * scale, np.sort(gaps)[2 * len(gaps) // 3])]
    return line, gaps


def polygon_between(lines: Sequence[Array]) -> Polygon | None:
    """None if two neighbouring lines are all but parallel."""
    corners = np.cross(np.roll(lines, 1, axis=0), lines)
    return Polygon(corners[:, :2] / corners[:, 2:]) if abs(corners[:, 2]).min() > 0.02 else None


def _edge_points(
    pixels: Pixels, starts: Array, outwards: Array, fill: Array, ground: Array, zoom: float
) -> tuple[Array, np.ndarray]:
    """Where probes leave the shape, and which of them count.

    That is the middle of its outline, or halfway from fill to ground if it has none.
    """
    depths = np.linspace(-INSIDE_PX, OUTSIDE_PX, SAMPLES) * zoom
    places = starts[:, None] + depths[:, None] * outwards[:, None]
    x, y = np.ascontiguousarray(places.transpose(2, 0, 1), np.float32)
    colours = (cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) - fill) @ _TO_LUMA_CHROMA
    # A probe starts where it is most in the fill, which a sliver needs, and ends on the ground, short of any neighbour.
    order, from_fill = np.arange(SAMPLES), np.linalg.norm(colours, axis=-1)
    colours[order < from_fill[:, : SAMPLES // 5].argmin(axis=1, keepdims=True)] = 0
    ground = (ground - fill) @ _TO_LUMA_CHROMA
    on_ground = np.linalg.norm(colours - ground, axis=-1) < 0.12 * np.linalg.norm(ground)
    colours[np.cumsum(on_ground, axis=1) > 4] = ground
    beyond = colours[:, -1:]
    contrast = (beyond**2).sum(axis=-1)
    blend = (colours * beyond).sum(axis=-1) / (contrast + 1e-6)
    depth = depths[-1] - np.trapezoid(np.clip(1.2 * blend - 0.1, 0, 1), depths)
    # Only an outline takes a colour off the line from fill to ground, and in proportion to its share of the pixel.
    # A black one between grey and white stays on that line, and shows by running past its end.
    off_line, past_end = (
        np.linalg.norm(colours - b[..., None] * beyond, axis=-1) for b in (blend, np.clip(blend, 0, 1))
    )
    stray = off_line if np.median(off_line.max(axis=1)) > 0.4 * np.median(past_end.max(axis=1)) else past_end
    if np.median(past_end.max(axis=1)) > OUTLINE_CONTRAST:
        ink = np.maximum(stray - 0.3 * stray.max(axis=1, keepdims=True), 0) + 1e-9
        depth = ink @ depths / ink.sum(axis=1)
    # A probe counts if it starts in the fill and leaves it. One that ends on a neighbour is a last resort.
    good = (from_fill[:, : SAMPLES // 5].min(axis=1) < 35) & (contrast[:, 0] > 8**2)
    usual = good & (np.linalg.norm(beyond[:, 0] - np.median(beyond[:, 0], axis=0), axis=-1) < 25)
    enough = np.repeat(usual.reshape(-1, PROBES).sum(axis=1) > PROBES / 3, PROBES)
    return starts + depth[:, None] * outwards, np.where(enough, usual, good)


def _trust(gaps: Array, zoom: float) -> Array:
    return 1 / (1 + (gaps / (0.7 * zoom)) ** 4)


def refine(pixels: Pixels, rough: Figure, fill: Array, ground: Array) -> Figure | None:
    """The figure on the picture's own edges; None if they are missing, or are not that figure's."""
    zoom = max(1.0, max(pixels.shape) / 1000)
    if isinstance(rough, Circle):
        outwards = ray(np.linspace(0, 360, 3 * PROBES, endpoint=False))
        points, good = _edge_points(pixels, rough.centre + rough.radius * outwards, outwards, fill, ground, zoom)
        points = points[good]
        if len(points) < PROBES:
            return None
        circle = fit_circle(points)
        for _ in range(3):
            circle = fit_circle(points, _trust(circle.distance(points), zoom))
        return circle if np.percentile(circle.distance(points), 70) < MOST_SCATTER_PX * zoom else None

    outwards = normalised(normal(rough.edges))
    outwards *= np.sign((outwards * (rough.outline - rough.outline.mean(axis=0))).sum(axis=1, keepdims=True))
    starts = rough.outline[:, None] + np.linspace(0.1, 0.9, PROBES)[:, None] * rough.edges[:, None]
    points, good = _edge_points(pixels, starts.reshape(-1, 2), np.repeat(outwards, PROBES, axis=0), fill, ground, zoom)
    sides = [side[kept] for side, kept in zip(points.reshape(-1, PROBES, 2), good.reshape(-1, PROBES), strict=True)]
    if min(map(len, sides)) < 4:
        return None
    lines, gaps = zip(*(fit_line(side, zoom) for side in sides), strict=True)
    polygon = polygon_between(lines)
    if polygon is None or np.percentile(np.concatenate(gaps), 70) > MOST_SCATTER_PX * zoom:
        return None
    ways = normalised(polygon.edges)
    skew = abs((ways * np.roll(ways, 1, axis=0)).sum(axis=1)).max()
    square_enough = skew < np.radians(MOST_SKEW_DEG) + 3 * zoom / length(polygon.edges).min()
    return polygon if polygon.kind == "triangle" or square_enough else None
