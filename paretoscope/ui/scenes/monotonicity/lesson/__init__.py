"""The guided lesson of /monotonicity."""

from .steps import LESSON

__all__ = ["LESSON"]
