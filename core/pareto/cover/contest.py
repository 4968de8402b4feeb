"""The Pareto cover against the two naïve ones, at equal size or at equal radius."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.pareto.dominance import Tolerance, nearest_rows

from .naive import EuclideanCovers, NaiveCovers, SimplexCovers
from .solver import Cover, CoverSolver, Effort

Kind = Literal["pareto", "euclidean", "simplex"]

# Above two risks, a cover is tightened to the least radius of its size on fronts up to this large.
_LARGEST_TIGHTENED = 120


@dataclass(frozen=True)
class Entry:
    """One cover in a contest. `uncovered` lists the distinct front rows beyond t, worst first.

    `is_never` says that no size of this kind reaches t. It is only looked into at equal radius.
    """

    kind: Kind
    indices: Indices
    radius: float
    uncovered: Indices
    is_never: bool = False


@dataclass(frozen=True)
class Contest:
    """The three kinds of cover on one front. No naïve cover is given more than `most` models."""

    solver: CoverSolver
    most: int | None = None

    @cached_property
    def naive(self) -> dict[Kind, NaiveCovers]:
        return {"euclidean": EuclideanCovers(self.solver), "simplex": SimplexCovers(self.solver)}

    def at_equal_size(self, cover: Cover, t: float, *, effort: Effort = "normal") -> list[Entry]:
        """Give each kind as many models as `cover`, a t-Pareto set, has.

        >>> contest = Contest(CoverSolver([[0, 9], [1, 1], [2, 0.9], [30, 0]]))
        >>> [entry.radius for entry in contest.at_equal_size(contest.solver.cover(1), 1)]
        [1.0, 2.0, 1.0]
        """
        size, pareto = len(cover.indices), self.entry(cover, t)
        if self.solver.risks.shape[1] <= 2 or len(self.solver.distinct) <= _LARGEST_TIGHTENED:
            best = self.solver.best(size, effort=effort)
            if best.radius < cover.radius and len(best.indices) == size:
                pareto = self._entry("pareto", best.indices, best.radius, t)
        rivals = {kind: covers.of_size(size) for kind, covers in self.naive.items()}
        return [pareto, *(self._entry(kind, c.indices, c.radius, t) for kind, c in rivals.items())]

    def at_equal_radius(self, cover: Cover, t: float) -> list[Entry]:
        """Give each naïve kind the fewest models that reach `t`, or the most that were tried."""
        entries = [self.entry(cover, t)]
        for kind, covers in self.naive.items():
            search = covers.for_radius(t, most=self.most)
            found = search.cover
            entries.append(self._entry(kind, found.indices, found.radius, t, search.is_never))
        return entries

    def entry(self, cover: Cover, t: float) -> Entry:
        """Give a t-Pareto set as it stands."""
        return self._entry("pareto", cover.indices, cover.radius, t)

    @cached_property
    def _tolerance(self) -> Tolerance:
        return Tolerance(self.solver.risks[self.solver.distinct])

    def _entry(
        self, kind: Kind, indices: Indices, radius: float, t: float, is_never: bool = False
    ) -> Entry:
        risks, rows, reach = self.solver.risks, self.solver.distinct, self._tolerance.reach(t)
        if radius <= reach:
            return Entry(kind, indices, radius, rows[:0])
        gaps = nearest_rows(risks[indices], risks[rows]).gap
        beyond = np.flatnonzero(gaps > reach)
        return Entry(kind, indices, radius, rows[beyond[np.argsort(-gaps[beyond])]], is_never)
