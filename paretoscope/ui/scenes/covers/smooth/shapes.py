"""The fronts along the axes of the figures, and the least t that they all allow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from paretoscope.core.pareto.asymptotics import hardest_shape, min_resolved_t, round_up_to_grid
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui.scenes.common.fronts import MAX_RISKS
from paretoscope.ui.scenes.covers.settings import T_STOPS

_PS_FOR_TWO_RISKS = (0.6, 0.7, 0.8, 1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 7.0, 10.0)
_PS_FOR_MORE_RISKS = (0.6, 1.0, 1.3, 1.65, 2.0, 3.0, 5.0, 10.0)
PEAK_KS = (2, 3, 5, 8)
"""The numbers of risks for which the hardest shape is shown."""


def resolved_t(shapes: Sequence[Shape]) -> float:
    """The first stop of the slider that all these fronts' samples resolve."""
    least = max(map(min_resolved_t, shapes))
    return next((t for t in T_STOPS if t >= least), least)


@lru_cache(maxsize=256)
def usable_ts(shape: Shape, *, with_other_shapes: bool) -> tuple[float, ...]:
    """The stops of the slider that `shape` resolves, each with a t of its own.

    `with_other_shapes` asks the same of the fronts on the curve against shape.
    """
    shapes = [shape]
    if with_other_shapes:
        shapes += [hardest_shape(shape.n_risks), *shapes_by_p(shape.n_risks)]
    least = resolved_t(shapes)
    # A lattice rounds t up, and the slider then rests on the stop nearest to that t. A stop is kept
    # only if it is that one, or an arrow key could not get past it.
    kept: list[float] = []
    for stop in (stop for stop in reversed(T_STOPS) if stop >= least):
        t = round_up_to_grid(shape, stop)
        if not kept or kept[-1] - t > t - stop:
            kept.append(stop)
    return tuple(reversed(kept)) or (least,)


def shapes_by_p(n_risks: int) -> list[Shape]:
    """The ℓp fronts on the curve against shape."""
    ps = _PS_FOR_TWO_RISKS if n_risks <= 2 else _PS_FOR_MORE_RISKS
    return [Shape("lp", p, n_risks) for p in ps]


def shapes_by_k(shape: Shape) -> list[Shape]:
    """This front for K = 1 to 8. A drawn one has two risks, so the flat one stands in for it."""
    family = Shape("lp", p=1) if shape.family == "drawn" else shape
    return [replace(family, n_risks=k) for k in range(1, MAX_RISKS + 1)]
