"""The likeliest strings in a CTC network's output."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

Readings = dict[str, float]  # each string's probability

BEAM = 6
PATHS = 8
LEAST_PROBABILITY = 0.02


def decode(probabilities: np.ndarray, symbols: Sequence[str]) -> Readings:
    """Search (steps, classes) probabilities. A class whose symbol is "" is a blank."""
    options: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
    steps, classes = np.nonzero(probabilities > LEAST_PROBABILITY)
    for step, index, probability in zip(
        steps.tolist(), classes.tolist(), probabilities[steps, classes].tolist(), strict=True
    ):
        options[step].append((symbols[index], probability))
    paths = [(("", ""), 1.0)]  # the text so far and the last symbol, which a repeat merges with
    for step in range(len(probabilities)):
        if len(options[step]) == 1 == len(options[step - 1]) and options[step][0][0] == options[step - 1][0][0]:
            continue  # a sure repeat changes nothing
        longer: defaultdict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in paths:
            for symbol, probability in options[step] or [("", LEAST_PROBABILITY)]:
                longer[text if symbol == last else text + symbol, symbol] += so_far * probability
        paths = sorted(longer.items(), key=itemgetter(1), reverse=True)[:PATHS]
    readings: defaultdict[str, float] = defaultdict(float)
    for (text, _), probability in paths:
        readings[text] += probability
    return dict(readings)
