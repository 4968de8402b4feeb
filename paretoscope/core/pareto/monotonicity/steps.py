"""Finding the steps of a modulus: the pairs that lose more than any pair with a smaller gap."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import gap_table

from .pairs import BLOCK_PAIRS

_N_BUCKETS = 512


@dataclass(frozen=True, eq=False)
class Steps:
    """Pairs (`models[i]`, `rivals[i]`) whose `gaps` and `losses` both rise strictly."""

    gaps: Floats
    losses: Floats
    models: Indices
    rivals: Indices


@dataclass(frozen=True, eq=False)
class Block:
    """The gap and the loss of each of `models` (the rows) against each of `rivals` (the columns)."""

    models: Indices
    rivals: Indices
    gaps: Floats
    losses: Floats


def blocks(risks: Floats, target: Floats, models: Indices, rivals: Indices) -> Iterator[Block]:
    """Compare `models` with all of `rivals`, a few models at a time."""
    columns, rival_target = np.asfortranarray(risks[rivals]), target[rivals]
    step = max(1, BLOCK_PAIRS // max(1, len(rivals)))
    for start in range(0, len(models), step):
        some = models[start : start + step]
        yield Block(
            some, rivals, gap_table(risks[some], columns), target[some, None] - rival_target
        )


def merge(steps: Steps, block: Block, allowed: Mask) -> Steps:
    """Find the steps among those so far and the `allowed` pairs of one block."""
    cells = np.flatnonzero(allowed)
    if not len(cells):
        return steps
    cells = cells[_may_be_steps(block.gaps.take(cells), block.losses.take(cells))]
    row, column = np.divmod(cells, len(block.rivals))
    gaps = np.r_[steps.gaps, block.gaps.take(cells)]
    losses = np.r_[steps.losses, block.losses.take(cells)]
    models = np.r_[steps.models, block.models[row]]
    rivals = np.r_[steps.rivals, block.rivals[column]]

    order = np.lexsort((-losses, gaps))
    ranked = losses[order]
    is_new_maximum = np.r_[True, ranked[1:] > np.maximum.accumulate(ranked)[:-1]]
    kept = order[is_new_maximum]
    return Steps(gaps[kept], losses[kept], models[kept], rivals[kept])


def _may_be_steps(gaps: Floats, losses: Floats) -> Mask:
    """Rule out, without sorting, each pair that loses no more than one in a bucket of smaller gaps."""
    buckets = ((gaps - gaps.min()) / (np.ptp(gaps) or 1.0) * _N_BUCKETS).astype(np.intp)
    largest = np.full(_N_BUCKETS + 2, -np.inf)
    np.maximum.at(largest, buckets + 1, losses)
    return losses > np.maximum.accumulate(largest)[buckets]
