"""Set cover as an integer programme, for SciPy's HiGHS solver."""

import math

import numpy as np

from paretoscope.core.arrays import Floats, Mask

from .records import SearchLimits, SetCover


def solve_with_highs(covers: Mask, costs: Floats, max_size: int, limits: SearchLimits) -> SetCover:
    """Minimise the cost of a cover of at most `max_size` sets.

    The bound of the result is on that cost. Its list of sets is empty if no cover was found.
    """
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy.optimize import Bounds, LinearConstraint, milp

    ones = np.ones(len(covers))
    result = milp(
        costs,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=[LinearConstraint(covers.T * 1.0, lb=1), LinearConstraint(ones, ub=max_size)],
        options={"node_limit": limits.highs_nodes, "mip_rel_gap": 0},
    )
    steps_used = 3 * int(covers.sum())
    if result.x is None or not covers[result.x > 0.5].any(axis=0).all():
        return SetCover([], 0, steps_used)
    bound = math.ceil(max(0.0, result.mip_dual_bound or 0.0) - 1e-6)
    return SetCover(np.flatnonzero(result.x > 0.5).tolist(), bound, steps_used)
