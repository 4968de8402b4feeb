"""The guided lesson of /answers."""

from .steps import LESSON

__all__ = ["LESSON"]
