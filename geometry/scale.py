"""From a position on a scale to a value. The scale may be an arc or a line."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.plane import Array

DIVISIONS = np.array([m * 10.0**e for e in range(-5, 6) for m in (1, 2, 2.5, 5)])
OUTER_LABELS = 3  # how many labels at an end set the slope beyond it


@dataclass(frozen=True, eq=False)
class Scale:
    """Labels at increasing (N,) `positions` with increasing (N,) `values`, and the positions of all its ticks."""

    positions: Array
    values: Array
    ticks: Array

    @cached_property
    def span(self) -> float:
        return float(self.values[-1] - self.values[0])

    @cached_property
    def slope(self) -> float:
        """The usual rise in value for each unit of position."""
        return float(np.median(np.diff(self.values) / np.diff(self.positions)))

    @cached_property
    def zero(self) -> float:
        """The position of the value 0, if the scale went on evenly."""
        return float(self.positions[0] - self.values[0] / self.slope)

    @cached_property
    def logarithmic(self) -> bool:
        if len(self.values) < 3 or self.values[0] <= 0 or self.values[-1] < 50 * self.values[0]:
            return False
        linear, log = (np.std(np.log(np.diff(v) / np.diff(self.positions))) for v in (self.values, np.log(self.values)))
        return bool(log < linear / 2)

    def value_at(self, position: Array | float) -> Array:
        """Interpolate between the two labels that flank a position, so that uneven scales work."""
        logarithmic = self.logarithmic
        values = np.log(self.values) if logarithmic else self.values
        low, high = (
            np.ptp(values[end]) / np.ptp(self.positions[end]) for end in (np.s_[:OUTER_LABELS], np.s_[-OUTER_LABELS:])
        )
        beyond = low * np.minimum(position - self.positions[0], 0) + high * np.maximum(position - self.positions[-1], 0)
        value = np.interp(position, self.positions, values) + beyond
        return np.exp(value) if logarithmic else value

    def position_of(self, value: float) -> float:
        """The reverse, as far as one span beyond the labels."""
        reach = np.ptp(self.positions)
        places = np.r_[self.positions[0] - reach, self.positions, self.positions[-1] + reach]
        shape = np.log if self.logarithmic else np.asarray
        return float(np.interp(shape(value), shape(self.value_at(places)), places))

    def overshoot(self, position: float) -> float:
        """How far a position lies beyond the labels and the ticks that go on from them."""
        low, high = self.extent
        return max(0.0, low - position, position - high)

    @cached_property
    def extent(self) -> tuple[float, float]:
        reach = 0.6 * float(np.median(np.diff(self.positions)))
        marks = np.sort(np.r_[self.ticks, self.positions])
        gaps = np.flatnonzero(np.diff(marks) > reach)
        low = marks[gaps + 1][marks[gaps + 1] <= self.positions[0]].max(initial=marks[0])
        high = marks[gaps][marks[gaps] >= self.positions[-1]].min(initial=marks[-1])
        return float(low), float(high)

    def division(self, position: float) -> float | None:
        """The value of one division near a position, when the ticks there show a round one."""
        near = np.sort(self.ticks[np.argsort(abs(self.ticks - position))[:9]])
        if len(near) < 4:
            return None
        steps = np.diff(self.value_at(near))
        matches = abs(steps / DIVISIONS[:, None] - 1) < 0.12
        return float(DIVISIONS[matches.sum(1).argmax()]) if matches.sum(1).max() > len(steps) / 2 else None
