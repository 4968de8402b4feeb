"""How far each candidate is behind the best in the target, and what n samples make of that."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtri

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import SCM, Subset, as_subsets

ALPHA = 0.05
REGIMES = {
    0: "no candidate passes the guard",
    1: "the best candidate is found",
    2: "a near-tie costs only its margin",
    3: "only aggregation's rate is promised",
}


@dataclass(frozen=True, eq=False)
class Regime:
    """What n target samples can do with a margin structure, up to constants.

    `number` is a key of `REGIMES`. `accepted` marks the candidates that the guard would pass, and
    `threshold` is τ = σ²·log max(|H_acc|, 2)/n. `proviso_holds` says that the best candidate's own
    excess is below τ, without which the talk's statements do not apply.
    """

    number: int
    threshold: float
    accepted: NDArray[np.bool_]
    proviso_holds: bool

    @property
    def words(self) -> str:
        return REGIMES[self.number]


@dataclass(frozen=True, eq=False)
class MarginStructure:
    """`risks` and `margins` are in the order of `subsets`; the best has margin 0.

    `distinct` marks the first subset of each different predictor.
    """

    subsets: tuple[Subset, ...]
    risks: Floats
    margins: Floats
    best_linear_risk: float
    distinct: NDArray[np.bool_]
    dimension: int

    @cached_property
    def ladder(self) -> NDArray[np.intp]:
        """The distinct candidates, best first."""
        order = np.argsort(self.risks.round(12), kind="stable")
        return order[self.distinct[order]]

    @property
    def best(self) -> int:
        """The place of I* in `subsets`."""
        return int(self.ladder[0])

    @property
    def best_excess(self) -> float:
        return max(float(self.risks[self.best]) - self.best_linear_risk, 0.0)

    def margin(self, rank: int) -> float:
        """Δ_(rank) among the other predictors; infinite if there are not so many."""
        return float(self.margins[self.ladder[rank]]) if rank < len(self.ladder) else math.inf

    def regime(self, n: int) -> Regime:
        """The regime at n samples, of which the guard takes half."""
        half, d, noise = (
            n // 2 if isinstance(n, Integral) else 0,
            self.dimension,
            self.best_linear_risk,
        )
        if half <= d:
            raise InputError(f"The guard needs a whole number n of at least {2 * d + 2}, not {n}.")
        accepted = self.risks - noise <= noise * d * fdtri(d, half - d, 1 - ALPHA) / half
        threshold = noise * math.log(max(int((accepted & self.distinct).sum()), 2)) / n
        first, second = self.margin(1), self.margin(2)
        number = 1 if first > threshold else 2 if second - first > threshold else 3
        proviso = self.best_excess < threshold
        return Regime(number if accepted.any() else 0, threshold, accepted, proviso)


@dataclass(frozen=True, eq=False)
class RegimeMap:
    """Both arrays have a row for each n and a column for each shift."""

    numbers: NDArray[np.intp]
    proviso_holds: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class RiskCurves:
    """`risks` has a row for each subset and a column for each shift."""

    risks: Floats
    best_linear: Floats


def margin_structure(scm: SCM, subsets: Iterable[Iterable[int]], shift: float) -> MarginStructure:
    """The exact target risk of each subset's source fit. Features count from 0.

    >>> from paretoscope.core.invariance.models import default_scm
    >>> margin_structure(default_scm(), [(0, 1), (0, 1, 2)], 4).margins.round(6)
    array([0.2, 0. ])
    """
    if not isinstance(scm, SCM):
        raise InputError("The first argument must be a causal model, such as default_scm().")
    chosen = tuple(as_subsets(subsets, len(scm.features)))
    fits, distinct = _candidates(scm, chosen)
    risks = scm.risks(fits, shift)
    best_linear = scm.best_linear_risk(shift)
    return MarginStructure(chosen, risks, risks - risks.min(), best_linear, distinct, scm.dimension)


@lru_cache(maxsize=64)
def risk_curves(scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...]) -> RiskCurves:
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    return RiskCurves(
        np.column_stack([each.risks for each in structures]),
        np.array([each.best_linear_risk for each in structures]),
    )


@lru_cache(maxsize=64)
def regime_map(
    scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...], ns: Sequence[int]
) -> RegimeMap:
    """The regime at every pair of a shift and an n. Pass tuples: the map is cached."""
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    regimes = [[structure.regime(n) for structure in structures] for n in ns]
    return RegimeMap(
        np.array([[regime.number for regime in row] for row in regimes]),
        np.array([[regime.proviso_holds for regime in row] for row in regimes]),
    )


@lru_cache(maxsize=64)
def _candidates(scm: SCM, subsets: tuple[Subset, ...]) -> tuple[Floats, NDArray[np.bool_]]:
    fits = scm.source_fits(subsets)
    distinct = np.zeros(len(fits), dtype=bool)
    distinct[np.unique(fits.round(10) + 0.0, axis=0, return_index=True)[1]] = True
    distinct.flags.writeable = False
    return fits, distinct
