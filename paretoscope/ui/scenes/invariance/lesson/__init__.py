"""The guided lesson of /invariance."""

from .steps import LESSON

__all__ = ["LESSON"]
