"""The page /tradeoffs: dominance, the front, and proper trade-offs."""

from .lesson import LESSON
from .scene import tradeoffs_scene

__all__ = ["LESSON", "tradeoffs_scene"]
