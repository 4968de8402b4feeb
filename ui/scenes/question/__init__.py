"""The page /question."""

from .scene import question_scene

__all__ = ["question_scene"]
