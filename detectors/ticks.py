"""The ticks stage: the graduation marks on a face."""

import numpy as np

from detectors.layout import Fine
from detectors.maps import GeometryNetwork
from geometry.parts import Ticks
from geometry.plane import length
from geometry.warp import Face

LEAST_HEAT = 0.15
MOST_TICKS = 800
SAME_TICK_PX = 2.5


def find_ticks(network: GeometryNetwork, face: Face) -> Ticks:
    fine = network.maps(face.view).fine
    points, scores = (found[:MOST_TICKS] for found in fine.peaks(Fine.TICK, LEAST_HEAT))
    majors, major_scores = (found[:MOST_TICKS] for found in fine.peaks(Fine.MAJOR, LEAST_HEAT / 2))
    # Major ticks are found on their own heat, where they stand apart even when the minor ones blur together.
    minor = (length(points[:, None] - majors) > SAME_TICK_PX).all(axis=1)
    points = np.vstack([majors, points[minor]])
    scores = np.r_[np.maximum(major_scores, fine.at(Fine.TICK, majors)), scores[minor]]
    major = np.r_[major_scores, np.zeros(minor.sum())]
    on_face = face.region_in_view.reach(points) < 1.2
    return Ticks(points[on_face], scores[on_face], major[on_face]).moved(face.view.to_photo)
