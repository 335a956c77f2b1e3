"""How many level and length readings carry a unit of the right quantity when the question names none.

python tests/units/measure.py DATA/scalebench
"""

import sys
from concurrent.futures import ThreadPoolExecutor

from baseline import Reader
from baseline.benchmarks.datasets import load_dataset
from baseline.question import parse_question


def measure(folder, reader):
    """For each question that gets an answer, whether its quantity is the one that the real question asks for."""
    rows = [row for row in load_dataset(folder, "val") if row.design in ("level", "length")]
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda row: reader.read(row.image.load(), "What is the reading?"), rows)
        return [
            result.readings[0].working.quantity == parse_question(row.text).quantity
            for row, result in zip(rows, results, strict=True)
            if result.answer
        ]


if __name__ == "__main__":
    right = measure(sys.argv[1], Reader(threads=1))
    print(f"{sum(right)} of {len(right)} answers, {100 * sum(right) / len(right):.1f}%")
