"""The two-stage estimator: a guard on one half of the target rows, localisation on the other.

The talk names the estimator and its stages. The details are our reconstruction.
"""

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Mask

from .aggregation import q_aggregate
from .moments import Moments
from .results import Fit, Round


def two_stage(first: Moments, second: Moments, candidates: Floats, *, alpha: float = 0.05) -> Fit:
    """Needs more rows in `first` than there are coefficients."""
    from scipy.special import fdtri  # Slow to load, and `import core` should not pay for it.

    d, guard = candidates.shape[1], first.least_squares
    variance = guard.rss / (first.n - guard.rank)
    threshold = float(fdtri(d, first.n - d, 1 - alpha))
    statistic = first.distances(candidates, guard.coef) / (d * variance[:, None])
    # Collinear columns leave fewer degrees of freedom. Test with those, on the common scale.
    short = guard.rank < d
    rank = np.maximum(guard.rank[short], 1)
    statistic[short] *= (d * threshold / (rank * fdtri(rank, first.n - rank, 1 - alpha)))[:, None]
    accepted = statistic <= threshold

    weights, dropped_in, rounds = _localise(second, candidates, accepted, variance, alpha)
    coef, fell_back = weights @ candidates, ~accepted.any(axis=1)
    if fell_back.any():
        coef[fell_back] = (first.take(fell_back) + second.take(fell_back)).least_squares.coef
    return Fit(
        coef,
        weights,
        fell_back,
        guard_statistic=statistic,
        guard_threshold=threshold,
        guard_coef=guard.coef,
        guard_variance=variance,
        accepted=accepted,
        dropped_in=dropped_in,
        rounds=rounds,
    )


def _localise(
    sample: Moments, candidates: Floats, accepted: Mask, variance: Floats, alpha: float
) -> tuple[Floats, NDArray[np.int_], tuple[Round, ...]]:
    """Aggregate and drop until nobody is dropped: the last weights, who left when, every round."""
    weights, distances = np.zeros(accepted.shape), np.zeros(accepted.shape)
    dropped_in, rounds = np.full(accepted.shape, -1), list[Round]()
    members, stale = accepted, np.asarray(accepted.any(axis=1))
    while members.any():
        if stale.any():
            part = sample.take(stale)
            weights[stale] = q_aggregate(part, candidates, allowed=members[stale])
            distances[stale] = part.distances(candidates, weights[stale] @ candidates) / sample.n
        sizes = members.sum(axis=1)
        running = sizes > 0
        threshold = running * 2 * variance * np.log(np.maximum(sizes, 1) / alpha) / sample.n
        dropped = members & (distances > threshold[:, None])
        dropped[np.arange(len(sizes)), np.where(members, distances, np.inf).argmin(axis=1)] = False
        dropped_in[dropped] = len(rounds)
        shown = running[:, None]
        rounds.append(Round(members, weights * shown, distances * shown, threshold))
        members = members & ~dropped & dropped.any(axis=1, keepdims=True)
        # Dropping candidates that had no weight leaves the aggregate where it is.
        stale = np.asarray((dropped & (weights > 0)).any(axis=1))
    return weights, dropped_in, tuple(rounds)
