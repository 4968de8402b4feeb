"""The families as surfaces over the simplex, and the formula that turns any surface into μ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats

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
        normals = unit_rows(a)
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
        return unit_rows(np.abs(tangents)[:, ::-1])


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1."""
    return np.asarray(vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True)))
