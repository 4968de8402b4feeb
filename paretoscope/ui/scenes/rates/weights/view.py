"""The frame of exponential weights."""

from collections.abc import Iterator
from functools import lru_cache

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import Posterior, posterior
from paretoscope.ui.frame import Frame
from paretoscope.ui.scenes.common.fronts import handles, shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words


def draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    shape = shape_of(values)
    if shape.n_risks == 1:
        return Frame(warning=words.ONE_BENCHMARK_WARNING)
    found = _posterior_of(values)
    if shape.n_risks == 2:
        front = figures.curve_figure(found, handles(values))
    else:
        front = figures.draws_figure(found, shape.n_risks)
    is_quadratic = shape.family == "quadratic"
    return Frame(
        {"front": front, "marginal": figures.marginal_figure(found, shape.n_risks)},
        headline=words.headline(found, int(values["n"])),
        readouts=words.readouts(found, is_quadratic=is_quadratic),
        notes=[words.note(is_quadratic=is_quadratic)],
    )


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    _posterior_of(values)
    yield 1.0


def _posterior_of(values: Values) -> Posterior:
    return _cached_posterior(shape_of(values), int(values["n"]), values["w"], values["t"])


@lru_cache(maxsize=8)
def _cached_posterior(shape: Shape, n: int, w: float, t: float) -> Posterior:
    return posterior(shape, n, w=w, t=t)
