"""Pictures of instruments with exact labels. Importing a module of generators registers them."""

from baseline.synthetic import dials

__all__ = ["dials"]
