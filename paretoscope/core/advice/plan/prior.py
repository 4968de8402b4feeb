"""What the table says about the new task before any test.

A model's *level* is its mean result in units of one item's standard deviation, so that n items
measure it with a variance of 1/n. For a success rate p the level is 2·arcsin √p.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri, softmax

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats, Indices

# The spread of the candidates' levels, where a benchmark is no rate and so does not tell.
_USUAL_SPREAD = 0.15
# Added to a benchmark's spread, so that one on which all models are level is not blown up.
_LEAST_SPREAD = 0.02
# A few benchmarks can agree by chance, so count one more, on which the models scatter this much.
_IMAGINED_SCATTER = 0.2
# The covariance is a blend of the measured one, its diagonal, and equal variances.
_BLEND = (0.65, 0.2, 0.15)
# The task spreads the models less or more than usual, about as much as the benchmarks differ in that.
# Two imagined benchmarks have logarithms of their spreads this far from the usual one.
_IMAGINED_STRETCH = 0.6
_STRETCH_STEPS = np.array([-1.8, -0.9, 0.0, 0.9, 1.8])
# The task may also spread the models far more: (factor, probability).
_WIDE = (4.0, 0.02)
# Or it may have nothing to do with the table: (the spread of the levels, probability).
_UNRELATED = ((0.5, 0.02), (3.0, 0.005))
# A model that the table lacks is expected to do as well as the mean of this many of its best.
_N_PEERS = 5


@dataclass(frozen=True, eq=False)
class Mixture:
    """A belief about the candidates' levels: several Gaussians, each with its probability."""

    probabilities: Floats
    means: Floats
    covariances: Floats


def rate_to_level(rates: Floats) -> Floats:
    """Counted from the level of a rate of one half."""
    return 2 * np.arcsin(np.sqrt(rates)) - np.pi / 2


def level_to_rate(levels: Floats) -> Floats:
    return (1 + np.sin(np.clip(levels, -np.pi / 2, np.pi / 2))) / 2


def table_prior(comparison: Comparison | None, rows: Indices, n_unknown: int) -> Mixture:
    """Take the task for one more benchmark. After the `rows` come `n_unknown` models without scores."""
    size = len(rows) + n_unknown
    mean, covariance, stretch = np.zeros(size), np.zeros((size, size)), _IMAGINED_STRETCH
    known, unknown = slice(len(rows)), np.arange(len(rows), size)
    if comparison is not None and len(rows):
        mean[known], covariance[known, known], stretch = _moments(comparison, rows)
        mean[unknown] = np.sort(mean[known])[-_N_PEERS:].mean()
    # Someone thought it worth trying, but it could be anywhere among the others.
    among_others = (np.square(mean).sum() + covariance.trace()) / size
    covariance[unknown, unknown] = max(among_others, _USUAL_SPREAD**2)

    factors = [*np.exp(stretch * _STRETCH_STEPS), _WIDE[0]]
    means = [factor * mean for factor in factors] + [0 * mean for _ in _UNRELATED]
    covariances = [factor**2 * covariance for factor in factors]
    covariances += [spread**2 * np.eye(size) for spread, _ in _UNRELATED]
    rare = [probability for _, probability in (_WIDE, *_UNRELATED)]
    probabilities = [*(1 - sum(rare)) * softmax(-(_STRETCH_STEPS**2) / 2), *rare]
    # The 1 in every entry stands for the task's unknown difficulty, which moves all models alike.
    return Mixture(np.array(probabilities), np.array(means), np.array(covariances) + 1.0)


def _moments(comparison: Comparison, rows: Indices) -> tuple[Floats, Floats, float]:
    """The levels' mean and covariance over the tasks, and how much the tasks' log spreads differ."""
    tasks = sorted(comparison.tasks)  # So that the file's order cannot change the rounding.
    n_copies = {name: len(each) for each in comparison.near_copies for name in each}
    copies = np.array([n_copies.get(task, 1) for task in tasks])
    weights = np.array([comparison.weights[task] for task in tasks])
    weights = (weights if weights.any() else 1.0) / copies
    weights /= weights.sum()
    n_tasks = 1 / (copies * np.square(weights)).sum()

    # Each task counts alike, however far it spreads the models. And that a model can fail badly is
    # no sign that it can win by as much, so what lies behind the median is compressed.
    levels = _task_levels(comparison, rows, tasks)
    log_spreads = np.log(levels.std(axis=0) + _LEAST_SPREAD)
    levels = (levels - np.median(levels, axis=0)) / np.exp(log_spreads)
    levels = np.where(levels < 0, np.arcsinh(levels), levels)
    usual = log_spreads @ weights
    levels = np.exp(usual) * (levels - levels.mean(axis=0))
    squares = n_tasks * np.square(log_spreads - usual) @ weights + 2 * _IMAGINED_STRETCH**2

    mean = levels @ weights
    deviations = levels - mean[:, None]
    measured = (deviations * weights) @ deviations.T
    variances, identity = measured.diagonal(), np.eye(len(rows))
    blend = _BLEND[0] * measured + np.diag(_BLEND[1] * variances + _BLEND[2] * variances.mean())
    covariance = (blend + _IMAGINED_SCATTER**2 / n_tasks * identity) * (1 + 1 / n_tasks)
    return mean, covariance, float(np.sqrt(squares / (n_tasks + 2)))


def _task_levels(comparison: Comparison, rows: Indices, tasks: list[str]) -> Floats:
    """The candidates' levels on each task. A score that is no rate gives only their order."""
    columns = [comparison.benchmarks.index(task) for task in tasks]
    scores = comparison.scores[:, columns]
    units = np.array(comparison.units)[columns]
    highest = scores.max(axis=0)
    full_marks = np.where((units == "percent") | (highest > 1), 100.0, 1.0)
    is_rate = (
        np.isin(units, ("percent", "fraction", "")) & (highest <= 100) & (scores.min(axis=0) >= 0)
    )
    signs = np.where(np.array(comparison.higher_is_better)[columns], 1.0, -1.0)
    levels = signs * rate_to_level(np.clip(scores[rows] / full_marks, 0, 1))
    if not is_rate.all():
        ranks = pd.DataFrame(signs * scores[rows]).rank().to_numpy()
        levels = np.where(is_rate, levels, _USUAL_SPREAD * ndtri((ranks - 0.5) / len(rows)))
    return levels
