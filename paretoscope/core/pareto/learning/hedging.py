"""Selecting one of three models, against hedging along the whole front. See docs/maths/hedging.md.

The front is the ℓp curve of two benchmarks, and the target is the mixture with first weight w. A
sample names a benchmark, so n samples tell only the observed share of the first. Nothing here is
simulated: expected values are sums over the binomial distribution of that share.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.special import gammaln, xlog1py, xlogy

from paretoscope.core.arrays import Floats, read_only
from paretoscope.core.errors import InputError

from .learners import as_n

_MAX_SAMPLES = 10_000
_HALF_WEIGHTS = np.linspace(0, 0.5, 501)
_TIE = 1e-12


@dataclass(frozen=True, eq=False)
class TargetExcess:
    """Each learner's expected target risk above the best member's, for each first weight in `ws`.

    It is negative where hedging beats every member.
    """

    ws: Floats
    selecting: Floats
    hedging: Floats


@dataclass(frozen=True, eq=False)
class WorstExcess:
    """The largest `TargetExcess` over all targets, at each of `ns`."""

    ns: tuple[int, ...]
    selecting: Floats
    hedging: Floats


@dataclass(frozen=True)
class Bulge:
    """The front's best point for one target, beside the best member. Points are pairs of risks."""

    w: float
    member: tuple[float, float]
    member_risk: float
    point: tuple[float, float]
    point_risk: float

    @property
    def gain(self) -> float:
        """How much less target risk the front's best point has than the best member."""
        gain = self.member_risk - self.point_risk
        return gain if gain > _TIE else 0.0


def dictionary(p: float) -> Floats:
    """The risks of the three members on the front of shape `p`: an end, the midpoint, the other end.

    >>> dictionary(1).tolist()
    [[0.0, 1.0], [0.5, 0.5], [1.0, 0.0]]
    """
    middle = 1 - tie_weight(p)
    return np.array([[0.0, 1.0], [middle, middle], [1.0, 0.0]])


def tie_weight(p: float) -> float:
    """The w at which the first two members have the same target risk, on the front of shape `p`."""
    if not 1 <= p < math.inf:
        raise InputError(f"Hedging needs a flat or bulging front: give p of 1 or more, not {p!r}.")
    return float(2 ** (-1 / p))


def bulge(p: float, w: float) -> Bulge:
    """Compare the front of shape `p` with its dictionary, for the target with first weight `w`.

    >>> round(bulge(2, tie_weight(2)).gain, 3), bulge(1, 0.7).gain
    (0.058, 0.0)
    """
    if not 0 <= w <= 1:
        raise InputError(f"The weight w must be from 0 to 1, not {w!r}.")
    members, weights = dictionary(p), np.array([w, 1 - w])
    member, point = members[(members @ weights).argmin()], _hedge(p, [w])[0]
    return Bulge(
        w,
        tuple(member.tolist()),
        float(member @ weights),
        tuple(point.tolist()),
        float(point @ weights),
    )


@lru_cache(maxsize=256)
def target_excess(p: float, n: int) -> TargetExcess:
    """Both learners' expected excess after `n` samples on the front of shape `p`, for 1,001 targets."""
    if as_n(n) > _MAX_SAMPLES:
        raise InputError(f"Hedging is computed for at most {_MAX_SAMPLES:,} samples, not {n:,}.")
    shares, weights = np.arange(n + 1) / n, _mixtures(_HALF_WEIGHTS)
    best = (weights @ dictionary(p).T).min(axis=1)

    def excess(choices: Floats) -> Floats:
        # SciPy multiplies by two vectors several times faster than by a matrix of two columns.
        expected = np.column_stack([_binomial_chances(n) @ risks for risks in choices.T])
        half = (expected * weights).sum(axis=1) - best
        # The front is symmetric, so w and 1 − w have the same excess.
        return read_only(np.r_[half, half[-2::-1]])

    ws = read_only(np.r_[_HALF_WEIGHTS, 1 - _HALF_WEIGHTS[-2::-1]])
    return TargetExcess(ws, excess(_select(p, shares)), excess(_hedge(p, shares)))


@lru_cache(maxsize=128)
def worst_excess(p: float, ns: tuple[int, ...]) -> WorstExcess:
    """Each learner's expected excess on its own worst target, for shape `p` and each of `ns`.

    >>> found = worst_excess(2, (100,))
    >>> found.selecting.round(4), found.hedging.round(4)
    (array([0.0085]), array([0.0035]))
    """
    found = [target_excess(p, n) for n in ns]
    return WorstExcess(
        ns,
        read_only(np.array([one.selecting.max() for one in found])),
        read_only(np.array([one.hedging.max() for one in found])),
    )


def _mixtures(shares: ArrayLike) -> Floats:
    first = np.asarray(shares, dtype=float)
    return np.column_stack([first, 1 - first])


def _select(p: float, shares: ArrayLike) -> Floats:
    """The risks of the member that is best for each share. Tied members are averaged."""
    members = dictionary(p)
    empirical = _mixtures(shares) @ members.T
    tied = empirical <= empirical.min(axis=1, keepdims=True) + _TIE
    return np.asarray(tied @ members / tied.sum(axis=1, keepdims=True))


def _hedge(p: float, shares: ArrayLike) -> Floats:
    """The risks of the front's best point for each share: the case of equality in Hölder's inequality."""
    if p == 1:
        return _select(p, shares)
    weights = _mixtures(shares)
    with np.errstate(under="ignore"):
        scores = (weights / weights.max(axis=1, keepdims=True)) ** (1 / (p - 1))
        return np.asarray(1 - scores / np.linalg.norm(scores, ord=p, axis=1, keepdims=True))


@lru_cache(maxsize=32)
def _binomial_chances(n: int) -> csr_array:
    """The chance of each count from 0 to n, with one row for each of `_HALF_WEIGHTS`."""
    # By Hoeffding's inequality, counts beyond this reach have a chance below 10⁻¹⁰ in all.
    reach = math.ceil(3.5 * math.sqrt(n)) + 1
    near = np.rint(n * _HALF_WEIGHTS).astype(np.intp)[:, None] + np.arange(-reach, reach + 1)
    rows, places = np.nonzero((near >= 0) & (near <= n))
    counts, ws, every = near[rows, places], _HALF_WEIGHTS[rows], np.arange(n + 1)
    log_ways = gammaln(n + 1) - gammaln(every + 1) - gammaln(n - every + 1)
    with np.errstate(under="ignore"):
        chances = np.exp(log_ways[counts] + xlogy(counts, ws) + xlog1py(n - counts, -ws))
    return csr_array((chances, (rows, counts)), shape=(len(_HALF_WEIGHTS), n + 1))
