"""The page /question, which opens the tour: how far can the set of models shrink?"""

from .scene import question_scene

__all__ = ["question_scene"]
