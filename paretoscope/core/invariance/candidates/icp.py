"""Invariant causal prediction: which subsets leave residuals alike in every environment?

Each subset is fitted on the pooled rows, with an intercept. Each environment's residuals are then
compared with all the others', by Welch's t-test for the mean and an F-test for the variance.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import fdtr, fdtrc, stdtr

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import (
    as_alpha,
    as_sample,
    centre_of,
    columns_of,
    subset_fits,
)
from paretoscope.core.invariance.models import Subset, as_subsets

Status = Literal["found", "inconclusive", "all rejected"]
_MIN_ROWS = 2
"""An environment with fewer rows has no variance, and is left out."""


@dataclass(frozen=True, eq=False)
class InvarianceTests:
    """The test of each subset, and what the accepted ones have in common.

    With fewer than two usable environments nothing can be rejected, and every p-value is 1.
    """

    subsets: tuple[Subset, ...]
    p_values: Floats
    """In the order of `subsets`."""
    accepted: tuple[Subset, ...]
    estimate: Subset | None
    """The features that every accepted subset holds, or None if no subset is accepted."""
    status: Status
    alpha: float
    usable: tuple[int, ...]
    """The positions of the environments that had enough rows to be compared."""

    @property
    def is_accepted(self) -> Mask:
        """A flag for each of `subsets`."""
        return self.p_values > self.alpha


def invariance_tests(
    environments: Iterable[tuple[ArrayLike, ArrayLike]],
    subsets: Iterable[Iterable[int]],
    *,
    alpha: float = 0.05,
) -> InvarianceTests:
    """Test each of `subsets` on `environments`, which are pairs (X, y). Accept it if p > `alpha`.

    >>> from paretoscope.core.invariance.models import PRESETS
    >>> model, rng = PRESETS["covariate"].scm, np.random.default_rng(0)
    >>> tests = invariance_tests([model.sample(500, s, rng) for s in (0, 2)], [[0], [1], [0, 1]])
    >>> tests.status, tests.estimate
    ('found', (0,))
    """
    tables = _as_tables(environments)
    alpha = as_alpha(alpha)
    checked = tuple(as_subsets(subsets, tables[0].shape[1] - 1))
    usable = tuple(index for index, table in enumerate(tables) if len(table) >= _MIN_ROWS)
    if len(usable) < 2:
        untested = np.ones(len(checked))
        return InvarianceTests(checked, untested, checked, (), "inconclusive", alpha, usable)
    p_values = _p_values([tables[index] for index in usable], checked)
    accepted = tuple(subset for subset, p in zip(checked, p_values, strict=True) if p > alpha)
    if not accepted:
        return InvarianceTests(checked, p_values, (), None, "all rejected", alpha, usable)
    estimate = tuple(sorted(set(accepted[0]).intersection(*accepted)))
    status: Status = "found" if estimate else "inconclusive"
    return InvarianceTests(checked, p_values, accepted, estimate, status, alpha, usable)


def _as_tables(environments: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[Floats]:
    """Each environment as one matrix, with y as its last column."""
    try:
        pairs = [(X, y) for X, y in environments]
    except (TypeError, ValueError):
        pairs = []
    if not pairs:
        raise InputError("Give the environments as a list of pairs (X, y), one for each.")
    # The first environment decides the order and the number of the features.
    columns = columns_of(pairs[0][0])
    width = None
    tables = []
    for index, (X, y) in enumerate(pairs):
        matrix, response = as_sample(X, y, f"environment {index}", columns=columns, width=width)
        tables.append(np.column_stack([matrix, response]))
        width = matrix.shape[1]
    return tables


@dataclass(frozen=True, eq=False)
class _Residuals:
    """The size, mean and variance of groups of residuals, shaped (environments, subsets)."""

    n: Floats
    mean: Floats
    variance: Floats

    @classmethod
    def of(cls, n: Floats, sums: Floats, squares: Floats, min_variance: Floats) -> "_Residuals":
        variance = (squares - sums**2 / n) / (n - 1)
        return cls(n, sums / n, np.maximum(variance, min_variance))


def _p_values(tables: list[Floats], subsets: tuple[Subset, ...]) -> Floats:
    """The least p-value of each subset's tests, times 2·(environments − 1), as `causalicp` has it."""
    centre = centre_of(np.concatenate(tables))
    centred = [table - centre for table in tables]
    grams = np.array([table.T @ table for table in centred])
    pooled = grams.sum(axis=0)
    fits = subset_fits(pooled[:-1, :-1], pooled[:-1, -1], subsets)

    # A row [x y] times [−fit 1] is its residual, so the residuals' sums follow from the columns'.
    to_residual = np.column_stack([-fits, np.ones(len(fits))])
    n = np.array([[len(table)] for table in tables], dtype=float)
    sums = np.array([table.sum(axis=0) for table in centred]) @ to_residual.T
    squares = np.array([((to_residual @ gram) * to_residual).sum(axis=1) for gram in grams])
    # An exact fit leaves only rounding errors, which must not count as a difference.
    rounding = 1e-13 * (to_residual**2 @ pooled.diagonal()) / n.sum() + 1e-200

    own = _Residuals.of(n, sums, squares, rounding)
    rest = _Residuals.of(n.sum() - n, sums.sum(0) - sums, squares.sum(0) - squares, rounding)
    smallest = np.minimum(_welch_test(own, rest), _f_test(own, rest)).min(axis=0)
    return np.minimum(smallest * 2 * (len(tables) - 1), 1.0)


def _welch_test(own: _Residuals, rest: _Residuals) -> Floats:
    """The two-sided p-value for equal means."""
    squared_error = own.variance / own.n + rest.variance / rest.n
    share = own.variance / own.n / squared_error
    degrees_of_freedom = 1 / (share**2 / (own.n - 1) + (1 - share) ** 2 / (rest.n - 1))
    return 2 * stdtr(degrees_of_freedom, -np.abs(own.mean - rest.mean) / np.sqrt(squared_error))


def _f_test(own: _Residuals, rest: _Residuals) -> Floats:
    """The two-sided p-value for equal variances."""
    ratio = own.variance / rest.variance
    return 2 * np.minimum(fdtr(own.n - 1, rest.n - 1, ratio), fdtrc(own.n - 1, rest.n - 1, ratio))
