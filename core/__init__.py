"""Paretoscope's mathematics and file reading. The names in `__all__` are the public interface."""

from .advice.shortlist import Shortlist, shortlist
from .errors import InputError
from .pareto.cover import (
    BudgetCover,
    Cover,
    CoverCurve,
    best_cover,
    cover_curve,
    cover_radius,
    pareto_cover,
)
from .pareto.dominance import pareto_mask, pareto_ranks
from .tables.read import read_table
from .tables.table import BenchmarkTable

__all__ = [
    "BenchmarkTable",
    "BudgetCover",
    "Cover",
    "CoverCurve",
    "InputError",
    "Shortlist",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "pareto_cover",
    "pareto_mask",
    "pareto_ranks",
    "read_table",
    "shortlist",
]
