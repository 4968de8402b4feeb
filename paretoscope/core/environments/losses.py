"""Rows of data, and the two ways to fit them: least squares for numbers, logistic for two classes.

Everything that differs between the two is a method of `Loss`. Both are scored by the squared error
of the prediction, which for a probability is the Brier score. The talk treats only regression, and
the logistic case is ours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
from scipy.special import expit

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.invariance.estimators import centre_of, subset_fits
from paretoscope.core.invariance.models import Subset

MAX_FITTED_ROWS = 20_000
"""The most rows in a fit of which many are made."""
_MIN_WEIGHT = 1e-4


@dataclass(frozen=True, eq=False)
class Rows:
    """`X` starts with a column of ones, and the terms follow.

    Rows with the same `unit` depend on each other. They are neighbours, and are never split.
    """

    X: Floats
    y: Floats
    unit: Indices

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> "Rows":
        return cls(*(np.concatenate([vars(p)[key] for p in parts]) for key in ("X", "y", "unit")))

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: slice | Indices | Mask) -> "Rows":
        return Rows(self.X[rows], self.y[rows], self.unit[rows])

    def thinned(self, limit: int) -> "Rows":
        """At most `limit` evenly spaced rows, so that as many units as possible remain."""
        return self if len(self) <= limit else self.take(np.arange(limit) * len(self) // limit)

    @cached_property
    def starts(self) -> Indices:
        """The first row of each unit."""
        return np.flatnonzero(np.diff(self.unit, prepend=-1))

    @cached_property
    def sizes(self) -> Indices:
        """The number of rows in each unit."""
        return np.diff(self.starts, append=len(self))

    def totals(self, values: Floats) -> Floats:
        """Each unit's sum of `values`, whose last axis runs over the rows."""
        if len(self.starts) == len(self):
            return values
        return np.add.reduceat(values, self.starts, axis=-1)


@dataclass(frozen=True, eq=False)
class Quadratic:
    """A loss on some rows, as Σ weights·(response − X·coef)² near a `pilot` fit."""

    weights: Floats
    response: Floats
    prior: Floats | float = 0.0
    """What the pilot's penalty adds to the weighted products of [X response]."""
    pilot: Floats | None = None
    """None if the quadratic is the loss itself."""


class Loss:
    """Least squares. A row of `coef` is an intercept followed by a slope for each term."""

    noise: float | None = None
    """The variance of the weighted residuals of a `Quadratic`, if the loss implies it."""

    def predictions(self, linear: Floats) -> Floats:
        return linear

    def errors(self, rows: Rows, coef: Floats) -> Floats:
        """The squared error of each predictor on each of the `rows`."""
        return (self.predictions(coef @ rows.X.T) - rows.y) ** 2

    def deviances(self, linear: Floats, y: Floats) -> Floats:
        """What a fit minimises the sum of."""
        return (linear - y) ** 2

    def quadratic(self, rows: Rows) -> Quadratic:
        """The form in which the estimators see the `rows`."""
        return Quadratic(np.ones(len(rows)), rows.y)

    def fit(self, rows: Rows, subsets: Sequence[Subset]) -> Floats:
        """A fit on each of the `subsets` of the terms. The other terms get the slope 0."""
        x_mean, y_mean = centre_of(rows.X[:, 1:]), centre_of(rows.y)
        centred = rows.X[:, 1:] - x_mean
        slopes = subset_fits(centred.T @ centred, centred.T @ (rows.y - y_mean), subsets)
        return np.column_stack([y_mean - slopes @ x_mean, slopes])

    def refit(
        self, parts: Sequence[Rows], samples: Mask, subsets: Sequence[Subset], coef: Floats
    ) -> Floats:
        """The fits `coef` on `subsets`, made again on each sample: a row that marks some `parts`."""
        chosen = ([parts[0].take(slice(0)), *compress(parts, each)] for each in samples)
        return np.array([self.fit(Rows.joined(each), subsets) for each in chosen])

    def contrasts(self, rows: Rows, coef: Floats) -> tuple[Floats, Floats]:
        """Two numbers for each predictor and row, whose means an invariant fit keeps everywhere.

        They are the residual, and its distance from the median as in the Brown–Forsythe test. An
        F-test of variances would reject far too often under heavy tails.
        """
        residuals = rows.y - coef @ rows.X.T
        return residuals, np.abs(residuals - np.median(residuals, axis=1, keepdims=True))

    def relative_variance(self, mean_error: float) -> float:
        """The variance that squared errors usually have, over their squared mean."""
        return 2.0


