"""The two-stage estimator: a guard on one half of the target rows, localisation on the other.

The talk names the estimator and its stages. The details are our reconstruction. It returns candidates,
so it loses to least squares wherever even the best of them does and the guard cannot tell. The last
step of the cautious form is ours, and limits that loss.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached
from scipy.special import fdtri

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError

from .aggregation import q_aggregate
from .moments import Moments
from .task import Fit, Round, Selection, Task


@dataclass(frozen=True, eq=False)
class _Guard:
    """An F-test of each candidate against least squares, and the noise variance σ̂² that it found."""

    statistic: Floats
    threshold: float
    variance: Floats


@dataclass(frozen=True, eq=False)
class _Localisation:
    """The last aggregate's weights, and the rounds that led to it."""

    weights: Floats
    rounds: tuple[Round, ...]
    dropped_in: Indices


# Kept for as long as the task is, because the cautious form needs the same result.
@cached(WeakKeyDictionary(), key=lambda task: task)
def two_stage(task: Task) -> Fit:
    """Aggregate the candidates that the target's rows do not rule out.

    Where the guard rules out all of them, the result is least squares on all the rows.
    """
    first, second, candidates = task.first_half, task.second_half, task.candidates
    if first.n <= task.d or second.n < 1:
        raise InputError(f"Put over {task.d} rows in the first half, and some in the second.")
    guard = _guard(first, candidates, task.alpha)
    accepted = guard.statistic <= guard.threshold
    found = _localise(second, candidates, accepted, guard.variance, task.alpha)

    coef = found.weights @ candidates
    fell_back = np.asarray(~accepted.any(axis=1))
    if fell_back.any():
        coef[fell_back] = task.sample.take(fell_back).least_squares.coef
    selection = Selection(
        guard.statistic, guard.threshold, accepted, found.rounds, found.dropped_in
    )
    return Fit(coef, found.weights, fell_back, selection)


def _guard(sample: Moments, candidates: Floats, alpha: float) -> _Guard:
    d = candidates.shape[1]
    least_squares = sample.least_squares
    variance = least_squares.rss / (sample.n - least_squares.rank)
    threshold = float(fdtri(d, sample.n - d, 1 - alpha))
    statistic = sample.excess(candidates) / (d * variance[:, None])

    # Collinear columns leave fewer degrees of freedom, and so another threshold. The statistic is
    # rescaled instead, so that one threshold serves the whole batch.
    collinear = least_squares.rank < d
    rank = np.maximum(least_squares.rank[collinear], 1)
    own_threshold = fdtri(rank, sample.n - rank, 1 - alpha)
    statistic[collinear] *= (d * threshold / (rank * own_threshold))[:, None]
    return _Guard(statistic, threshold, variance)


def _localise(
    sample: Moments, candidates: Floats, accepted: Mask, variance: Floats, alpha: float
) -> _Localisation:
    """Aggregate the members and drop those far from the aggregate, until none is dropped."""
    weights, distances = np.zeros(accepted.shape), np.zeros(accepted.shape)
    dropped_in = np.full(accepted.shape, -1)
    rounds: list[Round] = []
    members = accepted
    outdated = np.asarray(accepted.any(axis=1))
    while members.any():
        if outdated.any():
            part = sample.take(outdated)
            weights[outdated] = q_aggregate(part, candidates, allowed=members[outdated])
            aggregates = weights[outdated] @ candidates
            distances[outdated] = part.distances(candidates, aggregates) / sample.n

        sizes = members.sum(axis=1)
        running = sizes > 0
        radius = 2 * variance * np.log(np.maximum(sizes, 1) / alpha) / sample.n
        threshold = np.where(running, radius, 0.0)
        dropped = members & (distances > threshold[:, None])
        nearest = np.where(members, distances, np.inf).argmin(axis=1)
        dropped[np.arange(len(sizes)), nearest] = False
        dropped_in[dropped] = len(rounds)
        rounds.append(
            Round(
                members,
                np.where(running[:, None], weights, 0.0),
                np.where(running[:, None], distances, 0.0),
                threshold,
            )
        )

        # A repetition that dropped none is finished, and has no members from here on.
        members = members & ~dropped & dropped.any(axis=1, keepdims=True)
        # Dropping candidates that had no weight leaves the aggregate where it is.
        outdated = np.asarray((dropped & (weights > 0)).any(axis=1))
    return _Localisation(weights, tuple(rounds), dropped_in)


def cautious_two_stage(task: Task) -> Fit:
    """Positive-part James–Stein shrinkage of least squares toward the two-stage estimator's result.

    The move is the share min(1, k/D) of the way, in the letters of docs/maths/estimators.md. With
    fewer than three independent columns k is 0, and the result is least squares.
    """
    proposal, sample = two_stage(task), task.sample
    least_squares = sample.least_squares
    k = np.maximum(least_squares.rank - 2, 0)
    variance = least_squares.rss / (sample.n - least_squares.rank + 2)
    move = proposal.coef - least_squares.coef
    distance = np.einsum("rd,rde,re->r", move, sample.gram, move) / variance
    pull = (k / np.maximum(distance, np.maximum(k, 1)))[:, None]
    return Fit(
        least_squares.completed(
            least_squares.coef + pull * move, least_squares.coef + (pull > 0) * move
        ),
        pull * proposal.weights,
        proposal.fell_back | (k == 0),
        proposal.selection,
    )
