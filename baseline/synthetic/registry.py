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


Generator = Callable[[Chance, Assets], Sample]
GENERATORS: dict[str, Generator] = {}


def register(name: str) -> Callable[[Generator], Generator]:
    def add(generator: Generator) -> Generator:
        GENERATORS[name] = generator
        return generator

    return add
