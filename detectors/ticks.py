"""The ticks stage: the graduation marks on a face."""

from dataclasses import replace

import cv2
import numpy as np

from detectors.layout import Fine
from detectors.maps import GeometryNetwork
from geometry.parts import Ticks
from geometry.plane import Array, Pixels, affine, length, normal, normalised
from geometry.regions import Instrument, Strip
from geometry.warp import Face

LEAST_HEAT = 0.15
MOST_TICKS = 800
SAME_TICK_PX = 2.5
LEAST_FOR_SLANT = 12
LINE_REACH_PX = 4.0  # in a view of twice the size: how far from its line a mark may be found


def find_ticks(network: GeometryNetwork, face: Face) -> Ticks:
    fine = network.maps(face.view).fine
    points, scores = (found[:MOST_TICKS] for found in fine.peaks(Fine.TICK, LEAST_HEAT))
    majors, major_scores = (found[:MOST_TICKS] for found in fine.peaks(Fine.MAJOR, LEAST_HEAT / 2))
    # Major ticks are found on their own heat, where they stand apart even when the minor ones blur together.
    minor = (length(points[:, None] - majors) > SAME_TICK_PX).all(axis=1)
    points = np.vstack([majors, points[minor]])
    scores = np.r_[np.maximum(major_scores, fine.at(Fine.TICK, majors)), scores[minor]]
    major = np.r_[major_scores, np.zeros(minor.sum())]
    on_face = face.region_in_view.reach(points) < 1.2
    region = face.region_in_view
    slant = _slant(face.view.pixels, points[on_face & (scores > 0.4)], region) if isinstance(region, Strip) else None
    ticks = Ticks(points[on_face], scores[on_face], major[on_face], slant=slant).moved(face.view.to_photo)
    return _on_lines(face, ticks) if region.kind == Instrument.CALIPER else ticks


def _on_lines(face: Face, ticks: Ticks) -> Ticks:
    """Each mark moved onto the middle of its line in the photo. A vernier needs more than the map's precision."""
    if ticks.slant is None:
        return ticks
    to_photo, (height, width) = face.view.to_photo @ affine(np.eye(2) / 2), face.view.pixels.shape[:2]
    grey = cv2.cvtColor(face.photo.sample(to_photo, (2 * width, 2 * height)), cv2.COLOR_RGB2GRAY).astype(np.float32)
    seen = ticks.moved(np.linalg.inv(to_photo))
    assert seen.slant is not None
    shifts, across = np.arange(-24, 25) / 2, normal(seen.slant)
    spots = seen.points[:, None] + shifts[:, None] * across
    rows = [(spots + step * seen.slant).astype(np.float32) for step in range(-4, 5, 2)]
    profiles = np.sum([cv2.remap(grey, row, None, cv2.INTER_LINEAR) for row in rows], axis=0)  # type: ignore[call-overload]
    narrow, wide = (cv2.GaussianBlur(profiles, (0, 1), sigma) for sigma in (2.0, 5.0))
    ridges = (narrow - wide) * np.sign((narrow - wide)[:, len(shifts) // 2].sum())  # the lines may be dark or light
    peaks = (ridges >= np.roll(ridges, 1, axis=1)) & (ridges > np.roll(ridges, -1, axis=1))
    best = (ridges * peaks * np.exp(-((shifts / LINE_REACH_PX) ** 2))).argmax(axis=1)
    moves = shifts[best] * (abs(shifts[best]) < 1.5 * LINE_REACH_PX)
    return replace(seen, points=seen.points + moves[:, None] * across).moved(to_photo)


def _slant(pixels: Pixels, points: Array, strip: Strip) -> Array | None:
    """The direction in which the picture changes least around the marks."""
    if len(points) < LEAST_FOR_SLANT:
        return None
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32), (0, 0), 0.7)
    near = points.round().astype(int)[:, None] + np.mgrid[-2:3, -2:3].reshape(2, -1).T
    columns, rows = np.clip(near.reshape(-1, 2), 0, np.array(grey.shape[::-1]) - 1).T
    gradients = np.column_stack([cv2.Scharr(grey, -1, *way)[rows, columns] for way in [(1, 0), (0, 1)]])
    along, across = gradients @ strip.direction, gradients @ normal(strip.direction)
    slope = 0.0
    for spread in (0.7, 0.4, 0.25):  # the ends of the marks, and any rail, are edges that run the other way
        weights = np.exp(-(((across - slope * along) / (spread * abs(along) + 1e-6)) ** 2) / 2)
        slope = float(weights * along @ across / (weights * along @ along + 1e-6))
    return normalised(normal(strip.direction) - np.clip(slope, -0.6, 0.6) * strip.direction)
