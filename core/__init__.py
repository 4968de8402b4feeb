"""Paretoscope's mathematics and file reading. The names in `__all__` are the public interface."""

from .advice.backtest import Backtest, backtest
from .advice.pick import Pick, pick
from .advice.shortlist import Shortlist, shortlist
from .errors import InputError
from .invariance.adapt import Adaptation, adapt
from .invariance.margins import MarginStructure, margin_structure
from .invariance.presets import default_scm
from .invariance.scm import SCM, Shift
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
from .pareto.families import Front, drawn_front, lp_front, quadratic_front
from .pareto.modulus import LowerModulus, UpperModulus, lower_modulus, upper_modulus
from .tables.items import ItemResults, read_items
from .tables.read import read_table
from .tables.table import BenchmarkTable

__all__ = [
    "SCM",
    "Adaptation",
    "Backtest",
    "BenchmarkTable",
    "BudgetCover",
    "Cover",
    "CoverCurve",
    "Front",
    "InputError",
    "ItemResults",
    "LowerModulus",
    "MarginStructure",
    "Pick",
    "Shift",
    "Shortlist",
    "UpperModulus",
    "adapt",
    "backtest",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "default_scm",
    "drawn_front",
    "lower_modulus",
    "lp_front",
    "margin_structure",
    "pareto_cover",
    "pareto_mask",
    "pareto_ranks",
    "pick",
    "quadratic_front",
    "read_items",
    "read_table",
    "shortlist",
    "upper_modulus",
]
