"""The classic pipeline: its geometry on stand-in model outputs, and, with its extra, the real libraries."""

import json
import shutil
import socket
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest
from drawing import dial
from typer.testing import CliRunner

from baseline import Reader
from baseline.cli import app
from detectors.yolo import Found, Label
from detectors.yolo_stages import dial_labels, find_dials, find_pointers, find_ticks
from geometry.parts import TextKind, Ticks
from geometry.plane import bearing, ray, transform
from geometry.regions import Region
from geometry.warp import Face, Photo
from ocr.easy import anchor_of, kind_of, text_box
from weights import MANIFEST, SHIPPED, YOLO, Training, Weights, describe_file, write_weights

needs_extra = pytest.mark.skipif(
    not (find_spec("ultralytics") and find_spec("easyocr")), reason="needs the classic extra"
)
PHOTO = Photo(np.full((600, 800, 3), 255, np.uint8))
CENTRE = np.array([500.0, 300])
REGION = Region(CENTRE, 200 * np.eye(2))
FACE = Face.of(PHOTO, REGION)


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    connect = socket.socket.connect

    def only_between_processes(self, address):
        assert self.family == socket.AF_UNIX, f"opened a connection to {address}"
        connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_between_processes)


class StandIn:
    """Finds (label, score, one point, another) objects, in the photo's pixels. A mask is the line between them."""

    size, labels = 256, list(Label)

    def __init__(self, *objects):
        self.objects = objects

    def find(self, view):
        found = []
        for label, score, *points in self.objects:
            ends = transform(np.linalg.inv(view.to_photo), points)
            mask = cv2.line(np.zeros(view.pixels.shape[:2], np.uint8), *ends.round().astype(int).tolist(), 1, 9)
            found.append(Found(label, score, np.sort(ends, axis=0), mask))
        return found


def test_dials_come_back_in_the_photo_without_repeats_or_faint_extras():
    yolo = StandIn(
        (Label.HUB, 0.95, (490, 290), (510, 310)),
        (Label.DIAL, 0.9, (300, 150), (700, 450)),
        (Label.DIAL, 0.8, (310, 140), (690, 440)),
        (Label.DIAL, 0.5, (20, 20), (120, 120)),
        (Label.DIAL, 0.1, (20, 400), (120, 500)),
    )
    boxes = np.array([face.region.box for face in find_dials(yolo, PHOTO)])
    assert boxes == pytest.approx(np.array([[300, 150, 700, 450], [20, 20, 120, 120]]), abs=0.01)


@pytest.mark.parametrize("bearing_deg", [-135, -90, 0, 37, 170])
@pytest.mark.parametrize("start", [-40, 0, 90], ids=["with a tail", "from the hub", "partly covered"])
def test_a_pointer_points_away_from_the_hub(bearing_deg, start):
    hub = CENTRE + [0, 20]
    needle = hub + np.outer([start, 170], ray(bearing_deg))
    yolo = StandIn((Label.HUB, 0.9, hub - 10, hub + 10), (Label.POINTER, 0.25, *needle))
    pivot, (pointer,) = find_pointers(yolo, FACE)
    assert pivot == pytest.approx(hub)
    assert bearing(pointer.direction) == pytest.approx(bearing_deg, abs=0.7)
    assert (pointer.score, pointer.marker) == (0.5, 0)


def test_nothing_found_is_an_empty_result():
    pivot, pointers = find_pointers(StandIn(), FACE)
    assert pivot == pytest.approx(CENTRE)
    assert (pointers, find_ticks(StandIn(), FACE).points.shape, find_dials(StandIn(), PHOTO)) == ((), (0, 2), [])


def test_marks_off_the_face_are_dropped():
    yolo = StandIn((Label.MARK, 0.6, (495, 115), (505, 125)), (Label.MARK, 0.6, (715, 80), (725, 90)))
    assert find_ticks(yolo, FACE).points == pytest.approx(np.array([[500, 120]]))


