"""The page /invariance."""

from .scene import invariance_scene

__all__ = ["invariance_scene"]
