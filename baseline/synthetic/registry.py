"""The generators, by name. Each makes a picture, a question about it, and the exact answer."""

from collections.abc import Callable
from dataclasses import dataclass

from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from geometry.parts import Parts
from geometry.plane import Pixels
from geometry.shapes import Shape


@dataclass(frozen=True)
class Sample:
    pixels: Pixels
    question: str
    value: float
    unit: str | None
    tolerance: float  # how far off a right answer may be
    truth: Parts | tuple[Shape, ...]
    others: tuple[Parts, ...] = ()  # instruments in the picture that are not asked about
    is_time: bool = False  # whether `value` and `tolerance` are seconds on a clock


@dataclass(frozen=True)
class Kind:
    """What a generator draws."""

    design: str = "shapes"  # MeasureBench's broad group, where it has one
    weight: float | None = None  # how often training draws it: 0 if it is held out, None if nothing is learnt of it


Generator = Callable[[Chance, Assets], Sample]
GENERATORS: dict[str, Generator] = {}
KINDS: dict[str, Kind] = {}


def register(name: str, kind: Kind | None = None) -> Callable[[Generator], Generator]:
    def add(generator: Generator) -> Generator:
        GENERATORS[name], KINDS[name] = generator, kind or Kind()
        return generator

    return add
