"""Proved lower bounds on the size of a set cover."""

import math

import numpy as np

from .dominance import Mask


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
    """Approach the linear relaxation's bound from below, stopping once it reaches `enough`.

    For any weights on the elements, a cover needs at least (total weight) / (heaviest set) sets.
    Good weights come from optimistic multiplicative updates in the game where one player picks an
    element and the other a set.
    """
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy import sparse

    sets, elements = np.divmod(np.flatnonzero(covers), covers.shape[1])
    starts = np.searchsorted(sets, np.arange(len(covers) + 1))
    matrix = sparse.csr_array((np.ones(len(sets)), elements, starts), shape=covers.shape)
    transposed = matrix.T
    weights = 1 / (transposed @ np.ones(len(covers)))
    weights /= weights.sum()
    shares = np.full(len(covers), 1 / len(covers))
    loads, supplies = matrix @ weights, transposed @ shares
    last_loads, last_supplies, total_loads = loads, supplies, np.zeros(len(covers))
    best = 1.0
    for done in range(1, rounds + 1):
        # Loads are linear in the weights, so the later-weighted mean of loads is a bound too.
        total_loads += done * loads
        best = max(best, 1 / loads.max(), done * (done + 1) / 2 / total_loads.max())
        if best - 1e-6 > enough - 1:
            break
        rate = 1.0 / (shares @ loads)
        shares = _tilted(shares, rate * (2 * loads - last_loads))
        weights = _tilted(weights, -rate * (2 * supplies - last_supplies))
        last_loads, last_supplies = loads, supplies
        loads, supplies = matrix @ weights, transposed @ shares
    return math.ceil(best - 1e-6)


def _tilted(shares: np.ndarray, exponents: np.ndarray) -> np.ndarray:
    shares = shares * np.exp(np.clip(exponents - shares @ exponents, -5, 2)) + 1e-12
    return shares / shares.sum()
