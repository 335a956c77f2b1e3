"""The generators, by name. Each draws one appearance of an instrument and says what it drew."""

from collections.abc import Callable
from dataclasses import dataclass

from baseline.synthetic.canvas import Canvas
from baseline.units import Unit
from geometry.parts import Parts


@dataclass(frozen=True)
class Drawn:
    """An instrument's true parts and reading. `value` is None when it has no pointer."""

    parts: Parts
    value: float | None
    unit: Unit
    span: float


# It draws the instrument's region as the canvas's unit circle. The main instrument comes first, then any sub-dials.
Generator = Callable[[Canvas], list[Drawn]]
GENERATORS: dict[str, tuple[Generator, float]] = {}


def register(name: str, weight: float = 1.0) -> Callable[[Generator], Generator]:
    """Add a generator. `weight` is how often it is drawn, relative to the others."""

    def add(generator: Generator) -> Generator:
        GENERATORS[name] = generator, weight
        return generator

    return add
