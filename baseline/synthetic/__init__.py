"""Pictures with exact labels. `scene` puts a picture together; the other modules fall into these groups.

Questions and files: registry, cases, divisions, folder, sheet, description, described, named.
Drawing: canvas, chance, assets, camera, noise_fields, shadows, soft_light, films, wording.
Materials: finishes, metalwork, boards, glassware.
Not to be read: clutter, backdrops, surrounds, panes, lookalikes*.
Dials: dials, dial_faces, dial_ranges, special_dials, panel_meters, scales, needles, legends, held_out.
Hands that go right round: clocks, clock_*, roman_numerals, compasses, compass_*, turning, pocket_cases.
Levels, on `rules`: thermometers, tubes, vessels, vessel_props, graduations, rain_gauges, syringes.
Lengths, on `rules`: rulers, ruler_*, things, cutouts, sliding, micrometers, tool_bodies.
Digits: displays, devices, screens, glyphs, meters, wheels, decades, pits.
Apart: shapes (ratios of figures) and blender (the 3D back end).
"""

from dataclasses import replace
from importlib import import_module

import cv2
import numpy as np

from baseline.synthetic.assets import Assets
from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import GENERATORS, Kind, Sample, load_plugins, register
from baseline.synthetic.scene import APPEARANCES, Drawn, appearance, portrait
from geometry.parts import Parts
from geometry.plane import affine

__all__ = ["GENERATORS", "Assets", "Canvas", "Chance", "Drawn", "Kind", "Sample", "appearance", "generate", "register"]

# Importing a module registers its generators. Their order is part of what a seed gives.
_MODULES = (
    "dials panel_meters special_dials held_out shapes clocks compasses turning thermometers vessels rain_gauges"
    " syringes rulers sliding micrometers displays meters named"
)
for _module in _MODULES.split():
    import_module(f"{__name__}.{_module}")


def generate(name: str, seed: int, assets: Assets | None = None, size: int | None = None) -> Sample:
    """The same arguments give the same sample. `size` is the picture's longest side."""
    load_plugins()
    chance, assets = Chance(seed), assets or Assets()
    if name in APPEARANCES:
        return portrait(APPEARANCES[name], chance, assets, size)
    sample = GENERATORS[name](chance, assets)
    return _resized(sample, size) if size else sample


def _resized(sample: Sample, size: int) -> Sample:
    """Shapes are labelled at their own size only, so they lose their truth."""
    zoom = size / max(sample.pixels.shape[:2])
    pixels = np.asarray(cv2.resize(sample.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    matrix = affine(zoom * np.eye(2), np.full(2, (zoom - 1) / 2))
    truth = sample.truth.moved(matrix) if isinstance(sample.truth, Parts) else ()
    return replace(sample, pixels=pixels, truth=truth, others=tuple(parts.moved(matrix) for parts in sample.others))
