"""Adds YOLO or COCO labels to a folder that has `labels.jsonl`. In both, a pixel's corner is at whole numbers."""

import json
import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from PIL import Image

from baseline.exchange.schema import CLASSES, KEYPOINTS, Item, items_of
from baseline.labels import LABELS_FILE, load_labels
from geometry.plane import Array

VAL_SHARE = 0.1


def _photos(folder: Path) -> Iterator[tuple[str, Array, list[Item]]]:
    """Each photo's path and size, and the objects whose middles it shows, cut to its edges."""
    if not (folder / LABELS_FILE).exists():
        raise ValueError(f"{folder}: the pictures have no geometry labels to export")
    owners = count(1)
    for row in load_labels(folder):
        with Image.open(folder / row.image) as image:
            size = np.array(image.size, float)
        items = [item for parts in row.instruments for item in items_of(parts, next(owners))]
        shown = [item for item in items if ((item.centre >= 0) & (item.centre < size)).all()]
        yield row.image, size, [replace(item, polygon=np.clip(item.polygon + 0.5, 0, size)) for item in shown]


def write_yolo(folder: Path) -> None:
    """`yolo/`, a segmentation data set whose last tenth is for validation."""
    root, photos = folder / "yolo", list(_photos(folder))
    trained = max(1, int(len(photos) * (1 - VAL_SHARE)))
    root.mkdir()
    for number, (path, size, items) in enumerate(photos):
        images, labels = (root / kind / ("train" if number < trained else "val") for kind in ("images", "labels"))
        for place in (images, labels):
            place.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / path, images / Path(path).name)
        rows = ([str(CLASSES.index(one.name)), *map("{:.5f}".format, (one.polygon / size).flat)] for one in items)
        (labels / f"{Path(path).stem}.txt").write_bytes("".join(" ".join(row) + "\n" for row in rows).encode())
    splits = {"train": "images/train", "val": "images/val" if trained < len(photos) else "images/train"}
    settings = splits | {"names": dict(enumerate(CLASSES))}
    (root / "data.yaml").write_bytes(yaml.safe_dump(settings, sort_keys=False).encode())


def _annotation(item: Item, size: Array) -> dict[str, Any]:
    points = [item.keypoints[name] + 0.5 for name in KEYPOINTS.get(item.name, ())]
    rows = [[*point.round(2), 2] if ((point >= 0) & (point <= size)).all() else [0, 0, 0] for point in points]
    return {
        "category_id": CLASSES.index(item.name) + 1,
        "segmentation": [item.polygon.round(2).ravel().tolist()],
        "bbox": np.r_[item.polygon.min(axis=0), np.ptp(item.polygon, axis=0)].round(2).tolist(),
        "area": round(cv2.contourArea(item.polygon.astype(np.float32)), 2),
        "iscrowd": 0,
        "keypoints": [number for row in rows for number in row],
        "num_keypoints": sum(row[2] > 0 for row in rows),
        "attributes": {"instrument": item.owner} | ({"text": item.text} if item.text else {}),
    }


def write_coco(folder: Path) -> None:
    """`coco.json`, whose file names are relative to the folder."""
    images, annotations, ids = [], [], count(1)
    for number, (path, size, items) in enumerate(_photos(folder), 1):
        images.append({"id": number, "file_name": path, "width": int(size[0]), "height": int(size[1])})
        annotations += [{"id": next(ids), "image_id": number} | _annotation(item, size) for item in items]
    categories = [
        {"id": number, "name": name, "keypoints": KEYPOINTS.get(name, ())} for number, name in enumerate(CLASSES, 1)
    ]
    with (folder / "coco.json").open("x", encoding="ascii") as file:
        file.write(json.dumps({"info": {}, "images": images, "annotations": annotations, "categories": categories}))
