"""μ along one axis, and how far some points are from it. See docs/maths/density.md."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.readonly import read_only

from .families import Front, Shape, surface_of
from .geometry import LpSurface, QuadraticSurface, normal_weight
from .simplex import spread

_CURVE_POINTS = 1001
_NODES = 2**13
_BINS = 120


@dataclass(frozen=True, eq=False)
class Law:
    """A distribution on [0, 1]: its cumulative probability and its density at `places`."""

    places: Floats
    cumulative: Floats
    density: Floats

    def distance(self, places: ArrayLike) -> float:
        """Give the Kolmogorov distance from equally weighted `places`."""
        expected = np.interp(np.sort(np.ravel(places)), self.places, self.cumulative)
        ahead = np.arange(1, len(expected) + 1) / len(expected) - expected
        return float(max(ahead.max(), 1 / len(expected) - ahead.min()))

    def histogram(self, places: ArrayLike) -> "Histogram":
        """Count `places` in bins that narrow as their number grows, and as the law narrows."""
        values = np.asarray(places)
        bins = int(np.clip(round(len(values) ** 0.45 * self.density.max() ** 0.7), 3, 60)) | 1
        heights, edges = np.histogram(values, bins, range=(0, 1), density=True)
        return Histogram(edges, heights)


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bars on [0, 1] of total area 1."""

    edges: Floats
    heights: Floats


def places_of(front: Front) -> Floats:
    """Place each point on the axis of `law_of`: once for two risks, once a coordinate above."""
    if front.risks.shape[1] == 2:
        return np.linspace(0, 1, len(front.risks))[:, None]
    return front.coordinates


@lru_cache(maxsize=64)
def law_of(shape: Shape) -> Law:
    """Give μ along a curve, or above two risks its marginal, which all coordinates share.

    A curve is followed by its share of arc length, except the quadratic one, which is followed by x.

    >>> law_of(Shape("quadratic")).density.max().round(3).item()
    1.5
    """
    if shape.n_risks == 2:
        front = shape.front(_CURVE_POINTS)
        places = places_of(front).ravel()
        cumulative = np.r_[0, (front.mu.cumsum() - front.mu / 2)[1:-1], 1]
        density = np.gradient(cumulative, places)
    else:
        surface, nodes = surface_of(shape, follow_mu=True), spread(shape.n_risks, _NODES)
        bins = np.minimum(surface.coordinates(nodes) * _BINS, _BINS - 1).astype(int)
        weights = surface.patch(nodes).weights
        mass = np.bincount(bins.ravel(), weights.repeat(shape.n_risks), _BINS)
        places, cumulative = np.linspace(0, 1, _BINS + 1), np.r_[0, mass.cumsum()] / mass.sum()
        density = _smooth_slope(cumulative)
    return Law(read_only(places), read_only(cumulative), read_only(density))


def _smooth_slope(cumulative: Floats) -> Floats:
    """Differentiate by local fits as wide as the law's middle half, which evens out the nodes."""
    from scipy.signal import savgol_filter  # Slow to import, and curves do without it.

    low, high = np.searchsorted(cumulative, [0.25, 0.75])
    window = max(7, int(high - low) | 1)
    return np.asarray(savgol_filter(cumulative, window, 4, deriv=1, delta=1 / _BINS)).clip(0)


def balance(normals: ArrayLike) -> Floats:
    """Give μ per unit of area at these unit normals, as a share of that at (1, …, 1)/√K.

    >>> balance([[0.6, 0.8], [0.0, 1.0]]).round(2)
    array([0.97, 0.  ])
    """
    rows = np.atleast_2d(normals)
    level = np.full((1, rows.shape[1]), rows.shape[1] ** -0.5)
    return np.asarray(normal_weight(rows) / normal_weight(level))


@dataclass(frozen=True, eq=False)
class Spots:
    """Points of a front, their unit normals, and the `balance` of those."""

    risks: Floats
    normals: Floats
    levels: Floats


def spots(shape: Shape, coordinates: ArrayLike) -> Spots:
    """Find the points of an ℓp or quadratic front that have these simplex coordinates."""
    rows = np.atleast_2d(np.asarray(coordinates, dtype=float))
    surface = LpSurface(shape.p) if shape.family == "lp" else QuadraticSurface()
    normals = surface.patch(rows).normals
    return Spots(surface.risks(rows), normals, balance(normals))
