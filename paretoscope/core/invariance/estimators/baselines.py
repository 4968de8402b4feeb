"""The simple estimators with which the two-stage estimator and shrinkage are compared."""

from numbers import Integral

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

from .aggregation import q_aggregate
from .inputs import as_numbers
from .results import Fit
from .task import Task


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


def _blend(task: Task, weights: Floats) -> Fit:
    return Fit(weights @ task.candidates, weights, np.zeros(task.repetitions, dtype=bool))


def _without_candidates(task: Task, coef: Floats) -> Fit:
    weights = np.zeros((task.repetitions, task.m))
    return Fit(coef, weights, np.zeros(task.repetitions, dtype=bool))
