"""Estimates for missing scores, from a model's other scores. See docs/reference/recommend.md."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Mask

# Added to the diagonal of the columns' covariance, as a share of its mean.
_RIDGE = 0.1
_PASSES = 2
# Above this many multiplications, keep the estimates from row and column effects alone.
_MAX_WORK = 2_000_000_000
_CHUNK_CELLS = 1_000_000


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
