"""What the value stage gives for an instrument that shows digits, and the print that names them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from baseline.instruments.naming import Name
from baseline.instruments.printed import printed_units
from baseline.instruments.scale import InUnit, Options, ScaleReading
from baseline.question import Question
from baseline.units import Unit
from geometry.failure import Failure, Stage
from geometry.parts import Parts, Pointer, Text, TextKind
from geometry.regions import Region

Doubt = tuple[float, Failure]  # with its cost in log odds
BASE_SCORE = 3.5  # puts a clear number below a clear dial, on whose face it may be an odometer
CLEAR_ROW, FAINT_WEIGHT = 0.8, 14.0  # a region's score, and the log odds that each unit below it costs
LEAST_NAMING = 0.12
UNCLEAR_WEIGHT = 5.0  # log odds, for a place that has no likeliest reading at all


@dataclass(frozen=True, eq=False)
class NumberReading(InUnit):
    digits: str  # as they show, with leading zeros and any point: "00611.0320", "-1.1" or "12:34"
    name: Name
    question: Question
    numerals: tuple[Text, ...]
    doubts: tuple[Doubt, ...]
    support: float = 0.0  # the log odds that its caption and unit are those asked for
    pointers: tuple[Pointer, ...] = ()
    dials: tuple[Parts, ...] = ()  # the small ones that those lie on
    notes: tuple[str, ...] = ()

    @property
    def is_time(self) -> bool:
        return ":" in self.digits

    @property
    def value(self) -> float:
        """A time is in seconds after midnight."""
        if self.is_time:
            return float(
                sum(int(part) * size for part, size in zip(self.digits.split(":"), (3600, 60, 1), strict=False))
            )
        return float(self.digits)

    @property
    def decimals(self) -> int:
        return len(self.digits.partition(".")[2])

    @property
    def quantity(self) -> str | None:
        return "time" if self.is_time else super().quantity

    @property
    def score(self) -> float:
        """Comparable with a scale's."""
        return BASE_SCORE + self.support - sum(cost for cost, _ in self.doubts)


Solution = Options | NumberReading
Solved = tuple[Parts, Solution]


def best_of(solution: Solution) -> ScaleReading | NumberReading | None:
    return None if isinstance(solution, Failure) else solution if isinstance(solution, NumberReading) else solution[0]


def places_of(parts: Parts) -> list[Text]:
    """The row's characters or wheels, in reading order."""
    texts = [text for text in parts.texts if text.box.kind >= TextKind.DIGIT and text.readings]
    return sorted(texts, key=lambda text: float(parts.region.local(text.box.centre)[1]))


def unclear(sureness: list[float], noun: str) -> Doubt:
    worst = int(np.argmin(sureness))
    cost = UNCLEAR_WEIGHT * (1 - sureness[worst] * math.prod(sureness) ** 0.3)
    return cost, Failure(Stage.OCR, f"unsure: {noun} {worst + 1} of {len(sureness)} is unclear")


def faint_row(region: Region) -> Doubt:
    return FAINT_WEIGHT * max(0, CLEAR_ROW - region.score), Failure(
        Stage.DETECT, "unsure that these digits are a reading"
    )


def _as_unit(text: Text) -> Text:
    """Beside a number, even a lone letter is a unit."""
    return replace(text, box=replace(text.box, kind=TextKind.UNIT))


def unit_beside(parts: Parts, nearness: Callable[[Text], float], asked: Unit | None) -> Name:
    """The unit whose print is clearest and nearest. A screen may show several; the one that is asked for leads."""
    labels = printed_units([_as_unit(text) for text in parts.texts if text.box.kind < TextKind.DIGIT])
    odds = [(math.sqrt(one.probability) * nearness(one.text) * (1 + (one.unit == asked)), one.unit) for one in labels]
    evidence, unit = max(odds, key=lambda one: one[0], default=(0, None))
    return Name(unit, evidence, True) if evidence > LEAST_NAMING else Name(None, 0)
