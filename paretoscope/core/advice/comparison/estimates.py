"""Scores that are missing or uncertain: who lacks what, estimates, and error bars.

See docs/reference/recommend.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from paretoscope.core.arguments import as_choice
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.defaults import MISSING, Missing
from paretoscope.core.pareto.dominance import pareto_mask
from paretoscope.core.significance import Difference

# Added to the diagonal of the columns' covariance, as a share of its mean.
_RIDGE = 0.1
_PASSES = 2
# Above this many multiplications, keep the estimates from row and column effects alone.
_MAX_WORK = 2_000_000_000
_CHUNK_CELLS = 1_000_000
_DRAWS = 1000
_MIN_DRAWS = 50
# Use fewer draws above this many pairs of models × benchmarks, summed over the draws.
_MAX_DRAW_WORK = 300_000_000
# A score is taken never to be off by more than this many standard errors.
_REACH = 4


def as_missing(choice: object) -> Missing:
    """Check the choice of what to do about missing scores."""
    return as_choice(choice, MISSING, "choice for missing scores")


@dataclass(frozen=True)
class ColumnsToDrop:
    """Without these `columns`, `n_models` more models would have every score."""

    columns: tuple[str, ...]
    n_models: int


def missing_columns(
    names: Sequence[str], benchmarks: Sequence[str], missing: Mask
) -> dict[str, tuple[str, ...]]:
    """The chosen columns that each incomplete model lacks."""
    rows = np.flatnonzero(missing.any(axis=1))
    return {
        names[row]: tuple(compress(benchmarks, lacks))
        for row, lacks in zip(rows.tolist(), missing[rows].tolist(), strict=True)
    }


def columns_to_drop(benchmarks: Sequence[str], missing: Mask) -> ColumnsToDrop | None:
    """Among the smallest sets of columns that bring a model back, the one that brings back most."""
    n_missing = missing.sum(axis=1)
    has_some_scores = (n_missing > 0) & (n_missing < len(benchmarks))
    if not has_some_scores.any():
        return None
    nearly_complete = missing[n_missing == n_missing[has_some_scores].min()]
    patterns, counts = np.unique(nearly_complete, axis=0, return_counts=True)
    # Of equally common patterns take the last, which names the leftmost column.
    best = np.flatnonzero(counts == counts.max())[-1]
    return ColumnsToDrop(tuple(compress(benchmarks, patterns[best])), int(counts[best]))


@dataclass(frozen=True, eq=False)
class Filled:
    """`losses` without a hole. `error` is, for each column, the typical error of an estimate."""

    losses: Floats
    error: Floats


def fill_holes(losses: Floats) -> Filled:
    """Estimate the NaN cells of `losses`, in which lower is better.

    Every row and every column needs a value. An estimate is never better than the best measured
    value of its column, and is the more cautious the fewer values its row has.

    >>> fill_holes(np.array([[0, 0], [1, np.nan], [2, 4]])).losses.round().tolist()
    [[0.0, 0.0], [1.0, 2.0], [2.0, 4.0]]
    """
    is_missing = np.isnan(losses)
    best, worst = np.nanmin(losses, axis=0), np.nanmax(losses, axis=0)
    span = np.where(worst > best, worst - best, 1.0)
    scaled = (losses - best) / span

    additive = _row_and_column_effects(scaled, is_missing)
    error = np.sqrt(np.nanmean(np.square(scaled - additive), axis=0))
    filled = np.where(is_missing, additive, scaled)
    n_missing = is_missing.sum(axis=1)
    work = filled.size * filled.shape[1] + filled.shape[1] ** 3 + np.sum(n_missing**3.0)
    if work <= _MAX_WORK and filled.var(axis=0).any():
        for _ in range(_PASSES):
            filled = _conditional_means(filled, is_missing)

    # Authors leave out their bad scores. This shades the estimates of a model that lacks most
    # scores by about one error, and hardly moves those of a model that lacks a few.
    caution = 2 * is_missing.mean(axis=1, keepdims=True) ** 4
    estimates = np.clip(best + span * (filled + caution * error), best, worst)
    return Filled(np.where(is_missing, estimates, losses), error * span)


def linked_rows(is_known: Mask) -> Mask:
    """The rows that a chain of shared columns joins to the fullest column. No estimate reaches further."""
    rows = is_known[:, is_known.sum(axis=0).argmax()]
    while ((wider := is_known[:, is_known[rows].any(axis=0)].any(axis=1)) != rows).any():
        rows = np.asarray(wider)
    return rows


def _row_and_column_effects(values: Floats, is_missing: Mask) -> Floats:
    """Each cell as its column's level plus its row's, fitted to the known cells in turns."""
    is_known = ~is_missing
    columns = values.mean(axis=0, where=is_known)
    for _ in range(3):
        rows = (values - columns).mean(axis=1, where=is_known, keepdims=True)
        columns = (values - rows).mean(axis=0, where=is_known)
    return np.asarray(rows + columns)


def _conditional_means(filled: Floats, is_missing: Mask) -> Floats:
    """Replace the missing cells by their Gaussian mean, given the known cells of their row."""
    means = filled.mean(axis=0)
    covariance = np.atleast_2d(np.cov(filled, rowvar=False))
    covariance += _RIDGE * covariance.diagonal().mean() * np.eye(len(covariance))
    precision = np.linalg.inv(covariance)
    pull = np.where(is_missing, 0.0, filled - means) @ precision

    # Rows that lack equally many cells have linear systems of one size, and are solved together.
    result, n_missing = filled.copy(), is_missing.sum(axis=1)
    for size in np.unique(n_missing[n_missing > 0]):
        alike = np.flatnonzero(n_missing == size)
        for rows in np.array_split(alike, 1 + len(alike) * size**2 // _CHUNK_CELLS):
            columns = np.nonzero(is_missing[rows])[1].reshape(len(rows), size)
            systems = precision[columns[:, :, None], columns[:, None, :]]
            shifts = np.linalg.solve(systems, pull[rows[:, None], columns][..., None])[..., 0]
            result[rows[:, None], columns] = means[columns] - shifts
    return result


def is_surely_as_good(losses: Floats, errors: Floats, row: int, others: Indices) -> Mask:
    """For each of the `others` and each benchmark, whether `row` is no worse beyond the noise."""
    noise = np.hypot(errors[row], errors[others])
    lead = Difference.of(losses[others] - losses[row], standard_error=noise)
    return np.where(noise > 0, lead.sign > 0, lead.value >= 0)


def chance_on_front(losses: Floats, errors: Floats, front: Indices) -> Floats | None:
    """The share of tables, redrawn within their error bars, in which each model is on the front.

    None if the table is too large for enough draws.
    """
    # A model that some other beats at the far ends of both their bars needs no draws.
    best_case, worst_case = losses - _REACH * errors, losses + _REACH * errors
    is_possible = np.ones(len(losses), dtype=bool)
    for row in front[np.argsort(worst_case[front].sum(axis=1))[:20]]:
        is_possible &= ~(worst_case[row] < best_case).all(axis=1)
    rows = np.flatnonzero(is_possible)

    n_draws = min(_DRAWS, _MAX_DRAW_WORK // (len(rows) * min(len(rows), 200) * losses.shape[1]))
    if n_draws < _MIN_DRAWS:
        return None
    rng, counts = np.random.default_rng(0), np.zeros(len(losses))
    for _ in range(n_draws):
        counts[rows] += pareto_mask(rng.normal(losses[rows], errors[rows]))
    return counts / n_draws
