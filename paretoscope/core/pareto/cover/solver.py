"""The public functions, and `CoverSolver`, which chooses the search that suits a front."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Indices, read_only, with_read_only_arrays
from paretoscope.core.caching import Cache, cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import (
    Tolerance,
    as_effort,
    as_indices,
    as_risks,
    as_size,
    as_t,
    by_mean,
    pareto_mask,
)

from .pairs import MAX_PAIRWISE_FRONT, PairSearch
from .results import BudgetCover, Cover, CoverCurve
from .sweep import SweepSearch
from .thinned import MAX_CURVE_SIZE, ThinnedSearch

_CACHE_SIZE = 128
# A curve has every size for a small front. Otherwise it has the first few sizes, and then a
# geometric series.
_SMALL_FRONT = 100
_FIRST_SIZES = 20
_GEOMETRIC_STEPS = 16

_Result = TypeVar("_Result", Cover, BudgetCover, CoverCurve)


def pareto_cover(risks: ArrayLike, t: float, *, effort: Effort = "normal") -> Cover:
    """Find a smallest t-Pareto set: rows that come within t of every Pareto-optimal row.

    The answer is exact in O(m log m) for two risks, and a set cover above. Between covers of the
    same size, the better mean risk wins.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    t
        The most that the nearest chosen row may be behind on any benchmark. It is 0 or more.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    Cover
        The rows, their radius, and a proved lower bound on their number.

    Examples
    --------
    >>> pareto_cover([[0.0, 1.0], [0.1, 0.1], [1.0, 0.0]], t=0.1).indices
    array([1])
    """
    t, effort = as_t(t), as_effort(effort)
    return CoverSolver(risks).cover(t, effort=effort)


def best_cover(risks: ArrayLike, size: int, *, effort: Effort = "normal") -> BudgetCover:
    """Find the least radius that `size` rows can reach, and the fewest rows that reach it.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    size
        The most rows to choose. It is 1 or more.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    BudgetCover
        The rows, their radius, and a proved lower bound on that radius.

    Examples
    --------
    >>> best = best_cover([[0, 10], [1, 1], [10, 0]], size=2)
    >>> best.indices, best.radius
    (array([1]), 1.0)
    """
    size, effort = as_size(size), as_effort(effort)
    return CoverSolver(risks).best(size, effort=effort)


def cover_radius(risks: ArrayLike, indices: ArrayLike) -> float:
    """Give the least t at which some rows cover the front: the additive ε-indicator.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    indices
        One or more row numbers, from 0. The rows need not be on the front.

    Returns
    -------
    float
        The largest gap from the nearest of those rows to a row of the front.

    Examples
    --------
    >>> cover_radius([[0, 10], [1, 1], [10, 0]], [0])
    10.0
    """
    return CoverSolver(risks).radius(indices)


def cover_curve(risks: ArrayLike, *, effort: Effort = "normal") -> CoverCurve:
    """Find the least radius at each number of models.

    A front of up to 100 models gets every size. A larger one gets 1 to 20, and then sizes that
    grow geometrically.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    effort
        "quick", "normal" or "thorough": how long to search where there are over two benchmarks.

    Returns
    -------
    CoverCurve
        The sizes, their radii, and a proved lower bound on each radius.

    Examples
    --------
    >>> curve = cover_curve([[0, 10], [1, 1], [10, 0]])
    >>> curve.radii, curve.size_at(0.5)
    (array([1., 1., 0.]), 3)
    """
    effort = as_effort(effort)
    return CoverSolver(risks).curve(effort=effort)


class CoverSolver:
    """Answers many questions about one table, finding and ordering its front once.

    `risks` is a read-only copy of the table, `front` marks its Pareto-optimal rows, and `distinct`
    lists one row for each different point of the front, best mean risk first. An answer depends
    on the question alone, never on earlier ones. Answers are shared, so their arrays are read-only.

    >>> solver = CoverSolver([[0, 100], [4, 50], [8, 46], [50, 4], [100, 0]])
    >>> solver.cover(4).indices, solver.best(1).radius
    (array([1, 3]), 46.0)
    """

    def __init__(self, risks: ArrayLike) -> None:
        self.risks = as_risks(risks).copy()
        self.front = pareto_mask(self.risks)
        for array in (self.risks, self.front):
            read_only(array)
        self._tolerance = Tolerance(self.risks.compress(self.front, axis=0))
        self._answers = Cache(_CACHE_SIZE)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copied or pickled solver is built again from its table."""
        return CoverSolver, (self.risks,)

    @cached_property
    def distinct(self) -> Indices:
        rows = by_mean(self.risks, np.flatnonzero(self.front))
        points = self.risks[rows]
        return read_only(rows[np.r_[True, (points[1:] != points[:-1]).any(axis=1)]])

    @cached_property
    def _rows(self) -> Indices:
        """The rows of `distinct` in the order of the search, which answers with positions in it."""
        if self.risks.shape[1] > 2:
            return self.distinct
        rows = np.flatnonzero(self.front)
        rows = rows[np.argsort(self.risks[rows, 0])]
        # On a front of two risks, rows that share the first risk are equal. The earliest is kept.
        starts = np.flatnonzero(np.diff(self.risks[rows, 0], prepend=-np.inf))
        return np.minimum.reduceat(rows, starts)

    @cached_property
    def _search(self) -> SweepSearch | PairSearch | ThinnedSearch:
        points = self.risks.take(self._rows, axis=0)
        if points.shape[1] <= 2:
            return SweepSearch(points, self._tolerance)
        if len(points) > MAX_PAIRWISE_FRONT:
            return ThinnedSearch(points, self._tolerance)
        return PairSearch(points, self._tolerance)

    def cover(self, t: float, *, effort: Effort = "normal") -> Cover:
        """Find a smallest t-Pareto set. `t` and `effort` are as in `pareto_cover`."""
        t, effort = as_t(t), as_effort(effort)

        def find() -> Cover:
            found = self._search.cover(t, effort)
            return replace(found, indices=np.sort(self._rows[found.indices]))

        return self._cached(("cover", t, effort), find)

    def best(self, size: int, *, effort: Effort = "normal") -> BudgetCover:
        """Find the tightest cover of at most `size` rows. `effort` is as in `best_cover`."""
        size, effort = as_size(size), as_effort(effort)

        def find() -> BudgetCover:
            if size >= len(self._rows):
                return BudgetCover(np.sort(self._rows), 0.0, 0.0, True)
            found = self._search.best(size, effort)
            return replace(found, indices=np.sort(self._rows[found.indices]))

        return self._cached(("best", size, effort), find)

    def radius(self, indices: ArrayLike) -> float:
        """Give the least t at which the rows `indices` cover the front."""
        return self._search.radius(self.risks[as_indices(indices, len(self.risks))])

    def curve(self, *, effort: Effort = "normal") -> CoverCurve:
        """Find the least radius at each size. `effort` is as in `cover_curve`."""
        effort = as_effort(effort)

        def find() -> CoverCurve:
            sizes = _curve_sizes(len(self._rows), thinned=self._search.thinned)
            found = self._search.curve(sizes, effort)
            radii, bounds = found.radii, found.bounds
            proved = radii <= [self._tolerance.reach(bound) for bound in bounds]
            return CoverCurve(sizes, radii, bounds, proved, self._search.thinned, self._tolerance)

        return self._cached(("curve", effort), find)

    def _cached(self, key: Hashable, find: Callable[[], _Result]) -> _Result:
        return self._answers.get(key, lambda: with_read_only_arrays(find()))


def _curve_sizes(n_points: int, *, thinned: bool) -> Indices:
    if n_points <= _SMALL_FRONT:
        return np.arange(1, n_points + 1)
    top = MAX_CURVE_SIZE if thinned else n_points
    larger = np.geomspace(_FIRST_SIZES, top, _GEOMETRIC_STEPS + 1).round().astype(np.intp)
    return np.unique(np.r_[1:_FIRST_SIZES, larger, n_points])
