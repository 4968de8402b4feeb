"""Invariant causal prediction: which subsets leave residuals alike in every environment?

Each subset is fitted on the pooled rows, with an intercept. Each environment's residuals are then
compared with all the others', by Welch's t-test for the mean and an F-test for the variance.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import (
    as_level,
    as_sample,
    centre_of,
    columns_of,
    subset_fits,
)
from paretoscope.core.invariance.models import Subset, as_subsets

Status = Literal["found", "inconclusive", "all rejected"]
LEAST_ROWS = 2
"""An environment with fewer rows has no variance, and is left out."""


@dataclass(frozen=True, eq=False)
class InvarianceTests:
    """`p_values` follow `subsets`, and `usable` numbers the environments that were compared.

    `estimate` is the intersection of the `accepted` subsets, or None if there are none. With fewer
    than two usable environments nothing can be rejected: every p-value is 1 and the estimate is ().
    """

    subsets: tuple[Subset, ...]
    p_values: Floats
    accepted: tuple[Subset, ...]
    estimate: Subset | None
    status: Status
    alpha: float
    usable: tuple[int, ...]


def invariance_tests(
    environments: Iterable[tuple[ArrayLike, ArrayLike]],
    subsets: Iterable[Iterable[int]],
    *,
    alpha: float = 0.05,
) -> InvarianceTests:
    """Test each subset on the environments, each a pair (X, y), and accept it if p > alpha.

    >>> from paretoscope.core.invariance.models import PRESETS
    >>> model, rng = PRESETS["covariate"].scm, np.random.default_rng(0)
    >>> tests = invariance_tests([model.sample(500, s, rng) for s in (0, 2)], [[0], [1], [0, 1]])
    >>> tests.status, tests.estimate
    ('found', (0,))
    """
    tables, level = _as_tables(environments), as_level(alpha)
    chosen = tuple(as_subsets(subsets, tables[0].shape[1] - 1))
    usable = tuple(at for at, table in enumerate(tables) if len(table) >= LEAST_ROWS)
    if len(usable) < 2:
        untested = np.ones(len(chosen))
        return InvarianceTests(chosen, untested, chosen, (), "inconclusive", level, usable)
    p_values = _p_values([tables[at] for at in usable], chosen)
    accepted = tuple(subset for subset, p in zip(chosen, p_values, strict=True) if p > level)
    if not accepted:
        return InvarianceTests(chosen, p_values, (), None, "all rejected", level, usable)
    estimate = tuple(sorted(set(accepted[0]).intersection(*accepted)))
    status: Status = "found" if estimate else "inconclusive"
    return InvarianceTests(chosen, p_values, accepted, estimate, status, level, usable)


def _as_tables(environments: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[Floats]:
    """Each environment as one matrix, with y as its last column."""
    try:
        pairs = [(X, y) for X, y in environments]
    except (TypeError, ValueError):
        pairs = []
    if not pairs:
        raise InputError("Give the environments as a list of pairs (X, y), one for each.")
    tables, columns, width = [], columns_of(pairs[0][0]), None
    for at, (X, y) in enumerate(pairs):
        matrix, response = as_sample(X, y, f"environment {at}", columns=columns, width=width)
        tables.append(np.c_[matrix, response])
        width = matrix.shape[1]
    return tables


def _p_values(tables: list[Floats], subsets: tuple[Subset, ...]) -> Floats:
    """The least p-value of each subset's tests, times 2·(environments − 1), as `causalicp` has it."""
    from scipy.special import fdtr, fdtrc, stdtr  # Slow to load, so only when needed.

    centre = centre_of(np.concatenate(tables))
    centred = [table - centre for table in tables]
    grams = np.array([table.T @ table for table in centred])
    pooled = grams.sum(axis=0)
    fits = subset_fits(pooled[:-1, :-1], pooled[:-1, -1], subsets)
    residual = np.c_[-fits, np.ones(len(fits))]  # Turns a row into its residual.

    # Arrays are (environments, subsets) from here on.
    n = np.array([[len(table)] for table in tables], dtype=float)
    sums = np.array([table.sum(axis=0) for table in centred]) @ residual.T
    squares = np.array([((residual @ gram) * residual).sum(axis=1) for gram in grams])
    # An exact fit leaves only rounding errors, which must not count as a difference.
    rounding = 1e-13 * (residual**2 @ pooled.diagonal()) / n.sum() + 1e-200

    def describe(count: Floats, total: Floats, square: Floats) -> tuple[Floats, Floats]:
        return total / count, np.maximum((square - total**2 / count) / (count - 1), rounding)

    rest = n.sum() - n
    mean, variance = describe(n, sums, squares)
    rest_mean, rest_variance = describe(rest, sums.sum(0) - sums, squares.sum(0) - squares)
    error = variance / n + rest_variance / rest
    share = variance / n / error
    freedom = 1 / (share**2 / (n - 1) + (1 - share) ** 2 / (rest - 1))
    p_mean = 2 * stdtr(freedom, -np.abs(mean - rest_mean) / np.sqrt(error))
    ratio = variance / rest_variance
    p_variance = 2 * np.minimum(fdtr(n - 1, rest - 1, ratio), fdtrc(n - 1, rest - 1, ratio))
    return np.minimum(np.minimum(p_mean, p_variance).min(axis=0) * 2 * (len(tables) - 1), 1.0)
