"""The two naïve covers, which ignore how a front trades off. See docs/maths/covers.md."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from paretoscope.core.arrays import Floats, Indices, read_only
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.dominance import Tolerance, as_size, as_t, gap_table, nearest_rows

from .solver import CoverSolver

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


class EuclideanCovers(NaiveCovers):
    """Points spread evenly: midpoints of equal arcs for two risks, farthest-point sampling above.

    >>> front = CoverSolver([[0, 4], [1, 3], [2, 2], [3, 1], [4, 0]])
    >>> EuclideanCovers(front).of_size(2)
    NaiveCover(indices=array([1, 3]), radius=1.0, size=2)
    """

    @cached_property
    def _borders(self) -> Floats:
        """The shares of the front's length at which the nearest point changes."""
        arcs = np.hypot(np.diff(self._scaled[:, 0]), np.diff(self._scaled[:, -1]))
        return (arcs.cumsum() - arcs / 2) / (arcs.sum() or 1.0)

    @property
    def _size_limit(self) -> int:
        n_points = len(self._points)
        return n_points if self._is_curve else min(n_points, super()._size_limit)

    def _choose_on_curve(self, size: int) -> Indices:
        if size >= len(self._points):
            return np.arange(len(self._points))
        return self._borders.searchsorted((np.arange(size) + 0.5) / size)

    def _choose_in_order(self, length: int) -> Indices:
        return _farthest_first(self._scaled, length)


def _farthest_first(points: Floats, length: int) -> Indices:
    """From the point nearest the centre, keep adding the one farthest from those chosen."""
    points = points - points.mean(axis=0)
    squares = np.square(points).sum(axis=1)
    doubled = np.ascontiguousarray(2 * points.T)
    order, distances = [int(squares.argmin())], np.full(len(points), np.inf)
    for _ in range(min(length, len(points)) - 1):
        last = order[-1]
        np.minimum(distances, squares + squares[last] - points[last] @ doubled, out=distances)
        distances[last] = -np.inf
        order.append(int(distances.argmax()))
    return np.array(order, dtype=np.intp)


# Above two risks, the mixtures are taken from a list of this many.
_N_WEIGHTS = 1500
# A proof that t is never reached is given up if it needs more least-squares problems than this.
_MAX_PROOFS = 2000
# On a larger front, such a proof averages only the chosen models.
_MAX_AVERAGED = 500
# Mixture risks that are this close count as equal.
_TIE = 1e-9


@dataclass(frozen=True)
class _Hull:
    """The corners of a curve's lower convex hull, and the rising slopes between them."""

    corners: Indices
    slopes: Floats


class SimplexCovers(NaiveCovers):
    """The minimisers of mixtures on an even grid of weights. None lies in a concave stretch.

    >>> front = CoverSolver([[0, 4], [3, 3], [4, 0]])
    >>> SimplexCovers(front).for_radius(0.5).is_never
    True
    """

    @cached_property
    def _hull(self) -> _Hull:
        """An isotonic fit to the curve's slopes merges just the pieces that lie above the hull."""
        # SciPy takes a noticeable time to load, and most uses of the package never get here.
        from scipy.optimize import isotonic_regression

        if len(self._points) == 1:
            return _Hull(np.zeros(1, dtype=np.intp), np.empty(0))
        across, down = np.diff(self._scaled, axis=0).T
        across = np.maximum(across, 1e-100)
        fit = isotonic_regression(down / across, weights=across)
        return _Hull(fit.blocks, fit.x[fit.blocks[:-1]])

    def _choose_on_curve(self, size: int) -> Indices:
        w = (np.arange(size) + 0.5) / size
        contour_slopes = -w / (1 - w)
        return self._hull.corners[self._hull.slopes.searchsorted(contour_slopes * (1 + _TIE))]

    @property
    def _size_limit(self) -> int:
        return super()._size_limit if self._is_curve else min(super()._size_limit, _N_WEIGHTS)

    def _choose_in_order(self, length: int) -> Indices:
        weights = _even_weights(self._points.shape[1])[:length]
        # Where a mixture ties along a flat piece, an end of it wins, as it does for two risks.
        tilt = _TIE * np.square(self._scaled).sum(axis=1)
        blocks = np.array_split(weights, 1 + len(weights) * len(tilt) // 200_000)
        return np.concatenate([(block @ self._scaled.T - tilt).argmin(axis=1) for block in blocks])

    def _is_never(self, cover: NaiveCover, reach: float) -> bool:
        if not self._is_curve:
            return self._has_unreachable_point(cover, reach)
        # Only the corners of the hull can win a mixture, so no cover is tighter than all of them.
        hull = self._hull
        is_bent = np.diff(hull.slopes) > _TIE * np.abs(hull.slopes[1:])
        return self._curve_radius(hull.corners[np.r_[True, is_bent, True]]) > reach

    def _has_unreachable_point(self, cover: NaiveCover, reach: float) -> bool:
        """Whether no stand-in for the worst-covered point can win a mixture outright.

        A point cannot if some average of other points matches it on every risk.
        """
        from scipy.optimize import nnls

        is_chosen = np.isin(self._rows, cover.indices)
        worst = nearest_rows(self._points[is_chosen], self._points).gap.argmax()
        is_stand_in = (self._points - self._points[worst]).max(axis=1) <= reach
        stand_ins = self._scaled[is_stand_in]
        if len(stand_ins) > _MAX_PROOFS:
            return False
        is_averaged = ~is_stand_in if len(self._points) <= _MAX_AVERAGED else is_chosen
        others = self._scaled[is_averaged]
        # The unknowns are the weights of the average, which sum to 1, and a slack for each risk.
        n_risks = others.shape[1]
        system = np.block([[others.T, np.eye(n_risks)], [np.ones(len(others)), np.zeros(n_risks)]])
        try:
            residuals = (nnls(system, np.append(point, 1.0))[1] for point in stand_ins)
            return all(residual <= _TIE for residual in residuals)
        except RuntimeError:  # It ran out of iterations, so nothing is proved.
            return False


@lru_cache(maxsize=16)
def _even_weights(n_risks: int) -> Floats:
    """A grid of weights, in farthest-point order so that its first few are already spread out.

    The weights are (i + ½) / (r + K/2), for vectors i of whole numbers that sum to r.
    """
    level = 1
    while math.comb(level + n_risks - 1, level) < _N_WEIGHTS and n_risks < 100:
        level += 1
    draws = np.array(list(combinations_with_replacement(range(n_risks), level)))
    counts = np.zeros((len(draws), n_risks))
    np.add.at(counts, (np.arange(len(draws))[:, None], draws), 1)
    grid = np.vstack([np.full(n_risks, 1 / n_risks), (counts + 0.5) / (level + n_risks / 2)])
    return read_only(grid[_farthest_first(grid, _N_WEIGHTS)])
