"""The ocr stage by EasyOCR, which finds and reads the print on a face's view."""

import re
import warnings
from dataclasses import replace

import numpy as np

from geometry.parts import Text, TextBox, TextKind, Ticks
from geometry.plane import Array, bearing, length, transform, wrap
from geometry.regions import Region
from geometry.warp import Face
from ocr.alphabet import fold

FETCH = """python -c "import easyocr; easyocr.Reader(['en'])\""""
SMALLEST_PX = 5  # EasyOCR's own 20 drops lone digits
LEAST_PROBABILITY = 0.001
INK_SHARE = 0.65  # of the height of EasyOCR's boxes, which have margins
LONGEST_UNIT = 6  # characters
SAME_MARK_DEG = 7  # how far a numeral's middle may lie from its mark
NEAR_MARKS = 5


def text_box(corners: Array, kind: TextKind, pivot: Array) -> TextBox:
    """The print inside (4, 2) corners that run clockwise from its top left."""
    centre, right, down = corners.mean(axis=0), (corners[1] - corners[0]) / 2, (corners[3] - corners[0]) / 2
    return TextBox(centre, right, down * INK_SHARE, kind, centre, pivot)


def anchor_of(centre: Array, region: Region, pivot: Array, ticks: Ticks) -> Array:
    """The major mark in line with a numeral; or else the numeral, projected from the pivot onto the marks' ring."""
    if not len(ticks.points):
        return centre
    straighten = np.linalg.inv(region.axes)
    numeral, marks = (centre - pivot) @ straighten, (ticks.points - pivot) @ straighten
    costs = length(marks - numeral) / np.sqrt(ticks.major + 0.01)
    in_line = (abs(wrap(bearing(marks) - bearing(numeral))) < SAME_MARK_DEG) & (ticks.major > 0.1)
    if in_line.any():
        return ticks.points[in_line][costs[in_line].argmin()]
    ring = np.median(length(marks[np.argsort(costs)[:NEAR_MARKS]]))
    return pivot + (centre - pivot) * ring / (length(numeral) + 1e-9)


def kind_of(text: str) -> TextKind:
    if re.fullmatch(r"[-+.\d]+", text):
        return TextKind.NUMERAL
    return TextKind.UNIT if len(text) <= LONGEST_UNIT else TextKind.WORD


class EasyOcr:
    """Never downloads: its weights must be where EasyOCR keeps them."""

    def __init__(self, threads: int) -> None:
        try:
            import easyocr
            import torch
        except ModuleNotFoundError as error:
            raise ValueError(f"EasyOCR needs {error.name}: install gaugereader with its 'classic' extra") from None
        if threads:
            torch.set_num_threads(threads)
        warnings.filterwarnings("ignore", ".*pin_memory")  # EasyOCR asks for it on every crop, with or without a GPU
        try:
            with warnings.catch_warnings(action="ignore"):  # torch deprecates the quantisation that it uses
                self._reader = easyocr.Reader(["en"], download_enabled=False, verbose=False)
        except FileNotFoundError as error:
            raise ValueError(f"EasyOCR's weights are not here ({error}). Fetch them once with: {FETCH}") from None

    def __call__(self, face: Face, pivot: Array, ticks: Ticks) -> tuple[Text, ...]:
        """EasyOCR doesn't know which mark a numeral labels, so that comes from the pivot and the ticks."""
        texts = []
        for corners, string, probability in self._reader.readtext(face.view.pixels, min_size=SMALLEST_PX):
            if (string := fold(string)) and probability > LEAST_PROBABILITY:
                box = text_box(transform(face.view.to_photo, corners), kind_of(string), pivot)
                anchor = anchor_of(box.centre, face.region, pivot, ticks)
                texts.append(Text(replace(box, anchor=anchor), ((string, min(1.0, float(probability))),)))
        return tuple(texts)
