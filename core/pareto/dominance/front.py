"""The Pareto front, the layers behind it, and the models that dominate a given one."""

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
    return np.asarray(moocore.is_nondominated(risks, keep_weakly=True), dtype=bool)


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
    return np.asarray(moocore.pareto_rank(risks), dtype=np.intp)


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
