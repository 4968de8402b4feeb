"""The guided lesson of /question."""

from .steps import LESSON

__all__ = ["LESSON"]
