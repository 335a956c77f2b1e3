"""DisTANCE's rows, and its relative accuracy."""

import math
from dataclasses import dataclass
from statistics import fmean

from baseline.benchmarks.answers import final_part, last_number, written
from baseline.benchmarks.photos import Photo
from baseline.benchmarks.question import UNKNOWN, Benchmark, Question, Verdict
from baseline.benchmarks.rows import Row, finite_number

AVERAGED_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5)


@dataclass(frozen=True)
class RatioLabel:
    ratio: float

    def __str__(self) -> str:
        return written(self.ratio)

    @property
    def truth(self) -> float:
        return self.ratio

    def reading(self, answer: str) -> float | None:
        return last_number(final_part(answer))

    def interval(self) -> tuple[float, float]:
        """The bounds of RA_0.1, which are not themselves accepted."""
        margin = 0.1 * abs(self.ratio)
        return self.ratio - margin, self.ratio + margin

    def judge(self, answer: str) -> Verdict:
        error = self._relative_error(self.reading(answer))
        average = fmean(error < threshold for threshold in AVERAGED_THRESHOLDS)
        return Verdict(error < 0.1, {"RA_0.1": float(error < 0.1), "RA_avg": average, "RA_0.01": float(error < 0.01)})

    def _relative_error(self, value: float | None) -> float:
        if value == self.ratio:
            return 0.0
        return abs(value - self.ratio) / abs(self.ratio) if value is not None and self.ratio else math.inf


def to_question(row: Row, image: Photo, labels: bool) -> Question:
    label = RatioLabel(finite_number(row.field("answer"), "answer")) if labels and row.has("answer") else None
    design = row.group("category", UNKNOWN)
    return Question(row.id("id"), row.text("problem"), image, label, design, benchmark=Benchmark.DISTANCE)
