"""The three families of smooth front, their samples and their cover constants.

A `Shape` names a front, and `shape.front(n)` samples it as a `Front`. See docs/maths/density.md.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from numbers import Integral
from typing import Literal

import numpy as np

from paretoscope.core.arguments import as_real
from paretoscope.core.arrays import Floats, with_read_only_arrays
from paretoscope.core.errors import InputError

from .surfaces import (
    DrawnCurve,
    LpSurface,
    QuadraticSurface,
    Surface,
    boundary_points,
    chord_weights,
    lattice,
    sobol_points,
)

Family = Literal["lp", "quadratic", "drawn"]

_DEFAULT_POINTS = 401
# Outside this range neighbouring points round to the same risk.
_MIN_P, _MAX_P = 0.4, 50.0
_MAX_RISKS = 32
_MAX_POINTS = 200_000

_INTEGRATION_POINTS = {"lp": 2**13, "quadratic": 2**16}

_FINE_GRID = np.linspace(0, 1, 2049)
"""The parameters at which a curve is cut into chords, to integrate along it."""
# Above three risks, the resolution is estimated from this many inner points and as many on faces.
_N_PROBES = 32


@dataclass(frozen=True, eq=False)
class Front:
    """A sample of a smooth front. Its arrays are read-only, and have one row a point.

    Attributes
    ----------
    risks
        The points, in order of the first risk if there are two risks.
    mu
        Each point's probability under μ, the limiting distribution of a smallest cover's members.
    cover_constant
        The constant C for which t^(K−1)·N_par(t) tends to θ·C. See docs/maths/density.md.
    normals
        The unit normal of the front at each point.
    coordinates
        Each point's place in the simplex. Coordinate k is 1 at the end that is best on risk k.
    resolution
        An estimate of the largest gap by which the sample misses a point of the whole front. A
        cover of the sample means little at a smaller t.

    Examples
    --------
    >>> lp_front(1, n_points=3).mu.round(2)
    array([0.25, 0.5 , 0.25])
    """

    risks: Floats
    mu: Floats
    cover_constant: float
    normals: Floats
    coordinates: Floats
    resolution: float

    def __post_init__(self) -> None:
        with_read_only_arrays(self)


@dataclass(frozen=True)
class Shape:
    """A front of `n_risks` risks, before it is sampled.

    `family` is "lp", "quadratic" or "drawn". `p` bends the ℓp front, and the drawn one passes
    through `points`. What a family does not use is reset, so that equal fronts are equal shapes.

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
        n_risks = _as_count(self.n_risks, "n_risks", 1, _MAX_RISKS)
        drawn = self.family == "drawn"
        if drawn and n_risks != 2:
            raise InputError("A drawn front has two risks. Use lp or quadratic for another number.")
        object.__setattr__(self, "n_risks", n_risks)
        object.__setattr__(self, "p", _as_p(self.p) if self.family == "lp" else 2.0)
        object.__setattr__(self, "points", _as_points(self.points) if drawn else ())

    def front(self, n_points: int = _DEFAULT_POINTS) -> Front:
        """Sample the front at `n_points` points: exactly for two risks, roughly for more."""
        min_points = min(self.n_risks, 2)
        return _sample(self, _as_count(n_points, "n_points", min_points, _MAX_POINTS))


def lp_front(p: float, n_risks: int = 2, n_points: int = _DEFAULT_POINTS) -> Front:
    """Sample the front R = 1 − u, where u ≥ 0 and ‖u‖_p = 1.

    Parameters
    ----------
    p
        From 0.4 to 50. The front is concave below 1, flat at 1, and nearly square at large p.
    n_risks
        The number of benchmarks K, from 1 to 32.
    n_points
        The size of the sample, up to 200,000. It is exact for two risks, and approximate for more.

    Returns
    -------
    Front
        The points, with their normals, their mass under μ and the cover constant.

    Examples
    --------
    >>> round(lp_front(2).cover_constant, 4)
    0.3768
    """
    return Shape("lp", p, n_risks).front(n_points)


