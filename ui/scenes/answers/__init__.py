"""The page /answers, which closes the tour with the two parts' answers side by side."""

from .scene import answers_scene

__all__ = ["answers_scene"]
