"""Exact covers for two risks, where each model covers a run of its neighbours on the front."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.dominance import Tolerance

from .results import BudgetCover, Cover, RadiusBounds

# A long front is worked through in blocks of this many points, which fit in the processor's cache.
_BLOCK = 1 << 14


@dataclass(frozen=True)
class _GreedyPass:
    """A greedy pass. It takes the same steps for every reach from `low` up to, not at, `high`."""

    members: list[int]
    is_complete: bool
    low: float
    high: float


def _last_within(values: Sequence[float], start: int, reach: float) -> int:
    """Find the last i with values[i] − values[start] ≤ reach, rounded just as gaps are."""
    base = values[start]
    last = bisect_right(values, base + reach, start) - 1
    # The sum above is rounded differently from a gap. If that matters, bisect the gaps themselves.
    is_too_far = values[last] - base > reach
    is_too_near = last + 1 < len(values) and values[last + 1] - base <= reach
    if is_too_far or is_too_near:
        return bisect_right(values, reach, start, key=lambda value: value - base) - 1
    return last


def _each_last_within(values: Floats, reach: float) -> Indices:
    """Give `_last_within` for every start but the last, whose value is infinite."""
    lasts = np.empty(len(values) - 1, dtype=np.intp)
    for start in range(0, len(lasts), _BLOCK):
        bases = values[:-1][start : start + _BLOCK]
        last = values.searchsorted(bases + reach, side="right") - 1
        is_off = (values[last] - bases > reach) | (values[last + 1] - bases <= reach)
        for at in np.flatnonzero(is_off).tolist():
            last[at] = _last_within(values.data, start + at, reach)
        lasts[start : start + _BLOCK] = last
    return lasts


class _Line:
    """The front in one direction, as two rising arrays that end in infinity.

    For i ≤ j, g(j, i) = x[j] − x[i] and g(i, j) = y[j] − y[i].
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self.x, self.y = np.append(x, math.inf), np.append(y, math.inf)
        self.length = len(x)

    def farthest_successors(self, reach: float) -> Indices:
        """For each point as a member, the last one that can be the next and leave none uncovered."""
        first_uncovered = _each_last_within(self.y, reach) + 1
        return _each_last_within(self.x, reach).take(first_uncovered, mode="clip")

    def greedy_pass(self, reach: float, max_size: int) -> _GreedyPass:
        """Cover the first uncovered point by the farthest point that can, up to `max_size` times."""
        # A memory view gives plain floats, which are quicker to work with one at a time.
        x: Sequence[float] = self.x.data
        y: Sequence[float] = self.y.data
        members: list[int] = []
        first, low, high = 0, 0.0, math.inf
        while first < self.length and len(members) < max_size:
            member = _last_within(x, first, reach)
            last = _last_within(y, member, reach)
            members.append(member)
            low = max(low, x[member] - x[first], y[last] - y[member])
            high = min(high, x[member + 1] - x[first], y[last + 1] - y[member])
            first = last + 1
        return _GreedyPass(members, first == self.length, low, high)


def _radius_over(x: Floats, y: Floats, points: Floats) -> float:
    """The radius over `points` of the members whose first risks `x` rise and second risks `y` fall."""
    px, py = points[:, 0], points[:, -1]
    # Along the members x − px rises and y − py falls: the nearest is where they cross.
    low, high = np.zeros(len(px), dtype=np.intp), np.full(len(px), len(x) - 1)
    for _ in range(len(x).bit_length()):
        middle = (low + high) // 2
        crossed = x[middle] - px >= y[middle] - py
        low, high = np.where(crossed, low, middle), np.where(crossed, middle, high)
    either = np.stack([low, high])
    return float(np.maximum(x[either] - px, y[either] - py).min(axis=0).max())


class SweepSearch:
    """Covers of distinct front points sorted by their first risk. Every effort is exact."""

    thinned = False

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        x, y = points[:, 0], points[:, -1]
        self._forward, self._backward = _Line(x, -y), _Line(y[::-1], -x[::-1])
        self._costs = (x - x[0]) + (y - y[-1])
        self._span = float(max(x[-1] - x[0], y[0] - y[-1]))

    def radius(self, members: Floats) -> float:
        """Give the radius of any models, on the front or not, in O(m log m)."""
        members = members[np.lexsort((members[:, -1], members[:, 0]))]
        # The running minimum makes y fall along the members. It changes only dominated members,
        # and those stay dominated, so the radius is the same.
        x, y = members[:, 0], np.minimum.accumulate(members[:, -1])
        starts = range(0, len(self._points), _BLOCK)
        return max(_radius_over(x, y, self._points[start : start + _BLOCK]) for start in starts)

    def cover(self, t: float, effort: Effort) -> Cover:
        members = self._cheapest(min(self._tolerance.reach(t), self._span))
        return Cover(members, self.radius(self._points[members]), len(members), True)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        cover = self.cover(self._least_radius(size, self._span), effort)
        return BudgetCover(cover.indices, cover.radius, cover.radius, True)

    def curve(self, sizes: Indices, effort: Effort) -> RadiusBounds:
        """Find the least radius at each of the rising `sizes`. It is its own lower bound."""
        radii = [self._span]
        for size in sizes.tolist():
            radii.append(self._least_radius(size, radii[-1]))
        return RadiusBounds(np.array(radii[1:]), np.array(radii[1:]))

    def _least_radius(self, size: int, high: float) -> float:
        """Bisect below `high`, which `size` models reach, moving each end on to a real gap."""
        if size >= len(self._points):
            return 0.0
        low = 0.0
        while low < high:
            middle = (low + high) / 2
            found = self._forward.greedy_pass(middle if middle < high else low, size)
            if found.is_complete:
                high = found.low
            else:
                low = found.high
        return high

    def _cheapest(self, reach: float) -> Indices:
        """Find, of the smallest covers, the one with the best mean risk.

        Its j-th member lies between the j-th members of the greedy covers from either end. Those
        ranges do not overlap, so a shortest path through them visits each point once.
        """
        n_points = len(self._points)
        latest = self._forward.greedy_pass(reach, n_points).members
        earliest = [n_points - 1 - i for i in self._backward.greedy_pass(reach, n_points).members]
        ranges = list(zip(reversed(earliest), latest, strict=True))
        farthest = self._forward.farthest_successors(reach)
        # Working from the last member back, find the least cost from each candidate to the end.
        totals = self._costs.copy()
        for (start, end), (first, last) in pairwise(reversed(ranges)):
            least = np.minimum.accumulate(totals[start : end + 1])
            totals[first : last + 1] += least.take(farthest[first : last + 1] - start, mode="clip")
        members, limit = [], n_points
        for first, last in ranges:
            members.append(first + int(totals[first : min(last, limit) + 1].argmin()))
            limit = int(farthest[members[-1]])
        return np.array(members, dtype=np.intp)
