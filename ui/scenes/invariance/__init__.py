"""The page /invariance: a causal graph to edit, and the margins of its feature subsets."""

from .exercises import EXERCISES
from .scene import invariance_scene

__all__ = ["EXERCISES", "invariance_scene"]
