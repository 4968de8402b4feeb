"""How well the front on a few benchmarks stands for the front on all. See docs/maths/mixtures.md."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask

from .dominance import Tolerance, gap_table, nearest_rows, pareto_mask

_MAX_POINTS = 150
# Trying a subset costs points² comparisons and this many more, and a search takes about 0.3 s.
_OVERHEAD = 30_000
_MAX_WORK = 3e8
_MAX_SIZE = 24


@dataclass(frozen=True)
class Subset:
    """The front on these `columns` comes within `radius` of the whole front, on all columns.

    `furthest` is the point of the whole front that it is furthest from.
    """

    columns: tuple[int, ...]
    radius: float
    furthest: int


@dataclass(frozen=True, eq=False)
class Subsets:
    """The best subset found of each size, from one column up to the first size of radius 0.

    `is_proved` says that no subset of the same size has a smaller radius.
    """

    best: list[Subset]
    is_proved: bool
    _tolerance: Tolerance

    def fewest(self, t: float) -> Subset:
        """The smallest of them with a radius of at most `t`."""
        return next(one for one in self.best if one.radius <= self._tolerance.reach(t))


def best_subsets(front: Floats, *, nested: bool = False) -> Subsets:
    """Search for the columns of `front` that keep most of it, adding one column at a time.

    If `nested`, each subset is the one before it and a further column, which comes last. Otherwise
    the search follows as many subsets as its time allows. A large front is searched on a sample of
    its points, and the radii are still those of the whole of it.

    >>> [one.columns for one in best_subsets(np.array([[0, 0, 3], [1, 1, 1], [4, 4, 0]])).best]
    [(0,), (0, 2)]
    """
    n_points, n_columns = front.shape
    sample = front[np.linspace(0, n_points - 1, min(n_points, _MAX_POINTS)).astype(int)]
    gaps = gap_table(sample, sample)
    is_no_worse = [column[:, None] <= column for column in sample.T]
    affordable = _MAX_WORK / (len(sample) ** 2 + _OVERHEAD) / min(n_columns, 8)
    width = 1 if nested else max(int(affordable / n_columns), 1)
    beam: list[tuple[tuple[int, ...], Mask]] = [((), np.ones(gaps.shape, dtype=bool))]
    best: list[Subset] = []
    is_proved, tolerance = len(sample) == n_points, Tolerance(front)
    while not best or best[-1].radius > 0:
        if len(best) == _MAX_SIZE:
            rest = sorted(set(range(n_columns)) - set(best[-1].columns))
            return Subsets([*best, Subset((*best[-1].columns, *rest), 0.0, 0)], False, tolerance)
        tried = {}
        for columns, no_worse in beam:
            for column in range(n_columns):
                if column not in columns and (key := frozenset((*columns, column))) not in tried:
                    wider = no_worse & is_no_worse[column]
                    nearest = gaps[~(wider > wider.T).any(axis=0)].min(axis=0)
                    tried[key] = (nearest.max(), nearest.sum(), (*columns, column), no_worse)
        ranked = sorted(tried.values(), key=lambda one: one[:3])
        best.append(_measured(front, ranked[0][2]))
        is_proved &= len(ranked) <= width or best[-1].radius == 0
        beam = [(one[2], one[3] & is_no_worse[one[2][-1]]) for one in ranked[:width]]
    return Subsets(best, is_proved, tolerance)


def _measured(front: Floats, columns: tuple[int, ...]) -> Subset:
    is_kept = pareto_mask(front[:, columns])
    if is_kept.all():
        return Subset(columns, 0.0, 0)
    lost = np.flatnonzero(~is_kept)
    gaps = nearest_rows(front[is_kept], front[lost]).gap
    return Subset(columns, float(gaps.max()), int(lost[gaps.argmax()]))


def rank_correlations(risks: Floats) -> Floats:
    """Spearman's correlation between each two columns. A constant column has 0 with every other.

    >>> rank_correlations(np.array([[0.0, 9.0], [1.0, 4.0], [5.0, 3.0]])).round(9)
    array([[ 1., -1.],
           [-1.,  1.]])
    """
    ranks = pd.DataFrame(risks).rank().to_numpy() - (len(risks) + 1) / 2
    units = ranks / np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)
    return np.asarray(units.T @ units)
