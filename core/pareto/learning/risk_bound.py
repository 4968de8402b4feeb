"""The explicit bound on Pareto ERM's excess risk. See docs/maths/guarantee.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import CoverSolver, EuclideanCovers
from paretoscope.core.pareto.dominance import as_t
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.monotonicity import (
    Target,
    hypothesis_class,
    target_study,
    upper_modulus,
)

from .learners import DELTA


@dataclass(frozen=True, eq=False)
class Bound:
    """ω̄(t) + √(2·log(2N/δ)/n) at each of the rising `ts`, for covers of N = `sizes` models."""

    ts: Floats
    approximation: Floats
    sizes: Floats
    estimation: Floats

    @property
    def total(self) -> Floats:
        return self.approximation + self.estimation

    @property
    def best(self) -> int:
        """The place in `ts` of the lowest bound."""
        return int(self.total.argmin())


@dataclass(frozen=True, eq=False)
class Guarantee:
    """All of the bound that does not depend on n: ω̄, and two kinds of cover of radius t.

    `is_minimal` says that every Pareto cover is proved smallest; the bound holds either way.
    `one_benchmark` is ω̄(0) when only the first benchmark is known, the whole bound in that case.
    """

    ts: Floats
    modulus: Floats
    pareto_sizes: Floats
    euclidean_sizes: Floats
    is_minimal: bool
    one_benchmark: float
    n_risks: int

    def pareto(self, n: int, *, delta: float = DELTA) -> Bound:
        return self._bound(self.pareto_sizes, n, delta)

    def euclidean(self, n: int, *, delta: float = DELTA) -> Bound:
        return self._bound(self.euclidean_sizes, n, delta)

    def _bound(self, sizes: Floats, n: int, delta: float) -> Bound:
        # One benchmark leaves one model at every t, and so nothing to estimate.
        estimation = estimation_term(sizes, n, delta=delta) * (self.n_risks > 1)
        return Bound(self.ts, self.modulus, sizes, estimation)


def estimation_term(n_models: ArrayLike, n: int, *, delta: float = DELTA) -> Floats:
    """√(2·log(2N/δ)/n): what ERM over N models can lose to the best of them, for losses in [0, 1].

    >>> round(float(estimation_term(5, 100)), 2)
    0.33
    """
    sizes = np.asarray(n_models, dtype=float)
    if not (sizes >= 1).all() or not 0 < delta < 1:
        raise InputError("The bound needs at least one model, and δ strictly between 0 and 1.")
    return np.asarray(np.sqrt(2 * np.log(2 * sizes / delta) / as_n(n)))


def mixture_rate(n_risks: int, ns: ArrayLike) -> Floats:
    """√(K/n), the order of Mansour et al.'s bound for mixtures. Its constant is left out."""
    return np.asarray(np.sqrt(n_risks / np.asarray(ns, dtype=float)))


def guarantee(target: Target, ts: Iterable[float]) -> Guarantee:
    """SearchLimits out the bound's parts at each of `ts`, on the target's hypothesis class.

    >>> found = guarantee(Target(Shape("lp", p=4)), [0.03])
    >>> found.pareto_sizes, found.pareto(1000).total.round(2)
    (array([7.]), array([0.12]))
    """
    rising = np.unique([as_t(t) for t in ts])
    if not len(rising):
        raise InputError("Give at least one tolerance t.")
    solver = front_solver(target.shape)
    covers = [solver.cover(t, effort="quick") for t in rising.tolist()]
    euclidean = _euclidean_covers(target.shape).sizes(rising)
    risks = hypothesis_class(target.shape).risks
    return Guarantee(
        rising,
        target_study(target).upper(rising),
        np.array([len(cover.indices) for cover in covers], dtype=float),
        np.nan_to_num(euclidean, nan=len(solver.distinct)),
        all(cover.is_optimal for cover in covers),
        upper_modulus(risks[:, :1], target(risks))(0.0),
        target.shape.n_risks,
    )


@lru_cache(maxsize=16)
def front_solver(shape: Shape) -> CoverSolver:
    """Covers of the front points of `hypothesis_class(shape)`, which are its first rows."""
    return CoverSolver(hypothesis_class(shape).front.risks)


def as_n(n: int) -> int:
    """Return a number of target samples, or raise `InputError`."""
    if isinstance(n, bool) or not isinstance(n, Integral) or n < 1:
        raise InputError(f"The number of samples n must be a whole number, 1 or more, not {n!r}.")
    return int(n)


@lru_cache(maxsize=16)
def _euclidean_covers(shape: Shape) -> EuclideanCovers:
    return EuclideanCovers(front_solver(shape))
