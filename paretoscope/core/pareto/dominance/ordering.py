"""The order in which ties between models are broken."""

import numpy as np

from paretoscope.core.arrays import Floats, Indices


def by_mean(risks: Floats, rows: Indices) -> Indices:
    """Sort the `rows` of `risks` by mean risk, best first.

    Equal means are compared column by column, so that the result does not depend on the order of
    the table. Identical rows keep the order given.
    """
    values = risks[rows]
    totals = values.sum(axis=1)
    order = np.lexsort((values[:, 0], totals))
    # Each further key costs a whole sort, so only the rows that are still tied get the others.
    equals_next = (np.diff(totals[order]) == 0) & (np.diff(values[order, 0]) == 0)
    if equals_next.any():
        is_tied = np.r_[equals_next, False] | np.r_[False, equals_next]
        tied = order[is_tied]
        order[is_tied] = tied[np.lexsort((*values[tied].T[::-1], totals[tied]))]
    return rows[order]
