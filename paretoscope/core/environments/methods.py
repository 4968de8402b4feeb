"""The estimators that compete, and the cross-validation that scores them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.invariance.estimators import ESTIMATORS, estimator, fit

from .problem import CompressedRows, Rows

RIDGE = "ridge"
SOURCE_SHRINKAGE = "source_shrinkage"
"""Shrinkage toward the fit on all features alone. It shows what shrinkage gains without subsets."""
ORACLE = "oracle"
PLAIN_METHODS = ("source", RIDGE, SOURCE_SHRINKAGE, "target_only")
"""The estimators that use no subsets. Invariance helps only if it beats these."""


def min_rows(dimension: int) -> dict[str, int]:
    """How many target rows each estimator needs for this many coefficients."""
    needed = {key: each.min_rows(dimension) for key, each in ESTIMATORS.items()}
    return needed | {RIDGE: 2, SOURCE_SHRINKAGE: needed["shrinkage"]}


def subset_methods() -> list[str]:
    """The estimators that choose among the source's fits on subsets, the simplest first."""
    keys = [key for key in ESTIMATORS if key not in (*PLAIN_METHODS, ORACLE)]
    return sorted(keys, key=lambda key: estimator(key).min_rows(10))


def competitors() -> list[str]:
    """Every estimator but the oracle. Of two equally good ones, the earlier is preferred."""
    return [*PLAIN_METHODS, *subset_methods()]


def fit_samples(method: str, samples: Rows, candidates: Floats, source: Floats) -> Floats:
    """A row of coefficients for each of a batch of `samples`, given the source's fits."""
    if method == RIDGE:
        return np.array(
            [ridge_toward(source, Rows(X, y)) for X, y in zip(samples.X, samples.y, strict=True)]
        )
    if method == SOURCE_SHRINKAGE:
        return fit("shrinkage", samples.X, samples.y, [source]).coef
    return fit(method, samples.X, samples.y, candidates, source=source).coef


# Ridge regression toward the source's fit: what one would do without any subsets.

PENALTIES = np.geomspace(1e6, 1e-2, 25)
"""The penalties to choose from, for terms that have variance 1 in the source."""


def ridge_toward(source: Floats, rows: Rows) -> Floats:
    """Minimise ‖y − X·coef‖² + penalty·‖slopes − the source's slopes‖², with a free intercept.

    The penalty is the one with the least leave-one-out error on `rows`, of which there must be two.
    """
    X, residuals = rows.X[:, 1:], rows.y - rows.X @ source
    x_mean, mean = X.mean(axis=0), residuals.mean()
    left, values, right = np.linalg.svd(X - x_mean, full_matrices=False)
    projected = left.T @ (residuals - mean)
    shrinkage = values**2 / (values**2 + PENALTIES[:, None])
    misses = residuals - mean - (shrinkage * projected) @ left.T
    leverages = 1 / len(rows) + shrinkage @ (left**2).T
    errors = ((misses / np.maximum(1 - leverages, 1e-12)) ** 2).mean(axis=1)
    # Of equally good penalties the largest is taken. With two rows, all are equally good.
    penalty = PENALTIES[np.argmax(errors <= errors.min() * (1 + 1e-4))]
    slopes = (values / (values**2 + penalty) * projected) @ right
    return source + np.concatenate([[mean - x_mean @ slopes], slopes])


# Nested cross-validation on the target's rows.
#
# The rows are dealt into folds. For each pair of folds, an estimator is fitted on a draw from the
# other rows. To judge the choice of an estimator on one fold, that choice is made from the fits that
# left this fold out, by their errors on the other fold of their pair. So no row plays any part in
# the fits or in the choice that it scores.

MAX_FITTED_ROWS = 2000
"""The most rows in a fit that is scored."""
_FOLDS = 8
_TIE = 1e-5
"""Errors within this share of each other differ only by rounding."""


