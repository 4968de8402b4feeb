"""The scales on which scores become risks, and what a gap means on each."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.defaults import SCALES
from paretoscope.core.errors import InputError
from paretoscope.core.tables import BenchmarkTable, share_a_unit

from .constraints import ColumnTolerance

Scale = Literal["raw", "range", "rank", "tolerance"]
DEFAULT_TOLERANCE = 0.1
"""Once any column has a tolerance, the others get this share of their range."""
# Up to this many models, each the worst of those left on every benchmark, are hopeless.
_MAX_HOPELESS = 30
# A score has diverged if it is this many times as far from the best as all the better ones are.
_DIVERGED = 10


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


def contenders(losses: Floats) -> Mask:
    """All rows but the hopeless ones, which are the worst wherever they have a value. NaN is no value.

    Adding such a row changes nothing for the others. Each column keeps two values.

    >>> contenders(np.array([[0, 1], [1, 0], [2, np.nan], [9, 9]])).tolist()
    [True, True, False, False]
    """
    is_left, is_known = np.ones(len(losses), dtype=bool), ~np.isnan(losses)
    for _ in range(_MAX_HOPELESS):
        worst = np.fmax.reduce(losses, axis=0, where=is_left[:, None], initial=-np.inf)
        stays = is_left & (losses < worst).any(axis=1)
        loses_values = is_known[is_left & ~stays].any(axis=0)
        if not loses_values.any() or is_known[stays][:, loses_values].sum(axis=0).min() < 2:
            break
        is_left = stays
    return is_left


def usual_worst(losses: Floats) -> Floats:
    """Each column's largest loss that has not diverged. At least three, and half of all, have not.

    >>> usual_worst(np.array([[5.0], [9.0], [16.0], [48211.0]]))
    array([16.])
    """
    ordered = np.sort(losses, axis=0)
    behind, n_known = ordered - ordered[0], np.count_nonzero(~np.isnan(losses), axis=0)
    n_better = np.arange(1, len(losses))[:, None]
    jumps = (behind[1:] > _DIVERGED * behind[:-1]) & (behind[:-1] > 0)
    jumps &= n_better >= np.maximum(n_known / 2, 3)
    is_last = np.vstack([jumps | (n_better == n_known), np.ones(losses.shape[1], dtype=bool)])
    return ordered[is_last.argmax(axis=0), np.arange(losses.shape[1])]


def worst_that_counts(losses: Floats, is_task: Mask) -> Floats:
    """Like `usual_worst`, but a row that alone leads most tasks has diverged on none of them.

    Otherwise its one bad score would count for many ranges, and outweigh all that it wins.
    """
    worst, is_best = usual_worst(losses), losses == losses.min(axis=0)
    wins = is_best[:, is_task & (is_best.sum(axis=0) == 1)].sum(axis=1)
    is_leader = wins.max() > is_task.sum() / 2
    return np.where(is_task & is_leader, np.maximum(worst, losses[wins.argmax()]), worst)


def usual_ranges(losses: Floats) -> Floats:
    """Each column's range, without the losses that have diverged."""
    return np.asarray(usual_worst(losses) - losses.min(axis=0))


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
    ranges = usual_ranges(losses)
    steps = ranges * DEFAULT_TOLERANCE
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
    if (ranges > 1e12 * steps).any():
        raise InputError("A tolerance is too small for its column's numbers. Raise it.")
    return np.where(steps > 0, steps, 1.0)
