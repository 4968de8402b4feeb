"""Comparing models item by item. Arrays are models × items; lower is better, and NaN is a gap."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from paretoscope.core.arrays import Floats

CONFIDENCE = 0.95
RESAMPLES = 2_000
POWER = 0.8
# With fewer items that differ, even winning them all is luck more often than 1 − CONFIDENCE.
FEWEST_DIFFERING = math.ceil(math.log2(2 / (1 - CONFIDENCE)))
_ENOUGH_SHARE = 0.25
_ENOUGH_ITEMS = 30
_MOST_BLOCKS = 2_000
_CHUNK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Level:
    """The `rows` that compete and the `items` that count, with `losses` free of gaps.

    `treatment` is "none" (there were no gaps), "shared" (only items that all have count) or
    "worst" (a gap counts as the worst result on its item).
    """

    rows: NDArray[np.intp]
    items: NDArray[np.intp]
    losses: Floats
    treatment: str


@dataclass(frozen=True, eq=False)
class Gaps:
    """How far each model is behind one of them, on the `shared` items that both have.

    `margin` is half the width of the paired t interval. It is NaN below two items, as is `spread`,
    the standard deviation of the differences.
    """

    mean: Floats
    margin: Floats
    spread: Floats
    shared: NDArray[np.intp]
    differing: NDArray[np.intp]

    @property
    def clear(self) -> NDArray[np.bool_]:
        """Where the difference is more than luck."""
        return (np.abs(self.mean) > self.margin) & (self.differing >= FEWEST_DIFFERING)


def level_field(losses: Floats) -> Level:
    """Close the gaps, so that no model gains by having skipped hard items.

    A model with very few results is set aside, or it would cut everyone's items down to its own.
    """
    given = ~np.isnan(losses)
    counts = given.sum(axis=1)
    rows = np.flatnonzero(counts >= min(_ENOUGH_SHARE * counts.max(), _ENOUGH_ITEMS))
    answers = given[rows].sum(axis=0)
    shared = np.flatnonzero(answers == len(rows))
    if len(shared) == np.count_nonzero(answers):
        return Level(rows, shared, losses[np.ix_(rows, shared)], "none")
    items = np.flatnonzero(answers >= 2)
    if len(shared) >= min(_ENOUGH_SHARE * len(items), _ENOUGH_ITEMS):
        return Level(rows, shared, losses[np.ix_(rows, shared)], "shared")
    kept = losses[np.ix_(rows, items)]
    return Level(rows, items, np.where(np.isnan(kept), np.nanmax(kept, axis=0), kept), "worst")


def chance_best(losses: Floats, *, seed: int = 0) -> Floats:
    """The share of resamples of the items in which each model is best; ties are split evenly.

    Losses lie in [0, 1]. All models meet the same resample. Very many items are first pooled at
    random into blocks, which keeps the variance of the means and bounds the time.
    """
    rng = np.random.default_rng(seed)
    n_models, n = losses.shape
    if n > _MOST_BLOCKS:
        centred = (losses - losses.mean(axis=1, keepdims=True))[:, rng.permutation(n)]
        starts = np.arange(_MOST_BLOCKS) * n // _MOST_BLOCKS
        blocks = np.add.reduceat(centred, starts, axis=1) * (_MOST_BLOCKS / n)
        losses, n = blocks + losses.mean(axis=1, keepdims=True), _MOST_BLOCKS
    wins = np.zeros(n_models)
    step = max(1, _CHUNK_CELLS // max(n, n_models))
    for done in range(0, RESAMPLES, step):
        counts = rng.multinomial(n, np.full(n, 1 / n), size=min(step, RESAMPLES - done))
        means = (counts / n) @ losses.T
        best = means <= means.min(axis=1, keepdims=True) + 1e-12
        wins += (best / best.sum(axis=1, keepdims=True)).sum(axis=0)
    return wins / RESAMPLES


def paired_gaps(losses: Floats, reference: Floats) -> Gaps:
    """Each row against the reference row, item by item."""
    differences = losses - reference
    given = ~np.isnan(differences)
    shared = given.sum(axis=1)
    differences[~given] = 0
    n = np.where(shared > 0, shared, np.nan)
    mean = differences.sum(axis=1) / n
    mean[np.abs(mean) <= 1e-12 * np.abs(differences).max(axis=1)] = 0
    freedom = np.where(shared > 1, shared - 1, np.nan)
    spread = np.sqrt((((differences - mean[:, None]) * given) ** 2).sum(axis=1) / freedom)
    margin = stdtrit(freedom, (1 + CONFIDENCE) / 2) * spread / np.sqrt(n)
    return Gaps(mean, margin, spread, shared, np.count_nonzero(differences, axis=1))


def items_needed(gaps: Gaps, row: int) -> int | None:
    """Roughly how many items in all would show this gap, if it is real. None if there is no gap."""
    gap, spread, n = float(gaps.mean[row]), float(gaps.spread[row]), int(gaps.shared[row])
    if gap == 0 or n < 2:
        return None
    z = float(ndtri((1 + CONFIDENCE) / 2) + ndtri(POWER))
    needed = max((z * spread / gap) ** 2, n * FEWEST_DIFFERING / gaps.differing[row], n + 1)
    step = 10 ** max(0, int(math.log10(needed)) - 1)
    return int(math.ceil(needed / step) * step)
