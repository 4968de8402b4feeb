"""Which models beat which, and by how much. See docs/maths/tradeoffs.md."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real

import moocore
import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arguments import as_real
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.defaults import EFFORTS, Effort
from paretoscope.core.errors import InputError

from .orthants import OrthantIndex

# Most beaten rows are beaten by one of the first few candidates, which are tried without an index.
_FIRST_CANDIDATES = 128
# moocore refuses more columns than this.
_MAX_MOOCORE_COLUMNS = 255
# Past that, an index is worth building only for more rows than this.
_MAX_UNINDEXED_ROWS = 200
# Rows are screened while there are this many, and one row of a sample beats this share of it.
_MIN_TO_SCREEN = 3000
_MIN_SHARE_BEATEN = 0.1
_SAMPLE_SIZE = 128
# Rows are compared in blocks of this many, which fit in the processor's cache.
_BLOCK_ROWS = 1 << 13


def pareto_mask(risks: ArrayLike) -> Mask:
    """Mark the rows that no other row dominates. Equal rows all stay.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.

    Returns
    -------
    numpy.ndarray
        One boolean a row, true for the rows on the Pareto front.

    Examples
    --------
    >>> pareto_mask([[0, 1], [0, 1], [1, 0], [1, 1]])
    array([ True,  True,  True, False])
    """
    risks = as_risks(risks)
    if risks.shape[1] == 1:
        return risks[:, 0] == risks.min()
    mask = np.zeros(len(risks), dtype=bool)
    rows, points = _screened(risks)
    if risks.shape[1] == 2 and len(points) >= _MIN_TO_SCREEN:
        mask[rows[_front_of_two(points)]] = True
    elif risks.shape[1] <= _MAX_MOOCORE_COLUMNS:
        mask[rows] = moocore.is_nondominated(points, keep_weakly=True)
    elif len(points) <= _MAX_UNINDEXED_ROWS:
        mask[rows] = [not (points[(points <= row).all(axis=1)] < row).any() for row in points]
    else:
        points, copy_of = np.unique(points, axis=0, return_inverse=True)
        mask[rows] = np.array([not len(better) for better in _dominators(points)])[copy_of.ravel()]
    return mask


def pareto_ranks(risks: ArrayLike) -> Indices:
    """Number the layers: 0 is the front, 1 the front of what is left, and so on.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.

    Returns
    -------
    numpy.ndarray
        The layer of each row. Equal rows share a layer.

    Examples
    --------
    >>> pareto_ranks([[0, 1], [2, 2], [1, 0], [1, 1]])
    array([0, 2, 0, 1])
    """
    risks = as_risks(risks)
    if risks.shape[1] == 1:
        return np.unique(risks[:, 0], return_inverse=True)[1]
    if risks.shape[1] <= _MAX_MOOCORE_COLUMNS:
        return np.asarray(moocore.pareto_rank(risks), dtype=np.intp)
    points, copy_of = np.unique(risks, axis=0, return_inverse=True)
    ranks = np.zeros(len(points), dtype=np.intp)
    for row, better in enumerate(_dominators(points)):
        ranks[row] = ranks[better].max(initial=-1) + 1
    return ranks[copy_of.ravel()]


def beaten_by(
    risks: ArrayLike,
    prefer: ArrayLike = (),
    *,
    rows: ArrayLike | None = None,
    front: Mask | None = None,
) -> Indices:
    """Name, for each row of `risks`, a row of the front that dominates it; −1 for the front's own.

    One of the rows `prefer` is named if possible, and among several the one with the best mean
    risk. With `rows`, the answer has one entry for each of those. Pass `front`, the result of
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

    winners = np.full(len(asked), -1, dtype=np.intp)
    is_beaten = ~front[asked]
    winners[is_beaten] = _first_dominating(risks, candidates, asked[is_beaten])
    return winners


