"""Covers of fronts too large for a table of all gaps.

Lists come from greedy passes over the whole front, and short ones also from a thinned copy of it.
Radii and lower bounds are always those of the whole front.
"""

import math
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import Tolerance, gap_table, nearest_rows
from paretoscope.core.pareto.orthants import OrthantIndex

from .pairs import PairSearch
from .results import BudgetCover, Cover, RadiusBounds

# A curve follows lists up to this length, and then jumps to the whole front.
MAX_CURVE_SIZE = 2000
# A thinned front is too coarse to help with lists longer than this.
_MAX_THINNED_SIZE = 150
# The effort of each round. A round solves the thinned front, and then adds to it the points of the
# whole front that were covered worst.
_ROUNDS: dict[Effort, tuple[Effort, ...]] = {
    "quick": ("quick",),
    "normal": ("quick",) * 6 + ("normal",),
    "thorough": ("quick",) * 6 + ("normal",) * 7,
}
_SAMPLE_SIZE = 200


@dataclass(frozen=True)
class _Traversal:
    """Members in order of choice, and after each, the radius and the point that is worst off."""

    members: Indices
    radii: Floats
    worst: Indices


@dataclass(frozen=True)
class _GreedyCover:
    """A cover, and a number of models that every cover at the same reach needs."""

    members: Indices
    size_bound: int


class _Packing:
    """Counts points of which no model covers two. A cover needs one model for each of them."""

    def __init__(self, n_models: int) -> None:
        self.size = 0
        self._is_used = np.zeros(n_models, dtype=bool)

    def offer(self, coverers: Indices) -> None:
        """Count the point that the models `coverers` cover, unless one covers a counted point."""
        if not self._is_used[coverers].any():
            self._is_used[coverers] = True
            self.size += 1


def _evenly_spaced(rows: Indices, count: int) -> Indices:
    """At most `count` of `rows`, at equal steps."""
    step = max(1, math.ceil(len(rows) / count))
    return rows[::step]


