"""The Euclidean cover: points spread evenly over the front."""

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property

from .base import NaiveCovers


class EuclideanCovers(NaiveCovers):
    """Points spread evenly: midpoints of equal arcs for two risks, farthest-point sampling above.

    >>> from paretoscope.core.pareto.cover import CoverSolver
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
        return farthest_first(self._scaled, length)


def farthest_first(points: Floats, length: int) -> Indices:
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
