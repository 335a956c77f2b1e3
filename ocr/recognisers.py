"""The two recognisers: our small network, and PP-OCR, which is slower but has seen far more real print."""

from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.metadata import distribution

import numpy as np

from geometry.parts import TextBox
from geometry.plane import length
from geometry.warp import Photo
from ocr.alphabet import ALPHABET, CROP_HEIGHT, CROP_WIDTH, fold
from ocr.crops import crop_text
from ocr.ctc import Readings, decode
from weights.network import Network

Recogniser = Callable[[Photo, Sequence[TextBox]], list[Readings]]


class SmallRecogniser:
    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, photo: Photo, boxes: Sequence[TextBox]) -> list[Readings]:
        if not boxes:
            return []
        (logs,) = self._network(np.stack([crop_text(photo, box, CROP_HEIGHT, CROP_WIDTH) for box in boxes]))
        symbols = ["", *ALPHABET[1:]]
        return [decode(probabilities, symbols) for probabilities in np.exp(logs)]


class PaddleRecogniser:
    """The PP-OCRv6 recogniser that the rapidocr wheel carries."""

    HEIGHT = 48

    def __init__(self, threads: int) -> None:
        path = distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx")
        self._network = Network(str(path), threads)

    @cached_property
    def _symbols(self) -> list[str]:
        """Characters outside our alphabet count as blanks."""
        characters = self._network.session.get_modelmeta().custom_metadata_map["character"].split("\n")
        return ["", *map(fold, characters), ""]

    def __call__(self, photo: Photo, boxes: Sequence[TextBox]) -> list[Readings]:
        readings = []
        for box in boxes:  # one at a time: its cost grows with the width, which a batch would pad
            width = int(np.clip(np.ceil(4.8 * (length(box.right) / length(box.down) + 0.84)), 5, 32)) * 8
            crop = crop_text(photo, box, self.HEIGHT, width)[None, ..., ::-1]
            readings.append(decode(self._network(crop / np.float32(127.5) - 1)[0][0], self._symbols))
        return readings
