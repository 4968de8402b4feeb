"""Learners that choose a model from a few target samples.

`learners` has the rules themselves: ERM and exponential weights. `simulation` runs one many times on
one of the `tasks`, and `single_run` once. `risk_bound` is the explicit guarantee, `fast_rate` the
rate 1/n on the quadratic front, and `hedging` the fast rate that a curved front allows. See
rates.md, guarantee.md and hedging.md in docs/maths.
"""

from .fast_rate import FastRates, fast_rates, fast_weights_excess
from .hedging import Bulge, bulge, dictionary, target_excess, tie_weight, worst_excess
from .learners import DELTA, as_n, erm, exponential_weights, temperature
from .risk_bound import Guarantee, guarantee, mixture_bound, mixture_rate
from .simulation import SPREAD_WEIGHTS, ZERO_EXCESS, ExcessCurve, ExcessSeries, simulate
from .single_run import MARGINAL_PLACES, Posterior, WeightedPoints, erm_run, posterior
from .tasks import (
    COVER_LEARNERS,
    LEARNERS,
    LEARNERS_WITHOUT_DATA,
    Models,
    Task,
    candidates,
    error_rates,
    smooth_task,
    table_task,
)

__all__ = [
    "COVER_LEARNERS",
    "DELTA",
    "LEARNERS",
    "LEARNERS_WITHOUT_DATA",
    "MARGINAL_PLACES",
    "SPREAD_WEIGHTS",
    "ZERO_EXCESS",
    "Bulge",
    "ExcessCurve",
    "ExcessSeries",
    "FastRates",
    "Guarantee",
    "Models",
    "Posterior",
    "Task",
    "WeightedPoints",
    "as_n",
    "bulge",
    "candidates",
    "dictionary",
    "erm",
    "erm_run",
    "error_rates",
    "exponential_weights",
    "fast_rates",
    "fast_weights_excess",
    "guarantee",
    "mixture_bound",
    "mixture_rate",
    "posterior",
    "simulate",
    "smooth_task",
    "table_task",
    "target_excess",
    "temperature",
    "tie_weight",
    "worst_excess",
]
