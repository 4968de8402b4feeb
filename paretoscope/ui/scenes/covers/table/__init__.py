"""The page for a table."""

from .view import draw

__all__ = ["draw"]
