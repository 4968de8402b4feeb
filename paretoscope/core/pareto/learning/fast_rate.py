"""The fast rate, simulated on the quadratic front. See docs/maths/guarantee.md.

A sample is Z = e_k with probability w_k, and the loss of a is ½‖a − Z‖². So the empirical risk is
½‖a − ŵ‖² plus a constant, with ŵ the observed shares, and the excess risk is ½‖a − w‖².
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, read_only
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.targets import hypothesis_class, mixture_weights

from .learners import DELTA, as_n, erm
from .quadratic import posterior_draws
from .risk_bound import front_solver

_REPETITIONS = 300
_CURVE_POINTS = 30_001


@dataclass(frozen=True, eq=False)
class FastRates:
    """Mean excess risks at each of `ns`, for one target and one tolerance t."""

    ns: tuple[int, ...]
    weights: Floats
    """Of exponential weights."""
    erm_at_best_t: Floats
    erm_at_t: Floats
    unlucky_w: float
    """The first weight of the target that the cover at t serves worst."""
    unlucky_erm_at_t: Floats
    limit: float
    """The limit of n times the excess of exponential weights."""
    floor: float
    """The excess at which Pareto ERM at t levels off."""
    cover_size: int
    min_t: float
    """The least t that the front's sample resolves."""

    def slope(self, excess: Floats, *, from_n: int) -> float | None:
        """The `fitted_slope` of one of the curves, `excess`, from the sample size `from_n` on."""
        first = self.ns.index(from_n)
        return fitted_slope(self.ns[first:], excess[first:])


def fast_rates(
    w: float, n_risks: int, t: float, ns: Sequence[int], *, quick: bool = False
) -> FastRates:
    """Simulate the learners at each of `ns`, on the quadratic front of `n_risks` ≥ 2 risks.

    The target is the mixture with first weight `w`, and `t` is the tolerance of the fixed cover.
    `quick` is as in `fast_weights_excess`.
    """
    unlucky = unlucky_w(n_risks, t)
    return FastRates(
        ns=tuple(ns),
        weights=np.array([fast_weights_excess(w, n_risks, n, quick=quick) for n in ns]),
        erm_at_best_t=np.array([erm_excess(w, n_risks, n, best_t(n_risks, n)) for n in ns]),
        erm_at_t=np.array([erm_excess(w, n_risks, n, t) for n in ns]),
        unlucky_w=unlucky,
        unlucky_erm_at_t=np.array([erm_excess(unlucky, n_risks, n, t) for n in ns]),
        limit=limit_constant(w, n_risks),
        floor=cover_floor(w, n_risks, t),
        cover_size=len(cover_points(n_risks, t)),
        min_t=float(_tolerances(n_risks)[0]),
    )


def fast_weights_excess(w: float, n_risks: int, n: int, *, quick: bool = False) -> float:
    """The mean excess of exponential weights after `n` samples: one point of `FastRates.weights`.

    `w` and `n_risks` are as in `fast_rates`. `quick` takes fewer draws above two risks.
    """
    if n_risks == 2:
        # One free coordinate needs few draws, which leaves time for more repetitions.
        return weights_excess(w, 2, n, repetitions=1500, n_draws=32)
    return weights_excess(w, n_risks, n, n_draws=24 if quick else 512)


def limit_constant(w: float, n_risks: int) -> float:
    """(1 − ‖w‖²)/2, to which n times the excess of exponential weights tends if no weight is 0.

    >>> limit_constant(0.5, 2)
    0.25
    """
    return float(1 - np.square(mixture_weights(w, n_risks)).sum()) / 2


@lru_cache(maxsize=1024)
def weights_excess(
    w: float, n_risks: int, n: int, *, repetitions: int = _REPETITIONS, n_draws: int = 128
) -> float:
    """The mean excess risk of exponential weights' averaged predictor, with λ = K·n."""
    if n_risks == 1:
        return 0.0
    # Few samples of few benchmarks give the same shares again and again.
    shares, times = np.unique(_shares(w, n_risks, n, repetitions), axis=0, return_counts=True)
    averaged = posterior_draws(shares, n_risks * n, n_draws).mean
    return float(np.average(_excess(averaged, w), weights=times))


