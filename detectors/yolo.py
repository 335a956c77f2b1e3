"""An ultralytics model, kept offline, and what it finds in a view."""

import os
import threading
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from geometry.plane import Array
from geometry.warp import View

LEAST_SCORE = 0.01  # stages pass on scored candidates, so faint ones are kept
MOST_FOUND = 200
MOST_OVERLAP = 0.5
# ultralytics reads these as it is imported. Without them it reports usage, installs packages, and runs any pickle.
_OFFLINE = {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "false", "ULTRALYTICS_SAFE_LOAD": "1", "YOLO_VERBOSE": "false"}


class Label(StrEnum):
    """The classes of the classic pipeline's model, in order."""

    DIAL = "dial"
    POINTER = "pointer"
    SET_HAND = "set hand"
    HUB = "hub"
    MARK = "mark"  # a major tick


@dataclass(frozen=True, eq=False)
class Found:
    """One object, in the pixels of a view."""

    label: str
    score: float
    box: Array  # (2, 2): the top left and bottom right corners
    mask: np.ndarray | None = None  # the view's height and width; None from a model that finds boxes only

    @property
    def centre(self) -> Array:
        return self.box.mean(axis=0)


def import_ultralytics() -> ModuleType:
    os.environ.update(_OFFLINE)
    try:
        import torch  # noqa: F401  (first, or ultralytics would limit it to one thread)
        import ultralytics
    except ModuleNotFoundError as error:
        raise ValueError(f"YOLO needs {error.name}: install gaugereader with its 'classic' extra") from None
    return ultralytics


def open_yolo(path: Path) -> Any:
    """The `ultralytics.YOLO` in a checkpoint on disk."""
    if not (path.is_file() and path.suffix == ".pt"):  # ultralytics would try to download it
        raise ValueError(f"{path} is not a YOLO checkpoint: that is a .pt file on disk")
    ultralytics = import_ultralytics()
    try:
        return ultralytics.YOLO(path.resolve())
    except Exception as error:  # a foreign file can fail anywhere in unpickling
        raise ValueError(f"{path} is not a YOLO checkpoint that can be loaded safely ({error})") from None


class Yolo:
    """Finds objects in views. Threads may share it, and stages that look at the same view share one run."""

    def __init__(self, path: Path, threads: int) -> None:
        self._model, self._lock = open_yolo(path), threading.Lock()
        if self._model.task not in ("detect", "segment"):
            raise ValueError(f"{path} is a {self._model.task} model, not one that detects or segments")
        self.labels: list[str] = list(self._model.names.values())
        self.size = int(np.max(self._model.overrides.get("imgsz", 640)))  # the side of its training pictures
        self.find = lru_cache(maxsize=32)(self._find)

        import torch

        threads = threads or torch.get_num_threads()
        self._find(View(np.zeros((64, 64, 3), np.uint8), np.eye(3)))  # its first run sets torch's threads
        torch.set_num_threads(threads)

    def _find(self, view: View) -> list[Found]:
        """Best first."""
        with self._lock:
            (result,) = self._model.predict(
                np.ascontiguousarray(view.pixels[..., ::-1]), imgsz=self.size, conf=LEAST_SCORE, iou=MOST_OVERLAP,
                max_det=MOST_FOUND, retina_masks=True, verbose=False,
            )  # fmt: skip
        rows = result.boxes.data.cpu().numpy().astype(float)
        masks = [None] * len(rows) if result.masks is None else result.masks.data.cpu().numpy()
        return [
            Found(self.labels[int(row[5])], float(row[4]), row[:4].reshape(2, 2) - 0.5, mask)
            for row, mask in zip(rows, masks, strict=True)
        ]