@dataclass(frozen=True, eq=False)
class Score:
    """The squared errors of one estimator with one number of rows."""

    by_row: Floats
    """Each target row's error, averaged over the fits that left its fold out."""
    by_draw: Floats
    """Each fit's error, on all the rows that it did not use."""
    without_fold: Floats
    """For each fold, the error as it would be measured if that fold's rows did not exist."""

    @property
    def mean(self) -> float:
        return float(self.by_row.mean())

    @property
    def band(self) -> Floats:
        """The 10% and 90% quantiles over the draws."""
        return np.quantile(self.by_draw, (0.1, 0.9))


class Folds:
    """The folds of some shuffled `rows`, and the draws from them, which `seed` decides."""

    def __init__(self, rows: Rows, seed: int) -> None:
        self._rows, self._compressed = rows, CompressedRows(rows)
        self._count = min(_FOLDS, len(rows))
        self.of_row = np.arange(len(rows)) % self._count
        self._pairs = np.array(list(combinations(range(self._count), 2)))
        self._singles = np.arange(self._count)[:, None]
        rng = np.random.default_rng([seed, 1])
        self._without_pair = self._draws(self._pairs, rng)
        self._without_single = self._draws(self._singles, rng)

    @property
    def max_n(self) -> int:
        """The most rows that a draw can have which leaves out two folds."""
        return self._without_pair.shape[1]

    def score(self, fit: Callable[[Rows], Floats], n: int) -> Score:
        """Score `fit`, which gives coefficients for each of a batch of samples, with n rows.

        With an n above `max_n`, the fits that score a fold take all the rows outside it.
        """
        samples = self._rows.take(self._without_pair[:, :n])
        coef = fit(samples)
        by_row, without_fold = self._errors(coef, self._pairs)
        if n > self.max_n:
            samples = self._rows.take(self._without_single)
            coef = fit(samples)
            by_row, _ = self._errors(coef, self._singles)
        total, used = len(self._rows), samples.y.shape[1]
        on_used = ((np.einsum("rnd,rd->rn", samples.X, coef) - samples.y) ** 2).sum(axis=1)
        on_others = self._compressed.mean_squared_errors(coef) * total - on_used
        return Score(by_row, on_others.clip(0) / (total - used), without_fold)

    def after_choosing(self, scores: Mapping[str, Score]) -> Floats:
        """Each row's error under the one of `scores` that looks best without that row's fold."""
        by_row = np.array([score.by_row for score in scores.values()])
        without_fold = np.array([score.without_fold for score in scores.values()])
        winners = np.array([first_best(errors) for errors in without_fold.T])
        return by_row[winners[self.of_row], np.arange(len(self.of_row))]

    def _draws(self, left_out: Indices, rng: np.random.Generator) -> Indices:
        """For each row of `left_out`, equally many rows from outside those folds."""
        pools = [np.flatnonzero(~np.isin(self.of_row, folds)) for folds in left_out]
        size = min(MAX_FITTED_ROWS, *map(len, pools))
        return np.array([rng.permutation(pool)[:size] for pool in pools])

    def _errors(self, coef: Floats, left_out: Indices) -> tuple[Floats, Floats]:
        """`Score.by_row` and `Score.without_fold`, for fits that left out these folds."""
        by_row, without_fold = np.empty(len(self._rows)), np.zeros(self._count)
        for fold in range(self._count):
            fits = (left_out == fold).any(axis=1)
            rows = slice(fold, None, self._count)
            errors = self._rows.take(rows).squared_errors(coef[fits])
            by_row[rows] = errors.mean(axis=0)
            partners = left_out[fits].sum(axis=1) - fold
            without_fold[partners] += errors.sum(axis=1)
        return by_row, without_fold / (len(self._rows) - np.bincount(self.of_row))


def first_best(errors: Floats) -> int:
    """The position of the least of `errors`. Among ties it is the first, whatever the rounding."""
    return int(np.argmax(errors <= errors.min() * (1 + _TIE)))
