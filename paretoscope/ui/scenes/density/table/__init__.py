"""The page for a table. It has no limit: its covers fill up its front as t falls."""

from .view import draw

__all__ = ["draw"]
