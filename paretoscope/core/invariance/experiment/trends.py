"""The talk's three trends, read off simulated curves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from paretoscope.core.significance import Difference

from .curves import Curves

DETECTION_LEVEL = 0.9
"""A shift counts as detected once the detection rate reaches this."""
_NEGLIGIBLE_RISE = 0.25
"""A peak must exceed an end of its curve by more than this share, to be more than noise."""
_NEGLIGIBLE_LOSS = 0.05
"""An excess risk within this share of target-only's is level with it."""


@dataclass(frozen=True)
class Peak:
    """The highest point on a curve of an estimator's excess risk, divided by target-only's."""

    x: float
    ratio: float
    rises: bool
    """Whether it is clearly above the start of the curve."""
    falls: bool
    """Whether it is clearly above the end of the curve."""

    @property
    def is_hump(self) -> bool:
        return self.rises and self.falls


def peak(curves: Curves, method: str) -> Peak:
    """Where along `curves` the estimator `method` does worst against target-only."""
    ratios = curves.ratio(method)
    top = int(ratios.argmax())
    ends = ratios[[0, -1]]
    # Curves keep no standard errors, so the negligible share alone allows for the noise.
    rise = Difference.of(ratios[top] - ends, standard_error=0, negligible=_NEGLIGIBLE_RISE * ends)
    rises, falls = rise.is_clear.tolist()
    return Peak(float(curves.x[top]), float(ratios[top]), rises, falls)


def highest_peak(curves_by_n: Mapping[int, Curves], method: str) -> tuple[int, Peak]:
    """The n in `curves_by_n` at which the estimator `method` has its highest peak, and that peak."""
    peaks = {n: peak(curves, method) for n, curves in curves_by_n.items()}
    n = max(peaks, key=lambda n: peaks[n].ratio)
    return n, peaks[n]


def is_never_worse(all_curves: Iterable[Curves], method: str) -> bool:
    """Whether the estimator `method` is nowhere in `all_curves` clearly worse than target-only."""
    worst = max(curves.ratio(method).max() for curves in all_curves)
    loss = Difference.of(worst - 1, standard_error=0, negligible=_NEGLIGIBLE_LOSS)
    return bool(loss.sign <= 0)


def detection_point(curves: Curves) -> float | None:
    """The x from which the detection rate of `curves` stays at `DETECTION_LEVEL` or above.

    It is interpolated between the simulated points, and is None if the rate ends below that level.
    """
    x, rate = curves.x, curves.detection
    below = np.flatnonzero(rate < DETECTION_LEVEL)
    if not below.size:
        return float(x[0])
    if below[-1] == len(x) - 1:
        return None
    crossing = slice(below[-1], below[-1] + 2)
    if curves.against == "n":
        return float(np.exp(np.interp(DETECTION_LEVEL, rate[crossing], np.log(x[crossing]))))
    return float(np.interp(DETECTION_LEVEL, rate[crossing], x[crossing]))
