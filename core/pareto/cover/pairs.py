"""Covers for three or more risks, as set covers on the table of all gaps."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import Effort, Tolerance, gap_table, nearest_rows
from paretoscope.core.pareto.set_cover import SetCover, Work, cheapest_cover, smallest_cover

from .results import BudgetCover, Cover

# The table and its sorted gaps take about 110 MB at this size.
LARGEST_FRONT = 3000


@dataclass(frozen=True)
class _Plan:
    """Work for one cover, for each probe of a budget or a curve, and for all probes together."""

    cover: Work
    budget_probe: Work
    budget_steps: int
    curve_probe: Work
    curve_steps: int


_PLANS: dict[Effort, _Plan] = {
    "quick": _Plan(
        Work(320, 2000, 300, 0), Work(320, 1000, 60, 0), 700, Work(320, 500, 30, 0), 8000
    ),
    "normal": _Plan(
        Work(1000, 20_000, 15_000, 200, 120_000, 100),
        Work(1000, 10_000, 1500, 100, 80_000, 50),
        25_000,
        Work(320, 5000, 200, 40, 25_000, 20),
        60_000,
    ),
    "thorough": _Plan(
        Work(1000, 200_000, 150_000, 1000, 350_000, 300),
        Work(1000, 100_000, 15_000, 500, 200_000, 200),
        200_000,
        Work(500, 20_000, 1000, 100, 100_000, 100),
        200_000,
    ),
}


class PairSearch:
    """Covers of distinct front points sorted by mean risk."""

    thinned = False

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        self._table = gap_table(points, points)
        costs = (points - points[0]).sum(axis=1)
        self._costs = np.maximum.accumulate(costs) / (costs.max() or 1.0)
        self._centre = int((points - points.min(axis=0)).max(axis=1).argmin())

    @cached_property
    def _levels(self) -> Floats:
        """Every radius that a list can have, in order."""
        levels = np.sort(self._table, axis=None)
        return levels[np.r_[True, levels[1:] != levels[:-1]]]

    def radius(self, members: Floats) -> float:
        """Give the radius of any models, on the front or not."""
        return float(nearest_rows(members, self._points).gap.max())

    def cover(self, t: float, effort: Effort) -> Cover:
        covers, work = self._table <= self._tolerance.reach(t), _PLANS[effort].cover
        found = smallest_cover(covers, work)
        members = cheapest_cover(covers, self._costs, found, work)
        is_optimal = len(members) == found.bound
        return Cover(np.array(members), self._radius_of(members), found.bound, is_optimal)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        plan = _PLANS[effort]
        brackets = self._narrow(np.array([size]), plan.budget_probe, plan.budget_steps)
        members, bound = brackets.lists[0], float(self._levels[brackets.proved[0]])
        reach = self._tolerance.reach(self._radius_of(members))
        is_optimal = self._radius_of(members) <= self._tolerance.reach(bound)

        covers, fewest = self._table <= reach, SetCover(members, 1)
        if is_optimal and len(covers) <= plan.cover.exact_side:
            found = smallest_cover(covers, plan.cover)
            fewest = SetCover(min(found.sets, members, key=len), found.bound)
        members = cheapest_cover(covers, self._costs, fewest, plan.cover)
        radius = self._radius_of(members)
        is_optimal = is_optimal or radius <= self._tolerance.reach(bound)
        return BudgetCover(np.array(members), radius, radius if is_optimal else bound, is_optimal)

    def curve(self, sizes: Indices, effort: Effort) -> Floats:
        """Give a row of radii and a row of their lower bounds."""
        brackets = self._narrow(sizes, _PLANS[effort].curve_probe, _PLANS[effort].curve_steps)
        return self._levels[np.stack([brackets.reached, brackets.proved])]

    def lists(self, sizes: Indices, effort: Effort) -> list[list[int]]:
        """Give the lists behind `curve`."""
        return self._narrow(sizes, _PLANS[effort].curve_probe, _PLANS[effort].curve_steps).lists

    def _radius_of(self, members: list[int]) -> float:
        return float(self._table[members].min(axis=0).max())

    def _level_of(self, members: list[int]) -> int:
        return int(self._levels.searchsorted(self._radius_of(members)))

    def _farthest_first(self, sizes: Indices) -> "_Brackets":
        """Start from the best single model, and keep adding the point that is worst off."""
        members, behind = [self._centre], self._table[self._centre]
        radii = [behind.max()]
        while len(members) < sizes[-1] and radii[-1] > 0:
            members.append(int(behind.argmax()))
            behind = np.minimum(behind, self._table[members[-1]])
            radii.append(behind.max())
        reached = self._levels.searchsorted(np.take(radii, sizes - 1, mode="clip"))
        # Only the whole front has radius 0, which is level 0.
        proved = np.where(sizes == 1, reached, np.minimum(reached, 1))
        return _Brackets(sizes, [members[:size] for size in sizes], reached, proved.copy(), proved)

    def _narrow(self, sizes: Indices, work: Work, steps: int) -> "_Brackets":
        """Bisect the gaps for every size at once, widest bracket first, within `steps` of work.

        A probe that neither finds a cover nor rules one out proves nothing. So the last part of
        the work goes into raising the proved bounds alone.
        """
        brackets, levels = self._farthest_first(sizes), self._levels
        n_points = len(self._table)
        overhead = 8 + n_points**2 // (1000 if n_points <= work.exact_side else 20_000)
        search = work if n_points <= work.exact_side else replace(work, rounds=0)
        proof = replace(work, steps=0, highs_size=0)
        for searching, work, reserve in ((True, search, steps // 5), (False, proof, 0)):
            low, high = (
                (brackets.missed, brackets.reached)
                if searching
                else (brackets.proved, brackets.missed.copy())
            )
            while steps > reserve and (low < high).any():
                widths = 1 - levels[low] / levels[np.maximum(high, 1)]
                which = int(np.where(low < high, widths, -1).argmax())
                size, level = int(sizes[which]), (low[which] + high[which] - 1) // 2
                covers = self._table <= levels[level]
                found = smallest_cover(covers, work, goal=size, start=brackets.lists[which])
                brackets.record(level, found, self._level_of(found.sets))
                if searching and len(found.sets) > size:
                    np.maximum(low, (sizes <= size) * np.minimum(level + 1, high), out=low)
                elif not searching and found.bound <= size:
                    np.minimum(high, level, out=high, where=sizes >= size)
                steps -= overhead + found.spent
        return brackets


@dataclass(frozen=True)
class _Brackets:
    """What is known at each size, as positions among the sorted gaps. Filled in as probes end.

    `lists` have the radii `reached`. Searches failed below `missed`; none can work below `proved`.
    """

    sizes: Indices
    lists: list[list[int]]
    reached: Indices
    missed: Indices
    proved: Indices

    def record(self, level: int, found: SetCover, reached: int) -> None:
        for which in np.flatnonzero((self.sizes >= len(found.sets)) & (self.reached > reached)):
            self.lists[which], self.reached[which] = found.sets, reached
        np.maximum(self.proved, (self.sizes < found.bound) * (level + 1), out=self.proved)
        np.maximum(self.missed, self.proved, out=self.missed)
