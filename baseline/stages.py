"""The five stages. Any of them can be replaced by a callable of the same type, or by the truth."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from baseline.instruments.dial import DialReading, Known, read_dial
from baseline.question import Question
from detectors.dials import find_dials
from detectors.maps import GeometryNetwork
from detectors.pointers import find_pointers
from detectors.texts import find_text_boxes
from detectors.ticks import find_ticks
from geometry.failure import Failure
from geometry.parts import Parts, Pointer, Text, Ticks
from geometry.plane import Array
from geometry.warp import Face, Photo
from ocr.reading import read_texts
from ocr.recognisers import PaddleRecogniser, SmallRecogniser
from weights import GEOMETRY, TEXT, Weights
from weights.network import Network


@dataclass(frozen=True)
class Stages:
    """All coordinates that go in or come out are pixels of the upright photo."""

    detect: Callable[[Photo], list[Face]]
    pointer: Callable[[Face], tuple[Array, tuple[Pointer, ...]]]  # the pivot, and the candidates
    ticks: Callable[[Face], Ticks]
    ocr: Callable[[Face], tuple[Text, ...]]
    value: Callable[[Parts, Question, Known], list[DialReading] | Failure] = read_dial

    @classmethod
    def load(cls, weights: Weights, threads: int) -> "Stages":
        geometry = GeometryNetwork(Network(weights.read(GEOMETRY), threads))
        quick, careful = SmallRecogniser(Network(weights.read(TEXT), threads)), PaddleRecogniser(threads)
        return cls(
            detect=partial(find_dials, geometry),
            pointer=partial(find_pointers, geometry),
            ticks=partial(find_ticks, geometry),
            ocr=lambda face: read_texts(quick, careful, face.photo, find_text_boxes(geometry, face)),
        )

    def parts(self, photo: Photo) -> list[Parts]:
        """Everything that can be seen without knowing the question."""
        return [self.parts_of(face) for face in self.detect(photo)]

    def parts_of(self, face: Face) -> Parts:
        return Parts(face.region, *self.pointer(face), self.ticks(face), self.ocr(face))
