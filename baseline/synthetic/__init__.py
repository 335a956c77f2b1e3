"""Pictures with exact labels. Importing a module of generators registers them."""

from baseline.synthetic import dials, held_out, shapes
from baseline.synthetic.assets import Assets
from baseline.synthetic.chance import Chance
from baseline.synthetic.registry import GENERATORS, Sample

__all__ = ["GENERATORS", "Assets", "Chance", "Sample", "dials", "generate", "held_out", "shapes"]


def generate(name: str, seed: int, assets: Assets | None = None) -> Sample:
    """The same name and seed give the same sample."""
    return GENERATORS[name](Chance(seed), assets or Assets())
