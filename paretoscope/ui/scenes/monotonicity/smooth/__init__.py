"""The page for a smooth front, with a target that is a function of its risks."""

from .figures import contours
from .view import draw

__all__ = ["contours", "draw"]
