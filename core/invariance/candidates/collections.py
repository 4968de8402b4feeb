"""Collections of feature subsets: the candidates among which a learner has to find a good one."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

import numpy as np

from paretoscope.core.errors import InputError
from paretoscope.core.invariance.models import SCM, Subset, is_invariant

COLLECTIONS = {
    "all": "all subsets",
    "invariant": "the invariant ones",
    "mixed": "invariant and others",
    "icp": "accepted by ICP",
    "none_good": "none good",
}
_SOURCE_SHIFTS = (0.0, 1.0, 2.0)
_SOURCE_ROWS = 1000


def all_subsets(features: Iterable[int]) -> tuple[Subset, ...]:
    """Smallest first, the empty one included.

    >>> all_subsets([0, 2])
    ((), (0,), (2,), (0, 2))
    """
    pool = sorted(features)
    return tuple(each for size in range(len(pool) + 1) for each in combinations(pool, size))


def subset_name(subset: Subset) -> str:
    """As the pages write it, counting from 1.

    >>> subset_name((0, 1)), subset_name(())
    ('{1,2}', '∅')
    """
    return "{" + ",".join(str(index + 1) for index in subset) + "}" if subset else "∅"


@lru_cache(maxsize=256)
def collection(scm: SCM, kind: str) -> tuple[Subset, ...]:
    """One of `COLLECTIONS`, over the features that have an edge. InputError if it is empty.

    "mixed" holds the two best invariant subsets and the two others that look best in the source.
    "none_good" holds a weak subset of one feature, a poor one that uses a shifted feature, and all
    features. "icp" is what invariant causal prediction accepts from three source environments.

    >>> from paretoscope.core.invariance.models import default_scm
    >>> [subset_name(subset) for subset in collection(default_scm(), "mixed")]
    ['{1,2}', '{1,2,3}', '{1,2,4}', '{1,2,3,4}']
    """
    everything = all_subsets(scm.relevant)
    makers = {"mixed": _mixed, "icp": _accepted, "none_good": _none_good, "invariant": _invariant}
    if kind not in COLLECTIONS:
        raise InputError(f"There is no collection “{kind}”. Use one of: {', '.join(COLLECTIONS)}.")
    chosen = set(makers[kind](scm, everything) if kind in makers else everything)
    if not chosen:
        cause = (
            "Invariant causal prediction rejects every subset"
            if kind == "icp"
            else "No subset is invariant"
        )
        raise InputError(f"{cause} in this model. Choose another collection.")
    return tuple(subset for subset in everything if subset in chosen)


def _invariant(scm: SCM, subsets: tuple[Subset, ...]) -> list[Subset]:
    return [subset for subset in subsets if is_invariant(scm, subset)]


def _mixed(scm: SCM, subsets: tuple[Subset, ...]) -> list[Subset]:
    risks = scm.risks(scm.source_fits(subsets), 0.0).round(12)
    ranked = tuple(subsets[at] for at in np.argsort(risks, kind="stable"))
    stable = _invariant(scm, ranked)
    return stable[:2] + [subset for subset in ranked if subset not in stable][:2]


def _none_good(scm: SCM, subsets: tuple[Subset, ...]) -> list[Subset]:
    features = scm.relevant
    unstable = [index for index in features if not is_invariant(scm, (index,))]
    return [features[:1], tuple(sorted({*features[1:2], *unstable[-1:]})), features]


def _accepted(scm: SCM, subsets: tuple[Subset, ...]) -> list[Subset]:
    from .icp import invariance_tests  # It loads SciPy's distributions, which takes a while.

    rng = np.random.default_rng(0)
    sources = [scm.sample(_SOURCE_ROWS, shift, rng) for shift in _SOURCE_SHIFTS]
    return list(invariance_tests(sources, subsets).accepted)
