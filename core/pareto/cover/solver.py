"""t-Pareto sets: few models that stand for the whole front. See docs/covers.md."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Indices
from paretoscope.core.pareto.dominance import (
    Effort,
    Tolerance,
    as_effort,
    as_indices,
    as_risks,
    as_size,
    as_t,
    by_mean,
    pareto_mask,
)

from .pairs import LARGEST_FRONT, PairSearch
from .results import BudgetCover, Cover, CoverCurve
from .sweep import SweepSearch
from .thinned import LONGEST_ON_CURVE, ThinnedSearch

__all__ = [
    "BudgetCover",
    "Cover",
    "CoverCurve",
    "CoverSolver",
    "Effort",
    "best_cover",
    "cover_curve",
    "cover_radius",
    "pareto_cover",
]

_MEMO_ENTRIES = 128
# A curve has every size for fronts up to _SMALL_FRONT; otherwise _FIRST_SIZES, then a ladder.
_SMALL_FRONT = 100
_FIRST_SIZES = 20
_LADDER_RUNGS = 16

_Result = TypeVar("_Result", Cover, BudgetCover, CoverCurve)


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
        rows = by_mean(self.risks, np.flatnonzero(self.front))
        points = self.risks[rows]
        self.distinct: Indices = rows[np.r_[True, (points[1:] != points[:-1]).any(axis=1)]]
        for array in (self.risks, self.front, self.distinct):
            array.setflags(write=False)
        self._tolerance = Tolerance(points)
        self._rows = self.distinct
        if self.risks.shape[1] <= 2:
            self._rows = self._rows[np.argsort(self.risks[self._rows, 0])]
        self._memo: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return CoverSolver, (self.risks,)

    @cached_property
    def _search(self) -> SweepSearch | PairSearch | ThinnedSearch:
        points = self.risks[self._rows]
        if points.shape[1] <= 2:
            return SweepSearch(points, self._tolerance)
        if len(points) > LARGEST_FRONT:
            return ThinnedSearch(points, self._tolerance)
        return PairSearch(points, self._tolerance)

    def cover(self, t: float, *, effort: Effort = "normal") -> Cover:
        """Find a smallest t-Pareto set: see `pareto_cover`."""
        t, effort = as_t(t), as_effort(effort)

        def find() -> Cover:
            found = self._search.cover(t, effort)
            return replace(found, indices=np.sort(self._rows[found.indices]))

        return self._remembered(("cover", t, effort), find)

    def best(self, size: int, *, effort: Effort = "normal") -> BudgetCover:
        """Find the tightest cover of at most `size` rows: see `best_cover`."""
        size, effort = as_size(size), as_effort(effort)

        def find() -> BudgetCover:
            if size >= len(self.distinct):
                return BudgetCover(np.sort(self.distinct), 0.0, 0.0, True)
            found = self._search.best(size, effort)
            return replace(found, indices=np.sort(self._rows[found.indices]))

        return self._remembered(("best", size, effort), find)

    def radius(self, indices: ArrayLike) -> float:
        """Give the least t at which the rows `indices` cover the front."""
        return self._search.radius(self.risks[as_indices(indices, len(self.risks))])

    def curve(self, *, effort: Effort = "normal") -> CoverCurve:
        """Find the least radius at each size: see `cover_curve`."""
        effort = as_effort(effort)

        def find() -> CoverCurve:
            sizes = _curve_sizes(len(self.distinct), thinned=self._search.thinned)
            radii, bounds = self._search.curve(sizes, effort)
            proved = radii <= [self._tolerance.reach(bound) for bound in bounds]
            return CoverCurve(sizes, radii, bounds, proved, self._search.thinned, self._tolerance)

        return self._remembered(("curve", effort), find)

    def _remembered(self, key: Hashable, find: Callable[[], _Result]) -> _Result:
        with self._lock:
            if key in self._memo:
                self._memo.move_to_end(key)
                return self._memo[key]
        result = find()
        for value in vars(result).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)
        with self._lock:
            self._memo[key] = result
            if len(self._memo) > _MEMO_ENTRIES:
                self._memo.popitem(last=False)
        return result


def _curve_sizes(n_points: int, *, thinned: bool) -> Indices:
    if n_points <= _SMALL_FRONT:
        return np.arange(1, n_points + 1)
    top = LONGEST_ON_CURVE if thinned else n_points
    ladder = np.geomspace(_FIRST_SIZES, top, _LADDER_RUNGS + 1).round().astype(np.intp)
    return np.unique(np.r_[1:_FIRST_SIZES, ladder, n_points])


def pareto_cover(risks: ArrayLike, t: float, *, effort: Effort = "normal") -> Cover:
    """Find a smallest t-Pareto set. Exact in O(m log m) for two risks; a set cover above.

    Between covers of the same size, the better mean risk wins.

    >>> pareto_cover([[0.0, 1.0], [0.1, 0.1], [1.0, 0.0]], t=0.1).indices
    array([1])
    """
    t, effort = as_t(t), as_effort(effort)
    return CoverSolver(risks).cover(t, effort=effort)


def best_cover(risks: ArrayLike, size: int, *, effort: Effort = "normal") -> BudgetCover:
    """Find the least radius that `size` rows can reach, and the fewest rows that reach it.

    >>> best = best_cover([[0, 10], [1, 1], [10, 0]], size=2)
    >>> best.indices, best.radius
    (array([1]), 1.0)
    """
    size, effort = as_size(size), as_effort(effort)
    return CoverSolver(risks).best(size, effort=effort)


def cover_radius(risks: ArrayLike, indices: ArrayLike) -> float:
    """Give the least t at which the rows `indices` cover the front: the additive ε-indicator.

    >>> cover_radius([[0, 10], [1, 1], [10, 0]], [0])
    10.0
    """
    return CoverSolver(risks).radius(indices)


def cover_curve(risks: ArrayLike, *, effort: Effort = "normal") -> CoverCurve:
    """Find the least radius at every size; for fronts above 100, at 1 to 20 and a ladder beyond.

    >>> curve = cover_curve([[0, 10], [1, 1], [10, 0]])
    >>> curve.radii, curve.size_at(0.5)
    (array([1., 1., 0.]), 3)
    """
    effort = as_effort(effort)
    return CoverSolver(risks).curve(effort=effort)
