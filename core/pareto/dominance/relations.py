"""Dominance and gaps between models. Arrays have one row a model, and lower is better."""

from dataclasses import dataclass

import moocore
import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError

from .orthants import OrthantIndex

# Beyond this, differences and sums of risks could overflow.
_LARGEST_RISK = 1e300
# Cells in one block of gaps: few enough to stay in the processor's cache.
_BLOCK_CELLS = 1 << 16
# Most beaten rows are beaten by one of the first few candidates, which are tried without an index.
_FIRST_CANDIDATES = 128


@dataclass(frozen=True)
class Nearest:
    """For every row, the member of a list that is least far behind it, and by how much."""

    member: Indices
    gap: Floats


def as_risks(x: ArrayLike) -> Floats:
    """Return `x` as a finite, non-empty array of models × benchmarks, or raise `InputError`."""
    try:
        given = np.asarray(x)
        if given.dtype.kind not in "biufO" or np.ma.is_masked(x):
            raise TypeError
        risks = np.ascontiguousarray(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "Risks must be real numbers, the same number of them in every row. "
            "Remove text and missing values."
        ) from None
    if risks.size == 0:
        raise InputError("The risks are empty. Give at least one model and one benchmark.")
    if risks.ndim != 2:
        raise InputError(
            f"Risks must have two dimensions, not {given.ndim}. "
            "Give one row a model and one column a benchmark."
        )
    if not -_LARGEST_RISK <= risks.min() <= risks.max() <= _LARGEST_RISK:
        row, column = np.argwhere(~(np.abs(risks) <= _LARGEST_RISK))[0]
        raise InputError(
            f"The risk in row {row}, column {column} is {risks[row, column]}. Risks must be "
            f"finite and at most {_LARGEST_RISK:g} in size: correct it or leave that row out."
        )
    return risks


def as_indices(indices: ArrayLike, n_rows: int, *, allow_empty: bool = False) -> Indices:
    """Return `indices` as an array of row numbers below `n_rows`, or raise `InputError`."""
    message = f"Rows must be given as a list of whole numbers from 0 to {n_rows - 1}."
    try:
        rows = np.asarray(sorted(indices) if isinstance(indices, set | frozenset) else indices)
    except (TypeError, ValueError):
        raise InputError(message) from None
    if rows.size == 0:
        if allow_empty:
            return np.empty(0, dtype=np.intp)
        raise InputError("The list of models is empty. Give at least one row.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n_rows:
        raise InputError(message)
    return rows.astype(np.intp)


def pareto_mask(risks: ArrayLike) -> Mask:
    """Mark the rows that no other row dominates. Equal rows all stay.

    >>> pareto_mask([[0, 1], [0, 1], [1, 0], [1, 1]])
    array([ True,  True,  True, False])
    """
    risks = as_risks(risks)
    if risks.shape[1] == 1:
        return risks[:, 0] == risks.min()
    return np.asarray(moocore.is_nondominated(risks, keep_weakly=True), dtype=bool)


def pareto_ranks(risks: ArrayLike) -> Indices:
    """Number the layers: 0 is the front, 1 the front of what is left, and so on.

    >>> pareto_ranks([[0, 1], [2, 2], [1, 0], [1, 1]])
    array([0, 2, 0, 1])
    """
    risks = as_risks(risks)
    if risks.shape[1] == 1:
        return np.unique(risks[:, 0], return_inverse=True)[1]
    return np.asarray(moocore.pareto_rank(risks), dtype=np.intp)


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
    """`gaps` for arrays that are already checked. Fastest when `b` is in column order."""
    columns = np.ascontiguousarray(b.T)
    table = np.empty((len(a), len(b)))
    step = max(1, _BLOCK_CELLS // max(1, len(b)))
    for start in range(0, len(a), step):
        rows, block = a[start : start + step], table[start : start + step]
        np.subtract(rows[:, :1], columns[0], out=block)
        for k in range(1, len(columns)):
            np.maximum(block, rows[:, k, None] - columns[k], out=block)
    return table


def nearest_rows(members: Floats, points: Floats) -> Nearest:
    """For each point, the position of the first of `members` with the least gap to it."""
    member, gap = np.empty(len(points), dtype=np.intp), np.empty(len(points))
    step = max(256, _BLOCK_CELLS // len(members))
    for start in range(0, len(points), step):
        block = slice(start, start + step)
        table = gap_table(members, points[block])
        member[block], gap[block] = table.argmin(axis=0), table.min(axis=0)
    return Nearest(member, gap)


def nearest_members(risks: ArrayLike, indices: ArrayLike) -> Nearest:
    """Find which of the rows `indices` stands for each row, and how closely.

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


def by_mean(risks: Floats, rows: Indices) -> Indices:
    """Put rows in the canonical order: by mean risk, then column by column, then as given."""
    values = risks[rows]
    totals = values.sum(axis=1)
    order = np.argsort(totals, kind="stable")
    if (np.diff(totals[order]) == 0).any():
        order = np.lexsort((*values.T[::-1], totals))
    return rows[order]


def beaten_by(
    risks: ArrayLike,
    prefer: ArrayLike = (),
    *,
    rows: ArrayLike | None = None,
    front: Mask | None = None,
) -> Indices:
    """Name, for each row, a row of the front that dominates it; −1 for rows on the front.

    One of `prefer` is named if possible, and among several the one with the best mean risk.
    With `rows`, the answer has one entry for each of those. Pass `front`, the result of
    `pareto_mask`, to save finding it again.

    >>> beaten_by([[0, 1], [2, 0], [2, 2]], prefer=[1])
    array([-1, -1,  1])
    """
    risks = as_risks(risks)
    n_rows = len(risks)
    asked = np.arange(n_rows) if rows is None else as_indices(rows, n_rows, allow_empty=True)
    front = pareto_mask(risks) if front is None else np.asarray(front)
    if front.shape != (n_rows,) or front.dtype != bool:
        raise InputError("The front must have one true or false a row, as pareto_mask gives it.")
    preferred = np.zeros(n_rows, dtype=bool)
    preferred[as_indices(prefer, n_rows, allow_empty=True)] = True
    candidates = by_mean(risks, np.flatnonzero(front))
    candidates = candidates[np.argsort(~preferred[candidates], kind="stable")]

    # A row off the front equals no row on it, so "nowhere worse" already means "dominates".
    winners = np.full(len(asked), -1, dtype=np.intp)
    waiting = np.flatnonzero(~front[asked])
    points = np.asfortranarray(risks[asked[waiting]])
    for candidate in candidates[:_FIRST_CANDIDATES]:
        if not len(waiting):
            break
        beaten = (points >= risks[candidate]).all(axis=1)
        if beaten.any():
            winners[waiting[beaten]] = candidate
            waiting, points = waiting[~beaten], np.asfortranarray(points[~beaten])
    if len(waiting):
        index = OrthantIndex(risks[candidates])
        for position, below in zip(waiting, index.each_within(points, 0.0), strict=True):
            winners[position] = candidates[below[0]]
    return winners
