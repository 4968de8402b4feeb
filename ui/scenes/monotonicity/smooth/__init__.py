"""The page for a smooth front, with a target that is a function of its risks."""

from .view import draw

__all__ = ["draw"]
