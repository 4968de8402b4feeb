"""The record of a sampled front, and how a front of two, three or more risks is sampled."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.readonly import with_read_only_arrays

from .geometry import DrawnCurve, QuadraticSurface, Surface, chord_weights
from .simplex import boundary_points, lattice, sobol_points

FINE_GRID = np.linspace(0, 1, 2049)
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
    >>> from paretoscope.core import lp_front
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


def curve_points(curve: Surface | DrawnCurve, along: Floats) -> Floats:
    """The risks of a front of two risks, at parameters `along` from 0 to 1."""
    if isinstance(curve, DrawnCurve):
        return curve.risks(along)
    return curve.risks(np.array([1 - along, along]).T)


def sample_curve(curve: Surface | DrawnCurve, n_points: int, cover_constant: float) -> Front:
    """Sample two risks evenly in arc length, or evenly in its parameter for the quadratic front."""
    # The even places are the points. The odd ones are the borders of the stretches they stand for.
    along = np.linspace(0, 1, 2 * n_points - 1)
    if not isinstance(curve, QuadraticSurface):
        chords = np.diff(curve_points(curve, FINE_GRID), axis=0)
        arc = np.r_[0, np.hypot(*chords.T).cumsum()]
        along = np.interp(along, arc / arc[-1], FINE_GRID)
    path = curve_points(curve, along)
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


def sample_triangle(surface: Surface, n_points: int, cover_constant: float) -> Front:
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


def sample_simplex(surface: Surface, n_risks: int, n_points: int, cover_constant: float) -> Front:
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
