"""The page for a table, with one of its columns as the target."""

from .view import draw

__all__ = ["draw"]
