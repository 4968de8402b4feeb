"""Choosing a few models by their mean risk."""

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Indices
from paretoscope.core.pareto.dominance import (
    as_risks,
    as_size,
    by_mean,
)


def top_by_mean(risks: ArrayLike, size: int) -> Indices:
    """Choose the `size` rows of `risks` with the best mean, as a leaderboard does, best first.

    >>> top_by_mean([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 2])
    """
    risks, size = as_risks(risks), as_size(size)
    totals, last = risks.sum(axis=1), min(size, len(risks)) - 1
    return by_mean(risks, np.flatnonzero(totals <= np.partition(totals, last)[last]))[:size]
