"""The page /question, which opens the tour: how far can the set of models shrink?"""

from .lesson import LESSON
from .scene import question_scene

__all__ = ["LESSON", "question_scene"]
