"""The list of the page's views. A new view is a sub-package and an entry here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paretoscope.core.pareto.monotonicity import DEFAULT_C
from paretoscope.ui.frame import Frame
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import bound, curves, fast, finite, weights


@dataclass(frozen=True)
class View:
    label: str
    controls: tuple[str, ...]
    """The keys of the settings that it uses. The others are hidden."""
    draw: Callable[[Workspace, Values, bool], Frame]
    prepare: Callable[[Workspace, Values], Iterator[float]]
    needs_smooth_front: bool = False
    default_c: float = 0.0
    """The value of c until its slider is moved."""


_MIXTURE = ("n", "t", "w", "p", "K", "front")

VIEWS = {
    "samples": View(
        "against samples n",
        (*_MIXTURE, "targets", "c", "goal", "learners"),
        curves.draw_by_n,
        curves.prepare,
    ),
    "w": View("against weight w", (*_MIXTURE, "learners"), curves.draw_by_w, curves.prepare),
    "K": View("against benchmarks K", (*_MIXTURE, "learners"), curves.draw_by_k, curves.prepare),
    "floor": View(
        "the floor", (*_MIXTURE, "c"), curves.draw_floor, curves.prepare, default_c=DEFAULT_C
    ),
    "bound": View(
        "the guarantee", (*_MIXTURE, "c"), bound.draw, bound.prepare, needs_smooth_front=True
    ),
    "fast": View("the fast rate", ("n", "t", "w", "K"), fast.draw, fast.prepare),
    "weights": View(
        "exponential weights", _MIXTURE, weights.draw, weights.prepare, needs_smooth_front=True
    ),
    "finite": View("digit classifiers", ("n", "t", "columns", "task"), finite.draw, finite.prepare),
}
