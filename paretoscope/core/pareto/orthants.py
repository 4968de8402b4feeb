"""An index that finds the points below a corner without looking at them all."""

import math
from collections.abc import Iterator

import numpy as np

from paretoscope.core.arrays import Floats, Indices

_MAX_INDEX_BYTES = 1 << 25
_MAX_CUTS = 256


def _limits(corners: Floats, reach: float) -> Floats:
    """Add the reach, rounding up: the index may let too many points through, never too few."""
    return corners + reach + 1e-15 * (np.abs(corners) + reach)


class OrthantIndex:
    """Finds the rows of `points` that are at most `reach` above a corner in every column.

    Each column is cut at its quantiles, and a bit set records the points at or below each cut. A
    query intersects one bit set a column, and then checks the few points that remain.
    """

    def __init__(self, points: Floats) -> None:
        self.points = points
        n_points, n_columns = points.shape
        n_words = math.ceil(n_points / 64)
        bytes_per_cut = 8 * n_words * n_columns
        n_cuts = min(n_points, _MAX_CUTS, max(4, _MAX_INDEX_BYTES // bytes_per_cut))
        ranks = np.linspace(n_points - 1, 0, n_cuts).astype(np.intp)[::-1]
        self._cuts = np.sort(points.T, axis=1)[:, ranks]
        self._bits = np.empty((n_columns * n_cuts, n_words), dtype=np.uint64)
        below = np.zeros((n_cuts, 64 * n_words), dtype=bool)
        for k, cuts in enumerate(self._cuts):
            np.less_equal(points[:, k].copy(), cuts[:, None], out=below[:, :n_points])
            self._bits[k * n_cuts : (k + 1) * n_cuts] = np.packbits(below, axis=1).view(np.uint64)

    def locate(self, corners: Floats, reach: float) -> Indices:
        """Find, for each corner, the bit sets that `within` has to intersect."""
        n_cuts = self._cuts.shape[1]
        keys = np.empty(corners.shape, dtype=np.intp)
        for k, cuts in enumerate(self._cuts):
            keys[:, k] = k * n_cuts + np.searchsorted(cuts[:-1], _limits(corners[:, k], reach))
        return keys

    def within(self, corner: Floats, key: Indices, reach: float) -> Indices:
        """List, in order, the points p with g(p, corner) ≤ reach. `key` comes from `locate`."""
        words = np.bitwise_and.reduce(self._bits[key], axis=0)
        used = (words != 0).nonzero()[0]
        bits = np.unpackbits(words[used].view(np.uint8)).view(bool).nonzero()[0]
        # A word holds 64 points, so a bit's position splits into its word and its place in that.
        found = (used[bits >> 6] << 6) + (bits & 63)
        return found[(self.points[found] - corner <= reach).all(axis=1)]

    def find(self, corner: Floats, reach: float) -> Indices:
        """Answer `within` for a single corner."""
        n_columns, n_cuts = self._cuts.shape
        passed = (self._cuts[:, :-1] < _limits(corner, reach)[:, None]).sum(axis=1)
        return self.within(corner, np.arange(n_columns) * n_cuts + passed, reach)

    def each_within(self, corners: Floats, reach: float) -> Iterator[Indices]:
        """Answer `within` for each corner in turn."""
        for corner, key in zip(corners, self.locate(corners, reach), strict=True):
            yield self.within(corner, key, reach)
