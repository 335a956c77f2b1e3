"""The one type that every data set layout is loaded into."""

from dataclasses import dataclass
from typing import Protocol

from baseline.benchmarks.photos import Photo

UNKNOWN = "unknown"  # the design or type of a question whose data set does not give one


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
    """The truth about a question, with its benchmark's rules."""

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
    """

    given_id: str | int
    text: str
    image: Photo
    label: Label | None = None
    design: str = UNKNOWN
    type: str = UNKNOWN

    @property
    def id(self) -> str:
        """The id to compare by, so that 1 and "1" are the same."""
        return str(self.given_id)