def quadratic_front(n_risks: int = 2, n_points: int = _DEFAULT_POINTS) -> Front:
    """Sample the front R_k = ½‖a − e_k‖², for a in the simplex.

    Parameters
    ----------
    n_risks
        The number of benchmarks K, from 1 to 32.
    n_points
        The size of the sample, up to 200,000. It is exact for two risks, and approximate for more.

    Returns
    -------
    Front
        The points, with their normals, their mass under μ and the cover constant.

    Examples
    --------
    >>> quadratic_front(3, 861).risks.shape
    (861, 3)
    """
    return Shape("quadratic", n_risks=n_risks).front(n_points)


def drawn_front(points: Iterable[Sequence[float]], n_points: int = _DEFAULT_POINTS) -> Front:
    """Sample a smooth falling curve from (0, 1) through `points` to (1, 0).

    Parameters
    ----------
    points
        Pairs (x, y) strictly between 0 and 1, each to the right of and below the one before.
    n_points
        The size of the sample, from 2 to 200,000.

    Returns
    -------
    Front
        The points, with their normals, their mass under μ and the cover constant.

    Examples
    --------
    >>> drawn_front([(0.2, 0.2)], 3).risks.round(6).tolist()
    [[0.0, 1.0], [0.2, 0.2], [1.0, 0.0]]
    """
    return Shape("drawn", points=_as_points(points)).front(n_points)


@lru_cache(maxsize=2048)
def cover_constant(shape: Shape) -> float:
    """Give (K−1)!·∫ ∏ν / ‖ν‖₁^(K−1) dA over `shape`: the limit of t^(K−1)·N_par(t), without θ.

    >>> round(cover_constant(Shape("lp", p=1, n_risks=3)), 4)
    0.1111
    """
    if shape.n_risks == 1:
        return 1.0
    if shape.n_risks == 2:
        return float(chord_weights(_curve_points(_curve_of(shape), _FINE_GRID)).sum())
    # The simplex has volume 1/(K−1)!, so the factorial turns the integral into a mean.
    nodes = sobol_points(shape.n_risks, _INTEGRATION_POINTS[shape.family])
    return float(surface_of(shape, follow_mu=True).patch(nodes).weights.mean())


def surface_of(shape: Shape, *, follow_mu: bool = False) -> Surface:
    """Lay an ℓp or quadratic front over the simplex: evenly or, if `follow_mu`, roughly as μ lies."""
    if shape.family == "quadratic":
        return QuadraticSurface()
    power = 1 / shape.p if follow_mu or shape.p < 1 else 1.0
    return LpSurface(shape.p, power)


@lru_cache(maxsize=8)
def _curve_of(shape: Shape) -> Surface | DrawnCurve:
    return DrawnCurve(shape.points) if shape.family == "drawn" else surface_of(shape)


@lru_cache(maxsize=48)
def _sample(shape: Shape, n_points: int) -> Front:
    constant = cover_constant(shape)
    if shape.n_risks == 1:
        return Front(
            risks=np.zeros((1, 1)),
            mu=np.ones(1),
            cover_constant=constant,
            normals=np.ones((1, 1)),
            coordinates=np.ones((1, 1)),
            resolution=0.0,
        )
    if shape.n_risks == 2:
        return _sample_curve(_curve_of(shape), n_points, constant)
    if shape.n_risks == 3:
        return _sample_triangle(surface_of(shape), n_points, constant)
    return _sample_simplex(surface_of(shape, follow_mu=True), shape.n_risks, n_points, constant)


