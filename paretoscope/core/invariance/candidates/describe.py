"""Subsets and regimes, as text."""

from paretoscope.core.invariance.models import Subset

REGIME_WORDS = {
    0: "no candidate passes the guard",
    1: "the best candidate is found",
    2: "two candidates are nearly tied",
    3: "several candidates are nearly tied",
}


def subset_name(subset: Subset) -> str:
    """Write `subset` as the pages do, counting the features from 1.

    >>> subset_name((0, 1)), subset_name(())
    ('{1,2}', '∅')
    """
    if not subset:
        return "∅"
    return "{" + ",".join(str(index + 1) for index in subset) + "}"
