"""The front that the whole lesson uses, and its simulations."""

from functools import cache

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import SPREAD_WEIGHTS, ExcessSeries, simulate, smooth_task
from paretoscope.ui.settings import steps

SHAPE = Shape("lp", p=6)
T = 0.03
LEARNERS = ("pareto", "all")
NS = (
    *sorted({round(m * 10**power) for power in range(4) for m in (1, 1.5, 2, 3, 4, 5, 7)}),
    10_000,
)
WS = steps(0.0, 1.0, 0.05)
FEW = 10
"""The number of samples in the step that varies the target."""


@cache
def mean_over_targets(learner: str) -> ExcessSeries:
    """A learner's excess risk at each of `NS`, averaged over the mixtures."""
    tasks = [smooth_task(SHAPE, w=w) for w in SPREAD_WEIGHTS]
    return ExcessSeries.of(NS, [simulate(tasks, learner, NS, t=T)])


@cache
def by_target(learner: str) -> ExcessSeries:
    """A learner's excess risk with `FEW` samples, at each of `WS`."""
    curves = [simulate(smooth_task(SHAPE, w=w), learner, [FEW], t=T) for w in WS]
    return ExcessSeries.of(WS, curves)
