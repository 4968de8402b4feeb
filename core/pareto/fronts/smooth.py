"""Covers of a smooth front, through samples fine enough to stand for it.

Below a sample's resolution N_par stops growing, only because the sample runs out of points. Nothing
here reports a size from that range. See docs/maths/covers.md.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.cover import CoverComparison, CoverSolver
from paretoscope.core.pareto.dominance import Tolerance, as_t, gap_table
from paretoscope.core.pareto.set_cover import (
    SearchLimits,
    greedy_cover,
    shrink_cover,
    smallest_cover,
)

from .families import Front, Shape, cover_constant

_LINE_SAMPLES = (2001, 8001, 32_001, 128_001)
_COARSE, _FINE = 600, 2000
# How many times a sample's resolution t must be: on a line, above, and in a quick answer above.
_LINE_MARGIN, _MARGIN, _QUICK_MARGIN = 20, 2.0, 1.6
_LEAST_ON_LINE = 0.001
_CURVE_WORK = SearchLimits(max_exact_sets=0, nodes=0, steps=500, rounds=12)
_QUICK_STEPS = 30
_SAMPLE_PER_MEMBER = 3


@dataclass(frozen=True, eq=False)
class SampledFront:
    """A sample of a front, with the three kinds of cover on it. Indices are rows of the sample."""

    front: Front
    solver: CoverSolver

    @cached_property
    def contest(self) -> CoverComparison:
        """Above two risks a naïve cover near the sample's own size would be an artefact too."""
        n_points, n_risks = self.front.risks.shape
        return CoverComparison(self.solver, n_points // _SAMPLE_PER_MEMBER if n_risks > 2 else None)


@dataclass(frozen=True)
class SizeCurve:
    """The size of the best cover found at each of the rising `ts`, and a size that none is below.

    Both are about the sample. They are equal for one or two risks.
    """

    ts: Floats
    sizes: Indices
    bounds: Indices


def least_t(shape: Shape, *, quick: bool = False) -> float:
    """Give the smallest t that the finest sample resolves or, if `quick`, the coarse one too.

    >>> least_t(Shape("lp", p=4))
    0.001
    """
    if shape.n_risks <= 2:
        return _LEAST_ON_LINE
    least = _MARGIN * shape.front(_FINE).resolution
    return max(least, _QUICK_MARGIN * shape.front(_COARSE).resolution) if quick else least


def whole_steps(shape: Shape, t: float, *, quick: bool = False) -> float:
    """Raise t to the next gap of the sample, on the one front whose gaps are all multiples of a step.

    That is the flat front of three risks. Between steps its cover would be that of a far smaller t.

    >>> round(whole_steps(Shape("lp", 1, 3), 0.03) * 62, 6)
    2.0
    """
    if shape != Shape("lp", 1, 3):
        return t
    step = 1 / (len(np.unique(shape.front(_n_points(shape, t, quick)).risks[:, 0].round(9))) - 1)
    return float(np.ceil(t / step - 1e-9) * step)


def sampled(shape: Shape, t: float, *, quick: bool = False) -> SampledFront:
    """Give a sample fine enough for covers at `t`, or the finest if `t` is below `least_t`.

    >>> len(sampled(Shape("quadratic"), 0.03).solver.cover(0.03).indices)
    11
    """
    n_points = _n_points(shape, as_t(t), quick)
    is_small = shape.n_risks <= 2 and n_points <= _LINE_SAMPLES[1]
    return (_small_sample if is_small else _large_sample)(shape, n_points)


def size_curve(shape: Shape, ts: Iterable[float], *, quick: bool = False) -> SizeCurve:
    """Find N_par at each of `ts` that is at least `least_t`. Its sizes never grow with t.

    Above two risks each point gets a short search, so `CoverSolver` may find a smaller cover.

    >>> size_curve(Shape("quadratic"), [0.0, 0.03, 0.11]).sizes
    array([11,  3])
    """
    least = least_t(shape)
    return _size_curve(shape, tuple(sorted({t for t in map(as_t, ts) if t >= least})), quick)


def predicted_size(shape: Shape, t: float) -> float:
    """Give θ·C / t^(K−1), which N_par approaches as t → 0. Above three risks θ is taken as 1.

    >>> round(predicted_size(Shape("lp", p=1), 0.02), 6)
    25.0
    """
    theta = 1.5 if shape.n_risks == 3 else 1.0
    return float(theta * cover_constant(shape) / t ** (shape.n_risks - 1))


@lru_cache(maxsize=16)
def hardest_p(n_risks: int) -> float:
    """Give the p at which the ℓp front has its largest cover constant.

    >>> round(hardest_p(2), 2)
    1.0
    """
    # SciPy's optimisers take a noticeable time to load.
    from scipy.optimize import minimize_scalar

    def ease(p: float) -> float:
        return float(-np.log(cover_constant(Shape("lp", p, n_risks))))

    return float(minimize_scalar(ease, bounds=(0.6, 4.0), options={"xatol": 2e-3}).x)


def _n_points(shape: Shape, t: float, quick: bool) -> int:
    if shape.n_risks > 2:
        is_enough = quick and t >= _QUICK_MARGIN * shape.front(_COARSE).resolution
        return _COARSE if is_enough else _FINE
    # A member's reach falls short by about one spacing, so 1/t² points keep N_par within one.
    wanted = _LINE_MARGIN / 2 if quick else max(_LINE_MARGIN, 0.75 / max(t, _LEAST_ON_LINE))
    return next((n for n in _LINE_SAMPLES if n * t >= wanted), _LINE_SAMPLES[-1])


def _sample(shape: Shape, n_points: int) -> SampledFront:
    front = shape.front(n_points)
    return SampledFront(front, CoverSolver(front.risks))


# A large sample's solver holds about 30 MB.
_small_sample = lru_cache(maxsize=32)(_sample)
_large_sample = lru_cache(maxsize=6)(_sample)


@lru_cache(maxsize=4096)
def _size_curve(shape: Shape, ts: tuple[float, ...], quick: bool) -> SizeCurve:
    if not ts or shape.n_risks == 1:
        sizes = bounds = np.ones(len(ts), dtype=np.intp)
    elif shape.n_risks == 2:
        sizes = bounds = _line_sizes(shape.front(_n_points(shape, ts[0], quick)).risks, ts)
    else:
        sizes, bounds = _searched_sizes(shape, ts, quick)
    curve = SizeCurve(np.array(ts), sizes, bounds)
    for array in vars(curve).values():
        array.setflags(write=False)
    return curve


def _line_sizes(risks: Floats, ts: tuple[float, ...]) -> Indices:
    """The exact sweep, counting only, for all the tolerances at once."""
    x, y = np.ascontiguousarray(risks[:, 0]), -risks[:, 1]
    reach = np.array(ts) * (1 + 1e-10)
    first, sizes = np.zeros(len(ts), dtype=np.intp), np.zeros(len(ts), dtype=np.intp)
    while (waiting := first < len(x)).any():
        sizes += waiting
        member = x.searchsorted(x.take(first, mode="clip") + reach, "right") - 1
        first = y.searchsorted(y[member] + reach, "right")
    return sizes


def _searched_sizes(shape: Shape, ts: tuple[float, ...], quick: bool) -> tuple[Indices, Indices]:
    tables: dict[int, Floats] = {}
    sizes, bounds = [], []
    for t in ts:
        risks = shape.front(_n_points(shape, t, quick)).risks
        if len(risks) not in tables:
            tables[len(risks)] = gap_table(risks, risks)
        covers = tables[len(risks)] <= Tolerance(risks).reach(t)
        if quick:
            cover = greedy_cover(covers)
            size = len(shrink_cover(covers, cover, goal=2, steps=_QUICK_STEPS) or cover)
            bound = min(size, 2)
        else:
            found = smallest_cover(covers, _CURVE_WORK)
            size, bound = len(found.sets), found.bound
        sizes.append(size)
        bounds.append(bound)
    # A cover serves every larger t, and a bound every smaller one.
    return np.minimum.accumulate(sizes), np.maximum.accumulate(bounds[::-1])[::-1]
