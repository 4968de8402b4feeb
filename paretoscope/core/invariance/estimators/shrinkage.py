"""Multiple shrinkage (George, 1986): James–Stein shrinkage toward several candidates at once."""

import numpy as np

from .results import Fit
from .task import Task

_MIN_RANK = 3
"""With fewer independent columns, no shrinkage is sure to improve on least squares."""


def multiple_shrinkage(task: Task) -> Fit:
    """Pull least squares toward the candidates near it.

    The weights are ρ_I·min(1, k/D_I), in the letters of docs/maths/estimators.md.
    """
    sample, candidates = task.sample, task.candidates
    least_squares = sample.least_squares
    k = np.maximum(least_squares.rank - 2, 1)[:, None]
    variance = least_squares.rss / (sample.n - least_squares.rank + 2)
    distances = sample.distances(candidates, least_squares.coef) / variance[:, None]
    pull = k / np.maximum(distances, k)

    # The shares ρ are found as logarithms, because they underflow for distant candidates.
    log_shares = np.where(distances >= k, k / 2 * (np.log(pull) - 1), -distances / 2)
    shares = np.exp(log_shares - log_shares.max(axis=1, keepdims=True))
    weights = shares / shares.sum(axis=1, keepdims=True) * pull
    fell_back = least_squares.rank < _MIN_RANK
    weights[fell_back] = 0.0

    remainder = 1 - weights.sum(axis=1, keepdims=True)
    return Fit(weights @ candidates + remainder * least_squares.coef, weights, fell_back)
