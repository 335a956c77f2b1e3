"""Accuracy before and after a run, on pictures that it never trained on."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from baseline.benchmarks.predict import prediction_for
from baseline.benchmarks.question import Question
from baseline.benchmarks.score import Estimate
from baseline.images import BadImage, open_image
from baseline.labels import PhotoLabels
from baseline.pipeline import Reader
from baseline.synthetic.cases import generate_cases
from baseline.training.progress import Meter, on_all_cores
from baseline.training.sources import Source
from geometry.parts import Parts, Pointer, Role
from geometry.plane import length
from geometry.regions import Strip
from geometry.warp import Photo

SEED = 982_451_653  # training seeds its pictures with text, so it never draws these
NAMED_PICTURES, OTHER_PICTURES = 40, 2  # for each appearance
POINTER_DEG = 3.0
LEVEL_SHARE = POINTER_DEG / 270  # of a straight scale's length: as much of it as of a usual dial
TABLE_WIDTH = 110


def generated(named: Sequence[str], others: Sequence[str]) -> list[Source]:
    groups = [(name, [name], NAMED_PICTURES) for name in named]
    groups += [("other generated instruments", list(others), OTHER_PICTURES * len(others))] if others else []
    return [Source(title, [case.question for case in generate_cases(n, SEED, names)]) for title, names, n in groups]


def _answered(question: Question, reader: Reader) -> list[bool]:
    assert question.label
    try:
        image = question.image.load()
    except (OSError, ValueError):
        return [False]
    return [question.label.judge(prediction_for(reader, image, question.text).answer).correct]


def _agree(true: Pointer, found: Pointer, parts: Parts) -> bool:
    if isinstance(strip := parts.region, Strip):
        gaps = [
            abs((end - true.tip) @ strip.direction) for end in (found.tip, found.base)[: 1 + (true.role == Role.OBJECT)]
        ]
        return bool(min(gaps) <= LEVEL_SHARE * length(np.subtract(*strip.ends)))
    return bool(true.direction @ found.direction >= np.cos(np.radians(POINTER_DEG)))


def pointers_found(parts: Parts, found: Sequence[Pointer]) -> bool:
    """Whether the best candidate for each labelled role lies on a labelled pointer of that role."""
    for role in {pointer.role for pointer in parts.pointers}:
        best = max((one for one in found if one.role == role), key=lambda one: one.score, default=None)
        if not (best and any(_agree(true, best, parts) for true in parts.pointers if true.role == role)):
            return False
    return True


def _located(labels: PhotoLabels, reader: Reader) -> list[bool]:
    try:
        faces = reader.stages.detect(Photo(open_image(labels.image)))
    except BadImage:
        faces = []

    def is_found(parts: Parts) -> bool:
        same = (face for face in faces if face.region.matches(parts.region))
        if not (face := max(same, key=lambda face: face.region.score, default=None)):
            return False
        face = replace(face, region=face.region.likeliest([parts.region.kind]))
        return pointers_found(parts, reader.stages.pointer(face)[1])

    return list(map(is_found, labels.instruments))


def _credits(sources: Sequence[Source], reader: Reader, doing: str, meter: Meter) -> list[list[bool]]:
    jobs: list[tuple[int, Callable[[Reader], list[bool]]]] = []
    for index, source in enumerate(sources):
        jobs += [(index, partial(_answered, question)) for question in source.questions]
        jobs += [(index, partial(_located, labels)) for labels in source.labels]
    credits: list[list[bool]] = [[] for _ in sources]
    for index, some in on_all_cores(lambda job: (job[0], job[1](reader)), jobs, doing, meter):
        credits[index] += some
    return credits


def before_and_after(sources: Sequence[Source], before: Reader | None, after: Reader, meter: Meter) -> str:
    """A table with a row for each source. `before` is None for a run that did not start from a reader's weights."""
    earlier = _credits(sources, before, "Checking the starting weights", meter) if before else [[] for _ in sources]
    later = _credits(sources, after, "Checking the new weights", meter)
    table = Table(box=box.ASCII2)
    for heading in ("held out", "test"):
        table.add_column(heading, overflow="fold")
    for heading in ("n", "before % (95% CI)", "after % (95% CI)"):
        table.add_column(heading, justify="right")
    for source, *both in zip(sources, earlier, later, strict=True):
        test = "value" if source.questions else "pointer" if source.labels else "under 5 photos"
        table.add_row(Text(source.name), test, str(len(both[1])), *(str(Estimate.of(c)) if c else "-" for c in both))
    Console(file=(text := io.StringIO()), width=TABLE_WIDTH, color_system=None).print(table)
    return text.getvalue()
