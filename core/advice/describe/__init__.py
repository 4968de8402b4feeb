"""The sentences that explain the records of `core.advice`."""

from .backtest import NAMES, is_clear, looks_monotone, own_amount, standing, verdict, warnings
from .command import shortlist_command
from .shortlist import caveats, headline, own_task_caveat
from .status import explain, marked_table, shortlist_table

__all__ = [
    "NAMES",
    "caveats",
    "explain",
    "headline",
    "is_clear",
    "looks_monotone",
    "marked_table",
    "own_amount",
    "own_task_caveat",
    "shortlist_command",
    "shortlist_table",
    "standing",
    "verdict",
    "warnings",
]
