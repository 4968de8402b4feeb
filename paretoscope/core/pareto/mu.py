"""The limiting distribution μ along one axis, and at single points. See docs/maths/density.md."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, read_only

from .fronts import Front, Shape, surface_of
from .surfaces import LpSurface, QuadraticSurface, normal_weight, sobol_points

_CURVE_POINTS = 1001
_INTEGRATION_POINTS = 2**13
_N_BINS = 120


@dataclass(frozen=True, eq=False)
class Marginal:
    """A distribution on [0, 1]: its cumulative probability and its density at `places`."""

    places: Floats
    cumulative: Floats
    density: Floats

    def distance(self, places: ArrayLike) -> float:
        """Give the Kolmogorov distance from equally weighted `places`."""
        expected = np.interp(np.sort(np.ravel(places)), self.places, self.cumulative)
        ahead = np.arange(1, len(expected) + 1) / len(expected) - expected
        return float(max(ahead.max(), 1 / len(expected) - ahead.min()))

    def share(self, low: float, high: float) -> float:
        """Give the probability of the stretch from `low` to `high`.

        >>> round(mu_marginal(Shape("quadratic")).share(0, 0.25), 3)
        0.156
        """
        start, end = np.interp([low, high], self.places, self.cumulative)
        return float(end - start)

    def histogram(self, places: ArrayLike, n_bins: int | None = None) -> "Histogram":
        """Count `places` in `n_bins` bins.

        By default the bins narrow as the places grow in number, and as the distribution narrows.
        """
        values = np.asarray(places)
        wanted = round(len(values) ** 0.45 * self.density.max() ** 0.7)
        bins = n_bins or _next_odd(int(np.clip(wanted, 3, 60)))
        heights, edges = np.histogram(values, bins, range=(0, 1), density=True)
        return Histogram(edges, heights)


@dataclass(frozen=True, eq=False)
class Histogram:
    """Bars on [0, 1] of total area 1."""

    edges: Floats
    heights: Floats


def marginal_places(front: Front) -> Floats:
    """Place each point of `front` on the axis of `mu_marginal`.

    The result has one column for two risks, and otherwise one for each coordinate.
    """
    if front.risks.shape[1] == 2:
        return np.linspace(0, 1, len(front.risks))[:, None]
    return front.coordinates


@lru_cache(maxsize=64)
def mu_marginal(shape: Shape) -> Marginal:
    """Give μ along the curve `shape` or, above two risks, the marginal of any one coordinate.

    A curve is followed by its share of arc length, except the quadratic one, which is followed by
    x.

    >>> mu_marginal(Shape("quadratic")).density.max().round(3).item()
    1.5
    """
    if shape.n_risks == 2:
        front = shape.front(_CURVE_POINTS)
        places = marginal_places(front).ravel()
        cumulative = np.r_[0, (front.mu.cumsum() - front.mu / 2)[1:-1], 1]
        density = np.gradient(cumulative, places)
    else:
        surface, nodes = (
            surface_of(shape, follow_mu=True),
            sobol_points(shape.n_risks, _INTEGRATION_POINTS),
        )
        bins = np.minimum(surface.coordinates(nodes) * _N_BINS, _N_BINS - 1).astype(int)
        weights = surface.patch(nodes).weights
        mass = np.bincount(bins.ravel(), weights.repeat(shape.n_risks), _N_BINS)
        places, cumulative = np.linspace(0, 1, _N_BINS + 1), np.r_[0, mass.cumsum()] / mass.sum()
        density = _smooth_slope(cumulative)
    return Marginal(read_only(places), read_only(cumulative), read_only(density))


def _next_odd(n: int) -> int:
    return n if n % 2 else n + 1


def _smooth_slope(cumulative: Floats) -> Floats:
    """Differentiate by local fits as wide as the middle half of the mass, to smooth out noise."""
    from scipy.signal import savgol_filter  # This is slow to import, and curves do not need it.

    low, high = np.searchsorted(cumulative, [0.25, 0.75])
    window = max(7, _next_odd(int(high - low)))
    return np.asarray(savgol_filter(cumulative, window, 4, deriv=1, delta=1 / _N_BINS)).clip(0)


def relative_density(normals: ArrayLike) -> Floats:
    """Give μ per unit of area at the unit `normals`, as a share of that at (1, …, 1)/√K.

    >>> relative_density([[0.6, 0.8], [0.0, 1.0]]).round(2)
    array([0.97, 0.  ])
    """
    rows = np.atleast_2d(normals)
    diagonal = np.full((1, rows.shape[1]), rows.shape[1] ** -0.5)
    return np.asarray(normal_weight(rows) / normal_weight(diagonal))


@dataclass(frozen=True, eq=False)
class FrontPoints:
    """Points of a front, their unit normals, and the `relative_density` of those."""

    risks: Floats
    normals: Floats
    densities: Floats


def points_at(shape: Shape, coordinates: ArrayLike) -> FrontPoints:
    """Find the points of `shape`, an ℓp or quadratic front, that have these `coordinates`."""
    rows = np.atleast_2d(np.asarray(coordinates, dtype=float))
    surface = LpSurface(shape.p) if shape.family == "lp" else QuadraticSurface()
    normals = surface.patch(rows).normals
    return FrontPoints(surface.risks(rows), normals, relative_density(normals))


@dataclass(frozen=True, eq=False)
class AreaSample:
    """Points inside a front, their unit normals, and the share of its area that each stands for."""

    risks: Floats
    normals: Floats
    shares: Floats


def area_sample(shape: Shape, n_points: int) -> AreaSample:
    """Sample `shape`, an ℓp or quadratic front, at `n_points` fixed points, to integrate over it."""
    surface, nodes = surface_of(shape), sobol_points(shape.n_risks, n_points)
    patch = surface.patch(nodes)
    return AreaSample(surface.risks(nodes), patch.normals, patch.areas / patch.areas.sum())


def quantile_rows(weights: Floats, count: int) -> Indices:
    """Draw `count` rows in proportion to `weights`, which sum to 1, with no randomness.

    >>> quantile_rows(np.array([0.25, 0.75]), 4)
    array([0, 1, 1, 1])
    """
    return np.asarray(weights.cumsum().searchsorted((np.arange(count) + 0.5) / count))
