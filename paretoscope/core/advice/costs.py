"""Cost, latency and size, which stand beside a model's quality."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import pareto_mask

from .comparison import Comparison, usual_worst


@dataclass(frozen=True, eq=False)
class CostAndQuality:
    """One cost and the mean quality, for each row of a comparison."""

    costs: Floats
    quality: Floats
    known: Indices
    """The rows that have this cost."""
    best: Indices
    """The rows that nothing cheaper matches in quality, cheapest first."""


def cost_against_quality(comparison: Comparison, column: str) -> CostAndQuality:
    """Set one of the comparison's `cost_columns` against `mean_quality`."""

    def compute() -> CostAndQuality:
        costs = comparison.table.scores[column][list(comparison.names)].to_numpy(np.float64)
        quality, known = mean_quality(comparison)[0], np.flatnonzero(np.isfinite(costs))
        dearness = -costs if column in comparison.speeds else costs
        points = np.column_stack([dearness, -quality])[known]
        best = known[pareto_mask(points)] if len(known) else known
        return CostAndQuality(costs, quality, known, best[np.argsort(dearness[best])])

    return comparison.cache.get(("cost", column), compute)


def mean_quality(comparison: Comparison) -> tuple[Floats, bool]:
    """Each model's weighted mean over the tasks, and whether that is a mean of the scores themselves.

    Otherwise it is the mean on the comparison's scale, which orders the list, put between 0 for
    the worst on every task and 100 for the best.
    """
    columns = [comparison.benchmarks.index(task) for task in comparison.tasks]
    weights = comparison.weight_array[columns]
    if not weights.any():
        weights = np.ones(len(columns))
    is_plain = comparison.scale == "raw" or len(columns) == 1
    if is_plain and all(comparison.higher_is_better[column] for column in columns):
        return np.average(comparison.scores[:, columns], axis=1, weights=weights), True
    behind = (comparison.risks - comparison.best_risks)[:, columns]
    # A diverged score counts as the worst of the others, or it would flatten them all.
    worst = usual_worst(behind)
    means = np.average(np.minimum(behind, worst), axis=1, weights=weights)
    return 100 * (1 - means / (np.average(worst, weights=weights) or 1.0)), False
