"""Covers for three or more risks, as set covers on the table of all gaps."""

from dataclasses import dataclass, replace

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import Tolerance, gap_table, gaps_within, nearest_rows
from paretoscope.core.pareto.set_cover.search import (
    SearchLimits,
    SetCover,
    cheapest_cover,
    smallest_cover,
)

from .results import BudgetCover, Cover, RadiusBounds

# The table and its sorted gaps take about 110 MB at this size.
MAX_PAIRWISE_FRONT = 3000
# With more points than this for each risk, one cover is found sooner without the table.
_TALL_FRONT = 200


@dataclass(frozen=True)
class EffortLimits:
    """A budget or a curve is found by bisection, in which each probe is one set cover."""

    cover: SearchLimits
    """For the cover at one t."""
    budget_probe: SearchLimits
    budget_steps: int
    """For all the probes of one budget together."""
    curve_probe: SearchLimits
    curve_steps: int
    """For all the probes of one curve together."""


_EFFORT_LIMITS: dict[Effort, EffortLimits] = {
    "quick": EffortLimits(
        cover=SearchLimits(max_exact_sets=320, nodes=2000, steps=300),
        budget_probe=SearchLimits(max_exact_sets=320, nodes=1000, steps=60),
        budget_steps=700,
        curve_probe=SearchLimits(max_exact_sets=320, nodes=500, steps=30),
        curve_steps=8000,
    ),
    "normal": EffortLimits(
        cover=SearchLimits(
            max_exact_sets=1000,
            nodes=20_000,
            steps=15_000,
            rounds=200,
            max_highs_size=120_000,
            highs_nodes=100,
        ),
        budget_probe=SearchLimits(
            max_exact_sets=1000,
            nodes=10_000,
            steps=1500,
            rounds=100,
            max_highs_size=80_000,
            highs_nodes=50,
        ),
        budget_steps=25_000,
        curve_probe=SearchLimits(
            max_exact_sets=320,
            nodes=5000,
            steps=200,
            rounds=40,
            max_highs_size=25_000,
            highs_nodes=20,
        ),
        curve_steps=60_000,
    ),
    "thorough": EffortLimits(
        cover=SearchLimits(
            max_exact_sets=1000,
            nodes=200_000,
            steps=150_000,
            rounds=1000,
            max_highs_size=350_000,
            highs_nodes=300,
        ),
        budget_probe=SearchLimits(
            max_exact_sets=1000,
            nodes=100_000,
            steps=15_000,
            rounds=500,
            max_highs_size=200_000,
            highs_nodes=200,
        ),
        budget_steps=200_000,
        curve_probe=SearchLimits(
            max_exact_sets=500,
            nodes=20_000,
            steps=1000,
            rounds=100,
            max_highs_size=100_000,
            highs_nodes=100,
        ),
        curve_steps=200_000,
    ),
}


