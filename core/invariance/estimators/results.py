"""What an estimator returns. The first axis of every array counts the repetitions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Round:
    """One round of localisation: aggregate the members, then drop those beyond the threshold.

    `distances` are mean squared distances from the aggregate, for every candidate. A repetition
    that has already finished has no members, and zeros elsewhere.
    """

    members: Mask
    weights: Floats
    distances: Floats
    threshold: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """`coef` is (repetitions, d), and `weights` (repetitions, m) are on the candidates.

    What the weights leave of 1 goes to least squares on the target (to the source fit, for
    "source"). `fell_back` marks where an estimator could do no more than return least squares.

    Only the two-stage estimator fills the rest. `accepted` is `guard_statistic` ≤ `guard_threshold`;
    `guard_coef` and `guard_variance` are β̂ and σ̂² on the first half; `dropped_in` is an index into
    `rounds`, or −1 for a candidate that stayed or was never accepted.
    """

    coef: Floats
    weights: Floats
    fell_back: Mask
    guard_statistic: Floats | None = None
    guard_threshold: float | None = None
    guard_coef: Floats | None = None
    guard_variance: Floats | None = None
    accepted: Mask | None = None
    dropped_in: NDArray[np.int_] | None = None
    rounds: tuple[Round, ...] = ()
