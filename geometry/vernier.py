"""Where a vernier's zero lies, to a fraction of a main division, from all of its lines at once."""

import numpy as np

from geometry.plane import Array

# Main divisions between a vernier's lines, and how many steps it parts a main division into.
VERNIERS = {0.9: 10, 1.9: 10, 0.95: 20, 1.95: 20, 0.98: 50, 0.96: 25, 1.96: 25, 0.875: 8}
LEAST_COHERENCE, LEAST_LINES = 0.8, 6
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
    lines = lines[lines > zero - 0.7]
    if min(len(lines), len(main)) < LEAST_LINES:
        return None
    nearness = np.exp(-(((lines[:, None] - main) / NEAR) ** 2) / 2)
    lines = lines - np.unwrap(np.angle(nearness @ np.exp(2j * np.pi * main))) / (2 * np.pi)
    sums = {}
    for pitch, steps in VERNIERS.items():
        own = lines[lines < zero + pitch * steps + 0.7]
        total = np.exp(2j * np.pi * (own - zero) / pitch).sum()
        sums[pitch] = total, abs(total) / np.sqrt((steps + 1) * max(len(own), len(lines) / 2, 1))
    pitch = max(sums, key=lambda pitch: sums[pitch][1])
    total, fit = sums[pitch]
    if fit < LEAST_COHERENCE * np.sqrt(min(1, len(lines) / (VERNIERS[pitch] + 1))):
        return None
    return zero + pitch * float(np.angle(total)) / (2 * np.pi), VERNIERS[pitch]
