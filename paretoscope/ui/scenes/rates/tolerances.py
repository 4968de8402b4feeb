"""The tolerances that the page offers for a front."""

from paretoscope.core.pareto.asymptotics import min_resolved_t
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui.settings import steps

T_STOPS = (*steps(0.005, 0.2, 0.0025), *steps(0.21, 0.5, 0.01))


def usable_stops(shape: Shape) -> tuple[float, ...]:
    """The stops from the least t that the page on covers allows for `shape`.

    Below it, a cover counts the points of the front's sample and says nothing about the front.
    """
    least = min_resolved_t(shape)
    return tuple(t for t in T_STOPS if t >= least) or T_STOPS[-1:]
