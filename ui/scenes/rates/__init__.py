"""The page /rates."""

from .scene import rates_scene

__all__ = ["rates_scene"]
