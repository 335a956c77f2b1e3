"""Measure the reader on generated drawings of shapes: `python tests/shapes/measure.py [COUNT [FIRST_SEED]]`."""

import math
import sys

import numpy as np

from baseline import read
from baseline.synthetic import Assets, generate


def relative_errors(seeds):
    """Of the value against the exact ratio. An unread picture counts as wrong."""
    assets, errors = Assets(), []
    for seed in seeds:
        sample = generate("shapes", seed, assets)
        value = read(sample.pixels, sample.question).value
        errors.append(math.inf if value is None else abs(value / sample.value - 1))
    return np.array(errors)


if __name__ == "__main__":
    count, first = map(int, [*sys.argv[1:], *["1000", "10000"][len(sys.argv) - 1 :]])
    errors = relative_errors(range(first, first + count))
    print(", ".join(f"RA_{limit}: {100 * np.mean(errors < limit):.1f}" for limit in (0.1, 0.02, 0.01)))
    print(f"unread: {np.isinf(errors).sum()} of {count}")
