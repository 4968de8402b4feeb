"""N_par, the size of a smallest cover of a smooth front: as found, and as predicted for t → 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import Tolerance, as_t, gap_table
from paretoscope.core.pareto.fronts import Shape, cover_constant
from paretoscope.core.pareto.readonly import with_read_only_arrays
from paretoscope.core.pareto.set_cover import (
    SearchLimits,
    greedy_cover,
    shrink_cover,
    smallest_cover,
)

from .samples import min_resolved_t, sample_size

_SEARCH_LIMITS = SearchLimits(max_exact_sets=0, nodes=0, steps=500, rounds=12)
_QUICK_STEPS = 30


@dataclass(frozen=True)
class SizeCurve:
    """The size of the best cover found at each of the rising `ts`, and a size that none is below.

    Both are about the sample. They are equal for one or two risks.
    """

    ts: Floats
    sizes: Indices
    bounds: Indices


def size_curve(shape: Shape, ts: Iterable[float], *, quick: bool = False) -> SizeCurve:
    """Find N_par of `shape` at each of `ts` that its sample resolves. Sizes never grow with t.

    Above two risks each point gets a short search, so `CoverSolver` may find a smaller cover.
    `quick` allows a coarser sample and a shorter search, and then proves no useful bound.

    >>> size_curve(Shape("quadratic"), [0.0, 0.03, 0.11]).sizes
    array([11,  3])
    """
    least = min_resolved_t(shape)
    return _size_curve(shape, tuple(sorted({t for t in map(as_t, ts) if t >= least})), quick)


def sizes_at(shapes: Iterable[Shape], t: float, *, quick: bool = False) -> Floats:
    """Give N_par of each of `shapes` at `t`, or NaN where its sample does not resolve t.

    `quick` is as in `size_curve`.
    """
    curves = (size_curve(shape, [t], quick=quick) for shape in shapes)
    return np.array(
        [curve.sizes[0] if len(curve.sizes) else np.nan for curve in curves], dtype=float
    )


def size_rate(n_risks: int, t: float) -> float:
    """Give (1/t)^(K−1) for K = `n_risks`: the rate at which N_par grows, whatever the shape."""
    return float(t ** (1 - n_risks))


def predicted_size(shape: Shape, t: float) -> float:
    """Give θ·C / t^(K−1), which N_par of `shape` approaches as `t` falls to 0.

    Above three risks θ is unknown, and is taken as 1.

    >>> round(predicted_size(Shape("lp", p=1), 0.02), 6)
    25.0
    """
    theta = 1.5 if shape.n_risks == 3 else 1.0
    return float(theta * cover_constant(shape) / t ** (shape.n_risks - 1))


@lru_cache(maxsize=16)
def hardest_p(n_risks: int) -> float:
    """Give the p at which the ℓp front of `n_risks` risks has its largest cover constant.

    >>> round(hardest_p(2), 2)
    1.0
    """
    # SciPy's optimisers take a noticeable time to load.
    from scipy.optimize import minimize_scalar

    def objective(p: float) -> float:
        return float(-np.log(cover_constant(Shape("lp", p, n_risks))))

    return float(minimize_scalar(objective, bounds=(0.6, 4.0), options={"xatol": 2e-3}).x)


def hardest_shape(n_risks: int) -> Shape:
    """Give the ℓp front of `n_risks` risks that needs the most models as t → 0."""
    return Shape("lp", round(hardest_p(max(n_risks, 2)), 2), n_risks)


@lru_cache(maxsize=4096)
def _size_curve(shape: Shape, ts: tuple[float, ...], quick: bool) -> SizeCurve:
    if not ts or shape.n_risks == 1:
        sizes = np.ones(len(ts), dtype=np.intp)
    elif shape.n_risks == 2:
        sizes = _sweep_sizes(shape.front(sample_size(shape, ts[0], quick)).risks, ts)
    else:
        return with_read_only_arrays(_searched_sizes(shape, ts, quick))
    return with_read_only_arrays(SizeCurve(np.array(ts), sizes, bounds=sizes))


def _sweep_sizes(risks: Floats, ts: tuple[float, ...]) -> Indices:
    """Count the members of the exact two-risk sweep, for all of `ts` at once."""
    x, y = np.ascontiguousarray(risks[:, 0]), -risks[:, 1]
    reach = np.array(ts) * (1 + 1e-10)
    first, sizes = np.zeros(len(ts), dtype=np.intp), np.zeros(len(ts), dtype=np.intp)
    while (first < len(x)).any():
        sizes += first < len(x)
        member = x.searchsorted(x.take(first, mode="clip") + reach, "right") - 1
        first = y.searchsorted(y[member] + reach, "right")
    return sizes


def _searched_sizes(shape: Shape, ts: tuple[float, ...], quick: bool) -> SizeCurve:
    tables: dict[int, Floats] = {}
    sizes, bounds = [], []
    for t in ts:
        risks = shape.front(sample_size(shape, t, quick)).risks
        if len(risks) not in tables:
            tables[len(risks)] = gap_table(risks, risks)
        covers = tables[len(risks)] <= Tolerance(risks).reach(t)
        if quick:
            cover = greedy_cover(covers)
            size = len(shrink_cover(covers, cover, goal=2, steps=_QUICK_STEPS) or cover)
            bound = min(size, 2)
        else:
            found = smallest_cover(covers, _SEARCH_LIMITS)
            size, bound = len(found.sets), found.bound
        sizes.append(size)
        bounds.append(bound)
    # A cover serves every larger t, and a bound every smaller one.
    return SizeCurve(
        np.array(ts), np.minimum.accumulate(sizes), np.maximum.accumulate(bounds[::-1])[::-1]
    )
