"""The page /monotonicity."""

from .scene import monotonicity_scene

__all__ = ["monotonicity_scene"]
