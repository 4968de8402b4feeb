"""The scales on which scores become risks, and what a gap means on each."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Floats
from paretoscope.core.defaults import SCALES
from paretoscope.core.errors import InputError
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from .constraints import ColumnTolerance

Scale = Literal["raw", "range", "rank", "tolerance"]
DEFAULT_TOLERANCE = 0.1
"""Once any column has a tolerance, the others get this share of their range."""


def resolve_scale(table: BenchmarkTable, benchmarks: Sequence[str], scale: str) -> Scale:
    """Turn "auto" into the scores' own numbers if they share a unit, and into range otherwise."""
    named = as_choice(scale, SCALES, "scale")
    if named != "auto":
        return named
    return "raw" if len(benchmarks) == 1 or share_a_unit(table, list(benchmarks)) else "range"


def signed(scores: Floats, higher: Sequence[bool]) -> Floats:
    """The scores, signed so that lower is better."""
    return np.where(higher, 0.0 - scores, scores)


def to_risks(losses: Floats, scale: Scale) -> Floats:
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


def widest_gaps(ordered: Floats, places: int) -> Floats:
    """In each sorted column, the most that a model `places` places behind another can lose."""
    last = len(ordered) - 1
    behind = ordered[np.minimum(np.arange(last + 1) + min(places, last), last)]
    starts_a_place = np.diff(ordered, axis=0, prepend=-np.inf) > 0
    return np.where(starts_a_place, behind - ordered, 0.0).max(axis=0)


def with_logarithms(
    losses: Floats, scores: Floats, columns: Sequence[str], log: set[str]
) -> Floats:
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
    losses: Floats, higher: Sequence[bool], given: Sequence[ColumnTolerance | None]
) -> Floats:
    """How much of each (logged) loss makes one tolerance; a tenth of its range if none is given."""
    steps = np.ptp(losses, axis=0) * DEFAULT_TOLERANCE
    for k, tolerance in enumerate(given):
        if tolerance is None:
            continue
        if not tolerance.is_relative:
            steps[k] = tolerance.amount
        elif not higher[k]:
            steps[k] = np.log1p(tolerance.amount)
        elif tolerance.amount < 1:
            steps[k] = -np.log1p(-tolerance.amount)
        else:
            raise InputError("Where higher is better, a tolerance must be below 100%.")
    if (np.ptp(losses, axis=0) > 1e12 * steps).any():
        raise InputError("A tolerance is too small for its column's numbers. Raise it.")
    return np.where(steps > 0, steps, 1.0)
