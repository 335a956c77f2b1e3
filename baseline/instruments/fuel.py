"""A fuel gauge's scale, which runs from 0 for empty to 1 for full and is marked with letters or fractions."""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

from geometry.arc import Arc, arc_through
from geometry.chain import Meaning
from geometry.parts import Parts, Text
from geometry.plane import length
from ocr.numerals import meanings

MARKS = {"e": 0.0, "r": 0.0, "0": 0.0, "1/2": 0.5, "/2": 0.5, "f": 1.0, "1/1": 1.0, "1": 1.0}
TELLING = ("f", "1/2", "1/1")  # bare numerals make no fuel gauge
BARE_COST = 0.35  # of evidence: a tick passes for a 1, and a screw for a 0
LEAST_EVIDENCE = 0.9


class Label(NamedTuple):
    text: Text
    meaning: Meaning
    mark: str


def _labels(parts: Parts) -> list[Label]:
    """A tick beside a letter is often read with it, as a stroke or a dot."""
    found = []
    for text in parts.texts:
        tidied = [(string.strip("-.il"), odds) for string, odds in text.readings]
        for string, odds in (one for one in tidied if one[0] in MARKS and one[1] > 0.03):
            for one in meanings(replace(text, readings=((string, odds),)), MARKS):
                found.append(Label(text, Meaning(one.value, one.evidence - BARE_COST * string.isdigit()), string))
    return found


def _fit(labels: tuple[Label, ...], parts: Parts) -> float:
    """Their evidence, less what they lose by differing in size or distance, or by a half that is not half way."""
    boxes = [label.text.box for label in labels]
    fit = sum(label.meaning.evidence for label in labels)
    heights, radii = [box.height for box in boxes], [float(length(box.anchor - parts.pivot)) for box in boxes]
    for sizes, weight in [(heights, 0.4), (radii, 1.0)]:
        fit -= weight * math.log((max(sizes) + 1) / (min(sizes) + 1))
    if len(boxes) == 3:
        first, second = (length(boxes[1].anchor - box.anchor) + 1 for box in boxes[::2])
        fit -= 3 * abs(math.log(first / second))
    return fit


def fuel_scale(parts: Parts, asked: bool) -> Arc | None:
    """Less will do where the question or the face says that it is one."""
    asked |= any(text.best == "fuel" for text in parts.texts)
    labels = sorted(_labels(parts), key=lambda label: -label.meaning.evidence)
    groups = [[label for label in labels if label.meaning.value == value][:3] for value in (0, 0.5, 1)]
    trials = [
        trial
        for count in (3, 2)
        for some in itertools.combinations(groups, count)
        for trial in itertools.product(*some)
        if len({label.text for label in trial}) == count and (asked or any(label.mark in TELLING for label in trial))
    ]
    best = max(trials, key=lambda trial: _fit(trial, parts), default=None)
    if best is None or _fit(best, parts) < LEAST_EVIDENCE * (not asked):
        return None
    return arc_through(parts, [(label.text, label.meaning) for label in best])
