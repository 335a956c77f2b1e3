"""Floors on real photos, a little under the figures in docs/results.md."""

import numpy as np
import pytest
from needles.measure import measure

from baseline import Reader, read
from baseline.benchmarks.datasets import load_dataset


@pytest.mark.parametrize(
    ("family", "floor"), [("needle", 0.68), ("clock", 0.6), ("other-dial", 0.6), ("level", 0.41), ("length", 0.2)]
)
def test_scalebench(data, family, floor):
    rows = load_dataset(str(data / "scalebench"), "val", design=[family])
    assert np.mean([row.label.judge(read(row.image.load(), row.text).answer).correct for row in rows]) >= floor


def test_needles(data):
    counts = measure(data / "needles", Reader())
    assert np.mean(counts["direction"]) >= 0.88
    assert np.mean(counts["scale"]) >= 0.75
    assert np.mean(counts["unit"]) >= 0.75
