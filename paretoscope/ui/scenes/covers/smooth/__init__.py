"""The page for a smooth front, whose covers can also be compared with their limit."""

from .view import draw

__all__ = ["draw"]
