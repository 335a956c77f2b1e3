"""Boxes around the print on a face, at any rotation."""

import numpy as np

from detectors.layout import Coarse, Mid
from detectors.maps import GeometryNetwork, maxima
from geometry.parts import TextBox, TextKind
from geometry.plane import Array, length, normal
from geometry.regions import Region
from geometry.warp import Face

LEAST_HEAT = 0.27
MOST_BOXES = 80


def find_text_boxes(network: GeometryNetwork, face: Face) -> list[TextBox]:
    maps = network.maps(face.view)
    rows, columns = (found[:MOST_BOXES] for found in maxima(maps.mid.values[Mid.TEXT].sum(axis=0), LEAST_HEAT))
    values = maps.mid.values[:, rows, columns].T.astype(float)
    centres = maps.mid.positions(rows, columns) + Mid.STRIDE * values[:, Mid.SHIFT]
    halves = Mid.TEXT_PX * np.exp(values[:, Mid.SIZE])
    angles = np.arctan2(*values[:, Mid.AXIS].T[::-1]) / 2
    axes = np.column_stack([np.cos(angles), np.sin(angles)])
    facing = (axes * values[:, Mid.FACING]).sum(axis=1)
    axes *= np.where(facing < 0, -1, 1)[:, None]
    dial = maps.coarse.values[:, rows * Mid.STRIDE // Coarse.STRIDE, columns * Mid.STRIDE // Coarse.STRIDE].T
    homes = centres + dial[:, Coarse.HOME] * Coarse.RADIUS_PX * np.exp(dial[:, Coarse.SHAPE.start, None])
    anchors = centres + Mid.ANCHOR_PX * values[:, Mid.ANCHOR]
    kept: list[int] = []
    for i in np.flatnonzero(_on_face(face.region_in_view, centres)):
        offsets = centres[i] - centres[kept]
        along, across = abs((offsets * axes[kept]).sum(axis=1)), abs((offsets * normal(axes[kept])).sum(axis=1))
        if not ((along < halves[kept, 0]) & (across < halves[kept, 1]) | (length(offsets) < 5)).any():
            kept.append(int(i))
    return [
        TextBox(
            centres[i],
            axes[i] * halves[i, 0],
            normal(axes[i]) * halves[i, 1],
            TextKind(int(values[i, Mid.TEXT].argmax())),
            anchors[i],
            homes[i],
            score=min(1.0, float(values[i, Mid.TEXT].sum())),
            upright=min(1.0, 0.5 + abs(facing[i]) / 2),
        ).moved(face.view.to_photo)
        for i in kept
    ]


def _on_face(region: Region, points: Array) -> np.ndarray:
    """Print may stand beside a strip and past its ends, as far as its view reaches."""
    if region.kind.numeric:  # its own digits have their own reader
        return region.reach(points) > 1
    return np.ones(len(points), bool) if region.kind.straight else region.reach(points) < 1.45
