"""What the geometry network should give for an example, and how much each cell counts."""

import cv2
import numpy as np
from numpy.typing import NDArray

from baseline.labels import Part
from baseline.training.examples import Example
from detectors.layout import LAYOUTS, Coarse, Fine, Layout, Mid
from geometry.parts import Parts, Pointer, TextBox, TextKind
from geometry.plane import Array, length, log_stretch, normal, normalised
from geometry.regions import Region, Strip

Floats = NDArray[np.float32]

SMALLEST_FACE_PX = 55  # the parts of a smaller face are too fine to find: it gets a closer look first
SMALLEST_STRIP_PX = 22  # the same, for a strip's half width
SMALLEST_TEXT_PX = 4.0
# The maps, by their place in LAYOUTS, and the channels that learn from each class of label.
_TAUGHT_BY: dict[Part, list[tuple[int, int | slice]]] = {
    Part.DIAL: [(2, Coarse.DIAL), (2, Coarse.CENTRE), (2, Coarse.SHAPE), (2, Coarse.HOME)],
    Part.POINTER: [(0, slice(Fine.POINTER, Fine.HEATS)), (1, Mid.TIP), (1, Mid.FLOW)],
    Part.SET_HAND: [(0, Fine.MARKER)],
    Part.HUB: [(1, Mid.PIVOT), (2, Coarse.HOME)],
    Part.MARK: [(0, Fine.MAJOR), (1, Mid.ANCHOR)],
    Part.UNIT: [(1, TextKind.UNIT)],
    Part.TICK: [(0, Fine.TICK)],
    Part.STRIP: [(2, Coarse.STRIP)],
}


class Sheet:
    """One map's wanted values and loss weights, both (channels, rows, columns)."""

    def __init__(self, layout: Layout, shape: tuple[int, ...]) -> None:
        self.stride, self.cells = layout.STRIDE, np.array(shape[1::-1]) // layout.STRIDE
        self.values: Floats = np.zeros((layout.CHANNELS, *self.cells[::-1]), np.float32)
        self.weights = np.zeros_like(self.values)
        self.heat_weights = self.weights[: layout.HEATS]
        self.heat_weights[:] = 1
        self.axis = ((np.arange(self.cells.max()) + 0.5) * self.stride - 0.5).astype(np.float32)

    def around(self, points: Array, margin: float = 0) -> tuple[tuple[slice, slice], Array]:
        """The cells near some points, and their positions in pixels."""
        low, high = np.minimum(np.searchsorted(self.axis, [points.min(0) - margin, points.max(0) + margin]), self.cells)
        rows, columns = slice(low[1], high[1]), slice(low[0], high[0])
        grid = np.empty((high[1] - low[1], high[0] - low[0], 2))
        grid[..., 0], grid[..., 1] = self.axis[columns], self.axis[rows, None]
        return (rows, columns), grid

    def heat(self, channel: int, window: tuple[slice, slice], heat: Array) -> None:
        np.maximum(self.values[channel][window], heat, out=self.values[channel][window])
        self.weights[channel][window][heat > 0.02] = 1

    def spots(self, channel: int, points: Array, sigma: float) -> None:
        offsets = np.arange(-2, 3)
        cells = np.round((points + 0.5) / self.stride - 0.5).astype(int)[:, None] + np.stack(
            np.meshgrid(offsets, offsets), -1
        ).reshape(-1, 2)
        heat = np.exp(-(length((cells + 0.5) * self.stride - 0.5 - points[:, None]) ** 2) / (2 * sigma**2))
        inside = ((cells >= 0) & (cells < self.cells)).all(-1) & (heat > 0.01)
        columns, rows = cells[inside].T
        np.maximum.at(self.values[channel], (rows, columns), heat[inside].astype(np.float32))
        self.weights[channel, rows, columns] = 1

    def regress(self, channels: slice, window: tuple[slice, slice], wanted: Array, weight: Array) -> None:
        """`wanted` is one vector, or one for each cell of the window."""
        chosen = weight > 0.05
        np.copyto(self.values[channels, *window].transpose(1, 2, 0), wanted, where=chosen[..., None])
        np.copyto(self.weights[channels, *window], weight, where=chosen)

    def within(self, region: Region, reach: float) -> tuple[tuple[slice, slice], NDArray[np.bool_]]:
        window, grid = self.around(region.box.reshape(2, 2), (reach - 1) * 2 * region.radius)
        return window, region.reach(grid) < reach

    def ignore(self, region: Region, channels: slice = slice(None)) -> None:
        window, inside = self.within(region, 1.15)
        self.weights[channels, *window][:, inside] = 0


