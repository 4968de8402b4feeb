"""Multiple shrinkage (George, 1986): James–Stein shrinkage toward several candidates at once."""

import numpy as np

from paretoscope.core.arrays import Floats

from .moments import Moments
from .results import Fit


def multiple_shrinkage(sample: Moments, candidates: Floats) -> Fit:
    """Pull least squares toward the candidates near it. The weights are ρ_I·min(1, k/D_I).

    Below three independent columns no shrinkage is safe, and the result is least squares.
    """
    plain = sample.least_squares
    fell_back = plain.rank < 3
    k = np.maximum(plain.rank - 2, 1)[:, None]
    variance = plain.rss / (sample.n - plain.rank + 2)
    distances = sample.distances(candidates, plain.coef) / variance[:, None]
    pull = k / np.maximum(distances, k)
    log_shares = np.where(distances >= k, k / 2 * (np.log(pull) - 1), -distances / 2)
    shares = np.exp(log_shares - log_shares.max(axis=1, keepdims=True))
    weights = shares / shares.sum(axis=1, keepdims=True) * pull * ~fell_back[:, None]
    coef = weights @ candidates + (1 - weights.sum(axis=1, keepdims=True)) * plain.coef
    return Fit(coef, weights, fell_back)
