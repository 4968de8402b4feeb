"""The estimators that compete: those of Part II, and two more that use no subsets."""

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.estimators import ESTIMATORS, estimator, fit

from .inputs import Rows
from .ridge import ridge_toward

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
