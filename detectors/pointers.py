"""The pointer stage: a dial's pivot, and the needles that leave it."""

import cv2
import numpy as np

from detectors.layout import Coarse, Fine, Mid
from detectors.maps import GeometryNetwork, Maps
from geometry.parts import Pointer
from geometry.plane import Array, length, normal, normalised, ray, transform
from geometry.warp import Face, colour_along

MOST_POINTERS = 4
LINE_PX = 4.5  # how far from its centre line a needle's heat reaches
PIVOT_WEIGHT = 2.0  # in cells of full heat: it steadies a stub of a needle, and barely moves a long one


def find_pointers(network: GeometryNetwork, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
    """The pivot, and candidate needles with the strongest first."""
    maps, region = network.maps(face.view), face.region_in_view
    pivot = find_pivot(network, face)
    reach = region.radius + float(length(pivot - region.centre))
    points, strengths, flow = maps.needle_cells
    # A needle's pixels point away from its pivot. Its tail, and the needles of sub-dials, do not.
    outward = np.clip(2 * (flow * normalised(points - pivot)).sum(-1) - 0.6, 0, 1)
    heats = strengths * outward * (region.reach(points) < 1.15)
    rays = ray(np.arange(0, 360, 1.5))
    offsets = points - pivot
    on_ray = (abs(offsets @ normal(rays).T) < LINE_PX) & (offsets @ rays.T > 0.12 * reach)
    pointers = []
    for _ in range(MOST_POINTERS):
        votes = heats**2 @ on_ray
        if votes.max() < 0.1:
            break
        centre, direction, near = _fit_line(points, heats, on_ray[:, votes.argmax()], pivot)
        along = (points[near] - centre) @ direction
        strong = along[heats[near] > 0.4 * heats[near].max()]
        spine = centre + np.linspace(strong.min(), strong.max(), 32)[:, None] * direction
        beyond = spine[-1] + np.linspace(-0.15, 0.1, 16)[:, None] * reach * direction
        tip_heat = maps.mid.at(Mid.TIP, beyond).max()
        profile = maps.fine.at(Fine.POINTER, spine)
        shown = min(1.0, np.ptp(strong) / (0.6 * reach))
        score = float(
            np.percentile(profile, 70) * (0.45 + 0.3 * np.sqrt(shown)) + 0.25 * tip_heat * min(1, 4 * profile.max())
        )
        marker = float(maps.fine.at(Fine.MARKER, points[near]).sum() / strengths[near].sum())
        outline, colour = (
            _outline(maps, spine, reach),
            colour_along(face.view, *transform(face.view.to_photo, spine[[5, 25]])),
        )
        pointer = Pointer(spine[0], spine[-1] + 0.01 * direction, outline, score, min(1.0, marker), colour)
        pointers.append(pointer.moved(face.view.to_photo))
        taken = (abs((points - centre) @ normal(direction)) < 1.5 * LINE_PX) & (offsets @ direction > 0)
        heats = heats * ~(taken | on_ray[:, votes.argmax()])
    return transform(face.view.to_photo, pivot), tuple(sorted(pointers, key=lambda pointer: -pointer.score))


def find_pivot(network: GeometryNetwork, face: Face) -> Array:
    """The hub that the needles leave, near where the face as a whole puts its pivot; or that place, if none shows."""
    maps, region = network.maps(face.view), face.region_in_view
    positions, values = maps.coarse.cells(Coarse.DIAL, 0.1)
    radii = Coarse.RADIUS_PX * np.exp(values[:, Coarse.SHAPE.start])
    weights = values[:, Coarse.DIAL] * (region.reach(positions) < 1) * (abs(np.log(radii / region.radius)) < 0.55)
    votes = positions + values[:, Coarse.HOME] * radii[:, None]
    voted = (weights @ votes + 1e-3 * region.centre) / (weights.sum() + 1e-3)
    hubs, heats = maps.mid.peaks(Mid.PIVOT, 0.05)
    points, strengths, flow = maps.needle_cells
    leaving = ((normalised(points - hubs[:, None]) * flow).sum(-1) > 0.97) @ strengths**2 / (strengths @ strengths + 5)
    fits = heats * (np.exp(-((length(hubs - voted) / (0.3 * region.radius)) ** 2)) + 0.6 * leaving**2)
    return hubs[fits.argmax()] if len(hubs) and fits.max() > 0.08 else voted


def _fit_line(points: Array, heats: Array, near: np.ndarray, pivot: Array) -> tuple[Array, Array, np.ndarray]:
    """A point on the line through the hot cells near a ray, its outward direction, and the cells that lie on it."""
    for _ in range(3):
        cells, weights = np.vstack([points[near], pivot]), np.r_[heats[near] ** 2, 0]
        weights[-1] = PIVOT_WEIGHT * weights.max()
        centre = weights @ cells / weights.sum()
        direction = np.linalg.eigh((cells - centre).T * weights @ (cells - centre))[1][:, 1]
        direction = direction if direction @ (centre - pivot) > 0 else -direction
        on_line = (
            (abs((points - centre) @ normal(direction)) < LINE_PX) & ((points - pivot) @ direction > 0) & (heats > 0)
        )
        near = on_line if on_line.any() else near
    return centre, direction, near


def _outline(maps: Maps, spine: Array, reach: float) -> Array:
    """The part of the pointers' mask that lies along this needle, tail included."""
    mask = maps.fine.values[Fine.MASK]
    ends = np.array([spine[0] - normalised(spine[-1] - spine[0]) * reach * 0.7, spine[-1]]) / Fine.STRIDE
    tail, tip = ends.astype(int).tolist()
    corridor = cv2.line(np.zeros(mask.shape, np.uint8), tail, tip, (1,), int(reach / 12) + 1)
    contours = cv2.findContours(corridor * (mask > 0.4), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return np.zeros((0, 2))
    columns, rows = max(contours, key=lambda contour: cv2.arcLength(contour, True))[:, 0].T
    return maps.fine.positions(rows, columns)
