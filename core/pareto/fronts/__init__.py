"""Smooth fronts, their trade-offs and their limiting distribution μ."""

from .density import (
    LEAST_T,
    MOST_T,
    Approach,
    Convergence,
    Ladder,
    approach,
    convergence,
    front_distance,
    table_ladder,
)
from .density_law import balance, law_of, spots
from .families import Front, Shape, cover_constant, drawn_front, lp_front, quadratic_front
from .geometry import QuadraticSurface
from .simplex import lattice
from .tradeoffs import Relations, gain_to_loss, is_proper, model_space, proper_shares, relations

__all__ = [
    "LEAST_T",
    "MOST_T",
    "Approach",
    "Convergence",
    "Front",
    "Ladder",
    "QuadraticSurface",
    "Relations",
    "Shape",
    "approach",
    "balance",
    "convergence",
    "cover_constant",
    "drawn_front",
    "front_distance",
    "gain_to_loss",
    "is_proper",
    "lattice",
    "law_of",
    "lp_front",
    "model_space",
    "proper_shares",
    "quadratic_front",
    "relations",
    "spots",
    "table_ladder",
]
