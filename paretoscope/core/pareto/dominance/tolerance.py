"""The allowance for rounding error when a gap is compared with t."""

import numpy as np

from paretoscope.core.arrays import Floats

_RELATIVE_ERROR = 1e-10


class Tolerance:
    """How far a computed gap between rows of `points` may exceed t and still count as t.

    Without it, the gap 0.4 − 0.3 would not be covered at t = 0.1.
    """

    def __init__(self, points: Floats) -> None:
        # NumPy is slow to reduce a tall array in row order.
        magnitudes = np.abs(points, order="F").max(axis=0)
        self._rounding_errors = (2 * np.finfo(float).eps * magnitudes).tolist()

    def reach(self, t: float) -> float:
        """Give the largest gap that counts as at most `t`. The package calls this the reach of t.

        A column so large that its rounding error is near t (a count of operations beside
        accuracies) is ignored, because it would loosen t for all the others.
        """
        small_errors = (error for error in self._rounding_errors if error <= t / 20)
        return t * (1 + _RELATIVE_ERROR) + max(small_errors, default=0.0)
