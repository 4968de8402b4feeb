"""What the naïve covers share: their radii, and the search for the size that reaches t."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.cover.solver import CoverSolver
from paretoscope.core.pareto.dominance import Tolerance, as_size, as_t, gap_table

# With two risks, every size up to this is tried, and larger ones are bisected.
_MAX_SCANNED_SIZE = 48
_MAX_CURVE_SIZE = 1 << 14
# With more risks, the size is limited so that its radii cost at most this many subtractions.
_MAX_GAP_CELLS = 200_000_000


@dataclass(frozen=True)
class NaiveCover:
    """The rows chosen for `size` places or mixtures. Several of those may choose the same row."""

    indices: Indices
    radius: float
    size: int


@dataclass(frozen=True)
class NaiveSearch:
    """The first cover with radius at most t or, if `is_reached` is false, the last one tried.

    `is_never` says that no size can reach t, which is proved. Otherwise a larger one might.
    """

    cover: NaiveCover
    is_reached: bool
    is_never: bool = False

    @property
    def n_models(self) -> int | None:
        """The number of models needed, or None if t was not reached."""
        return len(self.cover.indices) if self.is_reached else None


@dataclass(frozen=True)
class _Sequence:
    """Points in order of choice, and the radius after each choice."""

    order: Indices
    radii: Floats


class NaiveCovers(ABC):
    """Covers of any size on the front of `solver`. A subclass says which points a size chooses.

    A front of one or two risks is a curve, which is sorted and has faster methods.
    """

    def __init__(self, solver: CoverSolver) -> None:
        self._rows = solver.distinct
        self._is_curve = solver.risks.shape[1] <= 2
        if self._is_curve:
            self._rows = self._rows[np.argsort(solver.risks[self._rows, 0])]
        self._points = solver.risks[self._rows]
        self._tolerance = Tolerance(self._points)
        span = float(np.ptp(self._points, axis=0).max()) or 1.0
        self._scaled = (self._points - self._points.min(axis=0)) / span
        self._radii: dict[int, float] = {}
        self._longest_sequence = _Sequence(np.empty(0, dtype=np.intp), np.empty(0))

    def of_size(self, size: int) -> NaiveCover:
        """Give the cover with `size` places or mixtures, and its radius over the whole front."""
        size = as_size(size)
        if self._is_curve:
            chosen = np.unique(self._choose_on_curve(size))
            return NaiveCover(np.sort(self._rows[chosen]), self._radius_at(size), size)
        sequence = self._sequence(size)
        rows = np.unique(self._rows[sequence.order])
        return NaiveCover(rows, float(sequence.radii[-1]), len(sequence.order))

    def for_radius(self, t: float, *, max_size: int | None = None) -> NaiveSearch:
        """Find the least size, up to `max_size`, whose radius is at most `t`."""
        reach = self._tolerance.reach(as_t(t))
        cover = self.of_size(self._least_size(reach, max_size))
        if cover.radius <= reach:
            return NaiveSearch(cover, is_reached=True)
        return NaiveSearch(cover, is_reached=False, is_never=self._is_never(cover, reach))

    def sizes(self, ts: Iterable[float], *, max_size: int | None = None) -> Floats:
        """Give the models needed at each of `ts`, as `for_radius` does; NaN if it is not reached."""
        sizes = []
        for t in ts:
            reach = self._tolerance.reach(as_t(t))
            cover = self.of_size(self._least_size(reach, max_size))
            sizes.append(len(cover.indices) if cover.radius <= reach else np.nan)
        return np.array(sizes)

    def _least_size(self, reach: float, max_size: int | None) -> int:
        max_size = (
            self._size_limit if max_size is None else min(as_size(max_size), self._size_limit)
        )
        return (
            self._curve_size(reach, max_size)
            if self._is_curve
            else self._sequence_size(reach, max_size)
        )

    @property
    def _size_limit(self) -> int:
        return _MAX_CURVE_SIZE if self._is_curve else max(64, _MAX_GAP_CELLS // self._points.size)

    @abstractmethod
    def _choose_on_curve(self, size: int) -> Indices:
        """The points that `size` places or mixtures choose on a curve, perhaps with repeats."""

    @abstractmethod
    def _choose_in_order(self, length: int) -> Indices:
        """The first `length` choices above two risks, perhaps with repeats."""

    def _is_never(self, cover: NaiveCover, reach: float) -> bool:
        """Whether it is proved that no size gets within `reach`. `cover` is the largest one tried."""
        return False

    @cached_property
    def _diagonal_places(self) -> Floats:
        """The first risk less the second, which rises along a curve."""
        return self._points[:, 0] - self._points[:, -1]

    def _curve_radius(self, chosen: Indices) -> float:
        """The radius of the sorted points `chosen` on a curve, in O(size · log m).

        Between two members, the worst-covered point is where their gaps cross.
        """
        x, y = self._points[:, 0], self._points[:, -1]
        left, right = chosen[:-1], chosen[1:]
        after = np.clip(self._diagonal_places.searchsorted(x[right] - y[left]), left + 1, right)
        either = np.array([after - 1, after])
        between = np.minimum(y[left] - y[either], x[right] - x[either]).max(initial=0.0)
        return float(max(between, x[chosen[0]] - x[0], y[chosen[-1]] - y[-1]))

    def _radius_at(self, size: int) -> float:
        if size not in self._radii:
            self._radii[size] = self._curve_radius(np.unique(self._choose_on_curve(size)))
        return self._radii[size]

    def _curve_size(self, reach: float, max_size: int) -> int:
        def reaches(size: int) -> bool:
            return self._radius_at(size) <= reach

        # The radius does not always fall with the size, least of all at small sizes.
        for size in range(1, min(max_size, _MAX_SCANNED_SIZE) + 1):
            if reaches(size):
                return size
        if max_size <= _MAX_SCANNED_SIZE:
            return max_size
        low = _MAX_SCANNED_SIZE
        while 2 * low < max_size and not reaches(2 * low):
            low *= 2
        return bisect_left(range(max_size), True, low, min(2 * low, max_size), key=reaches)

    def _sequence(self, length: int) -> _Sequence:
        """Above two risks the covers are nested, so one sequence serves every shorter length."""
        known = self._longest_sequence
        if len(known.order) < length:
            order = self._choose_in_order(length)
            known = self._longest_sequence = _Sequence(order, self._radii_along(order))
        return _Sequence(known.order[:length], known.radii[:length])

    def _radii_along(self, order: Indices) -> Floats:
        """The radius after each choice of `order`. A repeated point changes nothing."""
        is_new = np.zeros(len(order), dtype=bool)
        is_new[np.unique(order, return_index=True)[1]] = True
        members = order[is_new]
        columns = np.asfortranarray(self._points)
        behind = np.full(len(columns), np.inf)
        block_size = max(1, 100_000 // len(columns))
        radii = []
        for start in range(0, len(members), block_size):
            for gaps in gap_table(columns[members[start : start + block_size]], columns):
                np.minimum(behind, gaps, out=behind)
                radii.append(behind.max())
        return np.array(radii)[is_new.cumsum() - 1]

    def _sequence_size(self, reach: float, max_size: int) -> int:
        radii = self._sequence(min(max_size, 32)).radii
        if radii[-1] > reach:
            radii = self._sequence(max_size).radii
        return min(int((radii > reach).sum()) + 1, len(radii))
