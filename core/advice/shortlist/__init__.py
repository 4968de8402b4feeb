"""Choosing the few models worth trying."""

from .choosing import DEFAULT_SIZE, EFFORTS, METHODS, Shortlist, choose, shortlist
from .members import deficit, strength
from .ties import by_mean_then_name

__all__ = [
    "DEFAULT_SIZE",
    "EFFORTS",
    "METHODS",
    "Shortlist",
    "by_mean_then_name",
    "choose",
    "deficit",
    "shortlist",
    "strength",
]
