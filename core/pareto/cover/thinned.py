"""Covers of fronts too large for a table of all gaps.

Lists come from greedy passes over the whole front, and short ones also from a thinned copy of it.
Radii and lower bounds are always those of the whole front.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import (
    Effort,
    OrthantIndex,
    Tolerance,
    gap_table,
    nearest_rows,
)

from .pairs import PairSearch
from .results import BudgetCover, Cover

# A curve follows lists up to this length, and then jumps to the whole front.
LONGEST_ON_CURVE = 2000
# A thinned front says little about lists longer than this.
_LONGEST_THINNED = 150
# A thinned front is solved once for each of these, then gains the points that were worst off.
_ROUNDS: dict[Effort, tuple[Effort, ...]] = {
    "quick": ("quick",),
    "normal": ("quick",) * 6 + ("normal",),
    "thorough": ("quick",) * 6 + ("normal",) * 7,
}
_SAMPLE = 200


@dataclass(frozen=True)
class _Traversal:
    """Members in order of choice, and after each, the radius and the point that is worst off."""

    members: Indices
    radii: Floats
    worst: Indices


def _spread(rows: Indices, count: int) -> Indices:
    return rows[:: -(-len(rows) // count)] if len(rows) else rows


class ThinnedSearch:
    """Covers of distinct front points sorted by mean risk, in memory linear in their number."""

    thinned = True

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        self._columns = np.asfortranarray(points)
        self._solo_radii = (points - points.min(axis=0)).max(axis=1)
        # g(s, h) = g(−h, −s): one index finds who covers a point, the other whom a point covers.
        self._coverers, self._covered = OrthantIndex(points), OrthantIndex(-points)

    def radius(self, members: Floats) -> float:
        """Give the radius of any models, on the front or not."""
        if len(members) <= _LONGEST_THINNED:
            return float(nearest_rows(members, self._columns).gap.max())
        # A sample's radius rules out nearly every point as the one that is worst off.
        sample = _spread(np.arange(len(self._points)), _SAMPLE)
        least = max(0.0, self._radius_over(members, sample))
        doubtful = np.flatnonzero(self._uncovered(members, least))
        return self._radius_over(members, doubtful) if len(doubtful) else least

    def cover(self, t: float, effort: Effort) -> Cover:
        reach, everything = self._tolerance.reach(t), np.arange(len(self._points))
        if reach == 0:
            return Cover(everything, 0.0, len(everything), True, True)
        if self._solo_radii.min() <= reach:
            only = np.flatnonzero(self._solo_radii <= reach)[:1]
            return Cover(only, float(self._solo_radii[only[0]]), 1, True, True)
        members, packed = self._complete(everything[:0], reach)
        bound = max(2, packed)
        if bound < len(members) <= 2 * _LONGEST_THINNED:
            pool, aim = np.union1d(self._pool, members), t
            for round_effort in _ROUNDS[effort]:
                found = pool[self._on(pool).cover(aim, round_effort).indices]
                members = min(members, self._complete(found, reach)[0], key=len)
                behind = nearest_rows(self._points[found], self._columns).gap
                # Aim a little lower, to allow for the points that the thinned front leaves out.
                aim = max(t / 2, aim - (behind.max() - t) / 4)
                pool = self._with_worst(pool, behind, reach)
        radius = self.radius(self._points[members])
        return Cover(members, radius, bound, len(members) == bound, True)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        path = self._traverse(size)
        radius = float(path.radii[-1])
        members = path.members[: int(np.argmax(path.radii <= radius)) + 1]
        if 1 < size <= _LONGEST_THINNED:
            pool = np.union1d(self._pool, members)
            for round_effort in _ROUNDS[effort]:
                best = self._on(pool).best(size, round_effort)
                behind = nearest_rows(self._points[pool[best.indices]], self._columns).gap
                if behind.max() < radius:
                    members, radius = pool[best.indices], float(behind.max())
                pool = self._with_worst(pool, behind, best.radius)
        bound = float(self._bounds(np.array([size]), np.array([radius]), path.worst)[0])
        return BudgetCover(members, radius, bound, radius <= self._tolerance.reach(bound), True)

    def curve(self, sizes: Indices, effort: Effort) -> Floats:
        """Give a row of radii and a row of their lower bounds. The last size is the whole front."""
        sizes = sizes[:-1]
        path = self._traverse(int(sizes[-1]))
        radii = np.take(path.radii, sizes - 1, mode="clip")
        if effort != "quick":
            lists = self._on(self._pool).lists(sizes[sizes <= _LONGEST_THINNED], "quick")
            for which, members in enumerate(lists):
                radii[which] = min(radii[which], self.radius(self._points[self._pool[members]]))
        radii = np.minimum.accumulate(radii)
        return np.array([[*radii, 0.0], [*self._bounds(sizes, radii, path.worst), 0.0]])

    @cached_property
    def _pool(self) -> Indices:
        """The thinned front: good all-rounders, each benchmark's leader, and hard points."""
        path = self._traverse(_SAMPLE)
        all_round = np.argsort(self._solo_radii, kind="stable")[: _SAMPLE // 2]
        sample = _spread(np.arange(len(self._points)), _SAMPLE)
        leaders = self._points.argmin(axis=0)[:_SAMPLE]
        return np.unique(
            np.r_[: _SAMPLE // 2, all_round, leaders, sample, path.members, path.worst]
        )

    def _on(self, pool: Indices) -> PairSearch:
        return PairSearch(self._points[pool], self._tolerance)

    def _with_worst(self, pool: Indices, behind: Floats, reach: float) -> Indices:
        missed = np.flatnonzero(behind > reach)
        return np.union1d(pool, _spread(missed[np.argsort(-behind[missed], kind="stable")], 50))

    def _radius_over(self, members: Floats, rows: Indices) -> float:
        return float(nearest_rows(members, self._points[rows]).gap.max())

    def _uncovered(self, members: Floats, reach: float) -> Mask:
        uncovered = np.ones(len(self._points), dtype=bool)
        for covered in self._covered.each_within(-members, reach):
            uncovered[covered] = False
        return uncovered

    def _complete(self, start: Indices, reach: float) -> tuple[Indices, int]:
        """Extend `start` to a cover; count too some points of which no model covers two."""
        points, members, packed = self._points, start.tolist(), 0
        uncovered = self._uncovered(points[start], reach)
        waiting = np.flatnonzero(uncovered)
        # Specialists first: they have the fewest models that can stand for them.
        waiting = waiting[np.argsort(-self._solo_radii[waiting], kind="stable")]
        is_spoken_for = np.zeros(len(points), dtype=bool)
        keys = self._coverers.locate(points[waiting], reach)
        reverse_keys = self._covered.locate(self._covered.points, reach)

        def covered_by(member: int) -> Indices:
            return self._covered.within(-points[member], reverse_keys[member], reach)

        for point, key in zip(waiting.tolist(), keys, strict=True):
            if not uncovered[point]:
                continue
            rivals = self._coverers.within(points[point], key, reach)
            if not is_spoken_for[rivals].any():
                is_spoken_for[rivals] = True
                packed += 1
            member = rivals[0]
            if len(rivals) > len(points) // 50:
                rivals = np.union1d(rivals[:32], _spread(rivals, 32))
                sample = points[_spread(np.flatnonzero(uncovered), 1000)]
                member = rivals[(gap_table(points[rivals], sample) <= reach).sum(axis=1).argmax()]
            elif len(rivals) > 1 and len(members) < LONGEST_ON_CURVE:
                member = max(_spread(rivals, 12), key=lambda s: uncovered[covered_by(s)].sum())
            members.append(member)
            uncovered[covered_by(member)] = False
        return np.array(members, dtype=np.intp), packed

    def _traverse(self, size: int) -> _Traversal:
        """From the best single model, keep halving the gap of the point that is worst off."""
        points, members = self._points, [int(self._solo_radii.argmin())]
        behind = gap_table(points[members], self._columns)[0]
        worst = [int(behind.argmax())]
        radii = [float(behind[worst[-1]])]
        while len(members) < size and radii[-1] > 0:
            member = int(self._coverers.find(points[worst[-1]], radii[-1] / 2)[0])
            members.append(member)
            if len(members) <= _SAMPLE:
                np.minimum(behind, gap_table(points[[member]], self._columns)[0], out=behind)
            else:
                near = self._covered.find(-points[member], radii[-1])
                behind[near] = np.minimum(behind[near], (points[member] - points[near]).max(axis=1))
            worst.append(int(behind.argmax()))
            radii.append(float(behind[worst[-1]]))
        return _Traversal(np.array(members), np.array(radii), np.array(worst))

    def _bounds(self, sizes: Indices, radii: Floats, hard: Indices) -> Floats:
        """A radius is out of reach for k models if no model covers two of some k + 1 points."""
        bounds = np.where(sizes == 1, radii, 0.0)
        leaders, everything = self._points.argmin(axis=0), np.arange(len(self._points))
        for reach in np.geomspace(radii[0], radii[-1] / 8, 16):
            still_open = sizes[(bounds < reach) & (reach < radii)]
            if not len(still_open):
                continue
            is_spoken_for, packed = np.zeros(len(self._points), dtype=bool), 0
            most = still_open[-1]
            corners = self._points[np.r_[leaders, hard[:most], _spread(everything, most + 50)]]
            for rivals in self._coverers.each_within(corners, reach):
                if not is_spoken_for[rivals].any():
                    is_spoken_for[rivals] = True
                    packed += 1
            bounds[(sizes < packed) & (bounds < reach)] = reach
        return bounds
