"""The guided lesson of /tradeoffs."""

from .steps import LESSON

__all__ = ["LESSON"]
