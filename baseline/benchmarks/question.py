"""The one type that every data set layout is loaded into."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from baseline.benchmarks.photos import Photo

UNKNOWN = "unknown"  # the design or type of a question whose data set does not give one


class Benchmark(StrEnum):
    """Whose layout, prompt and rules a question follows."""

    MEASUREBENCH = "MeasureBench"
    SCALEBENCH = "ScaleBench"
    DISTANCE = "DisTANCE"


@dataclass(frozen=True)
class Verdict:
    """How one answer fared.

    Attributes:
        correct: Whether it passed the benchmark's main test.
        scores: Its credit from 0 to 1 on each of the benchmark's metrics; None where a metric does not apply.
    """

    correct: bool
    scores: dict[str, float | None]


class Label(Protocol):
    """The truth about a question, with its benchmark's rules. As text, it is the right answer for people to read."""

    @property
    def truth(self) -> float:
        """The right value, or the middle of the right ones; in seconds for a time of day."""

    def reading(self, answer: str) -> float | None:
        """The value that `judge` finds in an answer."""

    def interval(self) -> tuple[float, float] | None:
        """The lowest and highest value that count as right; None for a time of day."""

    def judge(self, answer: str) -> Verdict:
        """Score the text of an answer; an empty one stands for an unread image."""


@dataclass(frozen=True)
class Question:
    """One question on one photo. A reader may see `text` and the photo's bytes, and nothing else.

    Attributes:
        given_id: The id as the data set writes it, and as a predictions file repeats it.
        design: The broad group: MeasureBench's design, ScaleBench's family or DisTANCE's category.
        type: The kind of instrument.
        options: The choices as the data set writes them, such as "A.280". Only `ask --options` shows them.
    """

    given_id: str | int
    text: str
    image: Photo
    label: Label | None = None
    design: str = UNKNOWN
    type: str = UNKNOWN
    benchmark: Benchmark = Benchmark.MEASUREBENCH
    options: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The id to compare by, so that 1 and "1" are the same."""
        return str(self.given_id)
