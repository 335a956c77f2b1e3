"""Image files to upright RGB pixels."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps

from geometry.plane import Pixels

pillow_heif.register_heif_opener()

ImageSource = str | os.PathLike[str] | bytes | Image.Image | np.ndarray
SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".heic", ".heif", ".avif"}
OVERLAY_SUFFIX = ".overlay.jpg"  # our own drawings, which are not photos to read


class BadImage(ValueError):
    """The message gives the cause, and leaves naming the file to the caller."""


def image_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the visible images under the folders named, in order."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        found = [file for file in path.rglob("[!.]*") if file.suffix.lower() in SUFFIXES and not file.is_dir()]
        found = [file for file in found if not file.name.endswith(OVERLAY_SUFFIX)]
        if not found:
            raise ValueError(f"{path}: the folder holds no images")
        files += sorted(found)
    return files


@contextmanager
def _as_bad_image() -> Iterator[None]:
    try:
        yield
    except Image.UnidentifiedImageError:
        raise BadImage("not an image, or in a format that can't be read") from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise BadImage(getattr(error, "strerror", None) or " ".join(str(error).split())) from None


def pixel_count(file: bytes) -> float:
    """From the header alone; infinite if Pillow would refuse to decode so many.

    Only the formats of `SUFFIXES` pass: an icon's header can hide its size, and PostScript is a program.
    """
    formats = sorted({name for suffix, name in Image.registered_extensions().items() if suffix in SUFFIXES})
    with _as_bad_image():
        try:
            with Image.open(io.BytesIO(file), formats=formats) as image:
                return image.width * image.height
        except Image.DecompressionBombError:
            return math.inf


def open_image(source: ImageSource, longest: int | None = None) -> Pixels:
    """Decode an image as a viewer shows it: turned by its EXIF tag, and over white where it is transparent.

    Args:
        source: A path, a file's bytes, a PIL image, or a uint8 or uint16 array (grey, RGB or RGBA).
        longest: Shrink it so that no side is longer.
    """
    with _as_bad_image():
        if isinstance(source, np.ndarray):
            if source.dtype not in (np.uint8, np.uint16) or not source.size:
                raise BadImage(f"an array must hold uint8 or uint16 pixels, not {source.dtype} of shape {source.shape}")
            if source.dtype == np.uint8 and source.shape[2:] == (3,) and not longest:
                return np.ascontiguousarray(source)
            source = Image.fromarray(source if source.dtype == np.uint8 else (source >> 8).astype(np.uint8))
        if isinstance(source, Image.Image):
            return _pixels(source, longest)
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else Path(source)) as image:
            return _pixels(image, longest)


def _pixels(image: Image.Image, longest: int | None) -> Pixels:
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if longest:
        image = image.copy()
        image.thumbnail((longest, longest))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
