"""The Pareto cover against the two naïve ones, at equal size or at equal radius."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import Tolerance, nearest_rows

from .naive import EuclideanCovers, NaiveCovers, SimplexCovers
from .results import BudgetCover, Cover
from .solver import CoverSolver

CoverKind = Literal["pareto", "euclidean", "simplex"]

# Above two risks, a cover is tightened to the least radius of its size on fronts up to this large.
_MAX_TIGHTENED_FRONT = 120


@dataclass(frozen=True)
class ComparedCover:
    """One of the compared covers. `uncovered` lists the distinct front rows beyond t, worst first.

    `is_never` says that no size of this kind reaches t. It is only checked at equal radius.
    """

    kind: CoverKind
    indices: Indices
    radius: float
    uncovered: Indices
    is_never: bool = False


@dataclass(frozen=True)
class CoverComparison:
    """The three kinds of cover on the front of `solver`. A naïve one gets at most `max_size`."""

    solver: CoverSolver
    max_size: int | None = None

    @cached_property
    def naive(self) -> dict[CoverKind, NaiveCovers]:
        return {"euclidean": EuclideanCovers(self.solver), "simplex": SimplexCovers(self.solver)}

    def at_equal_size(
        self, cover: Cover, t: float, *, effort: Effort = "normal"
    ) -> list[ComparedCover]:
        """Give each kind as many models as `cover`, the Pareto cover at `t`, has.

        The Pareto cover comes first. It is tightened, at this `effort`, to the least radius of its
        size.

        >>> comparison = CoverComparison(CoverSolver([[0, 9], [1, 1], [2, 0.9], [30, 0]]))
        >>> [entry.radius for entry in comparison.at_equal_size(comparison.solver.cover(1), 1)]
        [1.0, 2.0, 1.0]
        """
        size, pareto = len(cover.indices), self.entry(cover, t)
        if self.solver.risks.shape[1] <= 2 or len(self.solver.distinct) <= _MAX_TIGHTENED_FRONT:
            best = self.solver.best(size, effort=effort)
            if best.radius < cover.radius and len(best.indices) == size:
                pareto = self._entry("pareto", best.indices, best.radius, t)
        entries = [pareto]
        for kind, covers in self.naive.items():
            found = covers.of_size(size)
            entries.append(self._entry(kind, found.indices, found.radius, t))
        return entries

    def at_equal_radius(self, cover: Cover, t: float) -> list[ComparedCover]:
        """Give `cover`, and for each naïve kind the fewest models that reach `t`.

        A kind that does not reach t gets the largest size that was tried.
        """
        entries = [self.entry(cover, t)]
        for kind, covers in self.naive.items():
            search = covers.for_radius(t, max_size=self.max_size)
            found = search.cover
            entries.append(self._entry(kind, found.indices, found.radius, t, search.is_never))
        return entries

    def entry(self, cover: Cover | BudgetCover, t: float) -> ComparedCover:
        """Give `cover`, a Pareto cover, as it stands, with what it leaves uncovered at `t`."""
        return self._entry("pareto", cover.indices, cover.radius, t)

    @cached_property
    def _tolerance(self) -> Tolerance:
        return Tolerance(self.solver.risks[self.solver.distinct])

    def _entry(
        self, kind: CoverKind, indices: Indices, radius: float, t: float, is_never: bool = False
    ) -> ComparedCover:
        risks, rows = self.solver.risks, self.solver.distinct
        reach = self._tolerance.reach(t)
        if radius <= reach:
            return ComparedCover(kind, indices, radius, rows[:0])
        gaps = nearest_rows(risks[indices], risks[rows]).gap
        beyond = np.flatnonzero(gaps > reach)
        worst_first = beyond[np.argsort(-gaps[beyond])]
        return ComparedCover(kind, indices, radius, rows[worst_first], is_never)
