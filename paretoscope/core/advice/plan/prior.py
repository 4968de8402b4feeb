"""What the table says about the new task before any test.

A model's *level* is its mean result in units of one item's standard deviation, so that n items
measure it with a variance of 1/n. For a success rate p the level is 2·arcsin √p.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats, Indices

# The spread of the candidates' levels, where a benchmark is no rate and so does not tell.
_USUAL_SPREAD = 0.15
# A few benchmarks can agree by chance, so count one more, on which the models scatter this much.
_IMAGINED_SCATTER = 0.1
# The covariance is a blend of the measured one, its diagonal, and equal variances.
_BLEND = (0.65, 0.2, 0.15)
# The new task may spread the models less or more than the benchmarks do: (factor, probability).
_STRETCHES = ((0.5, 0.28), (1.0, 0.38), (2.0, 0.28), (4.0, 0.035))
# Or it may have nothing to do with them: (the spread of the levels, probability).
_UNRELATED = ((0.5, 0.02), (3.0, 0.005))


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


def table_prior(comparison: Comparison, rows: Indices, n_unknown: int) -> Mixture:
    """Take the task for one more benchmark. After the `rows` come `n_unknown` models without scores."""
    tasks = sorted(comparison.tasks)  # So that the file's order cannot change the rounding.
    levels = _task_levels(comparison, rows, tasks)
    levels -= levels.mean(axis=0)
    weights = np.array([comparison.weights[task] for task in tasks])
    weights = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
    n_tasks = 1 / np.square(weights).sum()
    mean = levels @ weights
    deviations = levels - mean[:, None]
    measured = (deviations * weights) @ deviations.T
    variances, identity = measured.diagonal(), np.eye(len(rows))
    blend = _BLEND[0] * measured + np.diag(_BLEND[1] * variances + _BLEND[2] * variances.mean())
    covariance = (blend + _IMAGINED_SCATTER**2 / n_tasks * identity) * (1 + 1 / n_tasks)

    # A model without scores could be anywhere among the others.
    size, anywhere = len(rows) + n_unknown, mean.var() + covariance.diagonal().mean()
    mean, covariance = np.pad(mean, (0, n_unknown)), np.pad(covariance, (0, n_unknown))
    covariance[np.arange(len(rows), size), np.arange(len(rows), size)] = 2 * anywhere

    means = [factor * mean for factor, _ in _STRETCHES] + [0 * mean for _ in _UNRELATED]
    covariances = [factor**2 * covariance for factor, _ in _STRETCHES]
    covariances += [spread**2 * np.eye(size) for spread, _ in _UNRELATED]
    probabilities = [probability for _, probability in (*_STRETCHES, *_UNRELATED)]
    # The 1 in every entry stands for the task's unknown difficulty, which moves all models alike.
    return Mixture(np.array(probabilities), np.array(means), np.array(covariances) + 1.0)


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