class PairSearch:
    """Covers of distinct front points sorted by mean risk."""

    thinned = False

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        costs = (points - points[0]).sum(axis=1)
        # The search needs rising costs, which rounding in the sums could upset.
        self._costs = np.maximum.accumulate(costs) / (costs.max() or 1.0)
        self._best_single = int((points - points.min(axis=0)).max(axis=1).argmin())

    @cached_property
    def _table(self) -> Floats:
        return gap_table(self._points, self._points)

    @cached_property
    def _levels(self) -> Floats:
        """Every radius that a list can have, in rising order. A position in this is a level."""
        levels = np.sort(self._table, axis=None)
        return levels[np.r_[True, levels[1:] != levels[:-1]]]

    def radius(self, members: Floats) -> float:
        """Give the radius of any models, on the front or not."""
        return float(nearest_rows(members, self._points).gap.max())

    def cover(self, t: float, effort: Effort) -> Cover:
        points, reach = self._points, self._tolerance.reach(t)
        is_tall = len(points) > _TALL_FRONT * points.shape[1]
        covers = gaps_within(points, reach) if is_tall else self._table <= reach
        limits = _EFFORT_LIMITS[effort].cover
        found = smallest_cover(covers, limits)
        members = cheapest_cover(covers, self._costs, found, limits)
        is_optimal = len(members) == found.bound
        return Cover(np.array(members), self.radius(points[members]), found.bound, is_optimal)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        limits = _EFFORT_LIMITS[effort]
        brackets = self._narrow(np.array([size]), limits.budget_probe, limits.budget_steps)
        members, bound = brackets.lists[0], float(self._levels[brackets.proved[0]])
        reach = self._tolerance.reach(self._radius_of(members))
        is_optimal = self._radius_of(members) <= self._tolerance.reach(bound)

        # Among the lists with this radius, prefer the shortest and then the best on average.
        covers = self._table <= reach
        fewest = SetCover(members, 1)
        if is_optimal and len(covers) <= limits.cover.max_exact_sets:
            found = smallest_cover(covers, limits.cover)
            fewest = SetCover(min(found.sets, members, key=len), found.bound)
        members = cheapest_cover(covers, self._costs, fewest, limits.cover)
        radius = self._radius_of(members)
        is_optimal = is_optimal or radius <= self._tolerance.reach(bound)
        return BudgetCover(np.array(members), radius, radius if is_optimal else bound, is_optimal)

    def curve(self, sizes: Indices, effort: Effort) -> RadiusBounds:
        """Find the least radius at each of the rising `sizes`."""
        brackets = self._curve_brackets(sizes, effort)
        return RadiusBounds(self._levels[brackets.reached], self._levels[brackets.proved])

    def lists(self, sizes: Indices, effort: Effort) -> list[list[int]]:
        """Give the lists whose radii `curve` reports."""
        return self._curve_brackets(sizes, effort).lists

    def _curve_brackets(self, sizes: Indices, effort: Effort) -> "_Brackets":
        limits = _EFFORT_LIMITS[effort]
        return self._narrow(sizes, limits.curve_probe, limits.curve_steps)

    def _radius_of(self, members: list[int]) -> float:
        return float(self._table[members].min(axis=0).max())

    def _level_of(self, members: list[int]) -> int:
        return int(self._levels.searchsorted(self._radius_of(members)))

    def _farthest_first(self, sizes: Indices) -> "_Brackets":
        """Start from the best single model, and keep adding the point that is worst off."""
        members, behind = [self._best_single], self._table[self._best_single]
        radii = [behind.max()]
        while len(members) < sizes[-1] and radii[-1] > 0:
            members.append(int(behind.argmax()))
            behind = np.minimum(behind, self._table[members[-1]])
            radii.append(behind.max())
        reached = self._levels.searchsorted(np.take(radii, sizes - 1, mode="clip"))
        # Only the whole front has radius 0, which is level 0.
        proved = np.where(sizes == 1, reached, np.minimum(reached, 1))
        return _Brackets(sizes, [members[:size] for size in sizes], reached, proved.copy(), proved)

    def _narrow(self, sizes: Indices, limits: SearchLimits, steps: int) -> "_Brackets":
        """Bisect the levels for every size at once, widest bracket first, within `steps` of work.

        A probe that neither finds a cover nor rules one out proves nothing. So the last fifth of
        the work goes into raising the proved bounds alone.
        """
        brackets = self._farthest_first(sizes)
        n_points = len(self._table)
        is_small = n_points <= limits.max_exact_sets
        overhead = 8 + n_points**2 // (1000 if is_small else 20_000)

        # `low` and `high` are the brackets' own arrays here, so each probe updates them.
        search_limits = limits if is_small else replace(limits, rounds=0)
        low, high = brackets.missed, brackets.reached
        reserved_steps = steps // 5
        while steps > reserved_steps and (low < high).any():
            probe = self._probe(brackets, low, high, search_limits)
            if len(probe.found.sets) > probe.size:
                np.maximum(
                    low, np.minimum(probe.level + 1, high), out=low, where=sizes <= probe.size
                )
            steps -= overhead + probe.found.steps_used

        proof_limits = replace(limits, steps=0, max_highs_size=0)
        low, high = brackets.proved, brackets.missed.copy()
        while steps > 0 and (low < high).any():
            probe = self._probe(brackets, low, high, proof_limits)
            if probe.found.bound <= probe.size:
                np.minimum(high, probe.level, out=high, where=sizes >= probe.size)
            steps -= overhead + probe.found.steps_used
        return brackets

    def _probe(
        self, brackets: "_Brackets", low: Indices, high: Indices, limits: SearchLimits
    ) -> "_Probe":
        """Look for a cover in the middle of the widest bracket, and record what that shows."""
        widths = 1 - self._levels[low] / self._levels[np.maximum(high, 1)]
        widest = int(np.where(low < high, widths, -1).argmax())
        size = int(brackets.sizes[widest])
        level = int(low[widest] + high[widest] - 1) // 2
        covers = self._table <= self._levels[level]
        found = smallest_cover(covers, limits, goal=size, start=brackets.lists[widest])
        brackets.record(level, found, self._level_of(found.sets))
        return _Probe(size, level, found)


@dataclass(frozen=True)
class _Probe:
    """The result of looking for a cover of `size` models at one level."""

    size: int
    level: int
    found: SetCover


@dataclass(frozen=True)
class _Brackets:
    """What is known at each size, as levels. The arrays are updated after each probe.

    `lists` have the radii `reached`. Searches failed below `missed`; none can work below `proved`.
    """

    sizes: Indices
    lists: list[list[int]]
    reached: Indices
    missed: Indices
    proved: Indices

    def record(self, level: int, found: SetCover, reached: int) -> None:
        """Take in the cover `found` by a probe at `level`. Its own radius is the level `reached`."""
        for which in np.flatnonzero((self.sizes >= len(found.sets)) & (self.reached > reached)):
            self.lists[which], self.reached[which] = found.sets, reached
        np.maximum(self.proved, level + 1, out=self.proved, where=self.sizes < found.bound)
        np.maximum(self.missed, self.proved, out=self.missed)
