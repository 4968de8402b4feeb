"""The page /covers."""

from .scene import covers_scene

__all__ = ["covers_scene"]
