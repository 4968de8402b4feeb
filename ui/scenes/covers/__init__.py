"""The page /covers."""

from .exercises import EXERCISES
from .scene import covers_scene

__all__ = ["EXERCISES", "covers_scene"]
