"""Learners that choose a model from a few target samples: their guarantees and simulations."""

from .learners import DELTA, erm, exponential_weights, temperature
from .risk_bound import Guarantee, as_n, guarantee, mixture_rate
from .simulation import COVERS, WITHOUT_DATA, ExcessCurve, candidates, simulate, standing
from .tasks import Models, Task, error_rates, smooth_task, table_task
from .weights import PLACES, Cloud, Posterior, posterior

__all__ = [
    "COVERS",
    "DELTA",
    "PLACES",
    "WITHOUT_DATA",
    "Cloud",
    "ExcessCurve",
    "Guarantee",
    "Models",
    "Posterior",
    "Task",
    "as_n",
    "candidates",
    "erm",
    "error_rates",
    "exponential_weights",
    "guarantee",
    "mixture_rate",
    "posterior",
    "simulate",
    "smooth_task",
    "standing",
    "table_task",
    "temperature",
]
