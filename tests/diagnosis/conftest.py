import numpy as np
import pytest

from baseline import Reader
from geometry.parts import Parts, Pointer, Text, TextBox, TextKind, Ticks
from geometry.plane import affine, ray
from geometry.regions import Region


@pytest.fixture(scope="session")
def reader():
    return Reader(threads=1)


def _text(string, centre, kind, anchor):
    return Text(TextBox(centre, np.array([0.06, 0]), np.array([0, 0.04]), kind, anchor, np.zeros(2)), ((string, 1.0),))


def _dial(pointers=((0.3, 1.0),), scales=("0 2 4 6 8 10",), unit="bar", x=200):
    """The parts of a dial that sweeps 270 degrees. A pointer is a share of the sweep, and a score."""
    texts, ticks = [_text(unit, np.array([0, 0.4]), TextKind.UNIT, np.array([0, 0.4]))], []
    for ring, scale in zip((1.0, 0.6), scales, strict=False):
        ways = ray(np.linspace(-135, 135, len(scale.split())))
        for string, way in zip(scale.split(), ways, strict=True):
            texts.append(_text(string, way * ring * 0.8, TextKind.NUMERAL, way * ring))
        ticks.append(ring * ray(np.linspace(-135, 135, 2 * len(ways) - 1)))
    hands = tuple(Pointer(np.zeros(2), 0.9 * ray(270 * share - 135), score=score) for share, score in pointers)
    points = np.vstack(ticks)
    marks = Ticks(points, np.ones(len(points)), np.resize([1.0, 0], len(points)))
    return Parts(Region(np.zeros(2), np.eye(2)), np.zeros(2), hands, marks, tuple(texts)).moved(
        affine(150 * np.eye(2), (x, 200))
    )


@pytest.fixture(scope="session")
def dial():
    return _dial