class LogisticLoss(Loss):
    """Logistic regression, for a response of 0 and 1.

    Each standardised slope has scikit-learn's usual penalty, and the rows gain half a row of each
    class at their mean. So a fit exists even where one class is absent or the two are separable.
    """

    noise = 1.0

    def predictions(self, linear: Floats) -> Floats:
        return expit(linear)

    def deviances(self, linear: Floats, y: Floats) -> Floats:
        # This is 2·logaddexp(0, signed), which takes several times as long.
        signed = linear * (1 - 2 * y)
        return signed + np.abs(signed) + 2 * np.log1p(np.exp(-np.abs(signed)))

    def quadratic(self, rows: Rows) -> Quadratic:
        [pilot] = self.fit(rows, [tuple(range(rows.X.shape[1] - 1))])
        # The two half rows act as one last row, whose response is ½.
        mean = rows.X.mean(axis=0)
        linear = np.r_[rows.X @ pilot, mean @ pilot]
        weights = _weights(chances := expit(linear))
        response = linear + (np.r_[rows.y, 0.5] - chances) / weights
        last = np.r_[mean, response[-1]]
        prior = np.diag(np.r_[_penalties(rows), 0]) + weights[-1] * np.outer(last, last)
        return Quadratic(weights[:-1], response[:-1], prior, pilot)

    def fit(self, rows: Rows, subsets: Sequence[Subset]) -> Floats:
        # scikit-learn takes over half a second to load, and only two classes need it.
        from sklearn import config_context
        from sklearn.linear_model import LogisticRegression

        rows = rows.thinned(MAX_FITTED_ROWS // 2) if len(subsets) > 1 else rows
        x_mean, scale = centre_of(rows.X[:, 1:]), np.sqrt(_penalties(rows)[1:])
        X = np.asfortranarray(np.pad((rows.X[:, 1:] - x_mean) / scale, ((0, 2), (0, 0))))
        y, weights = np.r_[rows.y, 0, 1].astype(int), np.r_[np.ones(len(rows)), 0.5, 0.5]
        share = np.average(y, weights=weights)
        intercepts = np.full(len(subsets), np.log(share / (1 - share)))
        slopes = np.zeros((len(subsets), len(scale)))
        # The linear discriminant, penalised alike, is a start that saves most of the Newton steps.
        cross, variance = X.T @ (weights * y), share * (1 - share)
        starts = subset_fits(X.T @ X + np.eye(len(scale)) / variance, cross, subsets)
        starts /= np.maximum(variance - starts @ cross / len(X), variance / 2)[:, None]
        with config_context(assume_finite=True, skip_parameter_validation=True):
            for at, columns in enumerate(map(list, subsets)):
                # Terms that are unrelated to the class leave the start as the fit, and no step to take.
                if np.abs(cross[columns]).max(initial=0) > 1e-6:
                    model = LogisticRegression(solver="newton-cholesky", warm_start=True)
                    model.coef_, model.intercept_ = starts[[at]][:, columns], intercepts[[at]]
                    model.fit(X[:, columns], y, sample_weight=weights)
                    intercepts[at] = model.intercept_[0]
                    slopes[at, columns] = model.coef_[0] / scale[columns]
        return np.column_stack([intercepts - slopes @ x_mean, slopes])

    def refit(
        self, parts: Sequence[Rows], samples: Mask, subsets: Sequence[Subset], coef: Floats
    ) -> Floats:
        """One Newton step from `coef`, since thousands of whole fits would take minutes."""
        parts = [part.thinned(MAX_FITTED_ROWS // 2) for part in parts]
        rows, refitted = Rows.joined(parts), np.tile(coef, (len(samples), 1, 1))
        spans = [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, parts)]))]
        terms, penalties = np.ascontiguousarray(rows.X.T), _penalties(rows)
        for at, subset in enumerate(subsets):
            columns = [0, *(term + 1 for term in subset)]
            X, start = terms[columns], coef[at, columns]
            chances = expit(start @ X)
            # The last row gives the gradient, and the others the Hessian.
            weighted = np.vstack([X * _weights(chances), rows.y - chances])
            sums = np.tensordot(samples, [X[:, span] @ weighted[:, span].T for span in spans], 1)
            hessians = sums[:, :, :-1] + np.diag(np.maximum(penalties[columns], _MIN_WEIGHT))
            gradients = sums[:, :, -1:] - (penalties[columns] * start)[:, None]
            refitted[:, at, columns] += np.linalg.solve(hessians, gradients)[:, :, 0]
        return refitted

    def contrasts(self, rows: Rows, coef: Floats) -> tuple[Floats, Floats]:
        """Pearson's residual, and the same with its sign turned among the lower half of the
        probabilities. The second shows whether they are too sure, or not sure enough."""
        chances = expit(coef @ rows.X.T)
        residuals = (rows.y - chances) / np.sqrt(np.maximum(chances * (1 - chances), 0.02))
        return residuals, residuals * np.sign(chances - np.median(chances, axis=1, keepdims=True))

    def relative_variance(self, mean_error: float) -> float:
        """The smaller a Brier score is, the more it rests on a few large errors."""
        return max(0.4 / max(mean_error, _MIN_WEIGHT) - 1, 0.2)


def _weights(chances: Floats) -> Floats:
    return np.maximum(chances * (1 - chances), _MIN_WEIGHT)


def _penalties(rows: Rows) -> Floats:
    """Each term's variance, which is a penalty of 1 on its standardised slope. The intercept has none."""
    variances = rows.X[:, 1:].var(axis=0)
    return np.r_[0.0, np.where(variances > 1e-12, variances, 1.0)]
