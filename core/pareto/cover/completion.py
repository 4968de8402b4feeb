"""Covers that must hold some given rows: the rest is a cover of what those leave uncovered."""

from bisect import bisect_left

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import Effort, Tolerance, gap_table, nearest_rows
from paretoscope.core.pareto.set_cover import Work, smallest_cover

from .results import BudgetCover, Cover
from .solver import CoverSolver

_LARGEST_EXACT = 1000
_WORK: dict[Effort, Work] = {
    "quick": Work(320, 1000, 30, 0),
    "normal": Work(1000, 10_000, 1000, 50),
    "thorough": Work(1000, 100_000, 15_000, 300),
}
_HALVINGS = 12


class Completion:
    """Answers `CoverSolver`'s two questions for lists that hold the rows `kept`.

    >>> solver = CoverSolver([[0, 100], [4, 50], [8, 46], [50, 4], [100, 0]])
    >>> Completion(solver, np.array([2])).cover(8).indices
    array([2, 3])
    """

    def __init__(self, solver: CoverSolver, kept: Indices) -> None:
        self._solver, self._kept = solver, kept
        self._points = solver.risks[solver.distinct]
        self._behind = nearest_rows(solver.risks[kept], self._points).gap
        self._tolerance = Tolerance(self._points)
        is_small = len(self._points) <= _LARGEST_EXACT
        self._gaps = gap_table(self._points, self._points) if is_small else None

    def cover(self, t: float, *, effort: Effort = "normal", goal: int | None = None) -> Cover:
        """The fewest rows, the kept ones among them, that reach t."""
        reach = self._tolerance.reach(t)
        uncovered = np.flatnonzero(self._behind > reach)
        added, bound = uncovered, 0
        if len(uncovered) and self._gaps is not None:
            found = smallest_cover(self._gaps[:, uncovered] <= reach, _WORK[effort], goal=goal)
            added, bound = np.array(found.sets, dtype=np.intp), found.bound
        elif len(uncovered):
            # Only the uncovered points are candidates here, so no more than one is proved needed.
            among = CoverSolver(self._points[uncovered]).cover(t, effort="quick")
            added, bound = uncovered[among.indices], 1
        rows = np.union1d(self._kept, self._solver.distinct[added])
        least = len(self._kept) + bound
        radius = self._solver.radius(rows)
        return Cover(rows, radius, least, len(rows) <= least, self._gaps is None)

    def best(self, size: int, *, effort: Effort = "normal") -> BudgetCover:
        """The tightest list of at most `size` rows, or the kept rows alone if they fill it."""
        spare, radius = size - len(self._kept), self._solver.radius(self._kept)
        best, bound = Cover(np.sort(self._kept), radius, 0, False), 0.0
        if spare <= 0:
            return BudgetCover(best.indices, radius, radius, True)
        radii = self._radii(radius)

        def is_reached(at: int) -> bool:
            nonlocal best, bound
            cover = self.cover(radii[at], effort=effort, goal=spare)
            if len(cover.indices) <= size:
                best = cover
            elif cover.size_bound > size:
                bound = float(radii[at + 1])
            return len(cover.indices) <= size

        bisect_left(range(len(radii) - 1), True, key=is_reached)
        is_optimal = best.radius <= self._tolerance.reach(bound)
        return BudgetCover(
            best.indices, best.radius, min(bound, best.radius), is_optimal, self._gaps is None
        )

    def _radii(self, top: float) -> Floats:
        """The radii to try, ending at `top`. The least radius is always one of the gaps."""
        if self._gaps is None:
            return np.linspace(0, top, 2**_HALVINGS)
        gaps = np.unique(np.r_[self._gaps.ravel(), self._behind, 0.0])
        return np.r_[gaps[(gaps >= 0) & (gaps < top)], top]
