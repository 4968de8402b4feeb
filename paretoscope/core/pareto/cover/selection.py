"""Two other ways to choose a few models: by mean risk, and as a greedy portfolio."""

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask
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
    """Choose the `size` rows of `risks` with the best mean, as a leaderboard does, best first.

    >>> top_by_mean([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 2])
    """
    risks, size = as_risks(risks), as_size(size)
    totals, last = risks.sum(axis=1), min(size, len(risks)) - 1
    return by_mean(risks, np.flatnonzero(totals <= np.partition(totals, last)[last]))[:size]


def greedy_portfolio(
    risks: ArrayLike | CoverSolver, size: int, *, first: ArrayLike = ()
) -> Indices:
    """Keep adding the model that most lowers the mean, over benchmarks, of the list's best risk.

    Ties, as when the list already holds every benchmark's leader, go to the row that the list is
    farthest behind, and then to the better mean. A shorter portfolio is the start of a longer one.

    Parameters
    ----------
    risks
        One row a model, lower better. Pass its `CoverSolver` to save finding the front again.
    size
        The length to reach. The list ends sooner once it holds every distinct point of the front.
    first
        Rows that begin the list, in this order, even if there are more than `size` of them.

    Returns
    -------
    numpy.ndarray
        Row numbers in order of choice. All but those of `first` are on the front.

    Examples
    --------
    >>> greedy_portfolio([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 0])
    >>> greedy_portfolio([[0, 10], [1, 1], [10, -1]], 2, first=[2])
    array([2, 0])
    """
    size = as_size(size)
    solver = risks if isinstance(risks, CoverSolver) else CoverSolver(risks)
    given = as_indices(first, len(solver.risks), allow_empty=True)
    chosen = list(dict.fromkeys(given.tolist()))
    if not chosen:
        chosen.append(int(solver.distinct[0]))  # This row has the best mean.
    if len(chosen) >= size:
        return np.array(chosen, dtype=np.intp)

    points = np.asfortranarray(solver.risks[solver.distinct])
    ideal = points.min(axis=0)
    best = solver.risks[chosen].min(axis=0)
    # On the front, the gap to a list is 0 exactly for the points that are in it.
    behind = nearest_rows(solver.risks[chosen], points).gap
    while len(chosen) < size and behind.max() > 0:
        if (best == ideal).all():
            pick = int(behind.argmax())
        else:
            pick = int(np.where(_helps_most(points, best), behind, 0).argmax())
        chosen.append(int(solver.distinct[pick]))
        best = np.minimum(best, points[pick])
        behind = np.minimum(behind, gap_table(points[pick : pick + 1], points)[0])
    return np.array(chosen, dtype=np.intp)


def _helps_most(points: Floats, best: Floats) -> Mask:
    """Mark the points that lower the risks `best` by the most in total, rounding aside."""
    gains = np.maximum(best - points, 0).sum(axis=1)
    return gains >= gains.max() * (1 - 1e-10)
