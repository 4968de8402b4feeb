"""Where, among the scores, the models that a member stands for can lie."""

import numpy as np

from paretoscope.core.arrays import Floats, Indices

from .record import Comparison


def covered_corners(comparison: Comparison, rows: Indices, t: float) -> Floats:
    """For each row, the best scores that a model can have while that row is within t of it."""
    signs = np.where(comparison.higher_is_better, -1.0, 1.0)
    if comparison.scale != "rank" and not comparison.logged:
        reach = np.array(list(comparison.own_gaps(t).values()))
        return signs * (comparison.losses[rows] - reach)
    corners = np.empty((len(rows), len(signs)))
    for k, (risks, losses) in enumerate(zip(comparison.risks.T, comparison.losses.T, strict=True)):
        places = np.searchsorted(np.sort(risks), risks[rows] - t - 1e-12)
        corners[:, k] = np.sort(losses)[places]
    return signs * corners
