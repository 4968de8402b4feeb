"""The start page."""

from .scene import home_scene

__all__ = ["home_scene"]
