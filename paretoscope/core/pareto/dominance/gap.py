"""Gaps: how far one model is behind another on its worst benchmark."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError

from .ordering import by_mean
from .validation import as_indices, as_risks

# Gaps are computed in blocks of this many cells, which fit in the processor's cache.
_BLOCK_CELLS = 1 << 16


@dataclass(frozen=True)
class Nearest:
    """For every row, the member of a list that is least far behind it, and by how much."""

    member: Indices
    gap: Floats


def gaps(a: ArrayLike, b: ArrayLike) -> Floats:
    """Tabulate g(a, b) = max_k (a_k − b_k): how much worse each row of `a` is than each of `b`.

    >>> gaps([[0, 3]], [[1, 1], [2, 4]])
    array([[ 2., -1.]])
    """
    a, b = as_risks(a), as_risks(b)
    if a.shape[1] != b.shape[1]:
        raise InputError(
            f"One array has {a.shape[1]} benchmarks and the other {b.shape[1]}. "
            "Give both the same columns."
        )
    return gap_table(a, b)


def gap_table(a: Floats, b: Floats) -> Floats:
    """Compute `gaps(a, b)` without checking the arrays. It is fastest if `b` is column-major."""
    columns = np.ascontiguousarray(b.T)
    table = np.empty((len(a), len(b)))
    if len(a) < len(columns) and b.size <= 16 * _BLOCK_CELLS:
        # On a small, wide table a loop over the rows makes fewer calls than one over the columns.
        for row, gaps_of_row in zip(a, table, strict=True):
            (row[:, None] - columns).max(axis=0, out=gaps_of_row)
        return table
    step = max(1, _BLOCK_CELLS // max(1, len(b)))
    for start in range(0, len(a), step):
        rows, block = a[start : start + step], table[start : start + step]
        np.subtract(rows[:, :1], columns[0], out=block)
        for k in range(1, len(columns)):
            np.maximum(block, rows[:, k, None] - columns[k], out=block)
    return table


def nearest_rows(members: Floats, points: Floats) -> Nearest:
    """For each of `points`, find the first of `members` with the least gap to it."""
    member, gap = np.empty(len(points), dtype=np.intp), np.empty(len(points))
    step = max(256, _BLOCK_CELLS // len(members))
    for start in range(0, len(points), step):
        block = slice(start, start + step)
        table = gap_table(members, points[block])
        member[block], gap[block] = table.argmin(axis=0), table.min(axis=0)
    return Nearest(member, gap)


def nearest_members(risks: ArrayLike, indices: ArrayLike) -> Nearest:
    """Find which of the rows `indices` is nearest to each row of `risks`, and its gap.

    The gap is negative where the member is ahead on every benchmark. Ties go to the row itself,
    then to the better mean risk. Takes O(rows × members) time, in blocks.

    >>> nearest_members([[0, 4], [1, 3], [4, 0]], [0, 2])
    Nearest(member=array([0, 0, 2]), gap=array([0., 1., 0.]))
    """
    risks = as_risks(risks)
    members = by_mean(risks, np.unique(as_indices(indices, len(risks))))
    nearest = nearest_rows(risks[members], risks)
    member = members[nearest.member]
    unbeaten = members[nearest.gap[members] == 0]
    member[unbeaten] = unbeaten
    return Nearest(member, nearest.gap)