@pytest.mark.parametrize(
    ("labels", "dials"),
    [(["item"], ["item"]), (["needle", "Pressure Gauge"], ["Pressure Gauge"]), (list(Label), ["dial"])],
)
def test_a_detectors_dial_classes(labels, dials):
    assert dial_labels(labels) == dials


def test_a_detector_without_dials_is_refused():
    with pytest.raises(ValueError, match="one class only"):
        dial_labels(["person", "car"])


def test_a_text_box_keeps_the_way_that_it_reads():
    box = text_box(np.array([[110.0, 70], [110, 130], [90, 130], [90, 70]]), TextKind.NUMERAL, CENTRE)
    assert np.array([box.centre, box.right, box.down]) == pytest.approx(np.array([[100, 100], [0, 30], [-6.5, 0]]))


@pytest.mark.parametrize(
    ("numeral_deg", "numeral_px", "anchor_deg", "anchor_px"),
    [(4, 150, 0, 180), (3, 80, 0, 100), (60, 150, 60, 180)],
    ids=["its mark", "the inner scale's mark", "its mark was missed"],
)
def test_a_numeral_is_tied_to_the_ring(numeral_deg, numeral_px, anchor_deg, anchor_px):
    points = CENTRE + np.vstack([180 * ray([-30, 0, 30, 90, 120]), 100 * ray([0])])
    ticks = Ticks(points, np.ones(6), np.ones(6))
    anchor = anchor_of(CENTRE + numeral_px * ray(numeral_deg), REGION, CENTRE, ticks)
    assert anchor == pytest.approx(CENTRE + anchor_px * ray(anchor_deg))


def test_kinds_of_text():
    assert [kind_of(text) for text in ("-0.5", "bar", "pressure")] == list(TextKind)[:3]


def test_budgets_add_up_by_hardware():
    training = Training("noise").plus(10, "2 CPU cores", 900).plus(1.5, "one GPU", 5000).plus(5, "2 CPU cores", 100)
    assert str(training) == "from noise, 15 min on 2 CPU cores and 1.5 min on one GPU, 6,000 pictures"


def test_a_manifest_without_training_opens_with_the_same_checksum(tmp_path):
    manifest = json.loads((SHIPPED / MANIFEST).read_text())
    del manifest["training"]
    (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    assert Weights(tmp_path).description == f"weights {Weights().checksum[:8]}, initialisation and budget not recorded"


def test_a_model_file_is_described_by_the_manifest_that_holds_it(tmp_path):
    write_weights(tmp_path, {YOLO: b"one"}, Training("noise"))
    assert "from noise" in describe_file(tmp_path / YOLO)
    (tmp_path / YOLO).write_bytes(b"another")
    assert "not recorded" in describe_file(tmp_path / YOLO)


def test_a_reader_says_what_it_is():
    ours, swapped = Reader(), Reader(ticks=find_ticks)
    assert all(fact in ours.description for fact in ("ours", Weights().checksum[:8], "ImageNet", "min on 2 CPU cores"))
    assert swapped.description == f"{ours.description}; ticks by find_ticks"
    assert swapped.fingerprint != ours.fingerprint


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pipeline": "modern"}, "'ours' or 'classic'"),
        ({"pipeline": "classic"}, "not shipped"),
        ({"pipeline": "classic", "weights": SHIPPED}, "another --pipeline"),
        ({"ocr": "tesseract"}, "only other OCR engine"),
        ({"detector": "yolo11n.pt"}, "a .pt file on disk"),
    ],
)
def test_bad_choices(options, message):
    with pytest.raises(ValueError, match=message):
        Reader(**options)


@pytest.mark.parametrize("module", ["easyocr", "ultralytics"])
def test_a_missing_library_names_the_extra(module, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / YOLO).touch()
    with pytest.raises(ValueError, match="'classic' extra"):
        Reader(ocr="easyocr") if module == "easyocr" else Reader(detector=tmp_path / YOLO)


