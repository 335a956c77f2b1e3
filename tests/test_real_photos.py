"""Floors on real photos, a little under the figures in docs/results.md."""

import numpy as np
import pytest
from needles.measure import measure

from baseline import Reader, read
from baseline.benchmarks.datasets import load_dataset


@pytest.mark.parametrize(
    ("family", "floor"), [("needle", 0.7), ("clock", 0.65), ("other-dial", 0.6), ("level", 0.46), ("length", 0.44)]
)
def test_scalebench(data, family, floor):
    rows = load_dataset(str(data / "scalebench"), "val", design=[family])
    assert np.mean([row.label.judge(read(row.image.load(), row.text).answer).correct for row in rows]) >= floor


@pytest.mark.parametrize(("design", "floor"), [("composite", 0.78), ("digital", 0.7)])
def test_meters(data, design, floor):
    rows = load_dataset(str(data / "meters"), design=[design])
    assert np.mean([row.label.judge(read(row.image.load(), row.text).answer).correct for row in rows]) >= floor


def test_needles(data):
    counts = measure(data / "needles", Reader())
    assert np.mean(counts["direction"]) >= 0.88
    assert np.mean(counts["scale"]) >= 0.75
    assert np.mean(counts["unit"]) >= 0.78
