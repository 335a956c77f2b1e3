"""How long jobs tell of their progress, and use every core."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from baseline.benchmarks.predict import available_cores

Meter = Callable[[str, float], None]  # what is being done, and the share of it that is
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def unmetered(doing: str, share: float) -> None:
    """Show nothing."""


def on_all_cores(job: Callable[[Item], Outcome], items: Sequence[Item], doing: str, meter: Meter) -> Iterator[Outcome]:
    """The outcomes, in order."""
    pool = ThreadPoolExecutor(available_cores())
    try:
        for count, outcome in enumerate(pool.map(job, items), 1):
            yield outcome
            meter(doing, count / len(items))
    finally:
        pool.shutdown(cancel_futures=True)  # after an interruption, start nothing more
