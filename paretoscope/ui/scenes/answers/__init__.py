"""The page /answers, which closes the tour with the two parts' answers side by side."""

from .lesson import LESSON
from .scene import answers_scene

__all__ = ["LESSON", "answers_scene"]
