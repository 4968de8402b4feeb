"""Between equally good lists, the order of the names decides.

The array functions know no names and break ties by value. A comparison's rows are sorted by name,
so here a lower row is an earlier name.
"""

from itertools import islice

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats, Indices

# Each swap that is tried costs one radius, so only this many are.
_MAX_TRIALS = 40


def _totals(comparison: Comparison, rows: Indices) -> Floats:
    """Summed risks, rounded so that 0.1 + 0.2 ties with 0.3."""
    best = comparison.best_risks[comparison.name_order]
    above = (comparison.risks_by_name[rows] - best).sum(axis=1)
    return np.round(above / (comparison.span or 1.0), 12)


def by_mean_then_name(comparison: Comparison, rows: Indices) -> Indices:
    """The rows with the best mean first."""
    return rows[np.lexsort((rows, _totals(comparison, rows)))]


def earliest_names(comparison: Comparison, rows: Indices, radius: float) -> Indices:
    """Swap members for front models of equal mean and earlier name, at the same radius."""
    solver, front = comparison.solver, comparison.front
    if radius == 0:
        return rows
    totals, members = _totals(comparison, front), rows.copy()
    swaps = (
        (place, other)
        for place, total in enumerate(_totals(comparison, rows[:_MAX_TRIALS]))
        if rows[place] not in comparison.kept
        for other in front[(totals == total) & (front < rows[place])]
    )
    for place, other in islice(swaps, _MAX_TRIALS):
        if other < members[place] and other not in members:
            trial = np.where(members == members[place], other, members)
            if abs(solver.radius(trial) - radius) <= 1e-12 * comparison.span:
                members = trial
    return members
