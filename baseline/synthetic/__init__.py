"""Pictures with exact labels."""

from importlib import import_module

from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import GENERATORS, Sample

__all__ = ["GENERATORS", "Assets", "Chance", "Sample", "generate"]

# Importing a module registers its generators. Their order is part of what a seed gives.
_MODULES = (
    "dials panel_meters special_dials held_out shapes clocks compasses turning thermometers vessels rain_gauges"
    " syringes rulers sliding micrometers displays meters"
)
for _module in _MODULES.split():
    import_module(f"{__name__}.{_module}")


def generate(name: str, seed: int, assets: Assets | None = None) -> Sample:
    """The same name and seed give the same sample."""
    return GENERATORS[name](Chance(seed), assets or Assets())
