"""The greedy portfolio under weights, at any length, for many choices of weights at once."""

from collections import defaultdict

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask

# Gains closer than this share of the largest possible one are equal.
_TOLERANCE = 1e-10


def portfolios(
    risks: Floats, size: int, weights: Floats, *, kept: Indices, allowed: Mask | None = None
) -> list[list[int]]:
    """For each row of `weights`, `size` rows of `risks` in the order to try them.

    After the `kept` rows, each step adds the model that most lowers the weighted mean, over the
    benchmarks, of the list's best risk. Ties go to the better weighted mean, then to the earlier
    row. Once no model can lower it, the rest of the list is a new portfolio of the other models.
    `allowed` has a row of the models to choose from for each row of `weights`.

    >>> risks = np.array([[0.0, 9.0], [2.0, 2.0], [3.0, 2.0]])
    >>> portfolios(risks, 3, np.array([[1.0, 1.0], [1.0, 0.0]]), kept=np.array([], dtype=int))
    [[1, 0, 2], [0, 1, 2]]
    """
    worst = risks.max(axis=0)
    tolerances = _TOLERANCE * (weights @ np.ptp(risks, axis=0))
    alone = weights @ (worst - risks).T
    is_free = np.ones(alone.shape, dtype=bool) if allowed is None else allowed.copy()
    lists: list[list[int]] = [kept[free[kept]].tolist() for free in is_free]
    is_free[:, kept] = False
    starts = [0] * len(lists)
    leads = np.empty_like(risks)

    for _ in range(size):
        # Lists that hold the same models share the costly part of the step.
        alike = defaultdict(list)
        for at, chosen in enumerate(lists):
            if len(chosen) < size:
                alike[frozenset(chosen[starts[at] :])].append(at)
        for members, group in alike.items():
            best = risks[list(members)].min(axis=0) if members else worst
            np.maximum(np.subtract(best, risks, out=leads), 0, out=leads)
            gains = np.where(is_free[group], weights[group] @ leads.T, -np.inf)
            top, tolerance = gains.max(axis=1, keepdims=True), tolerances[group, None]
            merits = np.where(gains >= top - tolerance, alone[group], -np.inf)
            rows = (merits >= merits.max(axis=1, keepdims=True) - tolerance).argmax(axis=1)
            for at, row, gain in zip(group, rows.tolist(), top[:, 0].tolist(), strict=True):
                if gain == -np.inf:
                    continue
                if gain <= tolerances[at]:
                    starts[at] = len(lists[at])
                lists[at].append(row)
                is_free[at, row] = False
    return lists