def make_targets(example: Example) -> list[tuple[Floats, Floats]]:
    """Values and weights for the fine, mid and coarse maps."""
    fine, mid, coarse = (Sheet(layout, example.pixels.shape) for layout in LAYOUTS)
    if not example.complete:  # how far a missing label counts as evidence that nothing is there
        fine.heat_weights[:] = np.array([0.08, 0.1, 1, 0.3, 0])[:, None, None]
        mid.heat_weights[:] = np.array([0.2, 0.02, 0, 0.3, 1])[:, None, None]
        coarse.heat_weights[Coarse.STRIP] = 1 if any(one.region.kind.straight for one in example.instruments) else 0.4
    if Part.TEXT in example.lacks:
        mid.weights[Mid.TEXT] = 0
    for region in example.unsure_regions:
        for sheet in (fine, mid, coarse):
            sheet.ignore(region)
    for pointer in example.unsure_pointers:
        for sheet in (fine, mid):
            window, gap = _near_line(sheet, pointer, 12)
            sheet.heat_weights[:, *window][:, gap < 12] = 0
    analog = [parts for parts in example.instruments if not parts.region.kind.numeric]
    for parts in sorted(analog, key=lambda parts: -parts.region.radius):  # sub-dials overwrite parents
        region = parts.region
        if isinstance(region, Strip):
            _strip(coarse, region)
        else:
            _region(coarse, parts)
        if region.half_width < SMALLEST_STRIP_PX if isinstance(region, Strip) else region.radius < SMALLEST_FACE_PX:
            fine.ignore(region)
            mid.ignore(region)
            continue
        by_eye = _by_eye(parts) and Part.TICK not in example.lacks
        if not example.complete:
            _ignore_unlabelled(fine, mid, parts, by_eye)
        fine.spots(Fine.TICK, parts.ticks.points, 1.4)
        fine.spots(Fine.MAJOR, parts.ticks.points[parts.ticks.major > 0.5], 1.8)
        if not region.kind.straight:
            mid.spots(Mid.PIVOT, parts.pivot[None], 4)
            for pointer in () if by_eye else parts.pointers:
                _pointer(fine, mid, pointer)
        for text in parts.texts:
            _text(mid, text.box)
    if not example.complete:  # a face may hold a sub-dial that has no label, so its cells' votes are less sure
        coarse.weights[Coarse.HEATS : Coarse.HOME.stop] *= 0.5
        for region in example.unsure_regions:
            coarse.ignore(region)
    for part in example.lacks:
        for index, channels in _TAUGHT_BY.get(part, ()):
            (fine, mid, coarse)[index].weights[channels] = 0
    return [(sheet.values, sheet.weights) for sheet in (fine, mid, coarse)]


def readout_targets(example: Example) -> tuple[Floats, Floats]:
    """Values and weights for the readouts network's one map, which is a coarse one."""
    coarse = Sheet(Coarse, example.pixels.shape)
    numeric = [parts for parts in example.instruments if parts.region.kind.numeric]
    coarse.heat_weights[:] = 1 if example.complete or numeric else 0.4 * (Part.READOUT not in example.lacks)
    for region in example.unsure_regions if numeric else ():
        coarse.ignore(region)
    for parts in numeric:
        if isinstance(parts.region, Strip):
            _strip(coarse, parts.region)
        else:
            _region(coarse, parts)
    return coarse.values, coarse.weights


def _by_eye(parts: Parts) -> bool:
    """Whether a round face has only its outline and hands marked. Such hands are too rough for the fine map."""
    return not (parts.region.kind.straight or len(parts.ticks.points))


def _ignore_unlabelled(fine: Sheet, mid: Sheet, parts: Parts, by_eye: bool) -> None:
    """A photo's labels may leave out every part of one sort."""
    if not len(parts.ticks.points):
        fine.ignore(parts.region, slice(Fine.TICK, Fine.MAJOR + 1))
    if not parts.texts:
        mid.ignore(parts.region, Mid.TEXT)
    elif parts.region.kind.straight:  # its numerals were all listed by eye
        window, inside = mid.within(parts.region, 1.4)
        numerals = mid.weights[TextKind.NUMERAL][window]
        numerals[inside & (numerals > 0)] = 1
    if by_eye:
        fine.ignore(parts.region, slice(Fine.POINTER, Fine.HEATS))
        mid.ignore(parts.region, slice(Mid.TIP, Mid.HEATS))