@lru_cache(maxsize=2048)
def erm_excess(w: float, n_risks: int, n: int, t: float) -> float:
    """The mean excess risk of Pareto ERM over the cover at t."""
    members, shares = cover_points(n_risks, t), _shares(w, n_risks, n, _REPETITIONS)
    # By the triangle inequality, a member that is left out here is the nearest to none of the shares.
    distances = np.sqrt(_excess(members, w))
    farthest_share = np.sqrt(_excess(shares, w).max())
    members = members[distances <= distances.min() + 2 * farthest_share + 1e-9]
    empirical = np.square(members).sum(axis=1) / 2 - shares @ members.T
    chosen = erm(empirical.round(14), np.random.default_rng(0))
    return float(_excess(members, w)[chosen].mean())


def cover_floor(w: float, n_risks: int, t: float) -> float:
    """The excess risk of the cover's best member, at which Pareto ERM levels off."""
    return float(_excess(cover_points(n_risks, t), w).min())


@lru_cache(maxsize=256)
def unlucky_w(n_risks: int, t: float) -> float:
    """The first weight, in hundredths from 0.1 to 0.9, whose mixture is farthest from the cover."""
    return max((i / 100 for i in range(10, 91)), key=lambda w: cover_floor(w, n_risks, t))


def _tolerances(n_risks: int) -> Floats:
    """The ts among which `best_t` chooses. The first is the least that the front's sample resolves."""
    if n_risks <= 2:
        return np.geomspace(1e-4, 0.5, 14)
    return np.geomspace(Shape("quadratic", n_risks=n_risks).front(253).resolution, 0.5, 6)


@lru_cache(maxsize=512)
def best_t(n_risks: int, n: int) -> float:
    """The t that minimises the rate t + log(N_par(t)/δ)/n. It does not look at the target."""
    ts = _tolerances(n_risks)
    sizes = np.array([len(cover_points(n_risks, t)) for t in ts.tolist()])
    rates = ts + np.log(sizes / DELTA) / as_n(n)
    return float(ts[rates.argmin()])


@lru_cache(maxsize=256)
def cover_points(n_risks: int, t: float) -> Floats:
    """The members of a t-Pareto set of the sampled front, as points of the simplex."""
    shape = Shape("quadratic", n_risks=n_risks)
    if n_risks == 2:
        front, solver = shape.front(_CURVE_POINTS), _curve_solver()
    else:
        front, solver = hypothesis_class(shape).front, front_solver(shape)
    return read_only(front.coordinates[solver.cover(t, effort="quick").indices])


def fitted_slope(ns: Sequence[int] | Floats, excess: ArrayLike) -> float | None:
    """The least-squares slope on log–log axes, or None unless all of two or more values are above 0.

    >>> round(fitted_slope([10, 100, 1000], [0.3, 0.03, 0.003]), 6)
    -1.0
    """
    values = np.asarray(excess, dtype=float)
    if values.shape != (len(ns),):
        raise InputError("Give one excess risk for each number of samples.")
    if len(values) < 2 or not (values > 1e-20).all():
        return None
    return float(np.polyfit(np.log(ns), np.log(values), 1)[0])


@lru_cache(maxsize=1)
def _curve_solver() -> CoverSolver:
    return CoverSolver(Shape("quadratic").front(_CURVE_POINTS).risks)


def _shares(w: float, n_risks: int, n: int, repetitions: int) -> Floats:
    rng = np.random.default_rng(as_n(n))
    return rng.multinomial(n, mixture_weights(w, n_risks), size=repetitions) / n


def _excess(points: Floats, w: float) -> Floats:
    return np.asarray(np.square(points - mixture_weights(w, points.shape[1])).sum(axis=1) / 2)
