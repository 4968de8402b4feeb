"""The two naïve covers, which ignore how a front trades off. See docs/maths/covers.md."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import Tolerance, as_size, as_t, gap_table, nearest_rows

from .solver import CoverSolver

# Two risks: sizes up to _SCANNED are all tried, and larger ones bisected up to _MOST_ON_LINE.
_SCANNED = 48
_MOST_ON_LINE = 1 << 14
# More risks: the fewest weights on the grid, and the most gaps computed for one sequence.
_GRID_WEIGHTS = 1500
_MOST_CELLS = 200_000_000
_MOST_PROOFS = 2000
_MOST_AVERAGED = 500
_TIE = 1e-9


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


class NaiveCovers:
    """Covers of any size on one front. A subclass says which points a size chooses."""

    def __init__(self, solver: CoverSolver) -> None:
        self._rows = solver.distinct
        self._is_line = solver.risks.shape[1] <= 2
        if self._is_line:
            self._rows = self._rows[np.argsort(solver.risks[self._rows, 0])]
        self._points = solver.risks[self._rows]
        self._tolerance = Tolerance(self._points)
        span = float(np.ptp(self._points, axis=0).max()) or 1.0
        self._unit = (self._points - self._points.min(axis=0)) / span
        self._radii: dict[int, float] = {}
        self._known: tuple[Indices, Floats] = (np.empty(0, dtype=np.intp), np.empty(0))

    def of_size(self, size: int) -> NaiveCover:
        """Give the cover with `size` places or mixtures, and its radius over the whole front."""
        size = as_size(size)
        if self._is_line:
            chosen = np.unique(self._on_line(size))
            return NaiveCover(np.sort(self._rows[chosen]), self._radius_at(size), size)
        order, radii = self._sequence(size)
        return NaiveCover(np.unique(self._rows[order]), float(radii[-1]), len(order))

    def for_radius(self, t: float, *, most: int | None = None) -> NaiveSearch:
        """Find the least size, up to `most`, whose radius is at most `t`."""
        reach = self._tolerance.reach(as_t(t))
        cover = self.of_size(self._least_size(reach, most))
        if cover.radius <= reach:
            return NaiveSearch(cover, True)
        return NaiveSearch(cover, False, self._is_never(cover, reach))

    def sizes(self, ts: Iterable[float], *, most: int | None = None) -> Floats:
        """Give the models needed at each of `ts`, as `for_radius` does; NaN if it is not reached."""
        reaches = [self._tolerance.reach(as_t(t)) for t in ts]
        covers = [self.of_size(self._least_size(reach, most)) for reach in reaches]
        found = zip(covers, reaches, strict=True)
        return np.array([len(c.indices) if c.radius <= reach else np.nan for c, reach in found])

    def _least_size(self, reach: float, most: int | None) -> int:
        most = self._longest if most is None else min(as_size(most), self._longest)
        return self._line_size(reach, most) if self._is_line else self._sequence_size(reach, most)

    @property
    def _longest(self) -> int:
        return _MOST_ON_LINE if self._is_line else max(64, _MOST_CELLS // self._points.size)

    def _on_line(self, size: int) -> Indices:
        raise NotImplementedError

    def _in_order(self, length: int) -> Indices:
        raise NotImplementedError

    def _is_never(self, cover: NaiveCover, reach: float) -> bool:
        return False

    @cached_property
    def _slant(self) -> Floats:
        return self._points[:, 0] - self._points[:, -1]

    def _line_radius(self, chosen: Indices) -> float:
        """Between two members the worst point is where their gaps cross: O(size · log m)."""
        x, y = self._points[:, 0], self._points[:, -1]
        left, right = chosen[:-1], chosen[1:]
        after = np.clip(self._slant.searchsorted(x[right] - y[left]), left + 1, right)
        either = np.array([after - 1, after])
        between = np.minimum(y[left] - y[either], x[right] - x[either]).max(initial=0.0)
        return float(max(between, x[chosen[0]] - x[0], y[chosen[-1]] - y[-1]))

    def _radius_at(self, size: int) -> float:
        if size not in self._radii:
            self._radii[size] = self._line_radius(np.unique(self._on_line(size)))
        return self._radii[size]

    def _line_size(self, reach: float, most: int) -> int:
        def reaches(size: int) -> bool:
            return self._radius_at(size) <= reach

        # The radius does not always fall with the size, least of all at small sizes.
        scanned = next(filter(reaches, range(1, min(most, _SCANNED) + 1)), None)
        if scanned or most <= _SCANNED:
            return scanned or most
        low = _SCANNED
        while 2 * low < most and not reaches(2 * low):
            low *= 2
        return bisect_left(range(most), True, low, min(2 * low, most), key=reaches)

    def _sequence(self, length: int) -> tuple[Indices, Floats]:
        """Above two risks the covers are nested: the first choices, and the radius after each."""
        order, radii = self._known
        if len(order) < length:
            order = self._in_order(length)
            radii, behind = np.empty(len(order)), np.full(len(self._points), np.inf)
            columns = np.asfortranarray(self._points)
            firsts = np.zeros(len(order), dtype=bool)
            firsts[np.unique(order, return_index=True)[1]] = True
            new, step = np.flatnonzero(firsts), max(1, 100_000 // len(columns))
            for start in range(0, len(new), step):
                block = new[start : start + step]
                for place, row in zip(
                    block, gap_table(columns[order[block]], columns), strict=True
                ):
                    radii[place] = np.minimum(behind, row, out=behind).max()
            radii = radii[new][firsts.cumsum() - 1]
            self._known = order, radii
        return order[:length], radii[:length]

    def _sequence_size(self, reach: float, most: int) -> int:
        radii = self._sequence(min(most, 32))[1]
        if radii[-1] > reach:
            radii = self._sequence(most)[1]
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
        arcs = np.hypot(np.diff(self._unit[:, 0]), np.diff(self._unit[:, -1]))
        return (arcs.cumsum() - arcs / 2) / (arcs.sum() or 1.0)

    @property
    def _longest(self) -> int:
        n_points = len(self._points)
        return n_points if self._is_line else min(n_points, super()._longest)

    def _on_line(self, size: int) -> Indices:
        if size >= len(self._points):
            return np.arange(len(self._points))
        return self._borders.searchsorted((np.arange(size) + 0.5) / size)

    def _in_order(self, length: int) -> Indices:
        return _farthest_first(self._unit, length)


class SimplexCovers(NaiveCovers):
    """The minimisers of mixtures on an even grid of weights. A hollow holds none of them.

    >>> front = CoverSolver([[0, 4], [3, 3], [4, 0]])
    >>> SimplexCovers(front).for_radius(0.5).is_never
    True
    """

    @cached_property
    def _hull(self) -> tuple[Indices, Floats]:
        """The corners of the lower convex hull, and the rising slopes between them."""
        # SciPy takes a noticeable time to load, and most uses of the package never get here.
        from scipy.optimize import isotonic_regression

        if len(self._points) == 1:
            return np.zeros(1, dtype=np.intp), np.empty(0)
        across, down = np.diff(self._unit, axis=0).T
        across = np.maximum(across, 1e-100)
        fit = isotonic_regression(down / across, weights=across)
        return fit.blocks, fit.x[fit.blocks[:-1]]

    def _on_line(self, size: int) -> Indices:
        corners, slopes = self._hull
        w = (np.arange(size) + 0.5) / size
        return corners[slopes.searchsorted(-w / (1 - w) * (1 + _TIE))]

    @property
    def _longest(self) -> int:
        return super()._longest if self._is_line else min(super()._longest, _GRID_WEIGHTS)

    def _in_order(self, length: int) -> Indices:
        weights = _even_weights(self._points.shape[1])[:length]
        # Where a mixture ties along a flat piece, an end of it wins, as it does for two risks.
        tilt = _TIE * np.square(self._unit).sum(axis=1)
        blocks = np.array_split(weights, 1 + len(weights) * len(tilt) // 200_000)
        return np.concatenate([(block @ self._unit.T - tilt).argmin(axis=1) for block in blocks])

    def _is_never(self, cover: NaiveCover, reach: float) -> bool:
        if self._is_line:
            corners, slopes = self._hull
            is_bent = np.diff(slopes) > _TIE * np.abs(slopes[1:])
            return self._line_radius(corners[np.r_[True, is_bent, True]]) > reach
        # A point that some average of the others matches on every risk wins no mixture outright.
        from scipy.optimize import nnls

        chosen = np.isin(self._rows, cover.indices)
        worst = nearest_rows(self._points[chosen], self._points).gap.argmax()
        is_able = (self._points - self._points[worst]).max(axis=1) <= reach
        others = self._unit[~is_able if len(is_able) <= _MOST_AVERAGED else chosen]
        able, n_risks = self._unit[is_able], others.shape[1]
        system = np.block([[others.T, np.eye(n_risks)], [np.ones(len(others)), np.zeros(n_risks)]])
        try:
            return len(able) <= _MOST_PROOFS and all(
                nnls(system, np.append(point, 1.0))[1] <= _TIE for point in able
            )
        except RuntimeError:  # It ran out of iterations, so nothing is proved.
            return False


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


@lru_cache(maxsize=16)
def _even_weights(n_risks: int) -> Floats:
    """Weights (i + ½) / (r + K/2) for whole i that sum to r, ordered so that any first few spread."""
    level = 1
    while math.comb(level + n_risks - 1, level) < _GRID_WEIGHTS and n_risks < 100:
        level += 1
    draws = np.array(list(combinations_with_replacement(range(n_risks), level)))
    counts = np.zeros((len(draws), n_risks))
    np.add.at(counts, (np.arange(len(draws))[:, None], draws), 1)
    grid = np.vstack([np.full(n_risks, 1 / n_risks), (counts + 0.5) / (level + n_risks / 2)])
    weights = grid[_farthest_first(grid, _GRID_WEIGHTS)]
    weights.setflags(write=False)
    return weights
