"""The evidence on each subset: its invariance tests and its margin."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.environments.inputs import Problem, Rows
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.invariance.models import Subset
from paretoscope.core.significance import Difference

from .robust_test import robust_tests

MIN_TESTED_ROWS = 5
"""An environment with fewer rows takes no part in a test."""
_MAX_TESTED_ROWS = 20_000
"""A test takes at most this many rows, shared evenly among the environments."""


@dataclass(frozen=True, eq=False)
class Margins:
    """How far each subset's mean squared error is above the lowest."""

    values: Floats
    half_widths: Floats
    """Half the width of each margin's 95% interval."""
    order: Indices
    """The subsets' indices, by rising margin."""


def tested_sources(problem: Problem) -> list[str]:
    """The source environments that are large enough to be tested."""
    return [name for name, rows in problem.source_rows.items() if len(rows) >= MIN_TESTED_ROWS]


def among_sources(problem: Problem, subsets: Sequence[Subset]) -> InvarianceTests | None:
    """Invariant causal prediction. The result is None without two source environments."""
    parts = [problem.source.take(problem.source_rows[name]) for name in tested_sources(problem)]
    return _test(parts, subsets) if len(parts) >= 2 else None


def against_target(problem: Problem, subsets: Sequence[Subset], n: int) -> InvarianceTests | None:
    """The same test between the pooled source and n target rows, or None if those are too few."""
    if min(n, len(problem.source)) < MIN_TESTED_ROWS:
        return None
    return _test([problem.source, problem.target_rows.take(slice(n))], subsets)


def _test(environments: list[Rows], subsets: Sequence[Subset]) -> InvarianceTests:
    share = slice(_MAX_TESTED_ROWS // len(environments))
    return robust_tests([rows.take(share) for rows in environments], subsets)


def estimate_margins(rows: Rows, coef: Floats) -> Margins:
    """Compare each predictor in `coef` with the best of them, row by row. Needs two rows."""
    losses = rows.squared_errors(coef)
    order = np.argsort(losses.mean(axis=1), kind="stable")
    losses -= losses[order[0]].copy()
    # This is `Difference.paired` without its search for gaps, which is slow on so large an array.
    behind = Difference.of(
        losses.mean(axis=1),
        standard_error=losses.std(axis=1, ddof=1) / np.sqrt(len(rows)),
        degrees_of_freedom=len(rows) - 1,
    )
    return Margins(np.maximum(behind.value, 0), behind.margin, order)
