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
    order = np.argsort(totals, kind="stable")
    if (np.diff(totals[order]) == 0).any():
        order = np.lexsort((*values.T[::-1], totals))
    return rows[order]
