"""Fixed subsets of a data set, so that every command and every system sees the same questions."""

import hashlib
from collections.abc import Sequence

from baseline.benchmarks.question import Question


def subset(questions: Sequence[Question], design: Sequence[str] | None, sample: int | None) -> list[Question]:
    """The questions of these designs, or a sample of them, in their own order.

    A sample is the ids with the lowest checksums: the same on any machine, and a part of every larger sample.
    """
    designs = {question.design for question in questions}
    wanted = {name.strip().lower() for name in design or designs}
    if lacking := sorted(wanted - designs):
        raise ValueError(f"the data set has no design {lacking[0]!r}; choose from: {', '.join(sorted(designs))}")
    ids = [question.id for question in questions if question.design in wanted]
    chosen = set(sorted(ids, key=lambda key: hashlib.sha256(ascii(key).encode()).digest())[:sample])
    return [question for question in questions if question.id in chosen]


def subset_name(split: str | None, design: Sequence[str] | None, sample: int | None) -> str:
    """Such as "val, needle, sample 120"."""
    return ", ".join(filter(None, [split, "+".join(design or []), f"sample {sample}" if sample else ""])) or "all"
