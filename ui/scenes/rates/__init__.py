"""The page /rates."""

from .exercises import EXERCISES
from .scene import rates_scene

__all__ = ["EXERCISES", "rates_scene"]
