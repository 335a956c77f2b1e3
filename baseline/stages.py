"""The five stages. Any of them can be replaced by a callable of the same type, or by the truth."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from baseline.instruments.kinds import read_instrument
from baseline.instruments.number import Solution
from baseline.instruments.scale import Known
from baseline.own_stages import OwnStages
from baseline.question import Question
from detectors import yolo_stages
from detectors.yolo import Yolo
from geometry.parts import Parts, Pointer, Text, Ticks
from geometry.plane import Array
from geometry.regions import Instrument
from geometry.warp import Face, Photo
from ocr.easy import EasyOcr
from weights import YOLO, Weights

PointerStage = Callable[[Face], tuple[Array, tuple[Pointer, ...]]]  # the pivot, and the candidates
TicksStage = Callable[[Face], Ticks]
OcrStage = Callable[[Face], tuple[Text, ...]]


def _easyocr(pointer: PointerStage, ticks: TicksStage, threads: int) -> OcrStage:
    read = EasyOcr(threads)
    return lambda face: read(face, pointer(face)[0], ticks(face))


def is_classic(pipeline: str) -> bool:
    if pipeline not in ("ours", "classic"):
        raise ValueError(f"the pipeline is 'ours' or 'classic', not {pipeline!r}")
    return pipeline == "classic"


@dataclass(frozen=True)
class Stages:
    """All coordinates that go in or come out are pixels of the upright photo."""

    detect: Callable[[Photo], list[Face]]
    pointer: PointerStage
    ticks: TicksStage
    ocr: OcrStage
    value: Callable[[Parts, Question, Known], Solution] = read_instrument

    @classmethod
    def load(cls, weights: Weights, threads: int) -> "Stages":
        own = OwnStages(weights, threads)
        return cls(own.detect, own.pointer, own.ticks, own.ocr)

    @classmethod
    def classic(cls, weights: Weights, threads: int) -> "Stages":
        """One YOLO model for dials, pointers and marks, and EasyOCR."""
        yolo = Yolo(weights.path(YOLO), threads)
        pointer, ticks = partial(yolo_stages.find_pointers, yolo), partial(yolo_stages.find_ticks, yolo)
        return cls(partial(yolo_stages.find_dials, yolo), pointer, ticks, _easyocr(pointer, ticks, threads))

    def with_detector(self, checkpoint: Path, threads: int) -> "Stages":
        yolo = Yolo(checkpoint, threads)
        yolo_stages.dial_labels(yolo.labels)  # refuse a model without dials now, not at the first photo
        return replace(self, detect=partial(yolo_stages.find_dials, yolo))

    def with_easyocr(self, threads: int) -> "Stages":
        return replace(self, ocr=_easyocr(self.pointer, self.ticks, threads))

    def parts(self, photo: Photo, expected: Collection[Instrument] = ()) -> list[Parts]:
        """Everything that can be seen. An instrument whose kind is in doubt is taken for an expected one."""
        return [self.parts_of(replace(face, region=face.region.likeliest(expected))) for face in self.detect(photo)]

    def parts_of(self, face: Face) -> Parts:
        return Parts(face.region, *self.pointer(face), self.ticks(face), self.ocr(face))
