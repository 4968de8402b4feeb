"""The feature subsets among which a learner chooses: collections of them, and their invariance tests."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, compress
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import fdtr, fdtrc, stdtr

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError

from .estimators import as_alpha, as_sample, centre_of, columns_of, subset_fits
from .models import SCM, Subset, as_subsets, is_invariant

_ICP_SOURCE_SHIFTS = (0.0, 1.0, 2.0)
_ICP_SOURCE_ROWS = 1000


@dataclass(frozen=True)
class Collection:
    """A rule that selects candidates from all the subsets of a model's features."""

    label: str
    select: Callable[[SCM, Sequence[Subset]], Sequence[Subset]]
    why_empty: str = "No subset is invariant"
    """The start of the error's message, for a model in which the rule selects nothing."""


def all_subsets(features: Iterable[int]) -> tuple[Subset, ...]:
    """Every subset of `features`, smallest first, with the empty one.

    >>> all_subsets([0, 2])
    ((), (0,), (2,), (0, 2))
    """
    ordered = sorted(features)
    sizes = range(len(ordered) + 1)
    return tuple(subset for size in sizes for subset in combinations(ordered, size))


@lru_cache(maxsize=256)
def collection(scm: SCM, kind: str) -> tuple[Subset, ...]:
    """The subsets that `kind`, a key of `COLLECTIONS`, selects in the model `scm`.

    Only features that have an edge are used. Raises InputError if no subset is selected.

    >>> from paretoscope.core.invariance.models import default_scm
    >>> collection(default_scm(), "mixed")
    ((0, 1), (0, 1, 2), (0, 1, 3), (0, 1, 2, 3))
    """
    if kind not in COLLECTIONS:
        raise InputError(f"There is no collection “{kind}”. Use one of: {', '.join(COLLECTIONS)}.")
    rule = COLLECTIONS[kind]
    subsets = all_subsets(scm.relevant)
    selected = set(rule.select(scm, subsets))
    if not selected:
        raise InputError(f"{rule.why_empty} in this model. Choose another collection.")
    return tuple(subset for subset in subsets if subset in selected)


def _invariant(scm: SCM, subsets: Sequence[Subset]) -> list[Subset]:
    return [subset for subset in subsets if is_invariant(scm, subset)]


def _mixed(scm: SCM, subsets: Sequence[Subset]) -> list[Subset]:
    """The two invariant subsets and the two others that have the least risk in the source."""
    risks = scm.risks(scm.source_fits(subsets), 0.0).round(12)
    ranked = [subsets[index] for index in np.argsort(risks, kind="stable")]
    invariant = _invariant(scm, ranked)
    others = [subset for subset in ranked if subset not in invariant]
    return invariant[:2] + others[:2]


def _accepted_by_icp(scm: SCM, subsets: Sequence[Subset]) -> Sequence[Subset]:
    """The subsets that invariant causal prediction accepts from three simulated sources."""
    rng = np.random.default_rng(0)
    sources = [scm.sample(_ICP_SOURCE_ROWS, shift, rng) for shift in _ICP_SOURCE_SHIFTS]
    return invariance_tests(sources, subsets).accepted


def _none_good(scm: SCM, subsets: Sequence[Subset]) -> list[Subset]:
    """The first feature alone, the second with one that is not invariant, and all features."""
    features = scm.relevant
    not_invariant = [index for index in features if not is_invariant(scm, (index,))]
    spoiled_pair = tuple(sorted({*features[1:2], *not_invariant[-1:]}))
    return [features[:1], spoiled_pair, features]


COLLECTIONS = {
    "all": Collection("all subsets", lambda scm, subsets: subsets),
    "invariant": Collection("the invariant ones", _invariant),
    "mixed": Collection("invariant and others", _mixed),
    "icp": Collection(
        "accepted by ICP", _accepted_by_icp, "Invariant causal prediction rejects every subset"
    ),
    "none_good": Collection("none good", _none_good),
}


def subset_name(subset: Subset) -> str:
    """Write `subset` as the pages do, counting the features from 1.

    >>> subset_name((0, 1)), subset_name(())
    ('{1,2}', '∅')
    """
    if not subset:
        return "∅"
    return "{" + ",".join(str(index + 1) for index in subset) + "}"


_MIN_ROWS = 2
"""An environment with fewer rows has no variance, and is left out."""


@dataclass(frozen=True, eq=False)
class InvarianceTests:
    """The test of each subset, and what the accepted ones have in common."""

    subsets: tuple[Subset, ...]
    p_values: Floats
    """In the order of `subsets`."""
    alpha: float
    is_tested: bool = True
    """With fewer than two usable environments nothing can be rejected, and every p-value is 1."""

    @property
    def is_accepted(self) -> Mask:
        """A flag for each of `subsets`."""
        return self.p_values > self.alpha

    @cached_property
    def accepted(self) -> tuple[Subset, ...]:
        return tuple(compress(self.subsets, self.is_accepted))

    @cached_property
    def estimate(self) -> Subset | None:
        """The features that every accepted subset holds, or None if no subset is accepted."""
        if not self.accepted:
            return None
        shared = set(self.accepted[0]).intersection(*self.accepted)
        return tuple(sorted(shared)) if self.is_tested else ()

    @property
    def status(self) -> Literal["found", "inconclusive", "all rejected"]:
        if self.estimate is None:
            return "all rejected"
        return "found" if self.estimate else "inconclusive"


