"""From a photo and a question to readings."""

import math
import os
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from baseline.choice import in_order_asked, is_graduated
from baseline.images import BadImage, ImageSource, open_image
from baseline.instruments.counted import counters_among, with_counters
from baseline.instruments.counter import with_decades
from baseline.instruments.dial_caliper import with_dial_calipers
from baseline.instruments.number import NumberReading
from baseline.instruments.scale import Known
from baseline.question import Question, parse_question
from baseline.reading import Result
from baseline.report_number import report_number
from baseline.report_scale import report_scale
from baseline.report_shapes import report_shapes
from baseline.shape_question import is_about_shapes
from baseline.stages import Stages, is_classic
from baseline.trust import LEAST_CONFIDENCE
from baseline.units import unit_named
from geometry.contours import find_shapes, is_drawing_of
from geometry.failure import Failure, Stage
from geometry.parts import Parts
from geometry.plane import Array
from geometry.regions import Instrument
from geometry.warp import Photo
from weights import Weights, describe_file


class Reader:
    """Reads photos with one set of weights. Threads may share it.

    Args:
        weights: A folder that `gaugereader train` wrote, in place of the shipped weights.
        threads: For each run of a network; 0 uses every core.
        pipeline: "ours", or "classic" for YOLO and EasyOCR, which needs its extra and its own `weights`.
        detector: A YOLO checkpoint to find the dials with.
        min_confidence: An instrument's reading with less is unsure: it has a `failure` and no `value`.
        **stages: Replacements for any of `detect`, `pointer`, `ticks`, `ocr` and `value`; see `Stages`. `ocr` may
            also be "easyocr".

    Attributes:
        description: One line for tables: the pipeline, its weights' checksum, initialisation and budget, and any swaps.
        fingerprint: Differs between readers that may answer differently. A replacement function counts by its name.
    """

    def __init__(
        self,
        weights: str | os.PathLike[str] | None = None,
        threads: int = 0,
        *,
        pipeline: str = "ours",
        detector: str | os.PathLike[str] | None = None,
        min_confidence: float = LEAST_CONFIDENCE,
        **stages: Any,
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"the least confidence must lie between 0 and 1, not {min_confidence}")
        self.min_confidence = min_confidence
        classic = is_classic(pipeline)
        engine = stages.pop("ocr") if isinstance(stages.get("ocr"), str) else None
        if engine not in (None, "easyocr"):
            raise ValueError(f"the only other OCR engine is 'easyocr', not {engine!r}")
        if classic and weights is None:
            raise ValueError(
                "the classic pipeline's weights are not shipped: make them with"
                " `gaugereader train --pipeline classic -o DIR`, and pass --weights DIR"
            )
        found = Weights(weights)
        self.stages = replace((Stages.classic if classic else Stages.load)(found, threads), **stages)
        swaps = [f"{name} by {getattr(one, '__name__', type(one).__name__)}" for name, one in sorted(stages.items())]
        if detector is not None:
            self.stages = self.stages.with_detector(Path(detector), threads)
            swaps.append(f"detect by {describe_file(Path(detector))}")
        if engine and not classic:
            self.stages = self.stages.with_easyocr(threads)
        if engine or (classic and "ocr" not in stages):
            swaps.append(f"ocr by pretrained EasyOCR {version('easyocr')}")
        self.description = "; ".join([f"{pipeline} ({found.description})", *swaps])
        self.fingerprint = " ".join([version("gaugereader"), found.checksum, str(min_confidence), *swaps])

    def read(
        self,
        image: ImageSource,
        question: str = "",
        *,
        range: tuple[float, float] | None = None,
        unit: str | None = None,
    ) -> Result:
        """Read every instrument in a photo. A photo that can't be opened or read gives a result with a `failure`.

        Args:
            image: A path, a file's bytes, a PIL image, or an RGB array.
            question: Picks the instrument, the scale and the unit to answer in.
            range: The values at the first and last tick, clockwise, for a gauge whose numerals are worn.
            unit: The unit of the gauge's scale, where the face doesn't show it.
        """
        if range and not (all(map(math.isfinite, range)) and range[0] != range[1]):
            raise ValueError(f"a range needs two different finite numbers, not {range}")
        known = Known(range, unit_named(unit) if unit else None)
        try:
            photo = Photo(open_image(image))
        except BadImage as error:
            return Result.failed(Failure(Stage.INPUT, str(error)))
        if is_about_shapes(question):
            return report_shapes(find_shapes(photo.pixels), photo.size, question)
        asked = parse_question(question)
        result = self.interpret(self.stages.parts(photo, asked.expected), asked, known, photo.size)
        if asked.expected or any(one.working or is_graduated(one.parts) for one in result.readings):
            return result
        shapes = find_shapes(photo.pixels)
        return report_shapes(shapes, photo.size, question) if shapes and is_drawing_of(shapes, photo.pixels) else result

    def interpret(self, instruments: list[Parts], question: Question, known: Known, size: Array) -> Result:
        """Read parts that were already found, in a photo of this width and height."""
        counters = counters_among(instruments)
        decades = [parts for parts in instruments if parts.region.kind == Instrument.DECADE and parts not in counters]
        solved = [
            (one, self.stages.value(one, question, known)) for one in instruments if one not in counters + decades
        ]
        solved = with_decades(with_counters(with_dial_calipers(solved), counters), decades, question, known)
        if not (solved := in_order_asked(solved, question)):
            return Result.failed(Failure(Stage.DETECT, "no instrument was found"))
        reports = (
            report_number(parts, one, size, self.min_confidence)
            if isinstance(one, NumberReading)
            else report_scale(parts, one, question, size, self.min_confidence)
            for parts, one in solved
        )
        readings, answers = zip(*reports, strict=True)
        return Result(readings, answers[0], readings[0].failure)
