"""The guided lesson of /density."""

from .steps import LESSON

__all__ = ["LESSON"]
