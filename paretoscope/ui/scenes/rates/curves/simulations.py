"""The simulations behind the rates page's curves, each kept until something it depends on moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from paretoscope.core import InputError
from paretoscope.core.caching import Cache
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import (
    COVER_LEARNERS,
    SPREAD_WEIGHTS,
    ExcessCurve,
    ExcessSeries,
    Models,
    Task,
    error_rates,
    simulate,
    smooth_task,
    table_task,
)
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.workspace import Workspace

NS = (*(step * 10**power for power in range(5) for step in (1, 2, 5)), 100_000)
WS = steps(0.0, 1.0, 0.05)
# Time and memory grow with the benchmarks: 2,000 would take seconds for each picture.
_MAX_BENCHMARKS = 500


class _Table:
    """A visitor's table as error rates, with caches that no other visitor sees."""

    def __init__(self, workspace: Workspace) -> None:
        chosen = fronts.table_with_small_front(workspace)
        if len(chosen.benchmarks) > _MAX_BENCHMARKS:
            raise InputError(
                f"This table has {len(chosen.benchmarks):,} benchmarks, and this page simulates at "
                f"most {_MAX_BENCHMARKS}. Choose fewer on the page “Choose a model”."
            )
        self.benchmarks = chosen.benchmarks
        self.curves = Cache(2048)
        self._models = Models(error_rates(chosen.scores, chosen.units, chosen.higher_is_better))
        self._narrower_models = Cache(fronts.MAX_RISKS)

    def models(self, n_risks: int) -> Models:
        """The models on the first `n_risks` benchmarks."""
        if n_risks == len(self.benchmarks):
            return self._models
        return self._narrower_models.get(n_risks, lambda: Models(self._models.risks[:, :n_risks]))


@dataclass(frozen=True)
class Setup:
    """A front or a table, with a target on it and a tolerance."""

    source: Shape | _Table
    n_risks: int
    w: float
    c: float
    t: float
    is_mean: bool = False
    """Whether curves are means over `SPREAD_WEIGHTS`, in place of the one target `w`."""

    @classmethod
    def of(cls, workspace: Workspace, values: Values) -> "Setup":
        is_mean = values["targets"] == "mean"
        # A mean does not depend on w, so all values of w share its simulations.
        w, t = SPREAD_WEIGHTS[0] if is_mean else values["w"], values["t"]
        if values["front"] == "table":
            table = workspace.memo("rates", lambda: _Table(workspace))
            return cls(table, len(table.benchmarks), w=w, c=0.0, t=t, is_mean=is_mean)
        shape = fronts.shape_of(values)
        return cls(shape, shape.n_risks, w=w, c=values["c"], t=t, is_mean=is_mean)

    @property
    def tasks(self) -> list[Task]:
        """The targets that a curve is the mean over."""
        return [replace(self, w=w).task for w in (SPREAD_WEIGHTS if self.is_mean else [self.w])]

    @property
    def task(self) -> Task:
        if isinstance(self.source, _Table):
            return table_task(self.source.models(self.n_risks), w=self.w)
        return _smooth_task(self.source, self.w, self.c)

    @property
    def benchmarks(self) -> Sequence[str]:
        """A table's column names. A smooth front has none."""
        return self.source.benchmarks if isinstance(self.source, _Table) else ()

    @property
    def risk_counts(self) -> range:
        """The numbers of benchmarks that this front comes in."""
        if isinstance(self.source, _Table):
            return range(1, min(len(self.benchmarks), fronts.MAX_RISKS) + 1)
        return range(2, 3) if self.source.family == "drawn" else range(1, fronts.MAX_RISKS + 1)

    def with_risks(self, n_risks: int) -> "Setup":
        if isinstance(self.source, _Table):
            return replace(self, n_risks=n_risks)
        return replace(self, source=replace(self.source, n_risks=n_risks), n_risks=n_risks)

    def by_weight(self) -> dict[float, "Setup"]:
        """This setup at each weight on the axis of w."""
        return {w: replace(self, w=w) for w in WS}

    def by_risk_count(self) -> dict[float, "Setup"]:
        """This setup at each number of benchmarks on the axis of K."""
        return {n_risks: self.with_risks(n_risks) for n_risks in self.risk_counts}

    def curve(self, learner: str, ns: tuple[int, ...], quick: bool) -> ExcessCurve:
        """Simulate `learner` at each of `ns`, unless the result is already kept."""
        # Learners that ignore t share one result for every t.
        uses_t = learner in (*COVER_LEARNERS, "weights")
        arguments = (self if uses_t else replace(self, t=0.0), learner, ns, quick)
        if isinstance(self.source, _Table):
            return self.source.curves.get(arguments, lambda: _simulate(*arguments))
        return _shared_simulation(*arguments)

    def excess(self, learner: str, n: int, quick: bool) -> float:
        """The mean excess risk of `learner` with `n` samples."""
        return float(self.curve(learner, (n,), quick).mean[0])


def series_by_n(setup: Setup, learner: str, quick: bool) -> ExcessSeries:
    return ExcessSeries.of(NS, [setup.curve(learner, NS, quick)])


def series_at(setup: Setup, learner: str, n: int, quick: bool) -> ExcessSeries:
    """The excess with `n` samples, as a series of one point."""
    if n in NS:
        curve, at = setup.curve(learner, NS, quick), [NS.index(n)]
        point = replace(
            curve, ns=curve.ns[at], mean=curve.mean[at], standard_error=curve.standard_error[at]
        )
        return ExcessSeries.of([n], [point])
    return ExcessSeries.of([n], [setup.curve(learner, (n,), quick)])


def series_across(setups: Mapping[float, Setup], learner: str, n: int, quick: bool) -> ExcessSeries:
    """The excess with `n` samples in each of `setups`, whose keys are their places on the axis."""
    curves = [setup.curve(learner, (n,), quick) for setup in setups.values()]
    return ExcessSeries.of(list(setups), curves)


def _simulate(setup: Setup, learner: str, ns: tuple[int, ...], quick: bool) -> ExcessCurve:
    return simulate(setup.tasks, learner, ns, t=setup.t, quick=quick)


_shared_simulation = lru_cache(maxsize=4096)(_simulate)


@lru_cache(maxsize=128)
def _smooth_task(shape: Shape, w: float, c: float) -> Task:
    return smooth_task(shape, w=w, c=c)
