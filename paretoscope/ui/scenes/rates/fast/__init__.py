"""The view of the fast rate on the quadratic front: who reaches 1/n, and who levels off."""

from .view import draw, prepare

__all__ = ["draw", "prepare"]
