"""Instruments in three dimensions, rendered by Blender. The 2D generators draw what is printed on them."""

from baseline.synthetic import scene
from baseline.synthetic.assets import Assets
from baseline.synthetic.blender import dial, vessel
from baseline.synthetic.blender.process import render
from baseline.synthetic.camera import photograph
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import Sample

__all__ = ["APPEARANCES", "generate"]

_DIALS = (
    "pressure gauge, contact gauge, dial thermometer, hygrometer, barometer, speedometer, weighing scale, panel meter,"
    " fuel gauge, tachometer, arabic clock, roman clock, plain clock"
)
_BUILDERS = dict.fromkeys(_DIALS.split(", "), dial.build) | dict.fromkeys(("measuring cylinder",), vessel.build)
APPEARANCES = tuple(_BUILDERS)


def generate(name: str, chance: Chance, assets: Assets, size: int | None = None) -> Sample:
    """A square picture, `size` pixels a side. The same state of `chance` gives the same sample."""
    if name not in _BUILDERS:
        raise ValueError(f"the Blender back end has no appearance {name!r}; it has {', '.join(APPEARANCES)}")
    appearance = scene.APPEARANCES[name]
    size = size or (scene.STRAIGHT_PORTRAIT_PX if appearance.aspects else scene.PORTRAIT_PX)
    while not (built := _BUILDERS[name](appearance, chance, assets, size)):
        pass
    stage, instruments = built
    return scene.Scene(photograph(render(stage), chance, scene.FAIR_HARSHNESS), instruments).sample()
