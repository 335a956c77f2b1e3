"""Generated pictures as benchmark questions."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from types import ModuleType

import cv2

from baseline.benchmarks.measurebench import Candidate, IntervalLabel
from baseline.benchmarks.question import Question
from baseline.synthetic import Assets, Chance, Sample, generate
from baseline.synthetic.described import register_description
from baseline.synthetic.description import Description
from baseline.synthetic.divisions import interval
from baseline.synthetic.folder import Case, MadePhoto, time_label
from baseline.synthetic.registry import KINDS, load_plugins
from baseline.units import UNITS
from geometry.parts import Parts

SHORTEST_SPELLING = 4  # a shorter one, such as the "C" of "°C", is a substring of too many wrong answers
Job = tuple[str, str, int]  # a question's id, its appearance and its seed
_assets = lru_cache(maxsize=1)(Assets)


@dataclass(frozen=True)
class Studio:
    """All that a worker process needs to make the same pictures as any other."""

    size: int | None = None
    backend: str = "2d"
    fonts: tuple[Path, ...] = ()
    backgrounds: tuple[Path, ...] = ()
    cutouts: tuple[Path, ...] = ()
    descriptions: tuple[Description, ...] = ()
    narrow: bool = True  # whether intervals are cut to one minor division

    def choose(self, names: Sequence[str]) -> list[str]:
        """Those named and those described, or else all the trained ones that the back end draws."""
        described = [register_description(one) for one in self.descriptions]
        known = {name.replace("_", " "): name for name in self.known()}
        wanted = [name.replace("_", " ") for name in [*names, *(name for name in described if name not in names)]]
        if unknown := [name for name in wanted if name not in known]:
            where = "" if self.backend == "2d" else f" in the {self.backend} back end"
            raise ValueError(f"unknown appearance {unknown[0]!r}{where}; known appearances are {', '.join(known)}")
        return [known[name] for name in wanted] or [name for name in appearances() if name in known.values()]

    def known(self) -> list[str]:
        load_plugins()
        return list(KINDS if self.backend == "2d" else _blender().APPEARANCES)

    def case(self, job: Job) -> Case:
        (key, name, seed), assets = job, _assets(self.fonts, self.backgrounds, self.cutouts)
        for description in self.descriptions:
            register_description(description)
        if self.backend == "2d":
            sample = generate(name, seed, assets, self.size)
        else:
            load_plugins()
            sample = _blender().generate(name, Chance(seed), assets, self.size)
        photo, kind, label = MadePhoto.of(key, sample.pixels), KINDS[name], _label(sample, self.narrow)
        question = Question(key, sample.question, photo, label, kind.design, kind.type.replace(" ", "_"))
        return Case(question, (sample.truth, *sample.others) if isinstance(sample.truth, Parts) else (), name)

    def cases(self, count: int, seed: int, names: Sequence[str] = (), workers: int = 1) -> Iterator[Case]:
        """The appearances in turn. A longer run starts with a shorter one, and `workers` changes nothing."""
        names, chance = self.choose(names), Chance(str(seed))
        _assets(self.fonts, self.backgrounds, self.cutouts)  # so that a bad file is reported before any is written
        jobs = ((f"{seed}_{number:05}", names[number % len(names)], chance.getrandbits(62)) for number in range(count))
        return map(self.case, jobs) if min(workers, count) <= 1 else self._shared_out(jobs, min(workers, count))

    def _shared_out(self, jobs: Iterator[Job], workers: int) -> Iterator[Case]:
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _use_one_thread)
        try:
            yield from pool.map(self.case, jobs, chunksize=4 if self.backend == "2d" else 1)
        finally:
            pool.shutdown(cancel_futures=True)


def _use_one_thread() -> None:
    cv2.setNumThreads(1)


def _blender() -> ModuleType:
    if not find_spec("bpy"):
        raise ValueError("the blender back end needs bpy: install gaugereader with its 'blender' extra")
    return import_module("baseline.synthetic.blender")


def appearances(held_out: bool = False) -> list[str]:
    """Those that training draws, or those that it never does."""
    load_plugins()
    return [name for name, kind in KINDS.items() if kind.weight is not None and (kind.weight == 0) == held_out]


def generate_cases(count: int, seed: int, names: Sequence[str] = ()) -> Iterator[Case]:
    """Cases for diagnosis, which allow each generator's whole tolerance."""
    return Studio(narrow=False).cases(count, seed, names)


def _label(sample: Sample, narrow: bool) -> IntervalLabel:
    low, high = interval(sample) if narrow else (sample.value - sample.tolerance, sample.value + sample.tolerance)
    if sample.is_time:
        return time_label(sample.value, (high - low) / 2)
    printed = UNITS[sample.unit].printed if sample.unit in UNITS else ()
    spellings = [form.lower() for form in printed if len(form) >= SHORTEST_SPELLING]
    units = {form.lower(): form for form in [*spellings, sample.unit]} if sample.unit else {}
    low, high = (round(float(f"{end:.12g}"), 8) for end in (low, high))
    return IntervalLabel((Candidate(low, high, tuple(sorted(units.values(), key=len))),))
