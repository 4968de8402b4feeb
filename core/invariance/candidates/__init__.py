"""The feature subsets to choose among: collections, invariance tests and margins."""

from .collections import COLLECTIONS, all_subsets, collection, subset_name
from .icp import invariance_tests
from .margins import MarginStructure, Regime, margin_structure, regime_map, risk_curves

__all__ = [
    "COLLECTIONS",
    "MarginStructure",
    "Regime",
    "all_subsets",
    "collection",
    "invariance_tests",
    "margin_structure",
    "regime_map",
    "risk_curves",
    "subset_name",
]
