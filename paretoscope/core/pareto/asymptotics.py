"""How covers behave as t falls. See docs/maths/covers.md and docs/maths/density.md.

A smooth front is covered through a sample. Below the sample's resolution N_par stops growing, only
because the sample runs out of points, so callers keep t at or above `min_resolved_t`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, read_only, with_read_only_arrays
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.set_cover.heuristics import greedy_cover, shrink_cover
from paretoscope.core.pareto.set_cover.search import SearchLimits, smallest_cover

from .cover import Cover, CoverComparison, CoverSolver
from .dominance import Tolerance, as_t, gap_table
from .fronts import Front, Shape, cover_constant
from .mu import marginal_places, mu_marginal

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
_MAX_COUNTABLE = 60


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
    front = shape.front(_sample_size(shape, t, quick))
    n_levels = len(np.unique(front.risks[:, 0].round(9)))
    step = 1 / (n_levels - 1)
    return float(np.ceil(t / step - 1e-9) * step)


def sample_for(shape: Shape, t: float, *, quick: bool = False) -> SampledFront:
    """Give a sample of `shape` that is fine enough for covers at `t`, or else the finest there is.

    With `quick`, a coarser sample is used wherever it resolves t.

    >>> len(sample_for(Shape("quadratic"), 0.03).solver.cover(0.03).indices)
    11
    """
    n_points = _sample_size(shape, as_t(t), quick)
    is_small = shape.n_risks <= 2 and n_points <= _CURVE_SAMPLE_SIZES[1]
    return _small_sample(shape, n_points) if is_small else _large_sample(shape, n_points)


def _sample_size(shape: Shape, t: float, quick: bool) -> int:
    """The number of points in the sample that `sample_for` gives."""
    if shape.n_risks > 2:
        is_enough = quick and t >= _QUICK_MARGIN * shape.front(_COARSE_SAMPLE_SIZE).resolution
        return _COARSE_SAMPLE_SIZE if is_enough else _FINE_SAMPLE_SIZE
    # A member's reach falls short by about one spacing, so 1/t² points keep N_par within one.
    wanted = _CURVE_MARGIN / 2 if quick else max(_CURVE_MARGIN, 0.75 / max(t, MIN_T))
    return next((n for n in _CURVE_SAMPLE_SIZES if n * t >= wanted), _CURVE_SAMPLE_SIZES[-1])


class _CurveSolver(CoverSolver):
    """Of a curve's smallest covers, a short one is that with the least radius.

    The one with the best mean risk puts all its slack at the bend, where two members then coincide.
    """

    def cover(self, t: float, *, effort: Effort = "normal") -> Cover:
        found = super().cover(t, effort=effort)
        if len(found.indices) > _MAX_COUNTABLE:
            return found
        tightest = self.best(len(found.indices))
        return replace(found, indices=tightest.indices, radius=tightest.radius)


def _sample(shape: Shape, n_points: int) -> SampledFront:
    front = shape.front(n_points)
    return SampledFront(front, (_CurveSolver if shape.n_risks == 2 else CoverSolver)(front.risks))


# Few large samples are kept, because the solver of each may hold 30 MB.
_small_sample = lru_cache(maxsize=32)(_sample)
_large_sample = lru_cache(maxsize=6)(_sample)


# N_par, the size of a smallest cover: as found, and as predicted for t → 0.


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
        sizes = _sweep_sizes(shape.front(_sample_size(shape, ts[0], quick)).risks, ts)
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
        risks = shape.front(_sample_size(shape, t, quick)).risks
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


# How covers approach μ and the predicted size.


MAX_T = 0.7
"""The largest t on a curve of `convergence`."""


@dataclass(frozen=True, eq=False)
class LimitComparison:
    """A cover of a smooth front at `t`, beside what the limit says of it.

    `places` are its members on the axis of `mu_marginal`, and `distance` their Kolmogorov distance
    from μ. `scaled_size` is t^(K−1) times their number. `limit` is where that tends for minimal
    covers, or a lower bound on it unless `is_limit_known`; `predicted_size` is the size it implies.
    """

    t: float
    front: Front
    cover: Cover
    places: Floats
    distance: float
    scaled_size: float
    limit: float
    is_limit_known: bool
    predicted_size: float


@dataclass(frozen=True, eq=False)
class Convergence:
    """The distances and scaled sizes of `compare_with_limit` at each of `ts`."""

    ts: Floats
    distances: Floats
    scaled_sizes: Floats


def compare_with_limit(shape: Shape, t: float, *, quick: bool = False) -> LimitComparison:
    """Cover `shape`, of two or more risks, at `t` or else at the least t that its samples resolve.

    `quick` allows a coarser sample and a shorter search.
    """
    t = max(t, min_resolved_t(shape))
    sample = sample_for(shape, t, quick=quick)
    cover = sample.solver.cover(t, effort="quick" if quick else "normal")
    places = marginal_places(sample.front)[cover.indices]
    predicted, scale = predicted_size(shape, t), t ** (shape.n_risks - 1)
    return LimitComparison(
        t=t,
        front=sample.front,
        cover=cover,
        places=places,
        distance=mu_marginal(shape).distance(places),
        scaled_size=scale * len(places),
        limit=scale * predicted,
        is_limit_known=shape.n_risks <= 3,
        predicted_size=predicted,
    )


@lru_cache(maxsize=128)
def convergence(shape: Shape) -> Convergence:
    """Compare quick covers of `shape` with the limit, at geometrically spaced values of t."""
    low = min(max(MIN_T, min_resolved_t(shape)), MAX_T)
    ts = np.geomspace(low, MAX_T, 12 if shape.n_risks == 2 else 5)
    steps = [compare_with_limit(shape, float(t), quick=True) for t in ts]
    return Convergence(
        read_only(np.array([step.t for step in steps])),
        read_only(np.array([step.distance for step in steps])),
        read_only(np.array([step.scaled_size for step in steps])),
    )


# What a table has in place of a limit: covers that fill up its front as t falls.


@dataclass(frozen=True, eq=False)
class CoverSeries:
    """A table's quick cover at each of `ts`, and its distance from the table's whole front."""

    ts: Floats
    members: tuple[Indices, ...]
    distances: Floats


def cover_series(solver: CoverSolver, ts: ArrayLike) -> CoverSeries:
    """Cover the table of `solver` at each of `ts`."""
    tolerances = np.array(ts, dtype=float)
    members = tuple(solver.cover(float(t), effort="quick").indices for t in tolerances)
    return CoverSeries(
        tolerances, members, np.array([front_distance(solver, rows) for rows in members])
    )


def front_distance(solver: CoverSolver, rows: Indices) -> float:
    """Give the largest Kolmogorov distance, over the risks, from `rows` to the front of `solver`.

    >>> front_distance(CoverSolver([[0, 3], [1, 2], [2, 1], [3, 0]]), np.array([1, 2]))
    0.25
    """
    whole, part = np.sort(solver.risks[solver.distinct].T), np.sort(solver.risks[rows].T)

    def share_up_to(values: Floats, levels: Floats) -> Floats:
        return np.asarray(np.searchsorted(values, levels, side="right") / len(values))

    return max(
        float(np.abs(share_up_to(some, every) - share_up_to(every, every)).max())
        for some, every in zip(part, whole, strict=True)
    )


def solvers_on_first_columns(
    solver: CoverSolver, counts: Iterable[int], *, order: Indices | None = None
) -> list[CoverSolver]:
    """For each of `counts`, a solver of the table of `solver` on that many of its first columns.

    Only the front's rows are kept where columns are left out, since no other row can be needed.
    `order` lists the columns from first to last, if the solver has them in another order.
    """
    front = solver.risks[solver.distinct]
    if order is not None:
        front = front[:, order]
    n_risks = front.shape[1]
    return [solver if count == n_risks else CoverSolver(front[:, :count]) for count in counts]
