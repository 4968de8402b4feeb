"""Learners that choose a model from a few target samples.

`learners` has the rules themselves: ERM and exponential weights. `simulation` runs one many times on
one of the `tasks`, and `single_run` once. `risk_bound` is the explicit guarantee, `fast_rate` the
rate 1/n on the quadratic front, and `hedging` the fast rate that a curved front allows. See
rates.md, guarantee.md and hedging.md in docs/maths.
"""

# ruff: noqa: F401

# The examples in docs/maths import these from here.
from .hedging import worst_excess
from .simulation import simulate
from .tasks import smooth_task
