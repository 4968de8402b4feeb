"""The page /benchmarks. Its frames are also those of the report and of a notebook's figures."""

from .budget import budget_scene
from .decision import decision_frame, decision_scene
from .list_frame import list_frame
from .pick import pick_frame, pick_scene
from .shortlist import KEY as SHORTLIST_KEY
from .shortlist import result_of, shortlist_scene
from .trust import backtest_of, trust_frame, trust_scene

__all__ = [
    "SHORTLIST_KEY",
    "backtest_of",
    "budget_scene",
    "decision_frame",
    "decision_scene",
    "list_frame",
    "pick_frame",
    "pick_scene",
    "result_of",
    "shortlist_scene",
    "trust_frame",
    "trust_scene",
]
