"""The view of the explicit bound on Pareto ERM's excess risk."""

from .view import draw, prepare

__all__ = ["draw", "prepare"]
