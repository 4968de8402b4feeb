"""How much each subset's fit changes between environments, in the response's units.

With thousands of rows a test rejects every subset. This still says which ones come close.
"""

import math
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.environments.inputs import Problem, Rows
from paretoscope.core.invariance.estimators import subset_fits

from .candidates import Candidates

_STABLE_SHARE = 0.1
_MIN_STABLE = 3
_SPARE_ROWS = 5
"""An environment takes part if it has this many rows more than there are terms."""


@dataclass(frozen=True, eq=False)
class Stability:
    changes: Floats
    """For each subset, the root mean square by which predictions move if it is refitted in one
    environment. Every environment counts equally, and noise adds a little in a small one."""
    order: Indices
    """The subsets' indices, the most stable first."""
    uses_target: bool
    """Whether the target stood in for a second source. The estimators must then not rely on this."""

    @property
    def most_stable(self) -> Indices:
        """The first tenth of `order`."""
        return self.order[: max(math.ceil(_STABLE_SHARE * len(self.order)), _MIN_STABLE)]


def measure_stability(problem: Problem, candidates: Candidates) -> Stability | None:
    """Across the sources, or else between source and target. None if those are too small."""
    needed = len(problem.terms) + _SPARE_ROWS
    sources = [rows for rows in problem.source_rows.values() if len(rows) >= needed]
    uses_target = len(sources) < 2
    if uses_target and len(problem.target_rows) < needed:
        return None
    parts = [problem.target_rows] if uses_target else map(problem.source.take, sources)
    squares = np.mean([_squared_change(rows, candidates) for rows in parts], axis=0)
    return Stability(np.sqrt(squares), np.argsort(squares, kind="stable"), uses_target)


def _squared_change(rows: Rows, candidates: Candidates) -> Floats:
    """The mean squared distance, on `rows`, between the source's fits and the rows' own."""
    gram = rows.X.T @ rows.X
    with_intercept = [(0, *(term + 1 for term in subset)) for subset in candidates.subsets]
    moves = subset_fits(gram, rows.X.T @ rows.y, with_intercept) - candidates.coef
    return ((moves @ gram) * moves).sum(axis=1).clip(0) / len(rows)
