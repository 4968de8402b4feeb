"""Smooth fronts as surfaces over the simplex, μ on any such surface, and point sets on the simplex."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log2

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, read_only

# Coordinates are kept above 0, so that a normal on a front's edge is the limit from the inside.
_MIN_COORDINATE = 1e-30


@dataclass(frozen=True, eq=False)
class Patch:
    """Unit normals, and surface area per unit of parameter, at some points of a front."""

    normals: Floats
    areas: Floats

    @property
    def weights(self) -> Floats:
        """Give μ per unit of parameter, up to its total."""
        return normal_weight(self.normals) * self.areas


def normal_weight(normals: ArrayLike) -> Floats:
    """Give ∏ν / ‖ν‖₁^(K−1) for each unit normal ν: μ per unit of area, up to its total.

    >>> normal_weight([[0.6, 0.8], [1.0, 0.0]]).round(3)
    array([0.343, 0.   ])
    """
    rows = np.asarray(normals, dtype=float)
    return np.asarray(rows.prod(axis=1) / rows.sum(axis=1) ** (rows.shape[1] - 1))


def chord_weights(curve: Floats) -> Floats:
    """Integrate μ, up to its total, over each straight piece of a curve in the plane."""
    dx, dy = np.abs(np.diff(curve[:, 0])), np.abs(np.diff(curve[:, 1]))
    lengths = np.hypot(dx, dy)
    return Patch(np.array([dy / lengths, dx / lengths]).T, lengths).weights


@dataclass(frozen=True)
class LpSurface:
    """R = 1 − u with ‖u‖_p = 1, where u points along b^power for b in the simplex."""

    p: float
    power: float = 1.0

    def coordinates(self, b: Floats) -> Floats:
        """Give u/Σu."""
        rays = b**self.power
        return np.asarray(rays / rays.sum(axis=1, keepdims=True))

    def risks(self, b: Floats) -> Floats:
        """Give R, keeping the tiny risks of a nearly square front apart from 0."""
        b = np.asfortranarray(b)
        rays = (b / b.max(axis=1, keepdims=True)) ** self.power
        largest = rays == 1
        # The norm is (1 + others)^(1/p), and `shrink` is 1 − 1/norm, computed without cancellation.
        others = np.where(largest, 0, rays**self.p).sum(axis=1) + (largest.sum(axis=1) - 1)
        shrink = -np.expm1(-np.log1p(others) / self.p)[:, None]
        return np.asarray(1 - rays + rays * shrink)

    def patch(self, b: Floats) -> Patch:
        """Measure the area by the cone that a piece of the surface spans with u = 0."""
        n_risks = b.shape[1]
        log_b = np.log(np.maximum(np.asfortranarray(b), _MIN_COORDINATE))
        log_u = self.power * log_b
        log_u -= np.log(np.exp(self.p * log_u).sum(axis=1, keepdims=True)) / self.p
        gradient = np.exp((self.p - 1) * log_u)
        length = np.sqrt((gradient**2).sum(axis=1))
        # With many risks the area overflows on the edges, where only the normals are used.
        with np.errstate(over="ignore"):
            cone = self.power ** (n_risks - 1) * np.exp((log_u - log_b).sum(axis=1))
        # The cone's height is ν·u, which is 1/length.
        return Patch(gradient / length[:, None], cone * length)


@dataclass(frozen=True)
class QuadraticSurface:
    """R_k = ½‖a − e_k‖² for a in the simplex."""

    def coordinates(self, a: Floats) -> Floats:
        """Give a itself."""
        return a.copy()

    def risks(self, a: Floats) -> Floats:
        """Give R."""
        squares = a**2
        return np.asarray((squares.sum(axis=1, keepdims=True) - squares + (1 - a) ** 2) / 2)

    def patch(self, a: Floats) -> Patch:
        """Measure the area by its shadow along (1, …, 1), which is the simplex itself."""
        normals = _unit_rows(a)
        return Patch(normals, a.shape[1] / normals.sum(axis=1))


Surface = LpSurface | QuadraticSurface


class DrawnCurve:
    """A monotone cubic from (0, 1) through `points` to (1, 0). Its parameter runs from 0 to 1."""

    def __init__(self, points: Sequence[tuple[float, float]]) -> None:
        # SciPy's interpolation is slow to load, and only a drawn front needs it.
        from scipy.interpolate import PchipInterpolator

        knots = np.array([(0.0, 1.0), *points, (1.0, 0.0)])
        self._spline = PchipInterpolator((knots[:, 0] + 1 - knots[:, 1]) / 2, knots)

    def risks(self, along: Floats) -> Floats:
        return np.asarray(self._spline(along))

    def normals(self, along: Floats) -> Floats:
        tangents = self._spline(along, 1)
        return _unit_rows(np.abs(tangents)[:, ::-1])


def _unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1."""
    return np.asarray(vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True)))


@dataclass(frozen=True, eq=False)
class Lattice:
    """The points (i, j, k)/steps of a triangle, and the corners of each small cell between them."""

    points: Floats
    cells: Indices

    @property
    def centres(self) -> Floats:
        """The centre of each cell."""
        return self.points[self.cells.T].mean(axis=0)


@lru_cache(maxsize=16)
def lattice(steps: int) -> Lattice:
    """Cut the triangle into `steps`² equal cells."""
    first, last = np.triu_indices(steps + 1)
    i, j = first, last - first
    row = np.zeros((steps + 2, steps + 2), dtype=np.intp)
    row[i, j] = np.arange(len(i))
    upright = np.c_[row[i, j], row[i + 1, j], row[i, j + 1]][last < steps]
    inverted = np.c_[row[i + 1, j + 1], row[i, j + 1], row[i + 1, j]][last < steps - 1]
    return Lattice(read_only(np.c_[i, j, steps - last] / steps), np.r_[upright, inverted])


@lru_cache(maxsize=32)
def sobol_points(n_risks: int, n_points: int, *, seed: int = 0) -> Floats:
    """Spread points uniformly inside the simplex, by breaking a stick at Sobol points."""
    from scipy.stats import qmc  # This is slow to import, and curves do not need it.

    # Sobol points come in powers of two.
    exponent = ceil(log2(max(n_points, 1)))
    cube = qmc.Sobol(n_risks - 1, seed=seed).random_base2(exponent)[:n_points]
    shares_kept = cube.clip(1e-9, 1 - 1e-9) ** (1 / np.arange(n_risks - 1, 0, -1))
    stick_left = np.cumprod(shares_kept, axis=1)
    pieces = -np.diff(stick_left, axis=1, prepend=1.0, append=0.0)
    return read_only(np.asfortranarray(pieces))


@lru_cache(maxsize=32)
def boundary_points(n_risks: int, n_points: int, *, seed: int = 1) -> Floats:
    """Spread points over the simplex's edges and faces of every dimension."""
    order = np.random.default_rng(seed).random((n_points, n_risks)).argsort(axis=1)
    kept = 2 + np.arange(n_points) % (n_risks - 2)
    points = sobol_points(n_risks, n_points, seed=seed) * (order < kept[:, None])
    return read_only(points / points.sum(axis=1, keepdims=True))
