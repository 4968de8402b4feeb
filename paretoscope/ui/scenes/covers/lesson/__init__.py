"""The guided lesson of /covers."""

from .steps import LESSON

__all__ = ["LESSON"]
