"""The page /benchmarks. Its frames are also those of the report and of a notebook's figures."""

from .decision import decision_frame, decision_scene
from .list_frame import list_frame
from .list_scene import KEY as LIST_KEY
from .list_scene import list_scene, result_of
from .trust import backtest_of, trust_frame, trust_scene

__all__ = [
    "LIST_KEY",
    "backtest_of",
    "decision_frame",
    "decision_scene",
    "list_frame",
    "list_scene",
    "result_of",
    "trust_frame",
    "trust_scene",
]
