"""The page /tradeoffs: dominance, the front, and proper trade-offs."""

from .exercises import EXERCISES
from .scene import tradeoffs_scene

__all__ = ["EXERCISES", "tradeoffs_scene"]
