"""The maths, with no image and no network."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geometry.chain import Candidate, find_chains
from geometry.parts import Text, TextBox, TextKind, Ticks
from geometry.plane import affine, bearing, jacobian, log_stretch, ray, rotation, stretch, transform, wrap
from geometry.regions import Region
from geometry.ring import Ring, fit_ring
from geometry.scale import Scale
from geometry.warp import Photo, centred
from ocr.numerals import meanings

seeded = settings(derandomize=True, max_examples=40, deadline=None)
angles, small = st.floats(-180, 180), st.floats(-0.2, 0.2)


@seeded
@given(angles)
def test_ray_and_bearing_are_inverses(degrees):
    assert wrap(bearing(ray(degrees)) - degrees) == pytest.approx(0, abs=1e-6)
    assert rotation(degrees) @ [0, -1] == pytest.approx(ray(degrees))


@seeded
@given(st.floats(-2, 5), small, small, angles)
def test_an_ellipse_does_not_depend_on_where_its_circle_starts(size, plus, cross, turn):
    assert log_stretch(stretch(size, plus, cross) @ rotation(turn)) == pytest.approx((size, plus, cross), abs=1e-6)


@seeded
@given(small, small, angles)
def test_ring_fit_undoes_perspective(plus, tilt, turn):
    camera = affine(200 * stretch(0, plus, 0) @ rotation(turn), [300, 250]) @ np.array(
        [[1, 0, 0], [0, 1, 0], [tilt, 0, 1]]
    )
    bearings = np.linspace(-135, 135, 51)
    points = transform(camera, ray(bearings))
    guess = Ring(np.linalg.inv(affine(jacobian(camera, np.zeros(2)) @ stretch(0.1, 0.03, -0.03), [303, 248])))
    ring = fit_ring(guess, points[::10], Ticks(points, np.ones(51), np.zeros(51)), bearings[::10])
    found, radii = ring.polar(points)
    assert radii == pytest.approx(np.ones(51), abs=0.01)
    turns = wrap(found - found[25])
    assert np.interp(turns, turns[::10], bearings[::10]) == pytest.approx(bearings, abs=0.75)


def numeral(text):
    point = np.zeros(2)
    return Text(TextBox(point, point + [9, 0], point + [0, 5], TextKind.NUMERAL, point, point), ((text, 0.95),))


def best_chain(texts, start=-135, step=45):
    candidates = [Candidate(wrap(start + step * i), (0.7, 1), 10, meanings(numeral(t))) for i, t in enumerate(texts)]
    return [meaning.value for meaning in next(find_chains(candidates)).meanings]


@pytest.mark.parametrize(
    ("printed", "values"),
    [
        ("0 0.04 0.8 1.2 1.6", [0, 0.8, 1.2, 1.6]),
        ("40 20 0 20 40 60", [-40, -20, 0, 20, 40, 60]),
        ("0 05 1 15 2 25", [0, 0.5, 1, 1.5, 2, 2.5]),
        ("1 10 100 1000", [1, 10, 100, 1000]),
        ("0 20 40 90 80 100", [0, 20, 40, 80, 100]),
        ("0 2o 40 bar 80", [0, 20, 40, 80]),
        ("100 80 60 40 20 0", [0, 20, 40, 60, 80, 100]),
    ],
)
def test_chain_repairs_and_outvotes(printed, values):
    assert best_chain(printed.split()) == pytest.approx(values)


@seeded
@given(angles, st.sampled_from([1, 2, 5, 20, 500]), st.integers(0, 6), st.integers(0, 999), st.sampled_from([-40, 40]))
def test_one_misread_label_costs_no_other(start, step, wrong, misread, gap):
    texts = [str(misread if i == wrong else i * step) for i in range(7)]
    assert set(best_chain(texts, start, gap)) >= {i * step for i in range(7) if i != wrong}


@pytest.mark.parametrize(
    ("positions", "values", "position", "value"),
    [([0, 10, 30], [0, 1, 2], 20, 1.5), ([0, 10, 20], [0, 5, 10], -2, -1), ([0, 10, 20], [1, 10, 100], 15, 10**1.5)],
)
def test_value_at(positions, values, position, value):
    assert Scale(np.array(positions), np.array(values), np.zeros(0)).value_at(position) == pytest.approx(value)


def test_ticks_extend_a_scale_but_strays_do_not():
    scale = Scale(np.array([0.0, 50, 100]), np.array([0.0, 5, 10]), np.r_[np.arange(0, 121, 5.0), 190])
    assert (scale.extent, scale.overshoot(125), scale.division(40)) == ((0, 120), 5, 0.5)


def test_a_sub_dial_is_not_its_parent():
    parent = Region(np.zeros(2), 100 * np.eye(2))
    assert parent.matches(Region(np.array([10.0, 5]), 90 * np.eye(2)))
    assert not parent.matches(Region(np.array([0.0, 40]), 30 * np.eye(2)))


@pytest.mark.parametrize("step", [0.5, 1, 3, 8])
def test_a_view_keeps_its_centre_at_any_zoom(step):
    pixels = np.zeros((401, 603, 3), np.uint8)
    pixels[190:211, 290:311] = 255
    view = Photo(pixels).sample(centred(step * rotation(20), np.array([300, 200]), (64, 64)), (64, 64))[..., 0]
    assert np.average(np.indices(view.shape).reshape(2, -1), 1, view.ravel()) == pytest.approx([31.5, 31.5], abs=0.1)
