"""From a photo and a question to readings."""

import math
import os
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from baseline.choice import in_order_asked
from baseline.images import BadImage, ImageSource, open_image
from baseline.instruments.dial import Known
from baseline.question import Question, parse_question
from baseline.reading import Result
from baseline.report_dial import report_dial
from baseline.report_shapes import report_shapes
from baseline.shape_question import is_about_shapes
from baseline.stages import Stages
from baseline.units import unit_named
from geometry.contours import find_shapes, is_drawing_of
from geometry.failure import Failure, Stage
from geometry.parts import Parts
from geometry.plane import Array
from geometry.warp import Photo
from weights import Weights


class Reader:
    """Reads photos with one set of weights. Threads may share it.

    Args:
        weights: A folder that `gaugereader train` wrote, in place of the shipped weights.
        threads: For each run of a network; 0 uses every core.
        **stages: Replacements for any of `detect`, `pointer`, `ticks`, `ocr` and `value`; see `Stages`.
    """

    def __init__(self, weights: str | os.PathLike[str] | None = None, threads: int = 0, **stages: Any) -> None:
        found = Weights(weights)
        self.fingerprint = f"{version('gaugereader')} {found.checksum}"
        self.description = f"ours ({found.description})"
        self.stages = replace(Stages.load(found, threads), **stages)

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
        result = self.interpret(self.stages.parts(photo), parse_question(question), known, photo.size)
        if not result.readings and (shapes := find_shapes(photo.pixels)) and is_drawing_of(shapes, photo.pixels):
            return report_shapes(shapes, photo.size, question)
        return result

    def interpret(self, instruments: list[Parts], question: Question, known: Known, size: Array) -> Result:
        """Read parts that were already found, in a photo of this width and height."""
        solved = in_order_asked([(parts, self.stages.value(parts, question, known)) for parts in instruments], question)
        if not solved:
            return Result.failed(Failure(Stage.DETECT, "no dial was found"))
        readings, answers = zip(
            *(report_dial(parts, options, question, size) for parts, options in solved), strict=True
        )
        return Result(readings, answers[0], readings[0].failure)
