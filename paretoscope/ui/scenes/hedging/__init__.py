"""The page /hedging: on a curved front, hedging learns faster than selecting."""

from .lesson import LESSON
from .scene import hedging_scene

__all__ = ["LESSON", "hedging_scene"]
