"""The page for a smooth front, whose covers tend to μ."""

from .view import draw

__all__ = ["draw"]
