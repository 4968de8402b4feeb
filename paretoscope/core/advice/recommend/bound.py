"""What a recommended list may lose on a new task, from its losses on hidden benchmarks."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.backtest import Groups, families_of, pool_of_models
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats

from .portfolio import portfolios

AIM = 0.9
"""The share of new tasks on which the bound should hold, given enough benchmarks."""
_MAX_TASKS = 200


@dataclass(frozen=True, eq=False)
class LossBound:
    """The list's loss stays within `bound` on the share `confidence` of tasks like the benchmarks.

    Losses are in the units of t. `bound` and `expected` are None if no benchmark could be hidden.
    """

    losses: dict[str, float]
    """For each hidden benchmark, what a list chosen without it lost on it."""
    expected: float | None
    bound: float | None
    confidence: float
    n_families: int
    """How many separate tasks the hidden benchmarks count as."""


def loss_bound(comparison: Comparison, size: int, groups: Groups | None = None) -> LossBound:
    """Hide each benchmark with its group, choose `size` models by the rest, and rank the losses."""
    families = families_of(comparison.table, groups)
    if size >= len(comparison.names):
        return LossBound({}, expected=0.0, bound=0.0, confidence=1.0, n_families=0)
    tasks = set(comparison.tasks)
    hidden_with = {
        task: families.get(task, (task,))
        for task in comparison.tasks
        if comparison.weights[task] > 0 and not tasks.issubset(families.get(task, (task,)))
    }
    sampled = _sample({task: comparison.weights[task] for task in hidden_with})
    hidden_with = {task: family for task, family in hidden_with.items() if task in sampled}
    if not hidden_with:
        return LossBound({}, expected=None, bound=None, confidence=0.0, n_families=0)

    losses = _hidden_losses(comparison, size, hidden_with)
    members: dict[tuple[str, ...], list[str]] = {}
    for task, family in hidden_with.items():
        members.setdefault(family, []).append(task)
    # The members of a group share one task's weight.
    shares = np.array([comparison.weights[t] / len(members[f]) for t, f in hidden_with.items()])
    family_weights = [np.mean([comparison.weights[t] for t in each]) for each in members.values()]
    # The new task weighs as much as a benchmark that is drawn in proportion to the weights.
    new_task = float(np.average(family_weights, weights=family_weights))
    bound, confidence = conformal_bound(losses, shares, new_task)
    return LossBound(
        dict(zip(hidden_with, losses.tolist(), strict=True)),
        expected=float(np.average(losses, weights=shares)),
        bound=bound,
        confidence=confidence,
        n_families=len(members),
    )


def conformal_bound(losses: Floats, weights: Floats, new_weight: float) -> tuple[float, float]:
    """The least of the `losses` that a new one stays within at a confidence of `AIM`, and that confidence.

    With too few losses it is the largest, at a lower confidence. With equal weights, number i of
    n sorted losses has the confidence i / (n + 1).

    >>> conformal_bound(np.array([3.0, 0.0, 1.0]), np.ones(3), 1.0)
    (3.0, 0.75)
    """
    order = np.argsort(losses, kind="stable")
    confidences = np.cumsum(weights[order]) / (weights.sum() + new_weight)
    place = min(int(np.searchsorted(confidences, AIM - 1e-9)), len(losses) - 1)
    return float(losses[order[place]]), float(confidences[place])


def _sample(weights: dict[str, float]) -> set[str]:
    """Evenly spread tasks, and those that weigh more than most, since the bound rests on them."""
    names = sorted(weights)
    usual = np.median(list(weights.values())) if names else 0
    heavy = sorted((name for name in names if weights[name] > usual), key=weights.__getitem__)
    return {*names[:: len(names) // _MAX_TASKS + 1], *heavy[-_MAX_TASKS:]}


def _hidden_losses(
    comparison: Comparison, size: int, hidden_with: dict[str, tuple[str, ...]]
) -> Floats:
    """Each list is chosen among the models whose hidden score is measured, not estimated."""
    place = {name: at for at, name in enumerate(comparison.benchmarks)}
    is_visible = np.ones((len(hidden_with), len(place)))
    for visible, family in zip(is_visible, hidden_with.values(), strict=True):
        visible[[place[name] for name in family if name in place]] = 0
    weights = is_visible * comparison.weight_array
    # If only the hidden benchmarks have weight, the others count alike.
    weights = np.where(weights.any(axis=1, keepdims=True), weights, is_visible)

    columns = [place[task] for task in hidden_with]
    is_measured = ~comparison.is_estimated[:, columns].T
    behind = comparison.risks[:, columns].T
    behind = behind - behind.min(axis=1, where=is_measured, initial=np.inf, keepdims=True)
    pool = pool_of_models(comparison)
    lists = portfolios(
        comparison.risks_by_name[pool],
        size,
        weights[:, comparison.name_order],
        kept=np.searchsorted(pool, comparison.kept),
        allowed=is_measured[:, pool],
    )
    return np.array(
        [
            row[pool[chosen]].min() if chosen else 0.0
            for row, chosen in zip(behind, lists, strict=True)
        ]
    )
