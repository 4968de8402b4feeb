"""The scales on which scores become risks, and what a gap means on each."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import InputError
from ..tables.table import BenchmarkTable
from ..tables.units import share_a_unit

Scale = Literal["raw", "range", "rank"]
SCALES: tuple[str, ...] = ("auto", *get_args(Scale))


def resolve_scale(table: BenchmarkTable, benchmarks: Sequence[str], scale: str) -> Scale:
    """Turn "auto" into the scores' own numbers if they share a unit, and into range otherwise."""
    if scale == "auto":
        return "raw" if len(benchmarks) == 1 or share_a_unit(table, list(benchmarks)) else "range"
    known: Scale
    for known in get_args(Scale):
        if scale == known:
            return known
    raise InputError(f"There is no scale “{scale}”. Use one of: {', '.join(SCALES)}.")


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
