"""The three families of smooth front, and their cover constants. See docs/maths/density.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Literal

import numpy as np

from paretoscope.core.arguments import as_real
from paretoscope.core.errors import InputError

from .geometry import DrawnCurve, LpSurface, QuadraticSurface, Surface, chord_weights
from .sampling import FINE_GRID, Front, curve_points, sample_curve, sample_simplex, sample_triangle
from .simplex import sobol_points

Family = Literal["lp", "quadratic", "drawn"]

_DEFAULT_POINTS = 401
# Outside this range neighbouring points round to the same risk.
_MIN_P, _MAX_P = 0.4, 50.0
_MAX_RISKS = 32
_MAX_POINTS = 200_000

_INTEGRATION_POINTS = {"lp": 2**13, "quadratic": 2**16}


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
        return float(chord_weights(curve_points(_curve_of(shape), FINE_GRID)).sum())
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
        return sample_curve(_curve_of(shape), n_points, constant)
    if shape.n_risks == 3:
        return sample_triangle(surface_of(shape), n_points, constant)
    return sample_simplex(surface_of(shape, follow_mu=True), shape.n_risks, n_points, constant)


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
