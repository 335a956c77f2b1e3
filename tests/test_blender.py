"""The 3D back end. Its geometry is tested without Blender, and its pictures with it."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import cv2
import numpy as np
import pytest

from baseline.synthetic import Assets, Chance, blender, scene
from baseline.synthetic.blender import dial, process, vessel
from baseline.synthetic.blender.meshes import prism, sheet
from baseline.synthetic.blender.stage import Camera, Decal, Finish, Stage, any_light
from geometry.plane import bearing, length, transform, wrap
from geometry.regions import CORNERS

needs_bpy = pytest.mark.skipif(not find_spec("bpy"), reason="needs the blender extra")
ASSETS = Assets()


def built(build, name, seed, size=160):
    chance = Chance(seed)
    while not (result := build(scene.APPEARANCES[name], chance, ASSETS, size)):
        pass
    return result


@pytest.mark.parametrize("seed", range(12))
def test_parallax_leaves_the_time_readable(seed):
    stage, (drawn,) = built(dial.build, "arabic clock", seed)
    tip = transform(np.linalg.inv(stage.camera.plane(0)), drawn.parts.pointers[1].tip)
    shift = np.radians(wrap(bearing(tip) - drawn.value / 10)) * length(tip)
    assert 0 < abs(shift) < 1.05 * dial.FAIR_SHIFT


@pytest.mark.parametrize("name", blender.APPEARANCES)
def test_every_appearance_has_its_scale_in_view(name):
    _, (drawn, *_) = built(blender._BUILDERS[name], name, 1)
    points = np.vstack([drawn.parts.ticks.points, drawn.parts.pointers[0].tip])
    assert points.min() > 0 and points.max() < 160


def test_an_unknown_appearance_is_named():
    with pytest.raises(ValueError, match="no appearance 'ruler'; it has pressure gauge"):
        blender.generate("ruler", Chance(0), ASSETS)


def test_a_missing_bpy_names_the_extra(monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda name: None)
    process._blender.cache_clear()
    with pytest.raises(ValueError, match=r"gaugereader\[blender\]"):
        blender.generate("barometer", Chance(0), ASSETS, 64)


@needs_bpy
def test_print_and_raised_things_show_where_they_are_projected():
    camera, square = Camera.aimed(np.array([2.0, -1, -5]), [0.1, 0, 0], 25, 40, 128), 0.2 * CORNERS
    pixels = np.zeros((20, 20, 3), np.uint8)
    pixels[2:6, 12:16, 1] = 255  # about (0.4, -0.6)
    meshes = [
        sheet(CORNERS, 0, Finish(decal=Decal(pixels, (1, 1)))),
        prism(square + [-0.5, 0.4], 0.6, 0.599, Finish((255, 0, 0))),
    ]
    picture = process.render(Stage(camera, replace(any_light(Chance(0), ASSETS), strength=0), meshes))
    for channel, height, place in [(0, 0.6, [-0.5, 0.4]), (1, 0, [0.4, -0.6])]:
        moments = cv2.moments((picture[..., channel] / 255.0) ** 2.2)
        centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        assert length(centre - transform(camera.plane(height), place)) < 0.25


@needs_bpy
@pytest.mark.parametrize("seed", range(3))
def test_the_meniscus_ends_at_the_level(seed):
    stage, (drawn,) = built(vessel.build, "measuring cylinder", seed, 320)
    *_, meniscus, liquid = stage.meshes
    meshes = [replace(meniscus, finish=Finish((255, 0, 0))), replace(liquid, finish=Finish(clear=1, refraction=1.33))]
    red = process.render(replace(stage, meshes=meshes)).astype(int) @ [1, -1, 0] > 100
    level, axis = drawn.parts.pointers[0], stage.camera.project(meniscus.points[0])
    lowest = np.flatnonzero(red[:, round(axis[0])]).max()
    assert abs((np.array([axis[0], lowest]) - level.tip) @ level.direction) < 1.5


@needs_bpy
def test_a_seed_gives_the_same_bytes_in_a_silent_process(tmp_path):
    blender.generate("measuring cylinder", Chance(1), ASSETS, 64)
    expected = blender.generate("barometer", Chance(5), ASSETS, 96).pixels
    script = (
        "import sys; from baseline.synthetic import Assets, Chance, blender;"
        "sys.stdout.buffer.write(blender.generate('barometer', Chance(5), Assets(), 96).pixels.tobytes())"
    )
    (home := tmp_path / "home").mkdir()
    settings = os.environ | {"HOME": str(home), "TMPDIR": str(home), "MPLCONFIGDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=settings, check=True)
    assert (done.stdout, done.stderr, list(home.iterdir())) == (expected.tobytes(), b"", [])


@needs_bpy
def test_a_dead_blender_is_reported_and_replaced():
    blender.generate("barometer", Chance(0), ASSETS, 32)
    worker = process._blender(os.getpid()).process
    worker.kill()
    worker.wait()
    with pytest.raises(ValueError, match="Blender stopped"):
        blender.generate("barometer", Chance(0), ASSETS, 32)
    assert blender.generate("barometer", Chance(0), ASSETS, 32).pixels.shape == (32, 32, 3)
