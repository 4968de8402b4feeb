"""Pairs of models that break monotonicity: no worse on any benchmark, yet worse on the target."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Mask
from paretoscope.core.pareto.dominance import as_risks, as_size

from .pairs import BLOCK_PAIRS, Pair, as_target, comparable_rows


@dataclass(frozen=True)
class Violations:
    """`count` of the `comparable` ordered pairs among `n_models` rows break monotonicity.

    A pair is comparable if its first model is no worse on any benchmark. `worst` holds those with
    the largest losses, largest first. If `thinned`, the rows were a sample of the table's: `count`
    is then a lower bound, and `share` an estimate.
    """

    count: int
    comparable: int
    worst: tuple[Pair, ...]
    n_models: int
    thinned: bool

    @property
    def share(self) -> float:
        return self.count / self.comparable if self.comparable else 0.0


def find_violations(
    risks: ArrayLike, target_risks: ArrayLike, *, keep: int = 20, no_worse: Mask | None = None
) -> Violations:
    """Count the violations of monotonicity, and list the `keep` worst.

    `target_risks` has one entry for each row of `risks`. Takes O(rows² × benchmarks) time, in
    blocks. Pass `no_worse`, whether each row is nowhere worse than each other one, to save that time.

    >>> find_violations([[0, 0], [1, 1], [2, 3]], [0, 5, 4]).worst
    (Pair(model=1, rival=2, gap=-1.0, loss=1.0),)
    """
    risks, keep = as_risks(risks), as_size(keep)
    target = as_target(target_risks, len(risks))
    rows = comparable_rows(risks, target)
    columns, values = np.ascontiguousarray(risks[rows].T), target[rows]
    count = 0
    comparable = -len(rows)  # The loop counts each row as comparable with itself.
    # The worst pairs so far: their models in the first row, and their rivals in the second.
    worst = np.empty((2, 0), dtype=np.intp)
    step = max(1, BLOCK_PAIRS // len(rows))
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        if no_worse is None:
            is_comparable = columns[0, block, None] <= columns[0]
            for column in columns[1:]:
                is_comparable &= column[block, None] <= column
        else:
            is_comparable = no_worse[rows[block]][:, rows]
        comparable += int(np.count_nonzero(is_comparable))
        cells = np.flatnonzero(is_comparable & (values[block, None] > values))
        count += len(cells)
        worst = np.hstack([worst, np.divmod(cells + start * len(rows), len(rows))])
        losses = values[worst[0]] - values[worst[1]]
        if len(losses) > keep:
            large = losses >= np.partition(losses, -keep)[-keep]
            worst, losses = worst[:, large], losses[large]
        worst = worst[:, np.argsort(-losses, kind="stable")[:keep]]
    pairs = tuple(
        Pair(a, b, float((risks[a] - risks[b]).max()), float(target[a] - target[b]))
        for a, b in rows[worst].T.tolist()
    )
    return Violations(count, comparable, pairs, len(rows), len(rows) < len(risks))
