"""The frame of the bound."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from paretoscope.core.pareto.learning import Guarantee, guarantee
from paretoscope.core.pareto.monotonicity import Target, TargetKind
from paretoscope.ui.frame import Frame
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.scenes.rates.tolerances import usable_stops
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words


def draw(workspace: Workspace, values: Values, quick: bool) -> Frame:
    target, n, t = _target(values), int(values["n"]), values["t"]
    found = _guarantee(target, t)
    at = int(found.ts.searchsorted(t))
    return Frame(
        {"split": figures.parts_figure(found, n, at), "rivals": figures.best_by_n_figure(found, n)},
        headline=words.headline(found, n),
        readouts=words.readouts(found, n, at),
        notes=[words.note(found, n, target)],
    )


def prepare(workspace: Workspace, values: Values) -> Iterator[float]:
    _guarantee(_target(values), values["t"])
    yield 1.0


def _target(values: Values) -> Target:
    kind: TargetKind = "approximate" if values["c"] > 0 else "mixture"
    return Target(shape_of(values), kind, values["w"], values["c"])


@lru_cache(maxsize=32)
def _guarantee(target: Target, t: float) -> Guarantee:
    if target.shape.n_risks <= 2:
        ts = np.geomspace(*figures.T_SPAN, 60)
    else:
        # Each cover is a search here, so there are fewer of them.
        ts = np.geomspace(usable_stops(target.shape)[0], figures.T_SPAN[1], 10)
    return guarantee(target, [*ts, t])
