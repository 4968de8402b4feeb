"""Values so far from all the others that they are more likely a code or a slip than a measurement."""

import re
from itertools import product

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Mask

_MIN_ROWS = 20
_MAX_DIFFERENT = 3
"""How many different values can be wild at each end of a column."""
_MAX_SHARE = 0.2
_MIN_GAP = 10
"""A wild value lies at least this many times the other values' range beyond them."""
_MIN_GAP_OF_CODE = 1
"""The same, for a value such as −9999, which often stands for "missing"."""
_CODE = re.compile(r"-?9{3,}(\.9+)?|-99")


def wild_values(values: Floats, environments: NDArray[np.object_]) -> Mask:
    """Mark the wild ones among a column's `values`. A long tail is not wild, since it has no gap.

    Nor are the values that most rows of one of the `environments` have: that is a shift.

    >>> values = np.array([*range(30), -9999, 70.0])
    >>> values[wild_values(values, np.full(32, "east", dtype=object))]
    array([-9999.])
    """
    given = values[~np.isnan(values)]
    different = np.unique(given)
    ends = product(range(_MAX_DIFFERENT + 1), repeat=2) if len(given) >= _MIN_ROWS else ()
    for below, above in sorted(ends, key=sum, reverse=True)[:-1]:
        last = len(different) - 1 - above
        if last <= below:
            continue
        low, high = different[below], different[last]
        if below and not _is_far(different[below - 1], low, high - low):
            continue
        if above and not _is_far(different[last + 1], high, high - low):
            continue
        is_wild = (values < low) | (values > high)
        if is_wild.sum() <= _MAX_SHARE * len(given) and not _is_shift(is_wild, environments):
            return is_wild
    return np.zeros(len(values), dtype=bool)


def _is_far(value: float, nearest: float, span: float) -> bool:
    gap = _MIN_GAP_OF_CODE if _CODE.fullmatch(f"{value:.12g}") else _MIN_GAP
    return abs(value - nearest) > gap * span


def _is_shift(is_wild: Mask, environments: NDArray[np.object_]) -> bool:
    parts = (is_wild[environments == name] for name in set(environments[is_wild]))
    return any(len(part) > 1 and part.mean() > 0.5 for part in parts)
