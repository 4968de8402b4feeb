"""Smooth fronts, sampled, each with its limiting distribution μ. See docs/maths/density.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.readonly import read_only

from .geometry import LpSurface, QuadraticSurface, Surface, chord_weights, unit
from .simplex import lattice, on_faces, spread

__all__ = ["Front", "Shape", "cover_constant", "drawn_front", "lp_front", "quadratic_front"]

Family = Literal["lp", "quadratic", "drawn"]

N_POINTS = 401
# Outside this range neighbouring points round to the same risk.
LEAST_P, MOST_P = 0.4, 50.0
MOST_RISKS = 32
MOST_POINTS = 200_000

_FINE = np.linspace(0, 1, 2049)
_NODES = {"lp": 2**13, "quadratic": 2**16}
_PROBES = 32


@dataclass(frozen=True, eq=False)
class Front:
    """A sample of a smooth front: one row a point, in order of the first risk if there are two.

    `mu` is each point's probability under μ, `normals` its unit normal, and `coordinates` its place
    in the simplex, where coordinate k is 1 at the end that is best on risk k. t^(K−1)·N_par(t)
    tends to θ times `cover_constant`. `resolution` estimates the largest gap by which the sample
    misses a point of the whole front: a cover of the sample means little at a smaller t.
    """

    risks: Floats
    mu: Floats
    cover_constant: float
    normals: Floats
    coordinates: Floats
    resolution: float

    def __post_init__(self) -> None:
        for array in (self.risks, self.mu, self.normals, self.coordinates):
            read_only(array)


@dataclass(frozen=True)
class Shape:
    """A front before it is sampled. `p` bends the ℓp family; `points` pin the drawn one.

    What a family does not use is reset, so that equal fronts are equal shapes.

    >>> Shape("quadratic").front(3).risks.tolist()
    [[0.0, 1.0], [0.25, 0.25], [1.0, 0.0]]
    """

    family: Family
    p: float = 2.0
    n_risks: int = 2
    points: tuple[tuple[float, float], ...] = ()

    def __post_init__(self) -> None:
        if self.family not in ("lp", "quadratic", "drawn"):
            raise InputError(f"Unknown front {self.family!r}. Use lp, quadratic or drawn.")
        n_risks = _as_count(self.n_risks, "n_risks", 1, MOST_RISKS)
        drawn = self.family == "drawn"
        if drawn and n_risks != 2:
            raise InputError("A drawn front has two risks. Use lp or quadratic for another number.")
        object.__setattr__(self, "n_risks", n_risks)
        object.__setattr__(self, "p", _as_p(self.p) if self.family == "lp" else 2.0)
        object.__setattr__(self, "points", _as_points(self.points) if drawn else ())

    def front(self, n_points: int = N_POINTS) -> Front:
        """Sample the front at `n_points` points: exactly for two risks, roughly for more."""
        least = min(self.n_risks, 2)
        return _sample(self, _as_count(n_points, "n_points", least, MOST_POINTS))


def lp_front(p: float, n_risks: int = 2, n_points: int = N_POINTS) -> Front:
    """Sample R = 1 − u with u ≥ 0 and ‖u‖_p = 1: flat at p = 1, nearly square at large p.

    >>> round(lp_front(2).cover_constant, 4)
    0.3768
    """
    return Shape("lp", p, n_risks).front(n_points)


def quadratic_front(n_risks: int = 2, n_points: int = N_POINTS) -> Front:
    """Sample R_k = ½‖a − e_k‖² for a in the simplex.

    >>> quadratic_front(3, 861).risks.shape
    (861, 3)
    """
    return Shape("quadratic", n_risks=n_risks).front(n_points)


def drawn_front(points: Iterable[Sequence[float]], n_points: int = N_POINTS) -> Front:
    """Sample a smooth falling curve from (0, 1) through `points` to (1, 0).

    >>> drawn_front([(0.2, 0.2)], 3).risks.round(6).tolist()
    [[0.0, 1.0], [0.2, 0.2], [1.0, 0.0]]
    """
    return Shape("drawn", points=_as_points(points)).front(n_points)


@lru_cache(maxsize=2048)
def cover_constant(shape: Shape) -> float:
    """Give (K−1)!·∫ ∏ν / ‖ν‖₁^(K−1) dA, the limit of t^(K−1)·N_par(t) with θ left out.

    >>> round(cover_constant(Shape("lp", p=1, n_risks=3)), 4)
    0.1111
    """
    if shape.n_risks == 1:
        return 1.0
    if shape.n_risks == 2:
        return float(chord_weights(_curve(shape, _FINE)).sum())
    # The simplex has volume 1/(K−1)!, so the factorial turns the integral into a mean.
    nodes = spread(shape.n_risks, _NODES[shape.family])
    return float(surface_of(shape, follow_mu=True).patch(nodes).weights.mean())


def surface_of(shape: Shape, *, follow_mu: bool = False) -> Surface:
    """Lay an ℓp or quadratic front over the simplex: evenly, or densest about where μ is."""
    if shape.family == "quadratic":
        return QuadraticSurface()
    return LpSurface(shape.p, 1 / shape.p if follow_mu or shape.p < 1 else 1.0)


@lru_cache(maxsize=48)
def _sample(shape: Shape, n_points: int) -> Front:
    if shape.n_risks == 1:
        return Front(np.zeros((1, 1)), np.ones(1), 1.0, np.ones((1, 1)), np.ones((1, 1)), 0.0)
    if shape.n_risks == 2:
        return _sample_curve(shape, n_points)
    if shape.n_risks == 3:
        return _sample_triangle(shape, n_points)
    return _sample_simplex(shape, n_points)


def _curve(shape: Shape, along: Floats) -> Floats:
    if shape.family == "drawn":
        return np.asarray(_spline(shape.points)(along))
    return surface_of(shape).risks(np.array([1 - along, along]).T)


@lru_cache(maxsize=8)
def _spline(points: tuple[tuple[float, float], ...]) -> Any:
    knots = np.array([(0.0, 1.0), *points, (1.0, 0.0)])
    from scipy.interpolate import PchipInterpolator  # Slow to load, and seldom needed.

    return PchipInterpolator((knots[:, 0] + 1 - knots[:, 1]) / 2, knots)


def _sample_curve(shape: Shape, n_points: int) -> Front:
    # The odd places are the borders between the stretches that the points stand for.
    along = np.linspace(0, 1, 2 * n_points - 1)
    if shape.family != "quadratic":
        arc = np.r_[0, np.hypot(*np.diff(_curve(shape, _FINE), axis=0).T).cumsum()]
        along = np.interp(along, arc / arc[-1], _FINE)
    curve = _curve(shape, along)
    curve[[0, -1]] = (0, 1), (1, 0)
    mass = np.r_[0, chord_weights(curve), 0].reshape(-1, 2).sum(axis=1)
    risks, along = np.ascontiguousarray(curve[::2]), along[::2]
    if shape.family == "drawn":
        normals = unit(np.abs(_spline(shape.points)(along, 1))[:, ::-1])
        coordinates = (1 - risks) / (1 - risks).sum(axis=1, keepdims=True)
    else:
        surface, places = surface_of(shape), np.array([1 - along, along]).T
        normals, coordinates = surface.patch(places).normals, surface.coordinates(places)
    # A chord's weight is also the gap from its worst-covered point to its two ends.
    resolution = float(chord_weights(risks).max())
    return Front(risks, mass / mass.sum(), cover_constant(shape), normals, coordinates, resolution)


def _sample_triangle(shape: Shape, n_points: int) -> Front:
    surface = surface_of(shape)
    grid = lattice(max(2, round((sqrt(8 * n_points + 1) - 3) / 2)))
    centres = grid.points[grid.cells.T].mean(axis=0)
    mass = np.bincount(grid.cells.ravel(), surface.patch(centres).weights.repeat(3)).astype(float)
    risks, inner = surface.risks(grid.points), surface.risks(centres)
    gaps = [np.asfortranarray(risks[corner] - inner).max(axis=1) for corner in grid.cells.T]
    return _assemble(shape, surface, grid.points, mass, float(np.min(gaps, axis=0).max()))


def _sample_simplex(shape: Shape, n_points: int) -> Front:
    surface, n_risks = surface_of(shape, follow_mu=True), shape.n_risks
    # Points on the boundary have no mass, but they are the hardest to cover.
    n_boundary = n_points // 5
    inside = spread(n_risks, max(n_points - n_boundary - n_risks - 1, 1))
    centre = np.full((1, n_risks), 1 / n_risks)
    places = np.r_[centre, inside, np.eye(n_risks), on_faces(n_risks, n_boundary)]
    mass = np.zeros(len(places))
    mass[1 : len(inside) + 1] = surface.patch(inside).weights
    probes = np.r_[spread(n_risks, _PROBES, seed=2), on_faces(n_risks, _PROBES, seed=3)]
    gaps = np.zeros((len(probes), len(places)))
    for sampled, probed in zip(surface.risks(places).T, surface.risks(probes).T, strict=True):
        np.maximum(gaps, sampled - probed[:, None], out=gaps)
    return _assemble(shape, surface, places, mass, float(gaps.min(axis=1).max()))


def _assemble(
    shape: Shape, surface: Surface, places: Floats, mass: Floats, resolution: float
) -> Front:
    return Front(
        np.ascontiguousarray(surface.risks(places)),
        mass / mass.sum(),
        cover_constant(shape),
        surface.patch(places).normals,
        surface.coordinates(places),
        resolution,
    )


def _as_count(value: object, name: str, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def _as_p(p: object) -> float:
    if isinstance(p, bool) or not isinstance(p, Real) or not LEAST_P <= float(p) <= MOST_P:
        raise InputError(f"p must be a number from {LEAST_P:g} to {MOST_P:g}, not {p!r}.")
    return float(p)


def _as_points(points: Iterable[Sequence[float]]) -> tuple[tuple[float, float], ...]:
    try:
        pairs = tuple((float(x), float(y)) for x, y in points)
    except (TypeError, ValueError):
        raise InputError("Give a drawn front's points as pairs of numbers (x, y).") from None
    steps = np.diff([(0.0, 1.0), *pairs, (1.0, 0.0)], axis=0) * (1, -1)
    if not (steps > 1e-9).all():
        raise InputError(
            "A drawn front's points must lie strictly between 0 and 1, "
            "each to the right of and below the one before. Move or remove those that do not."
        )
    return pairs
