"""Collections of feature subsets: the candidates among which a learner has to find a good one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import SCM, Subset, is_invariant

from .icp import invariance_tests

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
