"""What a list may lose on a new task, from its losses on hidden benchmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask

from .comparison import Comparison
from .folds import (
    MAX_FOLDS,
    Columns,
    affordable_folds,
    fold_effort,
    needs_pool,
    pool_of_models,
    without_columns,
)
from .methods import Request, portfolios, select

AIM = 0.9
"""The share of new tasks on which the bound should hold, given enough benchmarks."""
# A bound follows a slider up to this many pairs of front models × benchmarks, summed over the folds.
_MAX_QUICK_WORK = 12_000_000
_WORK_PER_FOLD = 200_000
# Each loss grows by this many typical errors of an estimate, times the share of cells that are missing
# beyond the first tenth. The factor is set so that the bound holds on real tables with cells blanked.
_HOLE_FACTOR = 0.7
_FEW_HOLES = 0.1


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
    near_copies: Sequence[Columns] = ()
    """The sets of benchmarks that were found to be alike. One of each stands for it."""
    allows_for_holes: bool = False


def loss_bound(
    comparison: Comparison, request: Request, families: Mapping[str, Columns]
) -> LossBound:
    """Hide each benchmark with its family, choose a list by the rest, and rank the losses."""
    tasks, weights = set(comparison.tasks), comparison.weights
    ungrouped = (
        tuple(name for name in each if name not in families) for each in comparison.near_copies
    )
    copies = [each for each in ungrouped if len(each) > 1]
    alone = tasks.difference(*copies)
    hidden_with = {task: families.get(task, (task,)) for task in comparison.tasks if task in alone}
    hidden_with |= {max(each, key=weights.__getitem__): each for each in copies}
    hidden_with = {
        task: family
        for task, family in hidden_with.items()
        if weights[task] > 0 and not tasks.issubset(family)
    }
    most = MAX_FOLDS if _is_batched(request) else affordable_folds(comparison)
    sampled = _sample({task: weights[task] for task in hidden_with}, most)
    hidden_with = {task: family for task, family in hidden_with.items() if task in sampled}
    if not hidden_with:
        return LossBound({}, expected=None, bound=None, confidence=0.0, n_families=0)

    losses = _hidden_losses(comparison, request, hidden_with)
    members: dict[Columns, list[str]] = {}
    for task, family in hidden_with.items():
        members.setdefault(family, []).append(task)
    # The members of a group share one task's weight.
    shares = np.array([weights[t] / len(members[f]) for t, f in hidden_with.items()])
    family_weights = [np.mean([weights[t] for t in each]) for each in members.values()]
    # The new task weighs as much as a benchmark that is drawn in proportion to the weights.
    new_task = float(np.average(family_weights, weights=family_weights))
    allowance = _allowance_for_holes(comparison, list(hidden_with))
    bound, confidence = conformal_bound(losses + allowance, shares, new_task)
    return LossBound(
        dict(zip(hidden_with, losses.tolist(), strict=True)),
        expected=float(np.average(losses, weights=shares)),
        bound=bound,
        confidence=confidence,
        n_families=len(members),
        near_copies=copies,
        allows_for_holes=bool(allowance.any()),
    )


def is_quick(comparison: Comparison, request: Request) -> bool:
    """Whether the bound costs so little that it can follow a slider."""
    if _is_batched(request):
        return True
    if needs_pool(comparison):
        return False
    work = len(comparison.front) ** 2 * len(comparison.benchmarks) + 20 * comparison.risks.size
    return len(comparison.tasks) * (work + _WORK_PER_FOLD) <= _MAX_QUICK_WORK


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


def _sample(weights: dict[str, float], most: int) -> set[str]:
    """Evenly spread tasks, and those that weigh more than most, since the bound rests on them."""
    names = sorted(weights)
    usual = np.median(list(weights.values())) if names else 0
    heavy = sorted((name for name in names if weights[name] > usual), key=weights.__getitem__)
    return {*names[:: len(names) // most + 1], *heavy[-most:]}


def _allowance_for_holes(comparison: Comparison, tasks: list[str]) -> Floats:
    """Folds flatter: each sees only measured models, whose estimates knew the hidden score."""
    share = comparison.is_estimated.mean() - _FEW_HOLES
    if share <= 0:
        return np.zeros(len(tasks))
    errors = comparison.noise.max(axis=0, where=comparison.is_estimated, initial=0.0)
    in_units_of_t = comparison.ranges / np.maximum(np.ptp(comparison.losses, axis=0), 1e-300)
    columns = [comparison.benchmarks.index(task) for task in tasks]
    return _HOLE_FACTOR * share * (errors * in_units_of_t)[columns]


def _is_batched(request: Request) -> bool:
    """Portfolios of one size are found for all folds at once, and need no front."""
    return request.method == "portfolio" and request.t is None


def _hidden_losses(
    comparison: Comparison, request: Request, hidden_with: dict[str, Columns]
) -> Floats:
    """Each list is chosen among the models whose hidden score is measured, not estimated."""
    place = {name: at for at, name in enumerate(comparison.benchmarks)}
    columns = [place[task] for task in hidden_with]
    is_measured = ~comparison.is_estimated[:, columns].T
    behind = comparison.risks[:, columns].T
    behind = behind - behind.min(axis=1, where=is_measured, initial=np.inf, keepdims=True)
    choose = _portfolios if _is_batched(request) else _one_by_one
    lists = choose(comparison, request, tuple(hidden_with.values()), is_measured)
    return np.array(
        [
            row[chosen].min() if len(chosen) else 0.0
            for row, chosen in zip(behind, lists, strict=True)
        ]
    )


def _portfolios(
    comparison: Comparison, request: Request, hidden: tuple[Columns, ...], allowed: Mask
) -> list[Indices]:
    is_visible = np.array([[name not in each for name in comparison.benchmarks] for each in hidden])
    weights = is_visible * comparison.weight_array
    # If only the hidden benchmarks have weight, the others count alike.
    weights = np.where(weights.any(axis=1, keepdims=True), weights, is_visible)
    pool = pool_of_models(comparison)
    lists = portfolios(
        comparison.risks_by_name[pool],
        request.size,
        weights[:, comparison.name_order],
        kept=np.searchsorted(pool, comparison.kept),
        allowed=allowed[:, pool],
    )
    return [pool[chosen] for chosen in lists]


def _one_by_one(
    comparison: Comparison, request: Request, hidden: tuple[Columns, ...], allowed: Mask
) -> list[Indices]:
    # The folds are kept, so that each finds its front once however often a slider moves.
    folds = comparison.cache.get(
        ("bound", hidden),
        lambda: [
            without_columns(comparison, columns, np.flatnonzero(is_allowed))
            for columns, is_allowed in zip(hidden, allowed, strict=True)
        ],
    )
    request = replace(request, effort=fold_effort(comparison, len(folds), request.effort))
    return [rows[select(rest, request).indices] for rest, rows in folds]
