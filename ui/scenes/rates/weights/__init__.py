"""The view of exponential weights on the front: the prior μ turning into the posterior."""

from .view import draw, prepare

__all__ = ["draw", "prepare"]
