"""The generators, by name. Each makes a picture, a question about it, and the exact answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import entry_points

from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from geometry.parts import Parts
from geometry.plane import Pixels
from geometry.shapes import Shape

ENTRY_POINTS = "gaugereader.generators"


@dataclass(frozen=True)
class Sample:
    pixels: Pixels
    question: str
    value: float
    unit: str | None
    tolerance: float  # how far off a right answer may be
    truth: Parts | tuple[Shape, ...] = ()
    others: tuple[Parts, ...] = ()  # instruments in the picture that are not asked about
    is_time: bool = False  # whether `value` and `tolerance` are seconds on a clock


@dataclass(frozen=True)
class Kind:
    """What a generator draws."""

    design: str = "shapes"  # MeasureBench's broad group, where it has one
    weight: float | None = None  # how often training draws it: 0 if it is held out, None if nothing is learnt of it
    type: str = ""  # the sort of instrument, which appearances may share; its name by default
    like: str = ""  # the appearance whose drawing it reuses, and which training draws in its place


Generator = Callable[[Chance, Assets], Sample]
GENERATORS: dict[str, Generator] = {}
KINDS: dict[str, Kind] = {}


def register(name: str, kind: Kind | None = None) -> Callable[[Generator], Generator]:
    """Add a generator of whole pictures."""
    if name in KINDS:
        raise ValueError(f"there is already an appearance named {name!r}")
    kind = kind or Kind()

    def add(generator: Generator) -> Generator:
        GENERATORS[name], KINDS[name] = generator, replace(kind, type=kind.type or name)
        return generator

    return add


@cache
def load_plugins() -> None:
    """Let installed packages register theirs. An entry point names a module to import, or a function to call."""
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: (point.name, point.value)):
        try:
            if callable(loaded := point.load()):
                loaded()
        except Exception as error:  # another package's code can fail in any way
            raise ValueError(f"the generator plug-in {point.name} ({point.value}) failed: {error!r}") from error
