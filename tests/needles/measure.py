"""Measure the reader on the needles set: `python tests/needles/measure.py DATA/needles [WEIGHTS]`.

The needle polygons are from "Pressure Gauges" v2 by amecproject on Roboflow (CC BY 4.0). The ranges, units, readings
and tips in labels.jsonl are model-labelled.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from baseline import Reader

SAME_UNIT = {"kgf/cm²": "kg/cm²"}


def true_direction(folder, row):
    """The long axis of the polygon that holds the labelled tip."""
    size = Image.open(folder / "images" / row["image"]).size
    lines = (folder / "labels" / row["image"]).with_suffix(".txt").read_text().splitlines()
    polygons = [np.array(line.split()[1:], float).reshape(-1, 2) * size for line in lines]
    polygon = min(polygons, key=lambda points: np.linalg.norm(points - row["tip"], axis=1).min())
    m = cv2.moments(polygon.astype(np.float32))
    axis = np.linalg.eigh([[m["mu20"], m["mu11"]], [m["mu11"], m["mu02"]]])[1][:, 1]
    return axis * np.sign(axis @ (row["tip"] - np.array([m["m10"], m["m01"]]) / m["m00"]))


def is_scale(working, scale):
    """The accepted numerals lie in the printed range and cover half of it, and the value is within 5% of the span."""
    values, low, high = working.arc.scale.values, min(0, scale["min"]), scale["max"]
    value = working.arc.scale.value_at(working.position)
    in_range = low <= values[0] and values[-1] <= high and np.ptp(values) >= (high - scale["min"]) / 2
    return in_range and scale["reading"] is not None and abs(value - scale["reading"]) <= 0.05 * (high - low)


def measure(folder, reader):
    """For each figure, one truth value for each photo that it counts."""
    counts = {"direction": [], "scale": [], "unit": [], "reported": []}
    for line in Path(__file__).with_name("labels.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        readings = reader.read(folder / "images" / row["image"], "What is the reading?").readings
        reading = next((one for one in readings if one.parts.region.reach(np.array(row["tip"])) < 1.2), None)
        working = reading and reading.working
        pointers = [working.pointer] if working else reading.parts.pointers if reading else []
        counts["direction"].append(
            bool(pointers) and pointers[0].direction @ true_direction(folder, row) > np.cos(np.radians(3))
        )
        counts["reported"].append(bool(reading) and reading.value is not None)
        if not row["scales"]:
            continue
        matched = [scale for scale in row["scales"] if working and is_scale(working, scale)]
        counts["scale"].append(bool(matched))
        units = [SAME_UNIT.get(scale["unit"], scale["unit"]) for scale in matched or row["scales"]]
        if counts["reported"][-1] and "?" not in units:
            counts["unit"].append(SAME_UNIT.get(reading.unit, reading.unit) in units)
    return counts


if __name__ == "__main__":
    for name, truths in measure(Path(sys.argv[1]), Reader(*sys.argv[2:])).items():
        print(f"{name}: {sum(truths)} of {len(truths)}, {100 * np.mean(truths):.1f}%")
