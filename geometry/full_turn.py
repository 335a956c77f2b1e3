"""Scales that go right round. The face's look, its numerals and gravity all have a say in where they start."""

from collections.abc import Sequence

import numpy as np

from geometry.arc import Arc
from geometry.chain import Meaning
from geometry.parts import Parts, Text
from geometry.plane import Array, affine, length, normalised, ray, wrap
from geometry.ring import Ring
from geometry.scale import Scale

NUMERAL_SIGMA_DEG = 7.0
NUMERAL_WEIGHT, FOLD_WEIGHT = 1.2, 10.0
UPRIGHT_SIGMA_DEG = 16.0
MOST_STARTS = 3
_STARTS = np.arange(-180, 180, 0.5)


def ring_of(parts: Parts) -> Ring:
    """The plane in which bearings are the face's own. Parallax shifts a hand without turning it, so does no harm."""
    if parts.ticks.turn is None:
        return Ring(np.linalg.inv(affine(parts.region.axes, parts.pivot)))
    points = parts.ticks.turn.points
    diameters, wanted = (
        points - np.roll(points, len(points) // 2, axis=0),
        ray(np.arange(len(points)) * 360 / len(points)),
    )
    axes = diameters.T @ wanted / len(points)
    for _ in range(8):  # only their directions count: the marks of an oval or square face lie on no circle
        axes = 2 * (normalised(diameters) * length(wanted @ axes.T)[:, None]).T @ wanted / len(points)
    return Ring(np.linalg.inv(affine(axes, parts.pivot)))


def full_turns(
    parts: Parts,
    senses: Sequence[Sequence[Meaning]],
    top: float,
    way: int = 1,
    upright: float = 0.0,
    up: Array | None = None,
) -> list[Arc]:
    """The likeliest scales that climb to `top` in one turn, best first.

    Args:
        senses: What each of the face's texts may mean.
        upright: The log odds of a zero that lies in the direction `up`, which is the photo's top unless given.
    """
    ring, turn = ring_of(parts), parts.ticks.turn
    upward = ring.polar(parts.pivot + (ray(0) if up is None else up))[0]
    gravity = upright * np.exp(-((wrap(_STARTS - upward) / UPRIGHT_SIGMA_DEG) ** 2) / 2)
    marked = turn is not None and turn.fold > 1  # then gravity only chooses among the marks
    support = gravity * (not marked)
    if turn:
        support += turn.sureness * (np.cos(np.radians(_STARTS)) - 1) + min(turn.sureness, 3)
        support += FOLD_WEIGHT * turn.score * (np.cos(np.radians(turn.fold * _STARTS)) - 1) / 2 * marked
    numerals: list[tuple[Text, list[Meaning], Array]] = []
    for text, meanings in zip(parts.texts, senses, strict=True):
        if fitting := [one for one in meanings if 0 <= one.value <= top and one.evidence > 0 and not one.repair]:
            values, evidence = np.array([one[:2] for one in fitting]).T
            errors = wrap(ring.polar(text.box.anchor)[0] - way * 360 * values[:, None] / top - _STARTS)
            numerals.append((text, fitting, evidence[:, None] * np.exp(-((errors / NUMERAL_SIGMA_DEG) ** 2) / 2)))
    support += NUMERAL_WEIGHT * sum(votes.max(axis=0) for *_, votes in numerals)
    peaks = np.flatnonzero((support >= np.roll(support, 1)) & (support > np.roll(support, -1)))
    support += gravity * marked
    positions, arcs = np.linspace(0, 360, 5), []
    for peak in sorted(peaks, key=lambda peak: -support[peak])[:MOST_STARTS]:
        labels = tuple((t, ms[votes[:, peak].argmax()]) for t, ms, votes in numerals if votes[:, peak].max() > 0.2)
        scale = Scale(positions + way * _STARTS[peak], positions * top / 360, np.zeros(0))
        arcs.append(Arc(ring, way, scale, labels, float(support[peak])))
    return arcs
