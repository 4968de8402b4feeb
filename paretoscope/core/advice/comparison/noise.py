"""What a table's error bars allow us to say about its models."""

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.dominance import pareto_mask
from paretoscope.core.significance import Difference

_DRAWS = 1000
_MIN_DRAWS = 50
# Use fewer draws above this many pairs of models × benchmarks, summed over the draws.
_MAX_WORK = 300_000_000
# A score is taken never to be off by more than this many standard errors.
_REACH = 4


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

    n_draws = min(_DRAWS, _MAX_WORK // (len(rows) * min(len(rows), 200) * losses.shape[1]))
    if n_draws < _MIN_DRAWS:
        return None
    rng, counts = np.random.default_rng(0), np.zeros(len(losses))
    for _ in range(n_draws):
        counts[rows] += pareto_mask(rng.normal(losses[rows], errors[rows]))
    return counts / n_draws
