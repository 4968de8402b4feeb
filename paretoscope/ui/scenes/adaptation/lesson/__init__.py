"""The guided lesson of /adaptation."""

from .steps import LESSON

__all__ = ["LESSON"]
