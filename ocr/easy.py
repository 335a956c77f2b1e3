"""The ocr stage by EasyOCR: its own text detector on the face's view, then its own recogniser."""

import re
import warnings
from dataclasses import replace

import cv2
import numpy as np

from geometry.parts import Region, Text, TextBox, TextKind, Ticks
from geometry.plane import Array, bearing, length, normal, normalised, wrap
from geometry.warp import Face, Photo
from ocr.alphabet import fold
from ocr.crops import crop_text

FETCH = """python -c "import easyocr; easyocr.Reader(['en'])\""""
# Lower than EasyOCR's 0.7 for text, which loses lone digits; higher than its 0.4 for links, which joins numerals.
THRESHOLDS = {"text_threshold": 0.5, "low_text": 0.35, "link_threshold": 0.5}
CROP_HEIGHT = 64
INK_SHARE = 0.75  # of a detected box's height
MOST_BOXES = 60
SURE = 0.8  # a text read with less is tried along its ring too
LONGEST_UNIT = 6  # characters
SAME_MARK_DEG = 7  # how far a numeral's middle may lie from its mark
NEAR_MARKS = 5


def text_box(corners: Array, pivot: Array) -> TextBox:
    """The box with these (4, 2) corners in order. It reads along a clearly longer side, or else the more level one."""
    sides = (corners[1] - corners[0]) / 2, (corners[3] - corners[0]) / 2
    right, other = sorted(sides, key=lambda side: -length(side) * (1 + abs(normalised(side)[0])))
    right = right if right[0] >= 0 else -right
    down = normal(normalised(right)) * length(other)
    centre, trim = corners.mean(axis=0), 1 - INK_SHARE
    return TextBox(centre, right + normal(down) * trim, down * INK_SHARE, TextKind.WORD, centre, pivot)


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
        reader, view = self._reader, face.view
        # `detect` would level these boxes and join neighbours into lines, which suits pages but not rings of numerals.
        (found,) = reader.get_textbox(
            reader.detector, view.pixels, max(view.pixels.shape), 1.0, poly=False, device=reader.device, **THRESHOLDS
        )
        texts = []
        for corners in found[:MOST_BOXES]:
            box = replace(text_box(corners.reshape(4, 2).astype(float), pivot).moved(view.to_photo), home=pivot)
            if box.height > 0 and length(box.right) > 0 and (text := self._read(face.photo, box)).readings:
                anchor = anchor_of(box.centre, face.region, pivot, ticks)
                texts.append(Text(replace(text.box, kind=kind_of(text.best), anchor=anchor), text.readings))
        return tuple(texts)

    def _read(self, photo: Photo, box: TextBox) -> Text:
        trials = [(*self._recognise(photo, box), box)]
        if trials[0][1] < SURE and length(box.centre - box.home) > 0:
            along = box.facing(normal(normalised(box.centre - box.home)))
            trials.append((*self._recognise(photo, along), along))
        trials.sort(key=lambda trial: -trial[1])
        readings = {text: probability for text, probability, _ in reversed(trials) if text and probability > 0.001}
        return Text(trials[0][2], tuple(sorted(readings.items(), key=lambda reading: -reading[1])))

    def _recognise(self, photo: Photo, box: TextBox) -> tuple[str, float]:
        width = int(CROP_HEIGHT * np.clip(0.8 * (length(box.right) / length(box.down) + 0.84), 0.5, 12))
        grey = cv2.cvtColor(crop_text(photo, box, CROP_HEIGHT, width), cv2.COLOR_RGB2GRAY)
        ((_, text, probability),) = self._reader.recognize(grey, contrast_ths=0)
        return fold(text), min(1.0, float(probability))
