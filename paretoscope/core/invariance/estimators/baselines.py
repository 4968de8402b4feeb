"""The estimators with which the two-stage estimator is compared."""

from numbers import Integral

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

from .aggregation import q_aggregate
from .inputs import as_numbers
from .task import Fit, Task

_MIN_RANK = 3
"""With fewer independent columns, no shrinkage is sure to improve on least squares."""


def target_only(task: Task) -> Fit:
    """Least squares on the target's rows."""
    return _without_candidates(task, task.sample.least_squares.coef)


def source_model(task: Task) -> Fit:
    """The source's fit on all the features, whatever the target's rows say."""
    coef = None if task.source is None else as_numbers(task.source, "source")
    if coef is None or coef.shape != (task.d,):
        raise InputError(f"The source model needs its fit. Give `source`, {task.d} coefficients.")
    return _without_candidates(task, np.tile(coef, (task.repetitions, 1)))


def erm(task: Task) -> Fit:
    """Empirical risk minimisation: the candidate with the least error on the target's rows."""
    winners = task.sample.losses(task.candidates).argmin(axis=1)
    weights = np.zeros((task.repetitions, task.m))
    weights[np.arange(task.repetitions), winners] = 1.0
    return _blend(task, weights)


def aggregation(task: Task) -> Fit:
    """The Q-aggregate of all the candidates on all the rows, with no guard."""
    return _blend(task, q_aggregate(task.sample, task.candidates))


def oracle(task: Task) -> Fit:
    """The candidate that is truly the best."""
    if not (isinstance(task.best, Integral) and 0 <= task.best < task.m):
        raise InputError(
            f"The oracle needs the best candidate. Give `best`, from 0 to {task.m - 1}."
        )
    weights = np.zeros((task.repetitions, task.m))
    weights[:, int(task.best)] = 1.0
    return _blend(task, weights)


def multiple_shrinkage(task: Task) -> Fit:
    """Pull least squares toward the candidates near it.

    The weights are ρ_I·min(1, k/D_I), in the letters of docs/maths/estimators.md.
    """
    sample, candidates = task.sample, task.candidates
    least_squares = sample.least_squares
    k = np.maximum(least_squares.rank - 2, 1)[:, None]
    variance = least_squares.rss / (sample.n - least_squares.rank + 2)
    distances = sample.excess(candidates) / variance[:, None]
    pull = k / np.maximum(distances, k)

    # The shares ρ are found as logarithms, because they underflow for distant candidates.
    log_shares = np.where(distances >= k, k / 2 * (np.log(pull) - 1), -distances / 2)
    shares = np.exp(log_shares - log_shares.max(axis=1, keepdims=True))
    fell_back = least_squares.rank < _MIN_RANK
    shares *= ~fell_back[:, None] / shares.sum(axis=1, keepdims=True)
    weights = shares * pull

    coef = weights @ candidates + (1 - weights.sum(axis=1, keepdims=True)) * least_squares.coef
    blend = np.where(fell_back[:, None], coef, shares @ candidates)
    return Fit(least_squares.completed(coef, blend), weights, fell_back)


def _blend(task: Task, weights: Floats) -> Fit:
    return Fit(weights @ task.candidates, weights, np.zeros(task.repetitions, dtype=bool))


def _without_candidates(task: Task, coef: Floats) -> Fit:
    weights = np.zeros((task.repetitions, task.m))
    return Fit(coef, weights, np.zeros(task.repetitions, dtype=bool))
