"""Which models of a table are best for which mixtures of its benchmarks. See docs/maths/mixtures.md."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from paretoscope.core.arrays import Floats, Indices

# A blend must lead by this share of every benchmark's range. Less could be rounding error.
_LEAD = 1e-6
_RANDOM_MIXTURES = 500
# A check costs about models × benchmarks² operations, and this many take about half a second.
_MAX_WORK = 3e8
_MAX_CHECKS = 1000


@dataclass(frozen=True)
class Win:
    """The model in `row` has the least risk for every weight from `start` to `end`."""

    row: int
    start: float
    end: float


def winning_ranges(at_zero: Floats, at_one: Floats) -> list[Win]:
    """Follow the best model as w goes from 0 to 1, where each risk is (1 − w)·`at_zero` + w·`at_one`.

    A model that only ties for the lead, at one w or throughout, is left out.

    >>> winning_ranges(np.array([0.0, 3.0, 3.0]), np.array([1.0, 0.0, 2.0]))
    [Win(row=0, start=0.0, end=0.75), Win(row=1, start=0.75, end=1.0)]
    """
    slopes = at_one - at_zero
    wins: list[Win] = []
    row, start = int(at_zero.argmin()), 0.0
    while start < 1:
        # Only a model whose risk falls faster can overtake the leader.
        faster = np.flatnonzero(slopes < slopes[row])
        crossings = (at_zero[faster] - at_zero[row]) / (slopes[row] - slopes[faster])
        end = float(np.clip(crossings.min(initial=1.0), start, 1.0))
        if end - start > 1e-9:
            wins.append(Win(row, wins[-1].end if wins else 0.0, end if end < 1 - 1e-9 else 1.0))
        if end < 1:
            row = int(faster[crossings.argmin()])
        start = end
    return wins


@dataclass(frozen=True, eq=False)
class NeverBest:
    """The rows that are best for no mixture, each with the rows of a blend that beats it everywhere.

    `unchecked` counts the rows about which a large front left no time to tell.
    """

    blends: dict[int, Indices]
    unchecked: int


def never_best(risks: Floats, front: Indices) -> NeverBest:
    """Find the rows of `front` that no mixture of the benchmarks makes best, in their order there.

    A row is one of them exactly if some weighted average of other rows is better on every benchmark.

    >>> never_best(np.array([[0.0, 1.0], [0.4, 0.8], [1.0, 0.0]]), np.arange(3)).blends
    {1: array([0, 2])}
    """
    points = risks[front] - risks[front].min(axis=0)
    n_points, n_risks = points.shape
    if not points.any(axis=0).all():
        return NeverBest({}, 0)  # All tie on some benchmark, and so each is best for that one.
    points = points / points.max(axis=0)
    mixtures = np.random.default_rng(0).dirichlet(np.full(n_risks, 0.3), _RANDOM_MIXTURES)
    winners = (np.vstack([mixtures, np.eye(n_risks)]) @ points.T).argmin(axis=1)
    doubtful = np.setdiff1d(np.arange(n_points), winners)
    checked = doubtful[: int(min(_MAX_WORK / (n_points * n_risks**2), _MAX_CHECKS))]
    # Solve blend + slack = point − lead, in shares that sum to 1 and slacks that are 0 or more.
    system = np.block([[points.T, np.eye(n_risks)], [np.ones(n_points), np.zeros(n_risks)]])
    blends = {}
    for at in checked:
        solution, residual = nnls(system, np.r_[points[at] - _LEAD, 1], maxiter=50 * len(system.T))
        if residual < 1e-4 * _LEAD:
            shares = solution[:n_points]
            used = np.flatnonzero((shares > 1e-9) & (np.arange(n_points) != at))
            blends[int(front[at])] = front[used[np.argsort(-shares[used], kind="stable")]]
    return NeverBest(blends, len(doubtful) - len(checked))
