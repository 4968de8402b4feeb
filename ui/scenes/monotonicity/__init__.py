"""The page /monotonicity."""

from .exercises import EXERCISES
from .scene import monotonicity_scene

__all__ = ["EXERCISES", "monotonicity_scene"]
