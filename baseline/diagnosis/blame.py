"""What a diagnosis says about one failure."""

from dataclasses import dataclass

from baseline.benchmarks.question import Question
from geometry.failure import Failure, Stage

AMBIGUOUS, SEVERAL, UNSUPPORTED = "ambiguous", "several stages", "unsupported instrument"
VERDICTS = (*(stage.value for stage in Stage), AMBIGUOUS, SEVERAL, UNSUPPORTED)

# The benchmarks' designs that the reader has no method for, and such types within its other designs. Whatever is not
# listed counts as supported, so that a data set may name its groups as it likes.
UNSUPPORTED_KINDS = {"digital", "composite", "steelyard"}


@dataclass(frozen=True)
class Blame:
    stage: str  # one of VERDICTS
    cause: str

    @classmethod
    def of(cls, failure: Failure) -> "Blame":
        return cls(failure.stage.value, failure.reason)


def unsupported(question: Question) -> Blame | None:
    names = UNSUPPORTED_KINDS & {question.design, question.type}
    return Blame(UNSUPPORTED, f"the reader has no method for {min(names)} instruments") if names else None
