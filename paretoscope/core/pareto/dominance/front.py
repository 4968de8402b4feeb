"""The Pareto front, the layers behind it, and the models that dominate a given one."""

from collections.abc import Iterator

import moocore
import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError

from .ordering import by_mean
from .orthants import OrthantIndex
from .validation import as_indices, as_risks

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
