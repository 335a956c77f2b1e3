"""A round face's own angles, from the phases that the ribbon network gives along it."""

import itertools

import numpy as np

from detectors.layout import Hands
from detectors.ribbons import Profile
from geometry.parts import Turn
from geometry.plane import Array, ray
from geometry.regions import Instrument, Region

# An ellipse or a pivot that is a little off shifts the marks' bearings once and twice a turn.
SHIFT_SIGMA = np.radians(6)
_TRIALS = np.array(list(itertools.product(np.radians([-8, -4, 0, 4, 8]), repeat=4)))
_FOLDS = {Instrument.CLOCK: 12, Instrument.COMPASS: 4}


def _terms(angles: Array) -> Array:
    return np.array([np.cos(angles), np.sin(angles), np.cos(2 * angles), np.sin(2 * angles)])


def find_turn(profile: Profile, region: Region, pivot: Array) -> Turn:
    once = abs(profile.places) < 180
    angles, fold = np.radians(profile.places[once]), _FOLDS.get(region.kind, 1)
    sines, minus_cosines = (profile.values[Hands.PHASES][first::2, once] for first in (0, 1))
    phasors = dict(zip(Hands.HARMONICS, 1j * sines - minus_cosines, strict=True))
    rest, terms = phasors[fold] * np.exp(-1j * fold * angles), _terms(angles)
    sums = np.exp(-1j * fold * _TRIALS @ terms) @ rest
    stiffness = 0.5 / SHIFT_SIGMA**2
    best = np.argmax(abs(sums) - stiffness * (_TRIALS**2).sum(axis=1))
    fit, basis = np.r_[np.angle(sums[best]) / fold, _TRIALS[best]], np.vstack([np.ones(len(angles)), terms])
    prior = np.diag([1e-6] + [2 * stiffness] * 4)
    for _ in range(3):
        left = rest * np.exp(-1j * fold * fit @ basis)
        fit += np.linalg.solve(fold**2 * basis * abs(left) @ basis.T + prior, fold * basis @ left.imag - prior @ fit)
    whole = (phasors[1] * np.exp(-1j * (angles + fit @ basis))).mean()
    start = np.round(np.angle(whole) * fold / (2 * np.pi)) * 2 * np.pi / fold
    agreement = float(np.clip((whole * np.exp(-1j * start)).real, 0, 0.95))
    wanted = np.linspace(0, 2 * np.pi, max(fold, 4), endpoint=False) - start
    bearings = wanted - fit[0]
    for _ in range(4):
        bearings = wanted - fit[0] - fit[1:] @ _terms(bearings)
    points = pivot + ray(np.degrees(bearings)) @ region.axes.T
    sureness = agreement * (2 - agreement**2) / (1 - agreement**2)
    return Turn(points, sureness, float(np.clip(left.real.mean(), 0, 1)), fold)