def test_training_labels_hold_the_dials_objects():
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.synthetic import Assets
    from baseline.training.classic_batches import ClassicBatches
    from baseline.training.examples import Photos, Renders

    batch = ClassicBatches(Renders(Assets()), Photos([]), 0, 256, 4, seed=0)[0]
    assert {Label.DIAL, Label.POINTER, Label.HUB, Label.MARK} <= {list(Label)[int(one)] for one in batch["cls"]}
    for box, mask in zip(batch["bboxes"].numpy() * 64, batch["masks"].numpy(), strict=True):
        cells = np.argwhere(mask > 0.4)[:, ::-1] + 0.5
        assert len(cells) and (abs(cells - box[:2]) <= box[2:] / 2 + 1).all()


def train(folder, *options):
    arguments = [
        "train",
        "--no-check",
        "--pipeline",
        "classic",
        "-o",
        folder,
        "--minutes",
        0.001,
        "--size",
        64,
        "--batch",
        2,
        *options,
    ]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    train(folder := tmp_path_factory.mktemp("classic"), "--start", "yolo11n-seg.yaml")
    return folder


@pytest.fixture
def easyocr_weights():
    try:
        Reader(ocr="easyocr")
    except ValueError as error:
        pytest.skip(str(error))


@needs_extra
def test_training_goes_on_from_a_folder_or_a_checkpoint(trained, tmp_path):
    train(tmp_path / "more", "--start", trained)
    train(tmp_path / "other", "--start", shutil.copy(trained / YOLO, tmp_path / "mine.pt"))
    first, more, other = (Weights(folder).training for folder in (trained, tmp_path / "more", tmp_path / "other"))
    assert first.initialisation == more.initialisation == "random weights (yolo11n-seg.yaml)"
    assert more.pictures > first.pictures > 0
    assert other.initialisation == "the checkpoint mine.pt"


@needs_extra
def test_training_never_falls_back_to_random_weights(tmp_path, monkeypatch):
    def unreachable(*names):
        raise ConnectionError

    monkeypatch.setattr("baseline.training.classic.hf_hub_download", unreachable)
    with pytest.raises(ValueError, match="could not be downloaded.*--start yolo11n-seg.yaml"):
        train(tmp_path / "run")
    with pytest.raises(ValueError, match="not a segmentation model"):
        train(tmp_path / "run", "--start", "yolo11n.yaml")
    assert not (tmp_path / "run").exists()


@needs_extra
def test_a_file_that_is_no_checkpoint_is_refused(tmp_path):
    (tmp_path / YOLO).write_bytes(b"a photo")
    with pytest.raises(ValueError, match="not a YOLO checkpoint"):
        Reader(detector=tmp_path / YOLO)


@needs_extra
def test_missing_easyocr_weights_are_not_fetched(tmp_path, monkeypatch):
    monkeypatch.setattr("easyocr.easyocr.MODULE_PATH", str(tmp_path))
    with pytest.raises(ValueError, match="Fetch them once"):
        Reader(ocr="easyocr")


@needs_extra
def test_easyocr_reads_a_dial(easyocr_weights):
    result = Reader(ocr="easyocr").read(dial("0 20 40 60 80 100", 4.5, unit="bar"))
    assert (result.value, result.readings[0].unit) == (pytest.approx(90, abs=1), "bar")


@needs_extra
def test_each_pipeline_and_swap_runs_and_has_its_own_fingerprint(trained, easyocr_weights):
    classic, detector = Reader(trained, pipeline="classic"), Reader(detector=trained / YOLO)
    assert len({reader.fingerprint for reader in (Reader(), Reader(ocr="easyocr"), classic, detector)}) == 4
    for reader in (classic, detector):
        assert "from random weights" in reader.description
        assert reader.stages.parts(PHOTO) == []  # one step teaches it nothing
