"""Covers that must hold some given rows: the rest is a cover of what those leave uncovered."""

from bisect import bisect_left

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import Tolerance, gap_table, nearest_rows
from paretoscope.core.pareto.set_cover.search import SearchLimits, smallest_cover

from .results import BudgetCover, Cover
from .solver import CoverSolver

_MAX_EXACT_FRONT = 1000
_LIMITS: dict[Effort, SearchLimits] = {
    "quick": SearchLimits(max_exact_sets=320, nodes=1000, steps=30),
    "normal": SearchLimits(max_exact_sets=1000, nodes=10_000, steps=1000, rounds=50),
    "thorough": SearchLimits(max_exact_sets=1000, nodes=100_000, steps=15_000, rounds=300),
}
# Without a table of gaps, the radius is found by this many steps of bisection.
_HALVINGS = 12


class Completion:
    """Finds covers of the table of `solver`, as that does, but all of them hold the rows `kept`.

    >>> solver = CoverSolver([[0, 100], [4, 50], [8, 46], [50, 4], [100, 0]])
    >>> Completion(solver, np.array([2])).cover(8).indices
    array([2, 3])
    """

    def __init__(self, solver: CoverSolver, kept: Indices) -> None:
        self._solver, self._kept = solver, kept
        self._points = solver.risks[solver.distinct]
        self._behind = nearest_rows(solver.risks[kept], self._points).gap
        self._tolerance = Tolerance(self._points)
        is_small = len(self._points) <= _MAX_EXACT_FRONT
        self._gaps = gap_table(self._points, self._points) if is_small else None

    def cover(self, t: float, *, effort: Effort = "normal", goal: int | None = None) -> Cover:
        """Find the fewest rows, the kept ones among them, that reach `t`.

        `effort` is as in `pareto_cover`. With a `goal`, the search stops once it knows whether that
        many more rows are enough.
        """
        reach = self._tolerance.reach(t)
        uncovered = np.flatnonzero(self._behind > reach)
        added, bound = uncovered, 0
        if len(uncovered) and self._gaps is not None:
            found = smallest_cover(self._gaps[:, uncovered] <= reach, _LIMITS[effort], goal=goal)
            added, bound = np.array(found.sets, dtype=np.intp), found.bound
        elif len(uncovered):
            # Only the uncovered points are candidates here, so no more than one is proved needed.
            among = CoverSolver(self._points[uncovered]).cover(t, effort="quick")
            added, bound = uncovered[among.indices], 1
        rows = np.union1d(self._kept, self._solver.distinct[added])
        size_bound = len(self._kept) + bound
        radius = self._solver.radius(rows)
        return Cover(
            rows, radius, size_bound, is_optimal=len(rows) <= size_bound, thinned=self._gaps is None
        )

    def best(self, size: int, *, effort: Effort = "normal") -> BudgetCover:
        """Find the tightest list of at most `size` rows, or the kept rows alone if they fill it.

        `effort` is as in `best_cover`.
        """
        spare = size - len(self._kept)
        radius = self._solver.radius(self._kept)
        if spare <= 0:
            return BudgetCover(np.sort(self._kept), radius, radius, is_optimal=True)
        best, bound = Cover(np.sort(self._kept), radius, size_bound=0, is_optimal=False), 0.0
        radii = self._radii(radius)

        def is_reached(at: int) -> bool:
            nonlocal best, bound
            cover = self.cover(radii[at], effort=effort, goal=spare)
            if len(cover.indices) <= size:
                best = cover
            elif cover.size_bound > size:
                bound = float(radii[at + 1])
            return len(cover.indices) <= size

        # The bisection runs for its probes, which update `best` and `bound`.
        bisect_left(range(len(radii) - 1), True, key=is_reached)
        is_optimal = best.radius <= self._tolerance.reach(bound)
        return BudgetCover(
            best.indices,
            best.radius,
            min(bound, best.radius),
            is_optimal,
            thinned=self._gaps is None,
        )

    def _radii(self, top: float) -> Floats:
        """The radii to try, ending at `top`. The least radius is always one of the gaps."""
        if self._gaps is None:
            return np.linspace(0, top, 2**_HALVINGS)
        gaps = np.unique(np.r_[self._gaps.ravel(), self._behind, 0.0])
        return np.r_[gaps[(gaps >= 0) & (gaps < top)], top]
