"""The guided lesson of /hedging."""

from .steps import LESSON

__all__ = ["LESSON"]
