"""The detect, pointer and ticks stages, from what a YOLO model finds."""

import cv2
import numpy as np

from detectors.instruments import MOST_INSTRUMENTS
from detectors.pointers import MOST_POINTERS
from detectors.yolo import Found, Label, Yolo
from geometry.parts import Pointer, Ticks
from geometry.plane import Array, length, normalised, transform
from geometry.regions import Region
from geometry.warp import Face, Photo, View, centred, network_size

DIAL_LABELS = ("dial", "gauge", "meter")  # words in the names of the classes that count as dials
LEAST_DIAL_SCORE = 0.3  # for all but the best candidate, which is always read
LEAST_MASK_PX = 12
PIVOT_SHARE = 0.15  # the hub's weight in a pointer's line, beside its whole mask's


def dial_labels(labels: list[str]) -> list[str]:
    """The classes of a model that are dials: its only one, or those that are named so."""
    chosen = labels if len(labels) == 1 else [label for label in labels if label.lower().endswith(DIAL_LABELS)]
    if not chosen:
        raise ValueError(f"a detector needs one class only, or one whose name ends in {' or '.join(DIAL_LABELS)}")
    return chosen


def _region(found: Found) -> Region:
    return Region(found.centre, np.diag(np.maximum(np.ptp(found.box, axis=0) / 2, 1)), found.score)


def find_dials(yolo: Yolo, photo: Photo) -> list[Face]:
    """Each dial is the ellipse inside its box."""
    step, labels = photo.size.max() / yolo.size, dial_labels(yolo.labels)
    size = network_size(photo.size / step)
    view = View.of(photo, centred(step * np.eye(2), (photo.size - 1) / 2, size), size)
    regions: list[Region] = []
    for region in (_region(found) for found in yolo.find(view) if found.label in labels):
        if not regions or (region.score > LEAST_DIAL_SCORE and not any(map(region.matches, regions))):
            regions.append(region)
    return [Face.of(photo, region.moved(view.to_photo)) for region in regions[:MOST_INSTRUMENTS]]


def _on_face(yolo: Yolo, face: Face, *labels: Label) -> list[Found]:
    region = face.region_in_view
    return [found for found in yolo.find(face.view) if found.label in labels and region.reach(found.centre) < 1.2]


def _pointer(found: Found, pivot: Array, view: View) -> Pointer | None:
    """The line through a mask and the hub. The end that is further from the hub is the tip."""
    if found.mask is None or found.mask.sum() < LEAST_MASK_PX:
        return None
    rows, columns = np.nonzero(found.mask)
    points = np.column_stack([columns, rows]).astype(float)
    with_hub, weights = np.vstack([points, pivot]), np.r_[np.ones(len(points)), PIVOT_SHARE * len(points)]
    centre = np.average(with_hub, axis=0, weights=weights)
    direction = normalised(np.linalg.eigh(np.cov(with_hub.T, aweights=weights))[1][:, 1])
    along = (points - centre) @ direction
    base, tip = sorted(centre + np.outer([along.min(), along.max()], direction), key=lambda end: length(end - pivot))
    contours = cv2.findContours(found.mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(contours, key=cv2.contourArea)[:, 0].astype(float)
    score = found.score**0.5  # YOLO learns to scale a score by the box's overlap, which a thin needle's has little of
    marker = float(found.label == Label.SET_HAND)
    return Pointer(base, tip, outline, score, marker, _colour(view.pixels[rows, columns])).moved(view.to_photo)


def _colour(pixels: np.ndarray) -> tuple[float, ...]:
    """A mask is wider than its needle, so the needle is what differs most from the usual pixel in it."""
    unlike = np.linalg.norm(pixels - np.median(pixels, axis=0), axis=1)
    return tuple(np.median(pixels[unlike >= np.percentile(unlike, 85)], axis=0).tolist())


def find_pointers(yolo: Yolo, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
    """The pivot, which is the dial's centre if no hub was found, and candidate needles with the strongest first."""
    pivot = next((hub.centre for hub in _on_face(yolo, face, Label.HUB)), face.region_in_view.centre)
    hands = _on_face(yolo, face, Label.POINTER, Label.SET_HAND)[:MOST_POINTERS]
    pointers = tuple(filter(None, (_pointer(found, pivot, face.view) for found in hands)))
    return transform(face.view.to_photo, pivot), pointers


def find_ticks(yolo: Yolo, face: Face) -> Ticks:
    """The major marks alone."""
    marks = _on_face(yolo, face, Label.MARK)
    scores = np.array([mark.score for mark in marks])
    return Ticks(np.reshape([mark.centre for mark in marks], (-1, 2)), scores, scores).moved(face.view.to_photo)
