"""The page /benchmarks."""

from .budget import budget_scene
from .pick import verdict_scene
from .shortlist import KEY as SHORTLIST_KEY
from .shortlist import result_of, shortlist_scene
from .trust import backtest_of, trust_scene

__all__ = [
    "SHORTLIST_KEY",
    "backtest_of",
    "budget_scene",
    "result_of",
    "shortlist_scene",
    "trust_scene",
    "verdict_scene",
]
