"""The explicit bound on Pareto ERM's excess risk. See docs/maths/guarantee.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import CoverSolver, EuclideanCovers
from paretoscope.core.pareto.dominance import as_t
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.monotonicity import upper_modulus
from paretoscope.core.pareto.targets import Target, hypothesis_class, target_study

from .learners import DELTA, as_n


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

    @property
    def lowest(self) -> float:
        """The bound at the best t."""
        return float(self.total.min())


@dataclass(frozen=True, eq=False)
class Guarantee:
    """The parts of the bound that do not depend on n: ω̄, and two kinds of cover of radius t.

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

    @property
    def single_model_bound(self) -> float | None:
        """ω̄ at the first t that one model covers, if there is one. That model needs no samples."""
        bounds = self.modulus[self.pareto_sizes == 1]
        return float(bounds[0]) if len(bounds) else None

    def pareto(self, n: int, *, delta: float = DELTA) -> Bound:
        """The bound for `n` samples and Pareto covers. It fails with chance at most `delta`."""
        return self._bound(self.pareto_sizes, n, delta)

    def euclidean(self, n: int) -> Bound:
        """The same bound as `pareto`, for Euclidean covers."""
        return self._bound(self.euclidean_sizes, n, DELTA)

    def _bound(self, sizes: Floats, n: int, delta: float) -> Bound:
        estimation = estimation_term(sizes, n, delta=delta)
        if self.n_risks == 1:
            # One benchmark leaves one model at every t, and so nothing to estimate.
            estimation = np.zeros_like(estimation)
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


def mixture_bound(ts: ArrayLike, sizes: ArrayLike, n: int) -> Bound:
    """The bound that holds for every mixture, since ω̄(t) ≤ t for each.

    `sizes` are those of the covers at the rising `ts`, and `n` is the number of samples.

    >>> mixture_bound([0.1], [5], 100).total.round(2)
    array([0.43])
    """
    rising, counts = np.asarray(ts, dtype=float), np.asarray(sizes, dtype=float)
    return Bound(rising, rising, counts, estimation_term(counts, n))


def mixture_rate(n_risks: int, ns: ArrayLike) -> Floats:
    """√(K/n) for K = `n_risks` at each of `ns`: the order of Mansour et al.'s bound for mixtures."""
    return np.asarray(np.sqrt(n_risks / np.asarray(ns, dtype=float)))


def guarantee(target: Target, ts: Iterable[float]) -> Guarantee:
    """Work out the bound's parts at each of `ts`, on the hypothesis class of `target`.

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
        ts=rising,
        modulus=target_study(target).upper(rising),
        pareto_sizes=np.array([len(cover.indices) for cover in covers], dtype=float),
        euclidean_sizes=np.nan_to_num(euclidean, nan=len(solver.distinct)),
        is_minimal=all(cover.is_optimal for cover in covers),
        one_benchmark=upper_modulus(risks[:, :1], target(risks))(0.0),
        n_risks=target.shape.n_risks,
    )


@lru_cache(maxsize=16)
def front_solver(shape: Shape) -> CoverSolver:
    """Covers of the front points of `hypothesis_class(shape)`, which are its first rows."""
    return CoverSolver(hypothesis_class(shape).front.risks)


@lru_cache(maxsize=16)
def _euclidean_covers(shape: Shape) -> EuclideanCovers:
    return EuclideanCovers(front_solver(shape))
