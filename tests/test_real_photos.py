"""Floors on real photos, a little under the figures in docs/results.md."""

import numpy as np
from needles.measure import measure

from baseline import Reader, read
from baseline.benchmarks.datasets import load_dataset


def test_scalebench_needles(data):
    rows = [row for row in load_dataset(str(data / "scalebench"), "val") if row.design == "needle"]
    assert np.mean([row.label.judge(read(row.image.load(), row.text).answer).correct for row in rows]) >= 0.68


def test_needles(data):
    counts = measure(data / "needles", Reader())
    assert np.mean(counts["direction"]) >= 0.88
    assert np.mean(counts["scale"]) >= 0.75
    assert np.mean(counts["unit"]) >= 0.75
