"""The guided lesson of /rates."""

from .steps import LESSON

__all__ = ["LESSON"]
