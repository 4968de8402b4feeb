"""The page /tradeoffs."""

from .scene import tradeoffs_scene

__all__ = ["tradeoffs_scene"]
