"""The scales on which scores become risks, and what a gap means on each."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.errors import InputError
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from .constraints import Allowance

Scale = Literal["raw", "range", "rank", "tolerance"]
_NAMED: tuple[Scale, ...] = ("raw", "range", "rank")
SCALES: tuple[str, ...] = ("auto", *_NAMED)
"""The scales that can be asked for by name. Giving a tolerance makes the fourth."""
UNSTATED_TOLERANCE = 0.1


def resolve_scale(table: BenchmarkTable, benchmarks: Sequence[str], scale: str) -> Scale:
    """Turn "auto" into the scores' own numbers if they share a unit, and into range otherwise."""
    if scale == "auto":
        return "raw" if len(benchmarks) == 1 or share_a_unit(table, list(benchmarks)) else "range"
    for known in _NAMED:
        if scale == known:
            return known
    raise InputError(f"There is no scale “{scale}”. Use one of: {', '.join(SCALES)}.")


def signed(scores: NDArray[np.float64], higher: Sequence[bool]) -> NDArray[np.float64]:
    """The scores, signed so that lower is better."""
    return np.where(higher, 0.0 - scores, scores)


def to_risks(losses: NDArray[np.float64], scale: Scale) -> NDArray[np.float64]:
    """Scale columns in which lower is better. Range and rank run from 0, the best, to at most 1.

    Equal scores share the better place, as in a league table.

    >>> to_risks(np.array([[10.0], [10.0], [50.0]]), "rank").ravel()
    array([0., 0., 1.])
    """
    if scale == "raw":
        return losses
    if scale == "range":
        ranges = np.ptp(losses, axis=0)
        return (losses - losses.min(axis=0)) / np.where(ranges > 0, ranges, 1.0)
    places = pd.DataFrame(losses).rank(method="min").to_numpy() - 1
    return np.ascontiguousarray(places / max(len(losses) - 1, 1))


def widest_gaps(ordered: NDArray[np.float64], places: int) -> NDArray[np.float64]:
    """In each sorted column, the most that a model `places` places behind another can lose."""
    last = len(ordered) - 1
    behind = ordered[np.minimum(np.arange(last + 1) + min(places, last), last)]
    starts_a_place = np.diff(ordered, axis=0, prepend=-np.inf) > 0
    return np.where(starts_a_place, behind - ordered, 0.0).max(axis=0)


def logged(
    losses: NDArray[np.float64], scores: NDArray[np.float64], columns: Sequence[str], log: set[str]
) -> NDArray[np.float64]:
    """The losses with the columns in `log` as logarithms, so that equal ratios are equal gaps."""
    result = losses.copy() if log else losses
    for k, column in enumerate(columns):
        if column not in log:
            continue
        if scores[:, k].min() <= 0:
            raise InputError(
                f"“{column}” holds {scores[:, k].min():g}, and a log scale or a tolerance in % needs "
                f"values above 0. Add the limit {column}>0, or leave the column as it is."
            )
        result[:, k] = np.sign(losses[:, k]) * np.log(scores[:, k])
    return result


def tolerance_steps(
    losses: NDArray[np.float64], higher: Sequence[bool], given: Sequence[Allowance | None]
) -> NDArray[np.float64]:
    """How much of each (logged) loss makes one tolerance; a tenth of its range if none is given."""
    steps = np.ptp(losses, axis=0) * UNSTATED_TOLERANCE
    for k, allowance in enumerate(given):
        if allowance is None:
            continue
        if not allowance.is_relative:
            steps[k] = allowance.amount
        elif not higher[k]:
            steps[k] = np.log1p(allowance.amount)
        elif allowance.amount < 1:
            steps[k] = -np.log1p(-allowance.amount)
        else:
            raise InputError("Where higher is better, a tolerance must be below 100%.")
    if (np.ptp(losses, axis=0) > 1e12 * steps).any():
        raise InputError("A tolerance is too small for its column's numbers. Raise it.")
    return np.where(steps > 0, steps, 1.0)
