"""Diagnosis with geometry labels: put the truth in place of each stage, and see what the answer does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from baseline.benchmarks.photos import FilePhoto
from baseline.benchmarks.question import Question
from baseline.diagnosis.blame import AMBIGUOUS, SEVERAL, Blame
from baseline.diagnosis.metrics import Metrics, detection_metrics, part_metrics
from baseline.labels import LABELS_FILE, load_labels
from baseline.stages import Stages
from baseline.synthetic.folder import Case
from geometry.failure import Stage
from geometry.parts import Parts, Text, TextKind
from geometry.warp import Face, Photo
from ocr.alphabet import fold

FIELDS = {Stage.POINTER: ("pivot", "pointers"), Stage.TICKS: ("ticks",), Stage.OCR: ("texts",)}  # of `Parts`
SWAPPED = (Stage.DETECT, *FIELDS)


def with_truth(questions: Sequence[Question]) -> list[Case]:
    """Each question with its photo's geometry labels, from a labels file in the photo's folder or the one above."""
    paths = [question.image.path for question in questions if isinstance(question.image, FilePhoto)]
    folders = {folder for path in paths for folder in path.absolute().parents[:2]}
    labelled = sorted(folder for folder in folders if (folder / LABELS_FILE).is_file())
    truths = {FilePhoto.under(one, row.image).key: row.instruments for one in labelled for row in load_labels(one)}
    return [Case(question, truths.get(question.image.key, ()) if truths else ()) for question in questions]


@dataclass(frozen=True)
class Swaps:
    """Whether the answer is right with the truth in place of each stage alone, and of all of them."""

    right: dict[Stage, bool]
    all_right: bool
    detected: bool  # whether the instrument asked about was found
    metrics: Metrics

    def blame(self) -> Blame:
        """For an answer that is wrong."""
        fixing = [stage for stage in FIELDS if self.right[stage]]
        # Another region changes what every later stage sees, so it may put right a slip that was theirs.
        if self.right[Stage.DETECT] and not (self.detected and fixing):
            return Blame(Stage.DETECT.value, "the true region makes it right")
        if len(fixing) > 1:
            return Blame(AMBIGUOUS, f"the truth for {' or '.join(fixing)} makes it right")
        if fixing:
            return Blame(fixing[0].value, f"the truth for {fixing[0]} makes it right")
        if self.all_right:
            return Blame(SEVERAL, "only the truth for several stages makes it right")
        return Blame(Stage.VALUE.value, "it is wrong with the truth for every other stage")

    def cancelling(self) -> list[Stage]:
        """For an answer that is right: the stages whose error made up for another's, so that their truth spoils it.

        The true region is left out: it gives the later stages a new view, and so new errors.
        """
        return [stage for stage in FIELDS if not self.right[stage]] if self.all_right else []


def _as_recognised(text: Text) -> Text:
    """Labels have the print as it stands, such as "0,5". The value stage takes it as the recognisers spell it."""
    if text.box.kind >= TextKind.DIGIT:
        return text
    return replace(text, readings=tuple((fold(string), probability) for string, probability in text.readings))


def swap_in_truth(
    stages: Stages, photo: Photo, found: list[Parts], truth: Sequence[Parts], is_right: Callable[[list[Parts]], bool]
) -> Swaps:
    """`truth` has the instrument asked about first. `is_right` judges the answer that some parts give."""
    truth = [replace(true, texts=tuple(map(_as_recognised, true.texts))) for true in truth]
    in_true_regions = [stages.parts_of(Face.of(photo, true.region)) for true in truth]

    def swapped(parts: Parts, fields: tuple[str, ...]) -> Parts:
        true = next((one for one in truth if one.region.matches(parts.region)), parts)
        return replace(parts, **{field: getattr(true, field) for field in fields})

    right = {Stage.DETECT: is_right(in_true_regions)}
    right |= {stage: is_right([swapped(parts, fields) for parts in found]) for stage, fields in FIELDS.items()}
    regions = [parts.region for parts in found]
    metrics = detection_metrics(regions, [true.region for true in truth]) | part_metrics(in_true_regions[0], truth[0])
    return Swaps(right, is_right(list(truth)), any(map(truth[0].region.matches, regions)), metrics)
