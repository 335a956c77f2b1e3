"""What one system would score if it passed its unsure questions to another."""

from collections.abc import Sequence
from itertools import permutations

from baseline.benchmarks.systems import System

THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


def fallback_pairs(systems: Sequence[System]) -> list[tuple[System, System]]:
    """Each system that gives confidences, with each that gives none (the VLMs), or failing that with each other."""
    pairs = [(first, second) for first, second in permutations(systems, 2) if first.confidences]
    return [(first, second) for first, second in pairs if not second.confidences] or pairs


def passed_on(system: System, threshold: float) -> set[str]:
    """The questions whose confidence is below a threshold. One without an answer has a confidence of 0."""
    answered = {key: confidence for key, confidence in system.confidences.items() if system.answers[key]}
    return {key for key in system.report.verdicts if answered.get(key, 0.0) < threshold}
