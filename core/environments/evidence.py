"""What the rows that may be used say about each subset: its tests, and its margin."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import invariance_tests
from paretoscope.core.invariance.models import Subset

from .problem import Problem, Rows

ALPHA = 0.05
LEAST_TESTED_ROWS = 5
"""An environment with fewer rows takes no part in a test."""


@dataclass(frozen=True, eq=False)
class Tests:
    """`status` is "found", "inconclusive" or "all rejected"; `estimate` is what the accepted share."""

    p_values: Floats
    status: str
    estimate: Subset

    @property
    def accepted(self) -> np.ndarray:
        return self.p_values > ALPHA


@dataclass(frozen=True, eq=False)
class Margins:
    """Each subset's mean squared error above the lowest, ± `half_width` for a 95% interval."""

    margins: Floats
    half_width: Floats
    order: np.ndarray
    """The subsets' numbers, by rising margin."""

    @property
    def level(self) -> int:
        """How many other subsets cannot be told from the leading one."""
        return int((self.margins <= self.half_width).sum()) - 1


def tested_sources(problem: Problem) -> list[str]:
    """The source environments that are large enough to be tested."""
    return [name for name, rows in problem.source_rows.items() if len(rows) >= LEAST_TESTED_ROWS]


def among_sources(problem: Problem, subsets: Sequence[Subset]) -> Tests | None:
    """Invariant causal prediction. None without two source environments."""
    parts = [problem.source.take(problem.source_rows[name]) for name in tested_sources(problem)]
    return _test(parts, subsets) if len(parts) >= 2 else None


def against_target(problem: Problem, subsets: Sequence[Subset], n: int) -> Tests | None:
    """The same test between the pooled source and n target rows. None if those are too few."""
    if min(n, len(problem.source)) < LEAST_TESTED_ROWS:
        return None
    return _test([problem.source, problem.usable.take(slice(n))], subsets)


def _test(parts: list[Rows], subsets: Sequence[Subset]) -> Tests:
    result = invariance_tests([(part.X[:, 1:], part.y) for part in parts], subsets, alpha=ALPHA)
    return Tests(np.asarray(result.p_values), result.status, tuple(result.estimate or ()))


def estimate_margins(rows: Rows, coef: Floats) -> Margins:
    """Paired differences of squared errors, with Student's t intervals. Needs two rows."""
    losses = (coef @ rows.X.T - rows.y) ** 2
    order = np.argsort(losses.mean(axis=1), kind="stable")
    losses -= losses[order[0]].copy()
    half_width = stdtrit(len(rows) - 1, 0.975) * losses.std(axis=1, ddof=1) / np.sqrt(len(rows))
    return Margins(np.maximum(losses.mean(axis=1), 0), half_width, order)
