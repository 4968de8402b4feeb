"""Comparing models item by item. Arrays are models × items; lower is better, and NaN is a gap.

`clusters` gives each item's cluster a number. An item that stands alone is a cluster of one.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.defaults import CONFIDENCE
from paretoscope.core.significance import Difference

RESAMPLES = 2_000
POWER = 0.8
# With fewer clusters that differ, even winning them all is luck more often than 1 − CONFIDENCE.
MIN_DIFFERING = math.ceil(math.log2(2 / (1 - CONFIDENCE)))
# Results are enough to go by if they are this share of the most there are, or this many.
_ENOUGH_SHARE = 0.25
_ENOUGH_ITEMS = 30
_MAX_BLOCKS = 2_000
_CHUNK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Contest:
    """The `rows` that compete and the `items` that count, with `losses` free of gaps.

    `treatment` is "none" (there were no gaps), "shared" (only items that all have count) or
    "worst" (a gap counts as the worst result on its item).
    """

    rows: Indices
    items: Indices
    losses: Floats
    treatment: str


@dataclass(frozen=True, eq=False)
class Gaps:
    """How far each model is behind one of them, on the `shared` items that both have.

    `margin` is half the width of the paired t interval. It is NaN below two items, as is `spread`,
    which is the standard error times √shared. `differing` counts the clusters in which the two differ.
    """

    mean: Floats
    margin: Floats
    spread: Floats
    shared: Indices
    differing: Indices
    is_clear: Mask
    """Where the difference is more than luck."""


def close_gaps(losses: Floats) -> Contest:
    """Leave no result missing, so that no model gains by having skipped hard items.

    A model with very few results is set aside, or it would cut everyone's items down to its own.
    """
    given = ~np.isnan(losses)
    counts = given.sum(axis=1)
    rows = np.flatnonzero(counts >= min(_ENOUGH_SHARE * counts.max(), _ENOUGH_ITEMS))
    answers = given[rows].sum(axis=0)
    shared = np.flatnonzero(answers == len(rows))
    if len(shared) == np.count_nonzero(answers):
        return Contest(rows, shared, losses[np.ix_(rows, shared)], "none")
    items = np.flatnonzero(answers >= 2)
    if len(shared) >= min(_ENOUGH_SHARE * len(items), _ENOUGH_ITEMS):
        return Contest(rows, shared, losses[np.ix_(rows, shared)], "shared")
    kept = losses[np.ix_(rows, items)]
    return Contest(rows, items, np.where(np.isnan(kept), np.nanmax(kept, axis=0), kept), "worst")


def chance_best(losses: Floats, clusters: Indices, *, seed: int = 0) -> Floats:
    """The share of resamples of the clusters in which each model is best; ties are split evenly.

    Losses lie in [0, 1]. All models meet the same resample. Very many clusters are first pooled at
    random into blocks, which keeps the variance of the means and bounds the time.
    """
    rng = np.random.default_rng(seed)
    n_items = losses.shape[1]
    losses = _cluster_totals(losses, clusters)
    n_models, n = losses.shape
    losses = losses * (n / n_items)
    if n > _MAX_BLOCKS:
        centred = (losses - losses.mean(axis=1, keepdims=True))[:, rng.permutation(n)]
        starts = np.arange(_MAX_BLOCKS) * n // _MAX_BLOCKS
        blocks = np.add.reduceat(centred, starts, axis=1) * (_MAX_BLOCKS / n)
        losses, n = blocks + losses.mean(axis=1, keepdims=True), _MAX_BLOCKS
    wins = np.zeros(n_models)
    step = max(1, _CHUNK_CELLS // max(n, n_models))
    for done in range(0, RESAMPLES, step):
        counts = rng.multinomial(n, np.full(n, 1 / n), size=min(step, RESAMPLES - done))
        means = (counts / n) @ losses.T
        best = means <= means.min(axis=1, keepdims=True) + 1e-12
        wins += (best / best.sum(axis=1, keepdims=True)).sum(axis=0)
    return wins / RESAMPLES


def paired_gaps(losses: Floats, reference: Floats, clusters: Indices) -> Gaps:
    """Each row against the reference row, item by item."""
    differences = losses - reference
    is_given = ~np.isnan(differences)
    rounding_error = 1e-12 * np.abs(differences).max(axis=1, where=is_given, initial=0.0)
    totals = _cluster_totals(np.where(is_given, differences, 0.0), clusters)
    sizes = _cluster_totals(is_given.astype(float), clusters)
    found = Difference.clustered(totals, sizes, negligible=rounding_error)
    shared = is_given.sum(axis=1)
    differing = np.count_nonzero(totals, axis=1)
    return Gaps(
        mean=np.where(np.abs(found.value) <= rounding_error, 0.0, found.value),
        margin=found.margin,
        spread=found.standard_error * np.sqrt(shared),
        shared=shared,
        differing=differing,
        is_clear=found.is_clear & (differing >= MIN_DIFFERING),
    )


def items_needed(gaps: Gaps, row: int) -> int | None:
    """Roughly how many items in all would show this gap, if it is real. None if there is no gap."""
    gap, spread, n = float(gaps.mean[row]), float(gaps.spread[row]), int(gaps.shared[row])
    if gap == 0 or n < 2:
        return None
    z = float(ndtri((1 + CONFIDENCE) / 2) + ndtri(POWER))
    needed = max((z * spread / gap) ** 2, n * MIN_DIFFERING / gaps.differing[row], n + 1)
    step = 10 ** max(0, int(math.log10(needed)) - 1)
    return int(math.ceil(needed / step) * step)


def _cluster_totals(values: Floats, clusters: Indices) -> Floats:
    order = np.argsort(clusters, kind="stable")
    _, starts = np.unique(clusters[order], return_index=True)
    return np.add.reduceat(values[:, order], starts, axis=1)
