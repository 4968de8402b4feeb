"""Signs that the results were written or read wrongly."""

from dataclasses import dataclass

import numpy as np

from .entrants import Entrants
from .prior import Mixture

_MIN_MODELS = 4
_OPPOSITE = -0.7
_MAX_STRAY_SHARE = 0.03


@dataclass(frozen=True)
class Oddities:
    are_all_equal: bool = False
    oppose_table: bool = False
    """Whether the models that are best in the table do worst, as if the direction were wrong."""
    strays: tuple[float, ...] = ()
    """A few values outside 0 to 1, among results that are otherwise 0 or 1."""


def oddities(entrants: Entrants, prior: Mixture) -> Oddities:
    values = entrants.as_written(entrants.scores[~np.isnan(entrants.scores)])
    if len(values) < 2:
        return Oddities()
    others = values[~np.isin(values, (0, 1))]
    is_stray = len(others) <= _MAX_STRAY_SHARE * len(values) and not entrants.is_rate
    tested = entrants.counts > 0
    correlation = 0.0
    if tested.sum() >= _MIN_MODELS:
        pairs = [(prior.probabilities @ prior.means)[tested], entrants.means[tested]]
        covariance = np.cov(pairs, aweights=entrants.counts[tested])
        correlation = covariance[0, 1] / (np.sqrt(covariance.diagonal().prod()) or 1.0)
    # With few models even unrelated results can correlate strongly, so ask for more of them.
    is_clear = correlation * np.sqrt(tested.sum()) < -2
    return Oddities(
        are_all_equal=bool(np.ptp(values) == 0),
        oppose_table=bool(correlation < _OPPOSITE and is_clear),
        strays=tuple(np.unique(others).tolist()) if is_stray else (),
    )
