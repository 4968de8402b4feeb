"""The models on which a target is tried: points of a smooth front, and some behind it."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.fronts import Front, Shape, lattice
from paretoscope.core.pareto.readonly import read_only

# These are distances behind the front, along (1, …, 1).
_OFFSETS = (0.05, 0.1, 0.15, 0.2)
_CENTRE_OFFSET = 0.25
_PATCH_OFFSET = 0.1

_N_MOVED = 15
# A triangular grid holds the front's midpoint if its side is a multiple of three.
_LATTICE_STEPS = 21
_FRONT_POINTS = {3: (_LATTICE_STEPS + 1) * (_LATTICE_STEPS + 2) // 2}


@dataclass(frozen=True, eq=False)
class HypothesisClass:
    """The points of `front`, followed by copies of a few that are worse on every benchmark.

    `bases` gives, for each row of `risks`, the front point that it is or was moved back from.
    """

    front: Front
    risks: Floats
    bases: Indices
    midpoint: int

    @property
    def centre(self) -> Floats:
        """z: the front's midpoint, moved back along (1, …, 1)."""
        return self.risks[self.midpoint] + _CENTRE_OFFSET / sqrt(self.risks.shape[1])

    @property
    def patch_centre(self) -> Floats:
        return self.risks[self.midpoint] + _PATCH_OFFSET / sqrt(self.risks.shape[1])

    @property
    def patch_radius(self) -> float:
        """It is small enough that the midpoint dominates the whole patch, which so misses the front."""
        return 0.95 * _PATCH_OFFSET / sqrt(self.risks.shape[1])

    @property
    def triangles(self) -> Indices:
        """For three risks, the triples of front points that tile the surface."""
        return lattice(_LATTICE_STEPS).cells


@lru_cache(maxsize=64)
def hypothesis_class(shape: Shape) -> HypothesisClass:
    """About 200 points of the front `shape`, and 15 of them each moved back by four distances.

    >>> hypothesis_class(Shape("lp", p=4)).risks.shape
    (261, 2)
    """
    n_risks = shape.n_risks
    front = shape.front(_FRONT_POINTS.get(n_risks, 201))
    n_front = len(front.risks)
    if n_risks == 2:
        midpoint, moved = n_front // 2, np.linspace(0, n_front - 1, _N_MOVED).round().astype(int)
    else:
        midpoint = int(np.ptp(front.coordinates, axis=1).argmin())
        moved = _farthest_points(front.risks, midpoint)
    behind = [front.risks[moved] + offset / sqrt(n_risks) for offset in _OFFSETS]
    risks = np.vstack([front.risks, *behind])
    bases = np.r_[np.arange(n_front), np.tile(moved, len(_OFFSETS))]
    return HypothesisClass(front, read_only(risks), read_only(bases), midpoint)


def _farthest_points(points: Floats, first: int) -> Indices:
    chosen, distances = [first], np.full(len(points), np.inf)
    while len(chosen) < min(_N_MOVED, len(points)):
        distances = np.minimum(distances, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(distances.argmax()))
    return np.array(chosen, dtype=np.intp)
