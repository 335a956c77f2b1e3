"""The geometry network's maps, and how to look things up in them."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from detectors.layout import LAYOUTS, Fine, Mid
from geometry.plane import Array, logistic, normalised
from geometry.warp import View
from weights.network import Network

LEAST_NEEDLE_HEAT = 0.1


@dataclass(frozen=True)
class Map:
    """(channels, rows, columns) values, with heats as probabilities. Positions are pixels of the network's input."""

    values: np.ndarray
    stride: int

    def cells(self, channel: int, least: float) -> tuple[Array, Array]:
        """The (N, 2) positions and (N, channels) values of the cells where a heat is above `least`."""
        rows, columns = np.nonzero(self.values[channel] > least)
        return self.positions(rows, columns), self.values[:, rows, columns].T.astype(float)

    def positions(self, rows: np.ndarray, columns: np.ndarray) -> Array:
        return (np.column_stack([columns, rows]) + 0.5) * self.stride - 0.5

    def at(self, channel: int, points: Array) -> Array:
        """One channel, interpolated at (N, 2) positions."""
        plane = self.values[channel]
        cells = np.clip((points + 0.5) / self.stride - 0.5, 0, np.array(plane.shape[::-1]) - 1.001)
        (x, y), (right, down) = cells.astype(int).T, (cells % 1).T
        upper, lower = (plane[row, x] * (1 - right) + plane[row, x + 1] * right for row in (y, y + 1))
        return upper * (1 - down) + lower * down

    def peaks(self, channel: int, least: float) -> tuple[Array, Array]:
        """The (N, 2) positions of a heat's maxima, to a fraction of a cell, and their heats."""
        heat = self.values[channel]
        rows, columns = maxima(heat, least)
        logs = np.log(np.pad(heat, 1, "edge") + 1e-6)
        middle, shifts = logs[rows + 1, columns + 1], []
        for before, after in [
            (logs[rows + 1, columns], logs[rows + 1, columns + 2]),
            (logs[rows, columns + 1], logs[rows + 2, columns + 1]),
        ]:
            shifts.append((after - before) / (4 * middle - 2 * before - 2 * after + 1e-6))  # the top of a parabola
        return self.positions(rows, columns) + self.stride * np.column_stack(shifts), heat[rows, columns].astype(float)


def probabilities(values: np.ndarray, heats: int) -> np.ndarray:
    """Turn the first channels from logits into probabilities, in place."""
    values[:heats] = logistic(values[:heats])
    return values


def maxima(heat: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """Rows and columns of local maxima, highest first."""
    rows, columns = np.nonzero((heat > least) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    order = np.argsort(-heat[rows, columns], kind="stable")
    return rows[order], columns[order]


@dataclass(frozen=True)
class Maps:
    fine: Map
    mid: Map
    coarse: Map

    @cached_property
    def needle_cells(self) -> tuple[Array, Array, Array]:
        """Their positions and heats, and the unit vector from each towards its needle's tip."""
        points, values = self.fine.cells(Fine.POINTER, LEAST_NEEDLE_HEAT)
        flow = np.column_stack([self.mid.at(channel, points) for channel in range(Mid.FLOW.start, Mid.FLOW.stop)])
        return points, values[:, Fine.POINTER], normalised(flow)


class GeometryNetwork:
    """Runs once for each view, however many stages ask."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen: WeakKeyDictionary[View, Maps] = WeakKeyDictionary()

    def maps(self, view: View) -> Maps:
        if view not in self._seen:
            maps = []
            for layout, (values,) in zip(LAYOUTS, self._network(view.pixels[None]), strict=True):
                maps.append(Map(probabilities(values, layout.HEATS), layout.STRIDE))
            self._seen[view] = Maps(*maps)
        return self._seen[view]
