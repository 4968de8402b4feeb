"""t-Pareto sets: few models that stand for the whole front. See docs/covers.md."""

from .completion import Completion
from .contest import Contest, Entry, Kind
from .naive import EuclideanCovers, SimplexCovers
from .selection import fill_cover, top_by_mean
from .solver import (
    LARGEST_FRONT,
    BudgetCover,
    Cover,
    CoverCurve,
    CoverSolver,
    Effort,
    best_cover,
    cover_curve,
    cover_radius,
    pareto_cover,
)

__all__ = [
    "LARGEST_FRONT",
    "BudgetCover",
    "Completion",
    "Contest",
    "Cover",
    "CoverCurve",
    "CoverSolver",
    "Effort",
    "Entry",
    "EuclideanCovers",
    "Kind",
    "SimplexCovers",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "fill_cover",
    "pareto_cover",
    "top_by_mean",
]
