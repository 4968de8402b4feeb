"""The view of real models: what searching fewer of the example's models wins and loses."""

from .view import draw, prepare

__all__ = ["draw", "prepare"]
