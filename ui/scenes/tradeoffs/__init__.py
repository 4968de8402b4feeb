"""The page /tradeoffs."""

from .exercises import EXERCISES
from .scene import tradeoffs_scene

__all__ = ["EXERCISES", "tradeoffs_scene"]
