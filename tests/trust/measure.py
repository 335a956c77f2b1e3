"""What `read` reports by default on ScaleBench val, and on pictures with no instrument. It plots risk against coverage.

python tests/trust/measure.py DATA/scalebench docs/risk.svg
"""

import sys
from pathlib import Path

import numpy as np

from baseline import Reader
from baseline.benchmarks.datasets import load_dataset
from baseline.diagnosis.plots import Plot
from baseline.instruments.scale import ScaleReading
from baseline.synthetic import Assets, Chance
from baseline.synthetic.scene import FAIR_HARSHNESS, any_lookalike, render
from baseline.training.progress import on_all_cores, unmetered

GROSS = 0.1  # of the scale's span
TURNS = {"clock": 12 * 3600, "compass": 360}


def lookalikes(count, seed=0):
    """Wheels, plates, signs, fences, pages of numbers and the like, one to a picture."""
    assets = Assets()
    for number in range(count):
        chance = Chance(f"no instrument {seed} {number}")
        subject = any_lookalike(chance)
        pose = subject.pose(chance, np.full(2, 320), chance.uniform(130, 290), 15)
        yield render(chance, assets, (640, 640), [(subject, pose)], FAIR_HARSHNESS).pixels


def is_gross(row, result):
    working, error = result.readings[0].working, abs(row.label.reading(result.answer) - row.label.truth)
    if turn := TURNS.get(row.type):
        return min(error % turn, -error % turn) > GROSS * turn
    return error > GROSS * (abs(working.span) if isinstance(working, ScaleReading) else abs(row.label.truth))


def risk_plot(confidences, right, reported):
    plot, order = Plot(5.4, 3), np.argsort(-confidences, kind="stable")
    counts = np.arange(1, len(right) + 1)
    coverage, risk = 100 * counts / len(right), 100 * np.cumsum(~right[order]) / counts
    with plot.drawing() as axes:
        axes.plot(coverage[9:], risk[9:])
        axes.plot(coverage[reported - 1], risk[reported - 1], "o", label="default")
        axes.set(xlabel="Questions reported, %", ylabel="Wrong among them, %", xlim=(0, 100), ylim=(0, None))
    return plot.svg()


def main(folder, plot_file, weights=None):
    reader, rows = Reader(weights, threads=1), load_dataset(folder, "val")
    results = list(on_all_cores(lambda row: reader.read(row.image.load(), row.text), rows, "", unmetered))
    right = np.array([row.label.judge(result.answer).correct for row, result in zip(rows, results, strict=True)])
    told = np.array([result.value is not None for result in results])
    for family in [*sorted({row.design for row in rows}), None]:
        own = np.array([family in (None, row.design) for row in rows])
        print(f"{family or 'all'}: {(own & told).sum()} of {own.sum()} reported, {(own & told & right).sum()} right")
    gross = [is_gross(rows[i], results[i]) for i in np.flatnonzero(told & ~right)]
    print(f"gross errors: {sum(gross)} of {told.sum()}")
    Path(plot_file).write_bytes(risk_plot(np.array([result.confidence for result in results]), right, told.sum()))
    others = on_all_cores(reader.read, list(lookalikes(200)), "", unmetered)
    print(f"no reading on {sum(all(one.value is None for one in result.readings) for result in others)} of 200 others")


if __name__ == "__main__":
    main(*sys.argv[1:])