def _strip(coarse: Sheet, strip: Strip) -> None:
    window, grid = coarse.around(strip.outline, 12)
    local = strip.local(grid)
    half = np.array([max(0.85 * strip.half_width, 0.7 * Coarse.STRIDE), strip.half_length])
    inside = half - abs(local) * [strip.half_width, strip.half_length]
    heat = np.clip(inside / max(Coarse.STRIDE, 0.4 * strip.half_width) + 0.5, 0, 1).prod(axis=-1)
    coarse.heat(Coarse.STRIP, window, heat)
    weight = heat * np.clip(30 / strip.half_width, 0.4, 3)  # or wide strips would drown narrow ones
    coarse.weights[Coarse.STRIP][window][heat > 0.5] = np.clip(20 / strip.half_width, 1, 3)
    x, y = strip.direction
    coarse.regress(Coarse.FOOT, window, -local[..., :1] * strip.axes[:, 0] / (strip.half_width + Coarse.STRIDE), weight)
    coarse.regress(Coarse.AXIS, window, np.array([x * x - y * y, 2 * x * y]), weight)
    coarse.regress(Coarse.WIDTH, window, np.log([strip.half_width / Coarse.WIDTH_PX]), weight)


def _region(coarse: Sheet, parts: Parts) -> None:
    region = parts.region
    window, grid = coarse.around(region.box.reshape(2, 2), 8)
    heat = np.clip((1.1 - region.reach(grid)) / 0.35, 0, 1)
    coarse.heat(Coarse.DIAL, window, heat)
    weight = heat * np.clip(60 / region.radius, 0.25, 4)  # or large dials would drown small ones
    coarse.weights[Coarse.DIAL][window][heat > 0.5] = max(1, 40 / region.radius)
    coarse.regress(Coarse.CENTRE, window, (region.centre - grid) / region.radius, weight)
    coarse.regress(Coarse.SHAPE, window, np.array(log_stretch(region.axes / Coarse.RADIUS_PX)), weight)
    coarse.regress(Coarse.HOME, window, (parts.pivot - grid) / region.radius, weight)


def _near_line(sheet: Sheet, pointer: Pointer, margin: float) -> tuple[tuple[slice, slice], Array]:
    window, grid = sheet.around(np.array([pointer.base, pointer.tip]), margin)
    offsets = grid - pointer.base
    along = np.clip(offsets @ pointer.direction, 0, length(pointer.tip - pointer.base))
    return window, length(offsets - along[..., None] * pointer.direction)


def _pointer(fine: Sheet, mid: Sheet, pointer: Pointer) -> None:
    window, gap = _near_line(fine, pointer, 6)
    for channel in [Fine.POINTER] + [Fine.MARKER] * (pointer.marker > 0.5):
        fine.heat(channel, window, np.exp(-(gap**2) / (2 * 1.8**2)))
    if len(pointer.outline):
        corners = np.round(((pointer.outline + 0.5) / Fine.STRIDE - 0.5) * 8).astype(np.int32)
        cv2.fillPoly(fine.values[Fine.MASK], [corners], (1.0,), cv2.LINE_8, 3)
    window, gap = _near_line(mid, pointer, 8)
    mid.regress(Mid.FLOW, window, pointer.direction, np.exp(-(gap**2) / (2 * 3.0**2)))
    mid.spots(Mid.TIP, pointer.tip[None], 4)


def _text(mid: Sheet, box: TextBox) -> None:
    window, grid = mid.around(box.corners, 6)
    if not grid.size:
        return
    if box.height < SMALLEST_TEXT_PX:
        mid.weights[Mid.TEXT, *window] = 0
        return
    facing = normalised(box.right)
    half = np.array([length(box.right), abs(box.down @ normal(facing))])
    local = (grid - box.centre) @ np.array([facing, normal(facing)]).T / np.maximum(0.4 * half, 2.8)
    heat = np.exp(-(length(local) ** 2) / 2)
    mid.heat(int(box.kind), window, heat)
    weight = heat**2 * min(1.0, 4 / ((heat**2).sum() + 1e-6)) * (0.4 if box.kind == TextKind.WORD else 1)
    weight *= box.score  # under 1 for a box that was placed by eye
    mid.regress(Mid.SHIFT, window, (box.centre - grid) / Mid.STRIDE, weight)
    mid.regress(Mid.SIZE, window, np.log(half / Mid.TEXT_PX), weight)
    mid.regress(Mid.AXIS, window, np.array([facing[0] ** 2 - facing[1] ** 2, 2 * facing[0] * facing[1]]), weight)
    mid.regress(Mid.FACING, window, facing, weight)
    if box.kind == TextKind.NUMERAL:
        mid.regress(Mid.ANCHOR, window, (box.anchor - box.centre) / Mid.ANCHOR_PX, weight)
