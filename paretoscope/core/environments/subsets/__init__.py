"""The subsets of the features, and what the data says about each.

`candidates` forms and fits them. `evidence` has their margins and their tests, by `robust_test`,
and `stability` measures how much their fits change between environments.
"""

from .candidates import find_candidates
from .evidence import (
    MIN_TESTED_ROWS,
    Margins,
    against_target,
    among_sources,
    estimate_margins,
    tested_sources,
)
from .robust_test import ALPHA
from .stability import Stability, measure_stability

__all__ = [
    "ALPHA",
    "MIN_TESTED_ROWS",
    "Margins",
    "Stability",
    "against_target",
    "among_sources",
    "estimate_margins",
    "find_candidates",
    "measure_stability",
    "tested_sources",
]
