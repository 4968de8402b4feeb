"""The feature subsets among which a learner chooses.

`collections` makes sets of them, and `icp` tests them for invariance on data. `margins` ranks them
by their exact risks in a causal model, `sweeps` does so over many shifts, `measuring` does so
on samples, and `describe` names them.
"""

from .collections import COLLECTIONS, all_subsets, collection
from .describe import subset_name
from .icp import InvarianceTests, invariance_tests
from .margins import MarginStructure, Regime, margin_structure
from .measuring import measured_margins
from .sweeps import regime_map, risk_curves

__all__ = [
    "COLLECTIONS",
    "InvarianceTests",
    "MarginStructure",
    "Regime",
    "all_subsets",
    "collection",
    "invariance_tests",
    "margin_structure",
    "measured_margins",
    "regime_map",
    "risk_curves",
    "subset_name",
]