class ThinnedSearch:
    """Covers of distinct front points sorted by mean risk, in memory linear in their number."""

    thinned = True

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        self._columns = np.asfortranarray(points)
        # The radius of each point when it is the only member.
        self._single_radii = (points - points.min(axis=0)).max(axis=1)

    def radius(self, members: Floats) -> float:
        """Give the radius of any models, on the front or not."""
        if len(members) <= _MAX_THINNED_SIZE:
            return float(nearest_rows(members, self._columns).gap.max())
        # A sample's radius rules out nearly every point as the one that is worst off.
        sample = _evenly_spaced(np.arange(len(self._points)), _SAMPLE_SIZE)
        least = max(0.0, self._radius_over(members, sample))
        doubtful = np.flatnonzero(self._uncovered(members, least))
        return self._radius_over(members, doubtful) if len(doubtful) else least

    def cover(self, t: float, effort: Effort) -> Cover:
        reach, everything = self._tolerance.reach(t), np.arange(len(self._points))
        if reach == 0:
            return Cover(everything, 0.0, len(everything), is_optimal=True, thinned=True)
        if self._single_radii.min() <= reach:
            only = np.flatnonzero(self._single_radii <= reach)[:1]
            return Cover(only, float(self._single_radii[only[0]]), 1, is_optimal=True, thinned=True)
        greedy = self._complete(np.empty(0, dtype=np.intp), reach)
        members, bound = greedy.members, max(2, greedy.size_bound)
        if bound < len(members) <= 2 * _MAX_THINNED_SIZE:
            pool, aim = np.union1d(self._pool, members), t
            for round_effort in _ROUNDS[effort]:
                found = pool[self._search_among(pool).cover(aim, round_effort).indices]
                members = min(members, self._complete(found, reach).members, key=len)
                behind = nearest_rows(self._points[found], self._columns).gap
                # Aim a little lower, to allow for the points that the thinned front leaves out.
                aim = max(t / 2, aim - (behind.max() - t) / 4)
                pool = self._with_worst(pool, behind, reach)
        radius = self.radius(self._points[members])
        return Cover(members, radius, bound, is_optimal=len(members) == bound, thinned=True)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        path = self._traverse(size)
        radius = float(path.radii[-1])
        members = path.members[: int(np.argmax(path.radii <= radius)) + 1]
        if size == 1:
            return BudgetCover(members, radius, radius, is_optimal=True, thinned=True)
        if size <= _MAX_THINNED_SIZE:
            pool = np.union1d(self._pool, members)
            for round_effort in _ROUNDS[effort]:
                best = self._search_among(pool).best(size, round_effort)
                behind = nearest_rows(self._points[pool[best.indices]], self._columns).gap
                if behind.max() < radius:
                    members, radius = pool[best.indices], float(behind.max())
                pool = self._with_worst(pool, behind, best.radius)
        bound = float(self._bounds(np.array([size]), np.array([radius]), path.worst)[0])
        is_optimal = radius <= self._tolerance.reach(bound)
        return BudgetCover(members, radius, bound, is_optimal, thinned=True)

    def curve(self, sizes: Indices, effort: Effort) -> RadiusBounds:
        """Find a radius at each of the rising `sizes`. The last size is the whole front."""
        sizes = sizes[:-1]
        path = self._traverse(int(sizes[-1]))
        radii = np.take(path.radii, sizes - 1, mode="clip")
        if effort != "quick":
            lists = self._search_among(self._pool).lists(sizes[sizes <= _MAX_THINNED_SIZE], "quick")
            for which, members in enumerate(lists):
                radii[which] = min(radii[which], self.radius(self._points[self._pool[members]]))
        radii = np.minimum.accumulate(radii)
        bounds = self._bounds(sizes, radii, path.worst)
        return RadiusBounds(np.append(radii, 0.0), np.append(bounds, 0.0))

    @cached_property
    def _coverers(self) -> OrthantIndex:
        """Finds the points that cover a given one."""
        return OrthantIndex(self._points)

    @cached_property
    def _covered(self) -> OrthantIndex:
        """Finds the points that a given one covers, since g(s, h) = g(−h, −s)."""
        return OrthantIndex(-self._points)

    @cached_property
    def _pool(self) -> Indices:
        """The thinned front: good all-rounders, each benchmark's leader, and hard points."""
        path = self._traverse(_SAMPLE_SIZE)
        all_round = np.argsort(self._single_radii, kind="stable")[: _SAMPLE_SIZE // 2]
        sample = _evenly_spaced(np.arange(len(self._points)), _SAMPLE_SIZE)
        leaders = self._points.argmin(axis=0)[:_SAMPLE_SIZE]
        best_means = np.arange(_SAMPLE_SIZE // 2)
        return np.unique(np.r_[best_means, all_round, leaders, sample, path.members, path.worst])

    def _search_among(self, pool: Indices) -> PairSearch:
        return PairSearch(self._points[pool], self._tolerance)

    def _with_worst(self, pool: Indices, behind: Floats, reach: float) -> Indices:
        """Add to `pool` up to 50 of the points whose gap `behind` is beyond `reach`."""
        missed = np.flatnonzero(behind > reach)
        worst_first = missed[np.argsort(-behind[missed], kind="stable")]
        return np.union1d(pool, _evenly_spaced(worst_first, 50))

    def _radius_over(self, members: Floats, rows: Indices) -> float:
        return float(nearest_rows(members, self._points[rows]).gap.max())

    def _uncovered(self, members: Floats, reach: float) -> Mask:
        uncovered = np.ones(len(self._points), dtype=bool)
        for covered in self._covered.each_within(-members, reach):
            uncovered[covered] = False
        return uncovered

    def _complete(self, start: Indices, reach: float) -> _GreedyCover:
        """Extend the members `start` to a cover, greedily."""
        points, members = self._points, start.tolist()
        uncovered = self._uncovered(points[start], reach)
        waiting = np.flatnonzero(uncovered)
        # Specialists come first, because the fewest models can stand in for them.
        waiting = waiting[np.argsort(-self._single_radii[waiting], kind="stable")]
        packing = _Packing(len(points))
        keys = self._coverers.locate(points[waiting], reach)
        reverse_keys = self._covered.locate(self._covered.points, reach)

        def covered_by(member: int) -> Indices:
            return self._covered.within(-points[member], reverse_keys[member], reach)

        for point, key in zip(waiting.tolist(), keys, strict=True):
            if not uncovered[point]:
                continue
            coverers = self._coverers.within(points[point], key, reach)
            packing.offer(coverers)
            # Take the one that covers most of what is left, judged on a sample if there are many.
            member = coverers[0]
            if len(coverers) > len(points) // 50:
                coverers = np.union1d(coverers[:32], _evenly_spaced(coverers, 32))
                sample = points[_evenly_spaced(np.flatnonzero(uncovered), 1000)]
                n_covered = (gap_table(points[coverers], sample) <= reach).sum(axis=1)
                member = coverers[n_covered.argmax()]
            elif len(coverers) > 1 and len(members) < MAX_CURVE_SIZE:
                member = max(
                    _evenly_spaced(coverers, 12), key=lambda s: uncovered[covered_by(s)].sum()
                )
            members.append(member)
            uncovered[covered_by(member)] = False
        return _GreedyCover(np.array(members, dtype=np.intp), packing.size)

    def _traverse(self, size: int) -> _Traversal:
        """From the best single model, keep halving the gap of the point that is worst off."""
        points, members = self._points, [int(self._single_radii.argmin())]
        behind = gap_table(points[members], self._columns)[0]
        worst = [int(behind.argmax())]
        radii = [float(behind[worst[-1]])]
        while len(members) < size and radii[-1] > 0:
            member = int(self._coverers.find(points[worst[-1]], radii[-1] / 2)[0])
            members.append(member)
            if len(members) <= _SAMPLE_SIZE:
                np.minimum(behind, gap_table(points[[member]], self._columns)[0], out=behind)
            else:
                near = self._covered.find(-points[member], radii[-1])
                behind[near] = np.minimum(behind[near], (points[member] - points[near]).max(axis=1))
            worst.append(int(behind.argmax()))
            radii.append(float(behind[worst[-1]]))
        return _Traversal(np.array(members), np.array(radii), np.array(worst))

    def _bounds(self, sizes: Indices, radii: Floats, hard: Indices) -> Floats:
        """Bound from below the radius at each of `sizes`, given the `radii` found and some `hard` points.

        A radius is out of reach for k models if no model covers two of some k + 1 points.
        """
        bounds = np.where(sizes == 1, radii, 0.0)
        leaders, everything = self._points.argmin(axis=0), np.arange(len(self._points))
        for reach in np.geomspace(radii[0], radii[-1] / 8, 16):
            still_open = sizes[(bounds < reach) & (reach < radii)]
            if not len(still_open):
                continue
            packing, largest = _Packing(len(self._points)), still_open[-1]
            rows = np.r_[leaders, hard[:largest], _evenly_spaced(everything, largest + 50)]
            for coverers in self._coverers.each_within(self._points[rows], reach):
                packing.offer(coverers)
            bounds[(sizes < packing.size) & (bounds < reach)] = reach
        return bounds