def _screened(risks: Floats) -> tuple[Indices, Floats]:
    """Drop the rows that a few strong rows dominate, and give the others with their risks.

    The front stays the same. On most tables one pass, in linear time, drops more than half of the
    rows, and so spares sorting them. A sample tells whether another pass is worth its time.
    """
    rows, points = np.arange(len(risks)), risks
    while len(rows) >= _MIN_TO_SCREEN:
        sample = points[:: len(rows) // _SAMPLE_SIZE]
        shares = _dominates(sample, sample).mean(axis=1)
        if shares.max() < _MIN_SHARE_BEATEN:
            break
        left = np.flatnonzero(~_dominates(sample[[shares.argmax()]], points)[0])
        was_worthwhile = len(left) <= (1 - _MIN_SHARE_BEATEN / 2) * len(rows)
        rows, points = rows[left], points.take(left, axis=0)
        if not was_worthwhile:  # A table in a regular order can mislead the sample.
            break
    return rows, points


def _dominates(a: Floats, b: Floats) -> Mask:
    """Whether each row of `a` dominates each row of `b`."""
    nowhere_worse = np.ones((len(a), len(b)), dtype=bool)
    somewhere_better = ~nowhere_worse
    for start in range(0, len(b), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        for ours, theirs in zip(a.T, np.ascontiguousarray(b[block].T), strict=True):
            nowhere_worse[:, block] &= ours[:, None] <= theirs
            somewhere_better[:, block] |= ours[:, None] < theirs
    return nowhere_worse & somewhere_better


def _front_of_two(points: Floats) -> Indices:
    """The rows on the front of two risks. On many rows, NumPy sorts much faster than moocore."""
    order = np.argsort(points[:, 0])
    x, y = points.take(order, axis=0).T
    # Among rows of equal x, those with the least y are on the front if all earlier y are larger.
    starts = np.flatnonzero(np.r_[True, x[1:] != x[:-1]])
    least = np.minimum.reduceat(y, starts)
    least[1:][least[1:] >= np.minimum.accumulate(least)[:-1]] = np.nan
    return order[y == np.repeat(least, np.diff(starts, append=len(y)))]


def _dominators(points: Floats) -> Iterator[Indices]:
    """For each of the distinct `points`, sorted as `np.unique` sorts them, those that dominate it."""
    # In that order, a point is the last of those that are nowhere worse than it.
    return (below[:-1] for below in OrthantIndex(points).each_within(points, 0.0))


def _first_dominating(risks: Floats, candidates: Indices, rows: Indices) -> Indices:
    """For each of `rows`, which are off the front, the first of `candidates` that dominates it."""
    # A row off the front equals no row on it, so "nowhere worse" already means "dominates".
    winners = np.empty(len(rows), dtype=np.intp)
    waiting = np.arange(len(rows))
    points = np.asfortranarray(risks[rows])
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


def top_by_mean(risks: ArrayLike, size: int) -> Indices:
    """Choose the `size` rows of `risks` with the best mean, as a leaderboard does, best first.

    >>> top_by_mean([[0, 9], [2, 2], [3, 2]], 2)
    array([1, 2])
    """
    risks, size = as_risks(risks), as_size(size)
    totals, last = risks.sum(axis=1), min(size, len(risks)) - 1
    return by_mean(risks, np.flatnonzero(totals <= np.partition(totals, last)[last]))[:size]


# Gaps: how far one model is behind another on its worst benchmark.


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


def gaps_within(points: Floats, reach: float) -> Mask:
    """Compute `gap_table(points, points) <= reach` from ranks, which is faster for many rows.

    >>> gaps_within(np.array([[0.0, 3.0], [1.0, 0.0]]), 1).tolist()
    [[True, False], [True, True]]
    """
    n_points, rank_type = len(points), np.min_scalar_type(len(points))
    steps = 1 << np.arange(n_points.bit_length())[::-1]
    is_within = np.ones((n_points, n_points), dtype=bool)
    for column in np.ascontiguousarray(points.T):
        ordered, ranks = np.unique(column, return_inverse=True)
        # Count the values that each is too far behind. `searchsorted` would round otherwise than a gap.
        n_beyond = np.zeros(n_points, dtype=np.intp)
        for step in steps:
            n_beyond += step * (column - ordered.take(n_beyond + step - 1, mode="clip") > reach)
        is_within &= n_beyond.astype(rank_type)[:, None] <= ranks.astype(rank_type)
    return is_within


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


_RELATIVE_ERROR = 1e-10


class Tolerance:
    """How far a computed gap between rows of `points` may exceed t and still count as t.

    Without it, the gap 0.4 − 0.3 would not be covered at t = 0.1.
    """

    def __init__(self, points: Floats) -> None:
        # NumPy is slow to reduce a tall array in row order.
        magnitudes = np.abs(points, order="F").max(axis=0)
        self._rounding_errors = (2 * np.finfo(float).eps * magnitudes).tolist()

    def reach(self, t: float) -> float:
        """Give the largest gap that counts as at most `t`. The package calls this the reach of t.

        A column so large that its rounding error is near t (a count of operations beside
        accuracies) is ignored, because it would loosen t for all the others.
        """
        small_errors = (error for error in self._rounding_errors if error <= t / 20)
        return t * (1 + _RELATIVE_ERROR) + max(small_errors, default=0.0)


# Checks of a caller's arguments. Each returns the value in its standard type.


# Beyond this, differences and sums of risks could overflow.
_MAX_RISK = 1e300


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
    if not -_MAX_RISK <= risks.min() <= risks.max() <= _MAX_RISK:
        row, column = np.argwhere(~(np.abs(risks) <= _MAX_RISK))[0]
        raise InputError(
            f"The risk in row {row}, column {column} is {risks[row, column]}. Risks must be "
            f"finite and at most {_MAX_RISK:g} in size: correct it or leave that row out."
        )
    return risks


def as_indices(indices: ArrayLike, n_rows: int, *, allow_empty: bool = False) -> Indices:
    """Return `indices` as an array of row numbers below `n_rows`, or raise `InputError`.

    An empty list is an error unless `allow_empty` is set.
    """
    message = f"Rows must be given as a list of whole numbers from 0 to {n_rows - 1}."
    try:
        ordered = sorted(indices) if isinstance(indices, set | frozenset) else indices
        rows = np.asarray(ordered)
    except (TypeError, ValueError):
        raise InputError(message) from None
    if rows.size == 0:
        if allow_empty:
            return np.empty(0, dtype=np.intp)
        raise InputError("The list of models is empty. Give at least one row.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n_rows:
        raise InputError(message)
    return rows.astype(np.intp)


def as_t(t: float) -> float:
    """Return `t` as a float of at least 0, or raise `InputError`."""
    if not 0 <= as_real(t) < math.inf:
        raise InputError(f"t must be a finite number, 0 or more, not {t!r}.")
    return float(t)


def as_size(size: int) -> int:
    """Return `size` as an int of at least 1, or raise `InputError`. 5.0 counts as 5."""
    whole = isinstance(size, Integral) or (isinstance(size, Real) and float(size).is_integer())
    if isinstance(size, bool) or not whole or size < 1:
        raise InputError(f"The number of models must be a whole number, 1 or more, not {size!r}.")
    return int(size)


def as_effort(effort: Effort) -> Effort:
    """Return `effort` if it is one of the three, or raise `InputError`."""
    if not isinstance(effort, str) or effort not in EFFORTS:
        raise InputError(f'The effort must be "quick", "normal" or "thorough", not {effort!r}.')
    return effort
