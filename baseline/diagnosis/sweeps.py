"""Sweeps: sets of questions that differ in one respect, each diagnosed and perhaps exported."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from baseline.benchmarks.subsets import subset
from baseline.diagnosis.blame import unsupported
from baseline.diagnosis.degradations import DEGRADATIONS, degraded
from baseline.diagnosis.findings import Finding
from baseline.question import parse_question
from baseline.shape_question import is_about_shapes
from baseline.synthetic.cases import appearances, generate_cases
from baseline.synthetic.folder import Case, MadePhoto, write_folder
from geometry.failure import Stage

APPEARANCE, DOMAIN, ALL = "appearance", "domain", "all"
NAMES = (*DEGRADATIONS, APPEARANCE, DOMAIN)
UNSPOILT = "none"

Plan = dict[str, tuple[float, ...]]  # the levels of each sweep


@dataclass(frozen=True)
class Sweep:
    name: str
    title: str
    measure: str  # what tells its sets apart
    sets: dict[str, list[Finding]]


def parse_sweeps(words: Iterable[str]) -> Plan:
    """From words such as "blur", "tilt=20,40" and "all"."""
    plan: Plan = {}
    for word in words:
        name, given, levels = word.strip().lower().partition("=")
        if name not in (*NAMES, ALL) or (given and name not in DEGRADATIONS):
            raise ValueError(f"unknown sweep {word!r}; choose from {', '.join(NAMES)} or {ALL}, or write tilt=20,40")
        for one in NAMES if name == ALL else [name]:
            plan.setdefault(one, DEGRADATIONS[one].levels if one in DEGRADATIONS else ())
        if given:
            plan[name] = tuple(dict.fromkeys(_level(name, level) for level in levels.split(",")))
    return plan


def _level(name: str, text: str) -> float:
    low, high = DEGRADATIONS[name].limits
    if not (text.strip().replace(".", "", 1).isdecimal() and low <= float(text) <= high):
        raise ValueError(f"a level of {name} ({DEGRADATIONS[name].measure}) is from {low:g} to {high:g}, not {text!r}")
    return float(text)


def _sample(cases: Sequence[Case], findings: Sequence[Finding], size: int) -> list[Case]:
    """Turning or tilting a picture changes which instrument is the left one, and the ratios between shapes."""
    fit = [
        finding.question
        for finding in findings
        if not (finding.blame and finding.blame.stage == Stage.INPUT)
        and not unsupported(finding.question)
        and not (parse_question(finding.question.text).place or is_about_shapes(finding.question.text))
    ]
    if not fit:
        raise ValueError("no question can be swept: each is unreadable, unsupported, about shapes, or names a place")
    chosen = {question.id for question in subset(fit, None, size)}
    return [case for case in cases if case.question.id in chosen]


def run_sweeps(
    plan: Plan,
    cases: Sequence[Case],
    findings: Sequence[Finding],
    examine: Callable[[str, Sequence[Case]], list[Finding]],
    *,
    size: int,
    seed: int,
    export: Path | None = None,
) -> Iterator[Sweep]:
    """`findings` are those of the data set's own `cases`. `examine` takes a set's name and its cases."""

    def run(name: str, swept: Iterable[Case]) -> list[Finding]:
        swept = list(swept)
        if export:
            write_folder(export / name, swept)
        return [_without_photo(finding) for finding in examine(name, swept)]

    @cache
    def spoilt(name: str | None, level: float = 0) -> list[Finding]:
        swept = (degraded(case, name, level, seed) for case in _sample(cases, findings, size))
        return run(f"{name}-{level:g}" if name else UNSPOILT, swept)

    @cache
    def generated(name: str) -> list[Finding]:
        return run(name, generate_cases(size, seed, appearances(held_out=name == "held-out")))

    for name, levels in plan.items():
        if name == APPEARANCE:
            sets = {look: generated(look) for look in ("familiar", "held-out")}
            yield Sweep(name, "Familiar against held-out appearances", "generated pictures", sets)
        elif name == DOMAIN:
            supported = [finding for finding in findings if not unsupported(finding.question)]
            sets = {"synthetic": _by_value(generated("familiar")), "this data set": _by_value(supported)}
            yield Sweep(name, "Synthetic against this data set, by value labels alone", "pictures", sets)
        else:
            sets = {UNSPOILT: spoilt(None)} | {f"{level:g}": spoilt(name, level) for level in levels}
            yield Sweep(name, f"Sweep of {name}", DEGRADATIONS[name].measure, sets)


def _without_photo(finding: Finding) -> Finding:
    """Swept photos are not drawn, and thousands of them would fill the memory."""
    question = finding.question
    return replace(finding, question=replace(question, image=MadePhoto(question.image.name, b"")))


def _by_value(findings: Iterable[Finding]) -> list[Finding]:
    return [replace(finding, blame=finding.by_value or finding.blame) for finding in findings]
