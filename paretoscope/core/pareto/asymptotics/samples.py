"""Samples of a smooth front that are fine enough to stand for it at a given t.

Below a sample's resolution N_par stops growing, only because the sample runs out of points. Callers
keep t at or above `min_resolved_t`. See docs/maths/covers.md.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.cover import CoverComparison, CoverSolver
from paretoscope.core.pareto.dominance import as_t
from paretoscope.core.pareto.fronts import Front, Shape

_CURVE_SAMPLE_SIZES = (2001, 8001, 32_001, 128_001)
_COARSE_SAMPLE_SIZE, _FINE_SAMPLE_SIZE = 600, 2000
# t must be at least this many times a sample's resolution: on a curve, on a larger front, and in a
# quick answer on a larger front.
_CURVE_MARGIN = 20
_MARGIN = 2.0
_QUICK_MARGIN = 1.6
MIN_T = 0.001
"""The smallest t for a front of one or two risks."""
_POINTS_PER_NAIVE_MEMBER = 3


@dataclass(frozen=True, eq=False)
class SampledFront:
    """A sample of a front, with the three kinds of cover on it. Indices are rows of the sample."""

    front: Front
    solver: CoverSolver

    @cached_property
    def comparison(self) -> CoverComparison:
        """The Pareto cover beside the naïve ones."""
        n_points, n_risks = self.front.risks.shape
        # Above two risks, a naïve cover of nearly the whole sample says little about the front.
        max_size = n_points // _POINTS_PER_NAIVE_MEMBER if n_risks > 2 else None
        return CoverComparison(self.solver, max_size)


def min_resolved_t(shape: Shape, *, quick: bool = False) -> float:
    """Give the least t that the finest sample of `shape` resolves, and the coarse one if `quick`.

    >>> min_resolved_t(Shape("lp", p=4))
    0.001
    """
    if shape.n_risks <= 2:
        return MIN_T
    fine = _MARGIN * shape.front(_FINE_SAMPLE_SIZE).resolution
    if not quick:
        return fine
    return max(fine, _QUICK_MARGIN * shape.front(_COARSE_SAMPLE_SIZE).resolution)


def round_up_to_grid(shape: Shape, t: float, *, quick: bool = False) -> float:
    """Raise `t` to the next gap of the sample, if `shape` is the flat front of three risks.

    All gaps of that sample are multiples of one step, so between steps its cover would be that of a
    far smaller t. Other fronts keep their t. `quick` is as in `sample_for`.

    >>> round(round_up_to_grid(Shape("lp", 1, 3), 0.03) * 62, 6)
    2.0
    """
    if shape != Shape("lp", 1, 3):
        return t
    front = shape.front(sample_size(shape, t, quick))
    n_levels = len(np.unique(front.risks[:, 0].round(9)))
    step = 1 / (n_levels - 1)
    return float(np.ceil(t / step - 1e-9) * step)


def sample_for(shape: Shape, t: float, *, quick: bool = False) -> SampledFront:
    """Give a sample of `shape` that is fine enough for covers at `t`, or else the finest there is.

    With `quick`, a coarser sample is used wherever it resolves t.

    >>> len(sample_for(Shape("quadratic"), 0.03).solver.cover(0.03).indices)
    11
    """
    n_points = sample_size(shape, as_t(t), quick)
    is_small = shape.n_risks <= 2 and n_points <= _CURVE_SAMPLE_SIZES[1]
    return _small_sample(shape, n_points) if is_small else _large_sample(shape, n_points)


def sample_size(shape: Shape, t: float, quick: bool) -> int:
    """The number of points in the sample that `sample_for` gives."""
    if shape.n_risks > 2:
        is_enough = quick and t >= _QUICK_MARGIN * shape.front(_COARSE_SAMPLE_SIZE).resolution
        return _COARSE_SAMPLE_SIZE if is_enough else _FINE_SAMPLE_SIZE
    # A member's reach falls short by about one spacing, so 1/t² points keep N_par within one.
    wanted = _CURVE_MARGIN / 2 if quick else max(_CURVE_MARGIN, 0.75 / max(t, MIN_T))
    return next((n for n in _CURVE_SAMPLE_SIZES if n * t >= wanted), _CURVE_SAMPLE_SIZES[-1])


def _sample(shape: Shape, n_points: int) -> SampledFront:
    front = shape.front(n_points)
    return SampledFront(front, CoverSolver(front.risks))


# Few large samples are kept, because the solver of each holds about 30 MB.
_small_sample = lru_cache(maxsize=32)(_sample)
_large_sample = lru_cache(maxsize=6)(_sample)
