"""Things that lie beside a ruler, as the things network outlines them."""

from dataclasses import replace

import cv2
import numpy as np

from detectors.layout import Things
from detectors.maps import probabilities
from geometry.parts import Pointer, Role
from geometry.plane import Array, length, normal, normalised, transform
from geometry.regions import Strip
from geometry.warp import Photo, View, centred, network_size
from weights.network import Network

REACH = 1.5  # how far round the ruler's middle to look, in its half lengths
LEAST_REACH = 7  # the same in half widths, for a short piece of ruler
LEAST_AREA_PX = 20
MOST_OBJECTS, MOST_CLOSE_UPS = 4, 2
CLOSE_UP_PX = 160
EDGE_REACH = 5.0  # in pixels of the network's view: how far its outline may be off


def find_objects(network: Network, photo: Photo, strip: Strip) -> list[Pointer]:
    """The likeliest first. Each pointer runs along the ruler, from one end of its thing to the other."""
    reach = max(REACH * strip.half_length, LEAST_REACH * strip.half_width)
    low, high = np.clip([strip.centre - reach, strip.centre + reach], 0, photo.size - 1)
    found = [_along(strip, *one) for one in _outlines(network, photo, low, high, Things.SIDE_PX)]
    found = sorted(found, key=lambda thing: -thing.score)[:MOST_OBJECTS]
    span = float((high - low).max())
    for index, thing in enumerate(found[:MOST_CLOSE_UPS]):
        outline, step = _closer(network, photo, thing.outline, span / Things.SIDE_PX)
        found[index] = replace(_along(strip, _on_edges(photo, outline, step), 1, thing.colour), score=thing.score)
    return found


def _outlines(
    network: Network, photo: Photo, low: Array, high: Array, side_px: int
) -> list[tuple[Array, float, tuple[float, ...]]]:
    """Each thing between two corners: its outline, how sure that is, and its colour."""
    step = max(float((high - low).max()), 1) / side_px
    size = network_size((high - low) / step)
    view = View.of(photo, centred(step * np.eye(2), (low + high) / 2, size), size)
    ((logits,),) = network(view.pixels[None])
    heat = probabilities(cv2.resize(logits[0], size)[None], 1)[0]
    found = []
    mask = (heat > np.clip(0.6 * heat.max(), 0.15, 0.5)).astype(np.uint8)
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if (area := cv2.contourArea(contour)) > LEAST_AREA_PX:
            inside = cv2.drawContours(np.zeros(heat.shape, np.uint8), [contour], 0, (1,), -1) > 0
            sureness = float(heat[inside].mean()) ** 2 * min(1, np.sqrt(area) / 40)
            colour = tuple(np.median(view.pixels[inside], axis=0).tolist())
            found.append((transform(view.to_photo, contour[:, 0]), sureness, colour))
    return found


def _along(strip: Strip, outline: Array, sureness: float, colour: tuple[float, ...]) -> Pointer:
    """What is measured lies near the ruler, and not past its ends."""
    across, along = strip.local(outline).T
    base, tip = strip.centre + [[across.mean(), along.min()], [across.mean(), along.max()]] @ strip.axes.T
    gap = max(0, abs(across).min() - 1) * strip.half_width / strip.half_length
    beside = np.ptp(np.clip(along, -1.15, 1.15)) / (np.ptp(along) + 1e-9)
    score = sureness * (0.05 + 0.95 * beside) / (1 + 3 * gap)
    return Pointer(base, tip, outline, float(score), colour=colour, role=Role.OBJECT)


def _closer(network: Network, photo: Photo, outline: Array, step: float) -> tuple[Array, float]:
    """A finer outline, if a close-up shows much the same one; and the size of a pixel in the view that gave it."""
    corners = np.array([outline.min(axis=0), outline.max(axis=0)])
    size = float(np.ptp(corners, axis=0).max())
    half = size * Things.CLOSE_UP / 2
    if 2 * half / CLOSE_UP_PX < 0.8 * step:
        for finer, *_ in _outlines(network, photo, corners.mean(0) - half, corners.mean(0) + half, CLOSE_UP_PX):
            if abs([finer.min(axis=0), finer.max(axis=0)] - corners).max() < 0.3 * size:
                return finer, 2 * half / CLOSE_UP_PX
    return outline, step


def _on_edges(photo: Photo, outline: Array, step: float) -> Array:
    """Each point moved across the outline, to the sharpest change of colour that its neighbours see too."""
    closed = np.vstack([outline, outline[:1]])
    way = np.r_[0, np.cumsum(length(np.diff(closed, axis=0)))]
    places = np.linspace(0, way[-1], int(np.clip(way[-1] / step / 1.5, 24, 400)), endpoint=False)
    points = np.column_stack([np.interp(places, way, column) for column in closed.T])
    across = normal(normalised(np.roll(points, -3, axis=0) - np.roll(points, 3, axis=0)))
    shifts = np.linspace(-1, 1, 41) * EDGE_REACH * step
    spots = (points[:, None] + shifts[:, None] * across[:, None]).astype(np.float32)
    colours = cv2.remap(photo.pixels, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    change = np.linalg.norm(cv2.Sobel(colours, cv2.CV_32F, 1, 0, ksize=5), axis=2)
    change = cv2.GaussianBlur(np.pad(change, [(8, 8), (0, 0)], "wrap"), (0, 0), 1.2, sigmaY=2.5)[8:-8]
    best = (change * np.exp(-((shifts / shifts[-1]) ** 2))).argmax(axis=1)
    return points + shifts[best, None] * across
