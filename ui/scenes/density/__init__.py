"""The page /density."""

from .exercises import EXERCISES
from .scene import density_scene

__all__ = ["EXERCISES", "density_scene"]
