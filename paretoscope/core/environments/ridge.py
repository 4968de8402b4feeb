"""Ridge regression toward the source's fit: what one would do without any subsets."""

import numpy as np

from paretoscope.core.arrays import Floats

from .inputs import Rows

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
