import json

import numpy as np
import pytest
from PIL import Image

from baseline.exchange.reading import read_foreign_labels
from baseline.exchange.schema import class_named
from baseline.exchange.writing import write_coco, write_yolo
from baseline.labels import load_labels
from baseline.synthetic.cases import Studio
from baseline.synthetic.folder import write_folder
from geometry.parts import TextKind

NAMES = "names: [Gauge, needle, center, person, tip]\n"
DIAL, HUB = "0 0.5 0.5 0.4 0.8\n", "2 0.5 0.5 0.02 0.04\n"  # in a picture of 200 by 100
BLADE = "1 0.5 0.47 0.7 0.5 0.5 0.53\n"  # points right


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    write_folder(folder, Studio(size=400).cases(4, 3, ["tachometer", "arabic clock", "burette", "gas meter"]))
    write_yolo(folder)
    write_coco(folder)
    return folder


@pytest.mark.parametrize("form", ["coco", "yolo"])
def test_labels_survive_a_round_trip(made, form):
    root = made / "yolo" if form == "yolo" else made
    for before, after in zip(load_labels(made), read_foreign_labels(root), strict=True):
        assert (root / after.image).read_bytes() == (made / before.image).read_bytes()
        true, read = before.instruments[0], after.instruments[0]
        assert read.region.kind == true.region.kind and not after.unsure_regions
        assert np.allclose(read.region.box, true.region.box, atol=1)
        assert true.region.kind.straight or np.allclose(read.pivot, true.pivot, atol=0.5)
        assert np.allclose(read.ticks.points, true.ticks.points, atol=0.1)
        assert np.array_equal(read.ticks.major, true.ticks.major)
        for one, other in zip(true.pointers, read.pointers, strict=True):
            assert one.role == other.role and one.direction @ other.direction > 0.999
            assert np.allclose(one.tip, other.tip, atol=3)
        for one, other in zip([t for t in true.texts if t.box.kind != TextKind.WORD], read.texts, strict=True):
            assert np.allclose(one.box.corners, other.box.corners, atol=0.1)
            assert other.best == (one.best if form == "coco" else "")


def roboflow(folder, rows, names=NAMES):
    for kind in ("images", "labels"):
        (folder / "train" / kind).mkdir(parents=True)
    Image.new("RGB", (200, 100)).save(folder / "train/images/a.rf.1.jpg")
    (folder / "train/labels/a.rf.1.txt").write_text(rows)
    if names:
        (folder / "data.yaml").write_text(names)
    return folder


@pytest.mark.parametrize(
    ("rows", "names", "guessed"),
    [
        (DIAL + HUB + BLADE + "3 0.1 0.1 0.1 0.1\n", NAMES, False),
        (DIAL + "1 0.59 0.5 0.22 0.04\n", NAMES, False),
        (DIAL + HUB + "4 0.7 0.5 0.02 0.04\n", NAMES, False),
        (BLADE, NAMES, True),
        ("0" + BLADE[1:], "", True),
    ],
)
def test_a_needle_is_found_whatever_else_is_labelled(tmp_path, rows, names, guessed):
    (labels,) = read_foreign_labels(roboflow(tmp_path, rows, names))
    ((pointer,),) = (parts.pointers for parts in labels.instruments)
    assert np.allclose([*pointer.tip, *pointer.direction], [139.5, 49.5, 1, 0], atol=0.01)
    assert (labels.image, bool(labels.unsure_regions)) == ("train/images/a.rf.1.jpg", guessed)
    assert ("gauge" in labels.classes) != guessed


def test_roboflows_coco_loads(tmp_path):
    (split := tmp_path / "valid").mkdir()
    Image.new("RGB", (200, 100)).save(split / "a.jpg")
    document = {
        "categories": [{"id": 0, "name": "gauges"}, {"id": 1, "name": "dial"}],
        "images": [{"id": 0, "file_name": "a.jpg"}],
        "annotations": [{"image_id": 0, "category_id": 1, "bbox": [60, 10, 80, 80], "segmentation": []}],
    }
    (split / "_annotations.coco.json").write_text(json.dumps(document), "utf-16")
    (labels,) = read_foreign_labels(tmp_path)
    assert (labels.image, labels.classes) == ("valid/a.jpg", ("gauge",))
    assert np.allclose(labels.instruments[0].region.box, [59.5, 9.5, 139.5, 89.5])
    (split / "a.jpg").unlink()
    with pytest.raises(ValueError, match="the image a.jpg is missing"):
        read_foreign_labels(tmp_path)


@pytest.mark.parametrize(
    ("rows", "names", "message"),
    [
        (DIAL + "1 0.5 0.5 0.1", NAMES, "line 2: expected a class, then a box"),
        ("0 100 50 80 80", NAMES, "line 1: expected a class, then a box"),
        ("0 0,5 0,5 0,1 0,1", NAMES, "line 1: could not convert"),
        ("7 0.5 0.5 0.1 0.1", NAMES, "line 1: class 7 has no name"),
        ("3 0.5 0.5 0.1 0.1", NAMES, "no object has a class"),
        (DIAL, "", "its class has no name"),
        (DIAL, "names: [gauge", "not YAML"),
    ],
)
def test_bad_labels_get_their_cause(tmp_path, rows, names, message):
    with pytest.raises(ValueError, match=message):
        read_foreign_labels(roboflow(tmp_path, rows, names))


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("Gauge-Needle", "pointer"),
        ("dials", "gauge"),
        ("thermometer", "thermometer"),
        ("compass", "compass"),
        ("max", None),
    ],
)
def test_class_names(name, ours):
    assert class_named(name) == ours


def test_a_public_set_of_needles_loads(data):
    labels = read_foreign_labels(data / "needles")
    assert len(labels) == 114 and all(parts.pointers for row in labels for parts in row.instruments)
