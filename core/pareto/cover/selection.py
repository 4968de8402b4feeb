"""Other ways to choose a few models, and to use up a budget that a cover leaves over."""

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import (
    as_indices,
    as_risks,
    as_size,
    by_mean,
    gap_table,
    nearest_rows,
)

from .solver import CoverSolver


def top_by_mean(risks: ArrayLike, size: int) -> Indices:
    """Choose the `size` rows with the best mean risk, as a leaderboard does, best first.

    >>> top_by_mean([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 2])
    """
    risks = as_risks(risks)
    return by_mean(risks, np.arange(len(risks)))[: as_size(size)]


def greedy_portfolio(risks: ArrayLike | CoverSolver, size: int) -> Indices:
    """Keep adding the model that most lowers the mean, over benchmarks, of the list's best risk.

    Rows come in order of choice, from the distinct front only, so there may be fewer than `size`.
    Pass a `CoverSolver` in place of its risks to save finding the front again.

    >>> greedy_portfolio([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 0])
    """
    size = as_size(size)
    return fill_cover(risks if isinstance(risks, CoverSolver) else CoverSolver(risks), (), size)


def fill_cover(solver: CoverSolver, indices: ArrayLike, size: int) -> Indices:
    """Extend `indices` to `size` rows, or until every point of the front is in the list.

    Each new row is the greedy portfolio's next. Ties, as when the list already holds every
    benchmark's leader, go to the row that the list is farthest behind, then to the better mean.
    The given rows come first, then the new ones in order of choice.

    >>> fill_cover(CoverSolver([[0, 10], [1, 1], [10, -1]]), [1], 2)
    array([1, 2])
    """
    size = as_size(size)
    given = as_indices(indices, len(solver.risks), allow_empty=True)
    chosen = list(dict.fromkeys(given.tolist())) or [int(solver.distinct[0])]
    if len(chosen) >= size:
        return np.array(chosen, dtype=np.intp)
    points = np.asfortranarray(solver.risks[solver.distinct])
    best = solver.risks[chosen].min(axis=0)
    # On the front, the gap to a list is 0 exactly for the points that are in it.
    behind = nearest_rows(solver.risks[chosen], points).gap
    ideal = points.min(axis=0)
    while len(chosen) < size and behind.max() > 0:
        merit = behind if (best == ideal).all() else np.where(_helps_most(points, best), behind, 0)
        pick = int(merit.argmax())
        chosen.append(int(solver.distinct[pick]))
        best = np.minimum(best, points[pick])
        behind = np.minimum(behind, gap_table(points[pick : pick + 1], points)[0])
    return np.array(chosen, dtype=np.intp)


def _helps_most(points: Floats, best: Floats) -> np.ndarray:
    gains = np.maximum(best - points, 0).sum(axis=1)
    return gains >= gains.max() * (1 - 1e-10)
