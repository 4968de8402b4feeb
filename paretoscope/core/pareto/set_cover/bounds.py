"""Proved lower bounds on the size of a set cover."""

import math

import numpy as np

from paretoscope.core.arrays import Mask


def packing_bound(covers: Mask) -> int:
    """Count elements of which no set covers two, taking the hardest to cover first."""
    degrees = covers.view(np.uint8).sum(axis=0, dtype=np.uint16)
    is_free, count = np.ones(covers.shape[1], dtype=bool), 0
    for element in np.argsort(degrees, kind="stable").tolist():
        if is_free[element]:
            is_free &= ~covers[covers[:, element]].any(axis=0)
            count += 1
    return count


def dual_bound(covers: Mask, *, rounds: int, enough: int) -> int:
    """LimitComparison the linear relaxation's bound from below, stopping once it reaches `enough`.

    For any weights on the elements, a cover needs at least (total weight) / (heaviest set) sets.
    The weights descend, with momentum, on a soft maximum of the sets' loads, ever sharper.
    """
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy import sparse

    sets, elements = np.divmod(np.flatnonzero(covers), covers.shape[1])
    starts = np.searchsorted(sets, np.arange(len(covers) + 1))
    matrix = sparse.csr_array((np.ones(len(sets)), elements, starts), shape=covers.shape)
    transposed = matrix.T
    weights = 1 / (transposed @ np.ones(len(covers)))
    velocity, bound = np.zeros(len(weights)), 1
    for sharpness in range(6, 6 + rounds):
        weights /= weights.sum()
        loads = matrix @ weights
        bound = max(bound, math.ceil(1 / loads.max() - 1e-6))
        if bound >= enough:
            break
        shares = np.exp(np.maximum(sharpness * (loads / loads.max() - 1), -50))
        slack = np.clip(1 - (transposed @ shares) / (shares @ loads), -3, 1)
        velocity = 0.9 * velocity + 1.5 * slack / sharpness
        weights *= np.exp(velocity)
    return bound
