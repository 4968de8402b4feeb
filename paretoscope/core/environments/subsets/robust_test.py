"""A test of invariance that does not need normal noise.

Each subset is fitted on the pooled rows. Its residuals are compared across the environments in
their means, by an analysis of variance, and in their spreads, by the Brown–Forsythe test: the same
analysis of the distances from each environment's median. An F-test of variances would reject far
too often under heavy tails.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import fdtrc

from paretoscope.core.arrays import Floats
from paretoscope.core.environments.inputs import Rows
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.invariance.estimators import subset_fits
from paretoscope.core.invariance.models import Subset

ALPHA = 0.05
_BATCH = 64
"""How many subsets' residuals are held in memory at once."""


def robust_tests(environments: Sequence[Rows], subsets: Sequence[Subset]) -> InvarianceTests:
    """Test `subsets` on two or more `environments`. A p-value is twice the lower of its two parts."""
    X = np.concatenate([rows.X for rows in environments])
    y = np.concatenate([rows.y for rows in environments])
    with_intercept = [(0, *(term + 1 for term in subset)) for subset in subsets]
    fits = subset_fits(X.T @ X, X.T @ y, with_intercept)
    parts = []
    for start in range(0, len(fits), _BATCH):
        residuals = [rows.y - fits[start : start + _BATCH] @ rows.X.T for rows in environments]
        distances = [np.abs(each - np.median(each, axis=1, keepdims=True)) for each in residuals]
        parts.append(np.minimum(_equal_means(residuals), _equal_means(distances)))
    p_values = np.minimum(2 * np.concatenate(parts), 1.0)
    return InvarianceTests(tuple(subsets), p_values, ALPHA)


def _equal_means(groups: list[Floats]) -> Floats:
    """The p-value of a one-way analysis of variance, for each row of the groups."""
    sizes = np.array([group.shape[1] for group in groups])
    means = np.array([group.mean(axis=1) for group in groups])
    overall = sizes @ means / sizes.sum()
    between = sizes @ (means - overall) ** 2
    within = sizes @ np.array([group.var(axis=1) for group in groups])
    freedom_between, freedom_within = len(groups) - 1, sizes.sum() - len(groups)
    # Where all values are equal, rounding errors must not count as a difference.
    within += 1e-12 * sizes.sum() * overall**2 + 1e-300
    with np.errstate(over="ignore"):
        ratio = between / within * freedom_within / freedom_between
    return fdtrc(freedom_between, freedom_within, ratio)
