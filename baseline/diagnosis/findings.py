"""Reads questions, and diagnoses each as far as its labels allow."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from baseline.benchmarks.predict import IMAGES_PER_WORKER, UNEXPECTED, available_cores
from baseline.benchmarks.question import Question
from baseline.diagnosis.attribution import attribute
from baseline.diagnosis.blame import Blame, unsupported
from baseline.diagnosis.changes import dials_in
from baseline.diagnosis.swaps import Swaps, swap_in_truth
from baseline.images import open_image
from baseline.instruments.scale import Known
from baseline.pipeline import Reader
from baseline.question import parse_question
from baseline.reading import Result
from baseline.synthetic.folder import Case
from geometry.failure import Failure, Stage
from geometry.parts import Parts
from geometry.plane import Pixels
from geometry.regions import Region
from geometry.warp import Face, Photo


@dataclass(frozen=True)
class Finding:
    """One question's diagnosis.

    Attributes:
        blame: None if the answer is right or, where there is no label, trusted.
        by_value: The blame that the value label alone gives, where `blame` comes from geometry labels.
    """

    question: Question
    result: Result
    blame: Blame | None
    swaps: Swaps | None = None
    by_value: Blame | None = None

    @property
    def cancelling(self) -> list[Stage]:
        return self.swaps.cancelling() if self.swaps and self.blame is None else []

    def to_json(self) -> dict[str, Any]:
        question, blame, failure = self.question, self.blame, self.result.failure
        row: dict[str, Any] = {"stage": blame and blame.stage, "cause": blame and blame.cause}
        row |= {"correct": None if question.label is None else blame is None, "answer": self.result.answer}
        row |= {"confidence": self.result.confidence, "failure": None if failure is None else failure.to_json()}
        row |= {"design": question.design, "type": question.type}
        if self.swaps:
            right = {stage.value: one for stage, one in self.swaps.right.items()}
            row |= {"right_with_truth": right | {"all": self.swaps.all_right}}
            row |= {"cancelling": self.cancelling, "stage_by_value": self.by_value and self.by_value.stage}
        return row


def examine(reader: Reader, case: Case, pixels: Pixels) -> Finding:
    """The reader gets the pixels and the question's text, and nothing else."""
    question, label, photo = case.question, case.question.label, Photo(pixels)
    result, asked = reader.read(pixels, question.text), parse_question(question.text)
    if label is None:
        return Finding(question, result, None if result.failure is None else Blame.of(result.failure))

    def interpret(instruments: list[Parts]) -> Result:
        return reader.interpret(instruments, asked, Known(), photo.size)

    def look(region: Region) -> Parts:
        return reader.stages.parts_of(Face.of(photo, region))

    right = label.judge(result.answer).correct
    blame = None if right else unsupported(question) or attribute(result, label, interpret, look)
    if not case.truth or unsupported(question):
        return Finding(question, result, blame)
    found = [reading.parts for reading in result.readings if isinstance(reading.parts, Parts)] + [*dials_in(result)]
    swaps = swap_in_truth(
        reader.stages, photo, found, case.truth, lambda one: label.judge(interpret(one).answer).correct
    )
    return Finding(question, result, blame and swaps.blame(), swaps, blame)


def examine_all(reader: Reader, cases: Iterable[Case], workers: int | None = None) -> Iterator[Finding]:
    """In order. Images are fetched in this thread, which suits parquet, and few are held at once."""
    pending, workers = deque[Future[Finding]](), workers or available_cores()
    with ThreadPoolExecutor(workers) as pool:
        for case in cases:
            try:
                pending.append(pool.submit(_examine_file, reader, case, case.question.image.load()))
            except (OSError, ValueError) as error:
                pending.append(pool.submit(_unopened, case, error))
            if len(pending) >= workers * IMAGES_PER_WORKER:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _examine_file(reader: Reader, case: Case, content: bytes) -> Finding:
    try:
        pixels = open_image(content)
    except ValueError as error:
        return _unopened(case, error)
    try:
        return examine(reader, case, pixels)
    except Exception as error:  # one image must not cost the whole report
        return _failed(case, Failure(Stage.VALUE, f"{UNEXPECTED}: {type(error).__name__}: {error}"))


def _unopened(case: Case, error: Exception) -> Finding:
    return _failed(case, Failure(Stage.INPUT, getattr(error, "strerror", None) or str(error)))


def _failed(case: Case, failure: Failure) -> Finding:
    return Finding(case.question, Result.failed(failure), Blame.of(failure))