def _as_count(value: object, name: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
    return int(value)


def _as_p(p: object) -> float:
    if not _MIN_P <= as_real(p) <= _MAX_P:
        raise InputError(f"p must be a number from {_MIN_P:g} to {_MAX_P:g}, not {p!r}.")
    return as_real(p)


def _as_points(points: Iterable[Sequence[float]]) -> tuple[tuple[float, float], ...]:
    try:
        pairs = tuple((float(x), float(y)) for x, y in points)
    except (TypeError, ValueError, OverflowError):
        raise InputError("Give a drawn front's points as pairs of numbers (x, y).") from None
    steps = np.diff([(0.0, 1.0), *pairs, (1.0, 0.0)], axis=0) * (1, -1)
    if not (steps > 1e-9).all():
        raise InputError(
            "A drawn front's points must lie strictly between 0 and 1, "
            "each to the right of and below the one before. Move or remove those that do not."
        )
    return pairs


def _curve_points(curve: Surface | DrawnCurve, along: Floats) -> Floats:
    """The risks of a front of two risks, at parameters `along` from 0 to 1."""
    if isinstance(curve, DrawnCurve):
        return curve.risks(along)
    return curve.risks(np.array([1 - along, along]).T)


def _sample_curve(curve: Surface | DrawnCurve, n_points: int, cover_constant: float) -> Front:
    """Sample two risks evenly in arc length, or evenly in its parameter for the quadratic front."""
    # The even places are the points. The odd ones are the borders of the stretches they stand for.
    along = np.linspace(0, 1, 2 * n_points - 1)
    if not isinstance(curve, QuadraticSurface):
        chords = np.diff(_curve_points(curve, _FINE_GRID), axis=0)
        arc = np.r_[0, np.hypot(*chords.T).cumsum()]
        along = np.interp(along, arc / arc[-1], _FINE_GRID)
    path = _curve_points(curve, along)
    path[[0, -1]] = (0, 1), (1, 0)
    mass = np.r_[0, chord_weights(path), 0].reshape(-1, 2).sum(axis=1)
    risks, along = np.ascontiguousarray(path[::2]), along[::2]
    if isinstance(curve, DrawnCurve):
        normals = curve.normals(along)
        coordinates = (1 - risks) / (1 - risks).sum(axis=1, keepdims=True)
    else:
        places = np.array([1 - along, along]).T
        normals, coordinates = curve.patch(places).normals, curve.coordinates(places)
    # A chord's weight is also the gap from its worst-covered point to its two ends.
    resolution = float(chord_weights(risks).max())
    return Front(risks, mass / mass.sum(), cover_constant, normals, coordinates, resolution)


def _sample_triangle(surface: Surface, n_points: int, cover_constant: float) -> Front:
    """Sample three risks on the triangular lattice whose size is nearest to `n_points`."""
    # A lattice of s steps has (s + 1)(s + 2)/2 points.
    steps = round((sqrt(8 * n_points + 1) - 3) / 2)
    grid = lattice(max(2, steps))
    centres = grid.centres
    # Each cell gives its mass to its three corners.
    mass = np.bincount(grid.cells.ravel(), surface.patch(centres).weights.repeat(3)).astype(float)
    risks, inner = surface.risks(grid.points), surface.risks(centres)
    gaps = [np.asfortranarray(risks[corner] - inner).max(axis=1) for corner in grid.cells.T]
    resolution = float(np.min(gaps, axis=0).max())
    return _front_at(surface, grid.points, mass, cover_constant, resolution)


def _sample_simplex(surface: Surface, n_risks: int, n_points: int, cover_constant: float) -> Front:
    """Sample four or more risks at the centre, at Sobol points, at the corners and on the faces."""
    # Points on the boundary have no mass, but they are the hardest to cover.
    n_boundary = n_points // 5
    inside = sobol_points(n_risks, max(n_points - n_boundary - n_risks - 1, 1))
    centre = np.full((1, n_risks), 1 / n_risks)
    places = np.r_[centre, inside, np.eye(n_risks), boundary_points(n_risks, n_boundary)]
    mass = np.zeros(len(places))
    mass[1 : len(inside) + 1] = surface.patch(inside).weights
    probes = np.r_[
        sobol_points(n_risks, _N_PROBES, seed=2), boundary_points(n_risks, _N_PROBES, seed=3)
    ]
    gaps = np.zeros((len(probes), len(places)))
    for sampled, probed in zip(surface.risks(places).T, surface.risks(probes).T, strict=True):
        np.maximum(gaps, sampled - probed[:, None], out=gaps)
    resolution = float(gaps.min(axis=1).max())
    return _front_at(surface, places, mass, cover_constant, resolution)


def _front_at(
    surface: Surface, places: Floats, mass: Floats, cover_constant: float, resolution: float
) -> Front:
    return Front(
        risks=np.ascontiguousarray(surface.risks(places)),
        mu=mass / mass.sum(),
        cover_constant=cover_constant,
        normals=surface.patch(places).normals,
        coordinates=surface.coordinates(places),
        resolution=resolution,
    )