def invariance_tests(
    environments: Iterable[tuple[ArrayLike, ArrayLike]],
    subsets: Iterable[Iterable[int]],
    *,
    alpha: float = 0.05,
) -> InvarianceTests:
    """Test each of `subsets` on `environments`, which are pairs (X, y). Accept it if p > `alpha`.

    >>> from paretoscope.core.invariance.models import PRESETS
    >>> model, rng = PRESETS["covariate"].scm, np.random.default_rng(0)
    >>> tests = invariance_tests([model.sample(500, s, rng) for s in (0, 2)], [[0], [1], [0, 1]])
    >>> tests.status, tests.estimate
    ('found', (0,))
    """
    tables = _as_tables(environments)
    alpha = as_alpha(alpha)
    checked = tuple(as_subsets(subsets, tables[0].shape[1] - 1))
    usable = [table for table in tables if len(table) >= _MIN_ROWS]
    if len(usable) < 2:
        return InvarianceTests(checked, np.ones(len(checked)), alpha, is_tested=False)
    return InvarianceTests(checked, _p_values(usable, checked), alpha)


def _as_tables(environments: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[Floats]:
    """Each environment as one matrix, with y as its last column."""
    try:
        pairs = [(X, y) for X, y in environments]
    except (TypeError, ValueError):
        pairs = []
    if not pairs:
        raise InputError("Give the environments as a list of pairs (X, y), one for each.")
    # The first environment decides the order and the number of the features.
    columns = columns_of(pairs[0][0])
    width = None
    tables = []
    for index, (X, y) in enumerate(pairs):
        matrix, response = as_sample(X, y, f"environment {index}", columns=columns, width=width)
        tables.append(np.column_stack([matrix, response]))
        width = matrix.shape[1]
    return tables


@dataclass(frozen=True, eq=False)
class _Residuals:
    """The size, mean and variance of groups of residuals, shaped (environments, subsets)."""

    n: Floats
    mean: Floats
    variance: Floats

    @classmethod
    def of(cls, n: Floats, sums: Floats, squares: Floats, min_variance: Floats) -> "_Residuals":
        variance = (squares - sums**2 / n) / (n - 1)
        return cls(n, sums / n, np.maximum(variance, min_variance))


def _p_values(tables: list[Floats], subsets: tuple[Subset, ...]) -> Floats:
    """The least p-value of each subset's tests, times 2·(environments − 1), as `causalicp` has it."""
    centre = centre_of(np.concatenate(tables))
    centred = [table - centre for table in tables]
    grams = np.array([table.T @ table for table in centred])
    pooled = grams.sum(axis=0)
    fits = subset_fits(pooled[:-1, :-1], pooled[:-1, -1], subsets)

    # A row [x y] times [−fit 1] is its residual, so the residuals' sums follow from the columns'.
    to_residual = np.column_stack([-fits, np.ones(len(fits))])
    n = np.array([[len(table)] for table in tables], dtype=float)
    sums = np.array([table.sum(axis=0) for table in centred]) @ to_residual.T
    squares = np.array([((to_residual @ gram) * to_residual).sum(axis=1) for gram in grams])
    # An exact fit leaves only rounding errors, which must not count as a difference.
    rounding = 1e-13 * (to_residual**2 @ pooled.diagonal()) / n.sum() + 1e-200

    own = _Residuals.of(n, sums, squares, rounding)
    rest = _Residuals.of(n.sum() - n, sums.sum(0) - sums, squares.sum(0) - squares, rounding)
    smallest = np.minimum(_welch_test(own, rest), _f_test(own, rest)).min(axis=0)
    return np.minimum(smallest * 2 * (len(tables) - 1), 1.0)


def _welch_test(own: _Residuals, rest: _Residuals) -> Floats:
    """The two-sided p-value for equal means."""
    squared_error = own.variance / own.n + rest.variance / rest.n
    share = own.variance / own.n / squared_error
    degrees_of_freedom = 1 / (share**2 / (own.n - 1) + (1 - share) ** 2 / (rest.n - 1))
    return 2 * stdtr(degrees_of_freedom, -np.abs(own.mean - rest.mean) / np.sqrt(squared_error))


def _f_test(own: _Residuals, rest: _Residuals) -> Floats:
    """The two-sided p-value for equal variances."""
    ratio = own.variance / rest.variance
    return 2 * np.minimum(fdtr(own.n - 1, rest.n - 1, ratio), fdtrc(own.n - 1, rest.n - 1, ratio))
