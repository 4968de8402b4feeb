"""The page /answers."""

from .scene import answers_scene

__all__ = ["answers_scene"]
