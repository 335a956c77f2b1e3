"""Pictures with exact labels. Importing a module of generators registers them."""

from baseline.synthetic import (
    clocks,
    dials,
    displays,
    held_out,
    meters,
    rulers,
    shapes,
    sliding,
    special_dials,
    thermometers,
    turning,
    vessels,
)
from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import GENERATORS, Sample

__all__ = ["GENERATORS", "Assets", "Chance", "Sample", "generate"]
MODULES = (
    dials,
    held_out,
    shapes,
    clocks,
    turning,
    special_dials,
    thermometers,
    vessels,
    rulers,
    sliding,
    displays,
    meters,
)


def generate(name: str, seed: int, assets: Assets | None = None) -> Sample:
    """The same name and seed give the same sample."""
    return GENERATORS[name](Chance(seed), assets or Assets())
