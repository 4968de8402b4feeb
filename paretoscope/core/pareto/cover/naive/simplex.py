"""The simplex cover: the best model for each of an even grid of mixtures."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.dominance import nearest_rows
from paretoscope.core.pareto.readonly import read_only

from .base import NaiveCover, NaiveCovers
from .euclidean import farthest_first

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

    >>> from paretoscope.core.pareto.cover import CoverSolver
    >>> front = CoverSolver([[0, 4], [3, 3], [4, 0]])
    >>> SimplexCovers(front).for_radius(0.5).is_never
    True
    """

    @cached_property
    def _hull(self) -> _Hull:
        """An isotonic fit to the curve's slopes merges just the pieces that lie above the hull."""
        # SciPy takes a noticeable time to load, and max_size uses of the package never get here.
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
    return read_only(grid[farthest_first(grid, _N_WEIGHTS)])
