"""Reads a YOLO or COCO data set from elsewhere as geometry labels."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from PIL import ExifTags, Image

from baseline.exchange.assembly import assemble
from baseline.exchange.schema import CLASSES, Item, class_named
from baseline.images import image_files
from baseline.labels import PhotoLabels
from baseline.text_files import read_text
from geometry.plane import Array
from geometry.regions import CORNERS

NEEDLE_ASPECT = 4  # polygons of a nameless class are needles if most are this slender
Photos = dict[Path, list[Item]]


@dataclass(frozen=True)
class ForeignLabels(PhotoLabels):
    classes: tuple[str, ...] = ()  # those that its data set labels anywhere; the absence of any other says nothing


def read_foreign_labels(folder: Path) -> list[ForeignLabels]:
    """All splits of a data set, in the order of their paths. Objects of classes that aren't ours are left out."""
    texts = ((path, read_text(path)) for path in sorted(folder.rglob("[!.]*.json")))
    documents = [(path, _json(path, text)) for path, text in texts if '"annotations"' in text]
    photos = {image: items for path, found in documents for image, items in _coco(folder, path, found).items()}
    photos = photos or _yolo(folder)
    if not (classes := tuple(sorted({item.name for items in photos.values() for item in items}))):
        raise ValueError(f"{folder}: no object has a class that can be used; those are {', '.join(CLASSES)}")
    return [
        ForeignLabels(Path(os.path.relpath(path, folder)).as_posix(), *assemble(photos[path]), classes=classes)
        for path in sorted(photos)
    ]


def _json(path: Path, text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None


def _box(centre: Array, size: Array) -> Array:
    return np.asarray(centre + CORNERS * size / 2)


def _coco_item(row: dict[str, Any], category: dict[str, Any], name: str) -> Item:
    outlines = row["segmentation"] if isinstance(row.get("segmentation"), list) else []  # a run-length mask is a dict
    outline: list[float] = max((one for one in outlines if len(one) >= 6), key=len, default=[])
    if outline:
        polygon = np.array(outline, float).reshape(-1, 2)
    else:
        corner, size = np.array(row["bbox"], float).reshape(2, 2)
        polygon = _box(corner + size / 2, size)
    if not np.isfinite(polygon).all():
        raise ValueError("a coordinate is not a number")
    points = zip(category.get("keypoints") or [], np.reshape(row.get("keypoints") or [], (-1, 3)), strict=False)
    keypoints = {key.lower(): point[:2].astype(float) - 0.5 for key, point in points if point[2]}
    extras = row.get("attributes") or {}
    return Item(name, polygon - 0.5, not outline, keypoints, str(extras.get("text", "")), extras.get("instrument"))


def _coco(folder: Path, path: Path, document: Any) -> Photos:
    place, split = "", path.stem.rpartition("_")[2]
    homes = (path.parent, path.parent / "images", folder / split, folder / "images" / split, folder / "images", folder)
    try:
        categories, files = {row["id"]: row for row in document["categories"]}, {}
        for row in document["images"]:
            place, name = f", image {row['id']}", row["file_name"].replace("\\", "/")
            if not (found := [home / name for home in homes if (home / name).is_file()]):
                raise ValueError(f"the image {name} is missing")
            files[row["id"]] = found[0]
        photos: Photos = {file: [] for file in files.values()}
        for number, row in enumerate(document["annotations"], 1):
            place = f", annotation {number}"
            if name := class_named((category := categories[row["category_id"]])["name"]):
                photos[files[row["image_id"]]].append(_coco_item(row, category, name))
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"the key or id {error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{path}{place}: not usable COCO labels: {cause}") from None
    return photos


def _yolo_classes(folder: Path) -> tuple[dict[str, str], bool]:
    """Names by number, and whether rows end in keypoints."""
    for path in sorted(folder.glob("*.y*ml")):
        try:
            settings = yaml.safe_load(read_text(path))
        except yaml.YAMLError as error:
            raise ValueError(f"{path}: not YAML: {' '.join(str(error).split())}") from None
        if isinstance(settings, dict) and isinstance(names := settings.get("names"), list | dict):
            pairs = names.items() if isinstance(names, dict) else enumerate(names)
            return {str(number): str(name) for number, name in pairs}, "kpt_shape" in settings
    lists = [path for pattern in ("classes.txt", "*.names", "*.labels") for path in sorted(folder.rglob(pattern))]
    lines = read_text(lists[0]).strip().split("\n") if lists else []
    return {str(number): name for number, name in enumerate(lines)}, False


def _label_file(image: Path, folder: Path) -> Path:
    """Under `labels` where the image is under `images`, or else beside it."""
    steps = ["labels" if step == "images" else step for step in image.relative_to(folder).parts]
    apart = folder.joinpath(*steps).with_suffix(".txt")
    return apart if apart.exists() else image.with_suffix(".txt")


def _upright_size(path: Path) -> Array:
    with Image.open(path) as image:
        return np.array(image.size[:: -1 if image.getexif().get(ExifTags.Base.Orientation, 1) > 4 else 1], float)


def _yolo_rows(path: Path, size: Array, names: dict[str, str], posed: bool) -> Iterator[Item]:
    """Named by their class numbers."""
    for line, text in enumerate(read_text(path).split("\n"), 1):
        if not text.strip():
            continue
        try:
            number, *words = text.split()
            values = np.array(words[:4] if posed else words, float)
            if len(values) < 4 or len(values) % 2 or not ((values > -0.5) & (values < 1.5)).all():
                raise ValueError("expected a class, then a box or a polygon in shares of the image's size")
            if number not in (names or ["0"]):
                raise ValueError(f"class {number} has no name in data.yaml or classes.txt")
        except ValueError as error:
            raise ValueError(f"{path}, line {line}: {error}") from None
        points, boxed = values.reshape(-1, 2) * size, len(values) == 4
        yield Item(number, (_box(*points) if boxed else points) - 0.5, boxed)


def _are_needles(items: list[Item]) -> bool:
    sides = [sorted(cv2.minAreaRect(item.polygon.astype(np.float32))[1]) for item in items]
    return 2 * sum(long > NEEDLE_ASPECT * short for short, long in sides) > len(sides)


def _yolo(folder: Path) -> Photos:
    """An image with no label file is left out; one with an empty file shows no instrument."""
    names, posed = _yolo_classes(folder)
    files = {image: path for image in image_files([folder]) if (path := _label_file(image, folder)).is_file()}
    if not files:
        raise ValueError(f"{folder}: found no COCO .json file, and no YOLO .txt file for any image")
    photos = {image: list(_yolo_rows(path, _upright_size(image), names, posed)) for image, path in files.items()}
    if not names and not _are_needles([item for items in photos.values() for item in items]):
        raise ValueError(f"{folder}: its class has no name; add a data.yaml with a line such as names: [gauge]")
    ours = {number: class_named(name) for number, name in (names or {"0": "pointer"}).items()}
    return {
        image: [Item(name, item.polygon, item.boxed) for item in items if (name := ours[item.name])]
        for image, items in photos.items()
    }
