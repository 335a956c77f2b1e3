"""Generated pictures as benchmark questions."""

from collections.abc import Iterator, Sequence

from baseline.benchmarks.measurebench import Candidate, IntervalLabel
from baseline.benchmarks.question import Question
from baseline.synthetic import Assets, Chance, Sample, generate
from baseline.synthetic.folder import Case, MadePhoto, time_label
from baseline.synthetic.registry import KINDS
from baseline.units import UNITS
from geometry.parts import Parts

SHORTEST_SPELLING = 4  # a shorter one, such as the "C" of "°C", is a substring of too many wrong answers


def appearances(held_out: bool = False) -> list[str]:
    """Those that training draws, or those that it never does."""
    return [name for name, kind in KINDS.items() if kind.weight is not None and (kind.weight == 0) == held_out]


def generate_cases(count: int, seed: int, names: Sequence[str] = ()) -> Iterator[Case]:
    """The named appearances in turn, or else the trained ones. A longer run starts with a shorter one."""
    if unknown := [name for name in names if name not in KINDS]:
        raise ValueError(f"unknown appearance {unknown[0]!r}; known appearances are {', '.join(KINDS)}")
    names, chance, assets = names or appearances(), Chance(str(seed)), Assets()
    turns = ((f"{seed}_{number:05}", names[number % len(names)]) for number in range(count))
    return (_case(key, name, generate(name, chance.getrandbits(62), assets)) for key, name in turns)


def _case(key: str, name: str, sample: Sample) -> Case:
    photo, kind = MadePhoto.of(key, sample.pixels), name.replace(" ", "_")
    question = Question(key, sample.question, photo, _label(sample), KINDS[name].design, kind)
    return Case(question, (sample.truth, *sample.others) if isinstance(sample.truth, Parts) else ())


def _label(sample: Sample) -> IntervalLabel:
    if sample.is_time:
        return time_label(sample.value, sample.tolerance)
    printed = UNITS[sample.unit].printed if sample.unit in UNITS else ()
    spellings = [form.lower() for form in printed if len(form) >= SHORTEST_SPELLING]
    units = {form.lower(): form for form in [*spellings, sample.unit]} if sample.unit else {}
    low, high = (float(f"{sample.value + way * sample.tolerance:.8g}") for way in (-1, 1))
    return IntervalLabel((Candidate(low, high, tuple(sorted(units.values(), key=len))),))
