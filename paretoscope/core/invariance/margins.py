"""How far each candidate is behind the best in the target, and what n samples can tell apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral

import numpy as np
from scipy.special import fdtri, ndtr

from paretoscope.core.arrays import Floats, Indices, Mask, read_only
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError

from .models import SCM, Subset, as_subsets

_REGIME_WORDS = {
    0: "no candidate passes the guard",
    1: "the best candidate is found",
    2: "two candidates are nearly tied",
    3: "several candidates are nearly tied",
}

_GUARD_ALPHA = 0.05


@dataclass(frozen=True, eq=False)
class Regime:
    """What n target samples can achieve with a margin structure, up to constants.

    Attributes
    ----------
    number : int
        1 if the best candidate leads by over τ, 2 if only its nearest rival cannot be told from it, and
        3 if more cannot. It is 0 if the guard accepts no candidate.
    threshold : float
        τ = σ²·log max(|H_acc|, 2)/n, the scale of the margins that the samples resolve.
    accepted : array of bool
        The candidates that the guard would accept.
    proviso_holds : bool
        Whether the best candidate's own excess risk is below τ. If it is not, the talk's
        statements do not apply.
    n_accepted : int
        |H_acc|, the number of different predictors among the accepted candidates.
    """

    number: int
    threshold: float
    accepted: Mask
    proviso_holds: bool
    n_accepted: int

    @property
    def words(self) -> str:
        """What the regime means, as a clause."""
        return _REGIME_WORDS[self.number]


@dataclass(frozen=True, eq=False)
class MarginStructure:
    """The candidates' exact risks in a target. `margin_structure` returns one.

    Attributes
    ----------
    subsets : tuple of tuple of int
        The features of each candidate. The arrays are in this order.
    risks : array of float
        The mean squared error in the target of each subset's fit on the source.
    margins : array of float
        Each risk minus the least of them.
    best_linear_risk : float
        σ², the least risk of any linear predictor in the target.
    distinct : array of bool
        False for a subset that gives the same predictor as an earlier one.
    dimension : int
        d, the number of coefficients of a predictor.

    Examples
    --------
    >>> from paretoscope.core.invariance.models import default_scm
    >>> structure = margin_structure(default_scm(), [(0, 1), (0, 1, 2)], 4)
    >>> structure.subsets[structure.best], structure.regime(100).words
    ((0, 1, 2), 'the best candidate is found')
    """

    subsets: tuple[Subset, ...]
    risks: Floats
    margins: Floats
    best_linear_risk: float
    distinct: Mask
    dimension: int

    @cached_property
    def ladder(self) -> Indices:
        """The indices of the distinct candidates, best first."""
        # Rounding keeps equal risks in the order of their subsets.
        order = np.argsort(self.risks.round(12), kind="stable")
        return order[self.distinct[order]]

    @property
    def best(self) -> int:
        """The index of I*, the candidate with the least risk."""
        return int(self.ladder[0])

    @property
    def best_excess(self) -> float:
        """How far even the best candidate is behind the best linear predictor."""
        return max(float(self.risks[self.best]) - self.best_linear_risk, 0.0)

    def margin(self, rank: int) -> float:
        """Δ_(rank): the margin at this `rank` of the ladder, where 1 is the runner-up.

        It is infinite if there are not so many different predictors.
        """
        return float(self.margins[self.ladder[rank]]) if rank < len(self.ladder) else math.inf

    def regime(self, n: int) -> Regime:
        """The regime with `n` target samples, of which the guard takes half. Needs n ≥ 2d + 2."""
        d, noise = self.dimension, self.best_linear_risk
        if not isinstance(n, Integral) or n // 2 <= d:
            raise InputError(f"The guard needs a whole number n of at least {2 * d + 2}, not {n}.")
        guard_rows = n // 2
        max_excess = noise * d * fdtri(d, guard_rows - d, 1 - _GUARD_ALPHA) / guard_rows
        accepted = self.risks - noise <= max_excess
        n_accepted = int((accepted & self.distinct).sum())
        threshold = noise * math.log(max(n_accepted, 2)) / n

        if not accepted.any():
            number = 0
        elif self.margin(1) > threshold:
            number = 1
        elif self.margin(2) - self.margin(1) > threshold:
            number = 2
        else:
            number = 3
        return Regime(number, threshold, accepted, self.best_excess < threshold, n_accepted)


def margin_structure(scm: SCM, subsets: Iterable[Iterable[int]], shift: float) -> MarginStructure:
    """Fit each subset of the features on the source, and find its exact risk in the target.

    Parameters
    ----------
    scm : SCM
        The causal model.
    subsets : list of lists of int
        The features of each candidate, counted from 0.
    shift : float
        The strength s of the model's shifts in the target.

    Returns
    -------
    MarginStructure
        The risks, the margins over the best candidate, and the regime at any sample size.

    Raises
    ------
    InputError
        If there is no subset, a feature is unknown, or the shift is not a number.

    Examples
    --------
    >>> from paretoscope.core.invariance.models import default_scm
    >>> margin_structure(default_scm(), [(0, 1), (0, 1, 2)], 4).margins.round(6)
    array([0.2, 0. ])
    """
    if not isinstance(scm, SCM):
        raise InputError("The first argument must be a causal model, such as default_scm().")
    checked = tuple(as_subsets(subsets, len(scm.features)))
    fits, distinct = _fits_and_distinct(scm, checked)
    risks = scm.risks(fits, shift)
    return MarginStructure(
        subsets=checked,
        risks=risks,
        margins=risks - risks.min(),
        best_linear_risk=scm.best_linear_risk(shift),
        distinct=distinct,
        dimension=scm.dimension,
    )


@lru_cache(maxsize=64)
def _fits_and_distinct(scm: SCM, subsets: tuple[Subset, ...]) -> tuple[Floats, Mask]:
    """The part of a margin structure that does not depend on the shift."""
    fits = scm.source_fits(subsets)
    # Adding 0.0 turns −0.0 into 0.0, so that the two count as one value.
    _, first_rows = np.unique(fits.round(10) + 0.0, axis=0, return_index=True)
    distinct = np.zeros(len(fits), dtype=bool)
    distinct[first_rows] = True
    return fits, read_only(distinct)


@dataclass(frozen=True, eq=False)
class MeasuredMargins:
    """`margins` has a row for each try and a column for each candidate.

    An entry is the candidate's mean squared error on that try's samples, less that of the candidate
    which is truly best. Its expectation is the candidate's margin.
    """

    margins: Floats

    @property
    def misled(self) -> Mask:
        """The tries in which a worse candidate looks better than the best."""
        return self.margins.min(axis=1) < 0


@lru_cache(maxsize=8)
def measured_margins(
    scm: SCM, subsets: tuple[Subset, ...], shift: float, ns: tuple[int, ...], *, tries: int
) -> dict[int, MeasuredMargins]:
    """Measure the margins of `subsets` in the model `scm` at this `shift`, `tries` times over.

    The result has an entry for each sample size in `ns`. A larger size extends the same seeded
    samples, so each try moves gradually with n.
    """
    x, y = scm.sample(max(ns), shift, np.random.default_rng(0), tries)
    errors = (x @ scm.source_fits(subsets).T - y[..., None]) ** 2
    best = margin_structure(scm, subsets, shift).best
    totals = (errors - errors[..., [best]]).cumsum(axis=1)
    return {n: MeasuredMargins(totals[:, n - 1] / n) for n in ns}


def chance_of_confusion(scm: SCM, best: Subset, rival: Subset, shift: float, n: int) -> float:
    """How often the fit on `rival` has a smaller error than that on `best`, on `n` target samples.

    On one sample the difference is U·V, where U and V are the difference and the sum of the two
    residuals. Its mean and variance are exact, and the mean of n is taken to be normal.
    """
    matrix, offset = scm.mixing(shift)
    first, second = np.c_[-scm.source_fits([best, rival]), [1, 1]]
    factors = np.array([second - first, second + first])
    (u, v), loadings = factors @ offset, factors @ matrix
    (var_u, shared), (_, var_v) = loadings @ loadings.T
    variance = u**2 * var_v + v**2 * var_u + 2 * u * v * shared + var_u * var_v + shared**2
    return float(ndtr(-(u * v + shared) * math.sqrt(n / variance)))


# Risks and regimes over a range of shifts. The results are cached, so pass tuples.


@dataclass(frozen=True, eq=False)
class RiskCurves:
    """`risks` has a row for each subset. It and `best_linear` have a column for each shift."""

    risks: Floats
    best_linear: Floats


@dataclass(frozen=True, eq=False)
class RegimeMap:
    """Two fields of `Regime`, as arrays with a row for each n and a column for each shift."""

    numbers: Indices
    proviso_holds: Mask


@lru_cache(maxsize=64)
def risk_curves(scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...]) -> RiskCurves:
    """The target risk of each of `subsets` in the model `scm`, at each of `shifts`."""
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    return RiskCurves(
        risks=np.column_stack([structure.risks for structure in structures]),
        best_linear=np.array([structure.best_linear_risk for structure in structures]),
    )


@lru_cache(maxsize=64)
def regime_map(
    scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...], ns: tuple[int, ...]
) -> RegimeMap:
    """The regime of `subsets` in the model `scm`, at each of `shifts` and each sample size in `ns`."""
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    regimes = [[structure.regime(n) for structure in structures] for n in ns]
    return RegimeMap(
        numbers=np.array([[regime.number for regime in row] for row in regimes]),
        proviso_holds=np.array([[regime.proviso_holds for regime in row] for row in regimes]),
    )
