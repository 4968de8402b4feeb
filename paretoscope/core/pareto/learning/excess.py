"""A learner's simulated excess risk, and whether it is clearly below another's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.significance import Difference

# One learner is not called better than another for less than this share of the larger excess.
_NEGLIGIBLE_SHARE = 0.05
ZERO_EXCESS = 1e-9
"""An excess risk below this is rounding error."""


@dataclass(frozen=True, eq=False)
class ExcessCurve:
    """A learner's excess risk at each of `ns`: the mean over the repetitions.

    `n_models` counts the models that it can ever choose, and `best` is the least excess among them,
    averaged over the targets if there are several.
    """

    ns: Indices
    mean: Floats
    standard_error: Floats
    repetitions: int
    n_models: int
    best: float

    def never_reaches(self, goal: float) -> bool:
        """Whether `goal` is not reached, and lies below even the best model on offer."""
        return self.samples_for(goal) is None and self.best > goal

    def samples_for(self, goal: float) -> int | None:
        """The n from which the mean stays at or below `goal`, interpolated on log–log axes.

        It is the first of `ns` if that is enough, and None if the last is not.
        """
        above = np.flatnonzero(self.mean > goal)
        if not above.size:
            return int(self.ns[0])
        if above[-1] == len(self.ns) - 1:
            return None
        # The mean crosses the goal between these two points, listed so that their heights rise.
        pair = [above[-1] + 1, above[-1]]
        log_means = np.log(np.maximum(self.mean[pair], 1e-12))
        log_n = np.interp(np.log(max(goal, 1e-12)), log_means, np.log(self.ns[pair]))
        return int(np.ceil(np.exp(log_n) - 1e-9))


@dataclass(frozen=True, eq=False)
class ExcessSeries:
    """One learner's excess risk along any axis `x`: n, the weight w, or the number of benchmarks.

    `repetitions` is the least number behind any of its points.
    """

    x: Floats
    mean: Floats
    standard_error: Floats
    repetitions: int

    @classmethod
    def of(cls, x: Sequence[float], curves: Sequence[ExcessCurve]) -> "ExcessSeries":
        """Join `curves` end to end. Together they have one point for each of `x`."""
        return cls(
            x=np.array(x, dtype=float),
            mean=np.concatenate([curve.mean for curve in curves]),
            standard_error=np.concatenate([curve.standard_error for curve in curves]),
            repetitions=min(curve.repetitions for curve in curves),
        )

    def gain_over(self, rival: "ExcessSeries") -> Difference:
        """How far this mean lies below that of `rival`, at each x. Up to 5% is negligible."""
        return Difference.of(
            rival.mean - self.mean,
            standard_error=np.hypot(self.standard_error, rival.standard_error),
            negligible=_NEGLIGIBLE_SHARE * np.maximum(self.mean, rival.mean) + ZERO_EXCESS,
        )

    def leads_until(self, rival: "ExcessSeries") -> float | None:
        """The last x up to which this is clearly better than `rival` throughout, if it starts so."""
        n_leading = int(np.cumprod(self.gain_over(rival).sign > 0).sum())
        return float(self.x[n_leading - 1]) if n_leading else None

    def trails_from(self, rival: "ExcessSeries") -> float | None:
        """The first x from which `rival` stays clearly better, if it ends so.

        Among many points one may differ by chance, so a loss that does not last is not counted.
        """
        n_trailing = int(np.cumprod(self.gain_over(rival).sign[::-1] < 0).sum())
        return float(self.x[-n_trailing]) if n_trailing else None
