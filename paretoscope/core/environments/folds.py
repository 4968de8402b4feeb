"""Nested cross-validation on the target's rows.

The rows are dealt into folds. For each pair of folds, an estimator is fitted on a draw from the
other rows. To judge the choice of an estimator on one fold, that choice is made from the fits that
left this fold out, by their errors on the other fold of their pair. So no row plays any part in
the fits or in the choice that it scores.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from paretoscope.core.arrays import Floats, Indices

from .inputs import CompressedRows, Rows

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
