"""The difference between two systems on the same questions, with a paired bootstrap interval."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from baseline.benchmarks.question import Verdict
from baseline.benchmarks.score import Estimate

RESAMPLES = 10_000


@dataclass(frozen=True)
class Difference(Estimate):
    """In percentage points."""

    def __str__(self) -> str:
        return f"{self.percent:+.1f} ({self.interval[0]:+.1f} to {self.interval[1]:+.1f})"


def difference(first: Sequence[Verdict], second: Sequence[Verdict], metric: str | None = None) -> Difference | None:
    """The first's score less the second's, on a metric or else on `correct`, where it applies to both."""
    pairs = zip(first, second, strict=True)
    credits = ((a.scores[metric], b.scores[metric]) if metric else (a.correct, b.correct) for a, b in pairs)
    gaps = [100.0 * (a - b) for a, b in credits if a is not None and b is not None]
    if not gaps:
        return None
    # Drawing how often each distinct gap occurs is the same as resampling the questions, and costs the same for any n.
    values, counts = np.unique(gaps, return_counts=True)
    means = np.random.default_rng(0).multinomial(len(gaps), counts / len(gaps), RESAMPLES) @ values / len(gaps)
    mean, low, high = np.round([np.mean(gaps), *np.percentile(means, [2.5, 97.5])], 4).tolist()
    return Difference(mean, (low, high), len(gaps))
