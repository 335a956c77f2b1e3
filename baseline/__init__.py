"""Reads measuring instruments in photos: `read("gauge.jpg").value`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from baseline.images import ImageSource
    from baseline.pipeline import Reader
    from baseline.reading import Reading, Result
    from geometry.failure import Failure, Stage

__all__ = ["Failure", "Reader", "Reading", "Result", "Stage", "read"]

# Imported on first use, so that the command's help doesn't wait for OpenCV and ONNX Runtime.
_MODULES = {
    "Reader": "baseline.pipeline",
    "Reading": "baseline.reading",
    "Result": "baseline.reading",
    "Failure": "geometry.failure",
    "Stage": "geometry.failure",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'baseline' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


@cache
def _shipped_reader() -> "Reader":
    from baseline.pipeline import Reader

    return Reader()


def read(
    image: "ImageSource", question: str = "", *, range: tuple[float, float] | None = None, unit: str | None = None
) -> "Result":
    """`Reader.read` with the shipped weights, which are loaded once."""
    return _shipped_reader().read(image, question, range=range, unit=unit)
