"""Smooth fronts, their samples and their limiting distribution μ. See docs/maths/density.md.

A `Shape` (in `families`) names a front, and `shape.front(n)` samples it as a `Front` (in
`sampling`). `mu` describes μ. `geometry` has the formulas of the surfaces, and `simplex` the point
sets under them.
"""

from .families import Shape, cover_constant, drawn_front, lp_front, quadratic_front
from .geometry import QuadraticSurface
from .mu import (
    area_sample,
    marginal_places,
    mu_marginal,
    points_at,
    quantile_rows,
    relative_density,
)
from .sampling import Front
from .simplex import lattice

__all__ = [
    "Front",
    "QuadraticSurface",
    "Shape",
    "area_sample",
    "cover_constant",
    "drawn_front",
    "lattice",
    "lp_front",
    "marginal_places",
    "mu_marginal",
    "points_at",
    "quadratic_front",
    "quantile_rows",
    "relative_density",
]
