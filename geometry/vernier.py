"""Where a vernier's zero lies, to a fraction of a main division, from all of its lines at once."""

import numpy as np

from geometry.plane import Array

# Main divisions between a vernier's lines, and how many steps it parts a main division into.
VERNIERS = {0.9: 10, 1.9: 10, 0.95: 20, 1.95: 20, 0.98: 50, 0.96: 25, 1.96: 25, 0.875: 8}
LEAST_LINES, LEAST_SHARE = 6, 0.6  # the latter of the lines that should be in sight
LINE_SIGMA = 0.13  # in main divisions
STRAY_COST, MOST_STRAY = 1.5, 3.0  # in lines: for a zero one division from the rough one, and for any
NEAR = 2.5  # in main divisions: the main lines that place a vernier line


def read_vernier(main: Array, lines: Array, zero: float) -> tuple[float, int] | None:
    """The zero's place and the number of steps; None if the lines make no vernier. Everything is in main divisions.

    The line that coincides with a main line gives the reading. Every line's offset from its neighbours on the main
    scale says the same, so their mean is that reading with less noise, and with none from the scale's own fit.

    Args:
        main: Where the main scale's lines were seen, which is near whole numbers.
        lines: Where the vernier's lines were seen.
        zero: Roughly where its first line is.
    """
    if min(len(lines), len(main)) < LEAST_LINES:
        return None
    nearness = np.exp(-(((lines[:, None] - main) / NEAR) ** 2) / 2)
    lines = lines - np.unwrap(np.angle(nearness @ np.exp(2j * np.pi * main))) / (2 * np.pi)
    starts, trials = np.r_[lines, zero], []
    for pitch, steps in VERNIERS.items():
        counts = (lines - starts[:, None]) / pitch
        phases = np.exp(2j * np.pi * counts) * (abs(counts - steps / 2) < steps / 2 + 0.5)
        zeros = starts + pitch * np.angle(phases.sum(axis=1)) / (2 * np.pi)
        teeth = zeros[:, None] + pitch * np.arange(steps + 1)
        hits = np.exp(-((abs(teeth[..., None] - lines).min(axis=-1) / LINE_SIGMA) ** 2) / 2).sum(axis=1)
        in_sight = np.maximum((teeth < main.max()).sum(axis=1), hits)
        fits = 1.5 * hits - 0.5 * in_sight - np.minimum(STRAY_COST * (zeros - zero) ** 2, MOST_STRAY)
        best = int(fits.argmax())
        trials.append((fits[best], hits[best] > max(LEAST_LINES - 1, LEAST_SHARE * in_sight[best]), zeros[best], steps))
    _, clear, found, steps = max(trials)
    return (float(found), steps) if clear else None
