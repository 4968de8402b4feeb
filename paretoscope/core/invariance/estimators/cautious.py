"""The cautious two-stage estimator: least squares, moved toward the two-stage estimator's result.

The two-stage estimator returns candidates, so it loses to least squares wherever even the best of
them does and the guard cannot tell. This last step is ours, and limits that loss.
"""

import numpy as np

from .results import Fit
from .task import Task
from .two_stage import two_stage


def cautious_two_stage(task: Task) -> Fit:
    """Positive-part James–Stein shrinkage of least squares toward the two-stage estimator's result.

    The move is the share min(1, k/D) of the way, in the letters of docs/maths/estimators.md. With
    fewer than three independent columns k is 0, and the result is least squares.
    """
    proposal, sample = two_stage(task), task.sample
    least_squares = sample.least_squares
    k = np.maximum(least_squares.rank - 2, 0)
    variance = least_squares.rss / (sample.n - least_squares.rank + 2)
    move = proposal.coef - least_squares.coef
    distance = np.einsum("rd,rde,re->r", move, sample.gram, move) / variance
    pull = (k / np.maximum(distance, np.maximum(k, 1)))[:, None]
    return Fit(
        least_squares.coef + pull * move,
        pull * proposal.weights,
        proposal.fell_back | (k == 0),
        proposal.selection,
    )
