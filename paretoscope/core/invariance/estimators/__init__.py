"""Estimators of a target's regression that use the source's fits, called the candidates.

`adapt` runs one on a user's data. `fit` and `fit_moments` run them on batches of samples.
`registry` lists them all: a new estimator is a function from a `Task` to a `Fit`, and one line
there. `two_stage` and `baselines` hold the present ones.

The checks in `inputs` and the least squares in `moments` also serve the invariance tests.
"""

from .adaptation import Adaptation, adapt
from .inputs import as_alpha, as_sample, centre_of, columns_of
from .moments import Moments, subset_fits
from .registry import ESTIMATORS, estimator, fit, fit_moments

__all__ = [
    "ESTIMATORS",
    "Adaptation",
    "Moments",
    "adapt",
    "as_alpha",
    "as_sample",
    "centre_of",
    "columns_of",
    "estimator",
    "fit",
    "fit_moments",
    "subset_fits",
]
