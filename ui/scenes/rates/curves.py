"""The simulations behind the rates page's curves, each kept until something it depends on moves."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import (
    COVERS,
    ExcessCurve,
    Models,
    Task,
    error_rates,
    simulate,
    smooth_task,
    table_task,
)
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.scenes.common.fronts import modest_table
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.workspace import Workspace

NS = (*(step * 10**power for power in range(5) for step in (1, 2, 5)), 100_000)
WS = steps(0.0, 1.0, 0.05)


class _Table:
    """A visitor's table as error rates, with a cache that no other visitor sees."""

    def __init__(self, workspace: Workspace) -> None:
        chosen = modest_table(workspace)
        self.models = Models(error_rates(chosen.scores, chosen.units, chosen.higher_is_better))
        self.benchmarks = chosen.benchmarks
        self.run = lru_cache(maxsize=2048)(_run)
        self.leading = lru_cache(maxsize=fronts.MOST_RISKS + 1)(self._leading)

    def _leading(self, n_risks: int) -> Models:
        is_whole = n_risks == len(self.benchmarks)
        return self.models if is_whole else Models(self.models.risks[:, :n_risks])


@dataclass(frozen=True)
class Setup:
    """A front or a table, with a target on it and a tolerance."""

    source: Shape | _Table
    n_risks: int
    w: float
    c: float
    t: float

    @classmethod
    def of(cls, workspace: Workspace, values: Values) -> "Setup":
        if values["front"] == "table":
            table = workspace.memo("rates", lambda: _Table(workspace))
            return cls(table, len(table.benchmarks), values["w"], 0.0, values["t"])
        shape = fronts.shape_of(values)
        return cls(shape, shape.n_risks, values["w"], values["c"], values["t"])

    @property
    def task(self) -> Task:
        if isinstance(self.source, _Table):
            return table_task(self.source.leading(self.n_risks), w=self.w)
        return _smooth_task(self.source, self.w, self.c)

    @property
    def benchmarks(self) -> Sequence[str]:
        """A table's column names. A smooth front has none."""
        return self.source.benchmarks if isinstance(self.source, _Table) else ()

    @property
    def risk_counts(self) -> range:
        """The numbers of benchmarks that this front comes in."""
        if isinstance(self.source, _Table):
            return range(1, min(len(self.benchmarks), fronts.MOST_RISKS) + 1)
        return range(2, 3) if self.source.family == "drawn" else range(1, fronts.MOST_RISKS + 1)

    def with_risks(self, n_risks: int) -> "Setup":
        if isinstance(self.source, _Table):
            return replace(self, n_risks=n_risks)
        return replace(self, source=replace(self.source, n_risks=n_risks), n_risks=n_risks)

    def curve(self, learner: str, ns: tuple[int, ...], quick: bool) -> ExcessCurve:
        run: Callable[[Hashable, str, tuple[int, ...], bool], ExcessCurve]
        run = self.source.run if isinstance(self.source, _Table) else _shared_run
        return run(
            self if learner in (*COVERS, "weights") else replace(self, t=0.0), learner, ns, quick
        )


@dataclass(frozen=True)
class Series:
    """One learner's excess risk along an axis."""

    x: Floats
    mean: Floats
    low: Floats
    high: Floats
    error: Floats
    repetitions: int

    @classmethod
    def of(cls, x: Sequence[float], curves: Sequence[ExcessCurve]) -> "Series":
        mean, low, high, error = np.hstack(
            [(c.mean, c.low, c.high, c.standard_error) for c in curves]
        )
        return cls(np.array(x, float), mean, low, high, error, min(c.repetitions for c in curves))


def against_n(setup: Setup, learner: str, quick: bool) -> Series:
    return Series.of(NS, [setup.curve(learner, NS, quick)])


def variants(setup: Setup, view: str) -> dict[float, Setup]:
    """The setup at each place on the axis of the view "w" or "K"."""
    if view == "w":
        return {w: replace(setup, w=w) for w in WS}
    return {n_risks: setup.with_risks(n_risks) for n_risks in setup.risk_counts}


def across(setups: dict[float, Setup], learner: str, n: int, quick: bool) -> Series:
    return Series.of(list(setups), [s.curve(learner, (n,), quick) for s in setups.values()])


def _run(setup: Setup, learner: str, ns: tuple[int, ...], quick: bool) -> ExcessCurve:
    return simulate(setup.task, learner, ns, t=setup.t, quick=quick)


_shared_run = lru_cache(maxsize=4096)(_run)


@lru_cache(maxsize=128)
def _smooth_task(shape: Shape, w: float, c: float) -> Task:
    return smooth_task(shape, w=w, c=c)
