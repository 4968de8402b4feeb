"""t-Pareto sets: few models that stand for the whole front. See docs/maths/finding-covers.md.

`solver` has the public functions and the class behind them. That picks one of three searches: `sweep`
for two risks, `pairs` for more, and `thinned` for very large fronts. `completion` finds covers that
must hold given rows. `comparison` sets the two `naive` covers beside the Pareto cover.
"""

from .comparison import ComparedCover, CoverComparison, CoverKind
from .completion import Completion
from .naive import EuclideanCovers, SimplexCovers
from .pairs import MAX_PAIRWISE_FRONT
from .results import BudgetCover, Cover, CoverCurve
from .solver import CoverSolver, best_cover, cover_curve, cover_radius, pareto_cover

__all__ = [
    "MAX_PAIRWISE_FRONT",
    "BudgetCover",
    "ComparedCover",
    "Completion",
    "Cover",
    "CoverComparison",
    "CoverCurve",
    "CoverKind",
    "CoverSolver",
    "EuclideanCovers",
    "SimplexCovers",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "pareto_cover",
]
