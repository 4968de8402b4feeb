"""Point sets on the simplex, from which fronts with three or more risks are sampled."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log2

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.readonly import read_only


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
