"""Answers every question of a data set with a reader, resuming where an earlier run stopped."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from baseline.benchmarks.answers import FAILED_REQUEST
from baseline.benchmarks.journal import Journal, entry_key
from baseline.benchmarks.predictions import Prediction, check_replaceable, write_predictions
from baseline.benchmarks.question import Question
from geometry.failure import Failure, Stage

IMAGES_PER_WORKER = 2  # held in memory at once: one being read, and the next
UNEXPECTED = "unexpected error"


class Result(Protocol):
    @property
    def answer(self) -> str: ...

    @property
    def confidence(self) -> float | None: ...

    @property
    def failure(self) -> Failure | None: ...


class AnyReader(Protocol):
    """What `predict_dataset` needs of a reader, which several threads call at once."""

    @property
    def fingerprint(self) -> str:
        """Differs between any two readers that could answer differently."""

    @property
    def description(self) -> str:
        """One line that says what system this is: its weights' checksum, initialisation and training budget."""

    def read(self, image: bytes, question: str, /) -> Result: ...


def predict_dataset(
    questions: Sequence[Question],
    reader: AnyReader,
    output: Path,
    *,
    workers: int | None = None,
    on_answer: Callable[[Question, Prediction], None] = lambda question, prediction: None,
    keep_journal: bool = False,
) -> list[Prediction]:
    """Write a predictions file in the order of the questions, and return its predictions.

    Args:
        workers: How many threads share the reader; by default, one for each core that the process may use.
        on_answer: Called in this thread once for each question, as its answer arrives or is found in the journal.
        keep_journal: Keep it after a finished run too, so that costly answers are never asked for twice.
    """
    fingerprint = reader.fingerprint  # first, so that bad weights leave nothing behind
    workers = workers or available_cores()
    check_replaceable(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    journal, answers = Journal(output), {}
    pool = ThreadPoolExecutor(workers)
    try:
        backlog = workers * IMAGES_PER_WORKER
        for question, prediction in _answers(questions, reader, fingerprint, journal, pool, backlog):
            answers[question.id] = prediction
            on_answer(question, prediction)
    finally:
        pool.shutdown(cancel_futures=True)  # after an interruption, start nothing more
    write_predictions(output, ((question.given_id, answers[question.id]) for question in questions), reader.description)
    if not keep_journal:
        journal.remove()
    return [answers[question.id] for question in questions]


def is_fault(prediction: Prediction) -> bool:
    """Whether the image was broken, a request failed or the reader raised, as opposed to a photo that is unreadable."""
    failure = prediction.failure
    return failure is not None and (failure.stage == Stage.INPUT or failure.reason.startswith(UNEXPECTED))


def _answers(
    questions: Sequence[Question], reader: AnyReader, fingerprint: str, journal: Journal, pool: Executor, backlog: int
) -> Iterator[tuple[Question, Prediction]]:
    """Each question with its prediction, as they finish. Images are fetched here, in order, which suits parquet."""
    pending: dict[Future[Prediction], tuple[Question, str]] = {}

    def finish(future: Future[Prediction]) -> tuple[Question, Prediction]:
        (question, key), prediction = pending.pop(future), future.result()
        if not is_fault(prediction):  # a fault may pass, so a resumed run tries again
            journal.add(key, prediction)
        return question, prediction

    for question in questions:
        try:
            image = question.image.load()
        except (OSError, ValueError) as error:
            yield question, Prediction("", 0.0, Failure(Stage.INPUT, getattr(error, "strerror", None) or str(error)))
            continue
        key = entry_key(fingerprint, question.text, image)
        if key in journal.earlier:
            yield question, journal.earlier[key]
            continue
        pending[pool.submit(prediction_for, reader, image, question.text)] = question, key
        if len(pending) >= backlog:
            yield from map(finish, wait(pending, return_when=FIRST_COMPLETED).done)
    yield from map(finish, as_completed(pending))


def prediction_for(reader: AnyReader, image: bytes, question: str) -> Prediction:
    try:
        result = reader.read(image, question)
        found = Prediction(
            result.answer, None if result.confidence is None else float(result.confidence), result.failure
        )
        return replace(found, answer="") if found.answer.startswith(FAILED_REQUEST) and not is_fault(found) else found
    except Exception as error:  # one image must not cost the other answers
        return Prediction("", 0.0, Failure(Stage.VALUE, f"{UNEXPECTED}: {type(error).__name__}: {error}"))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
