"""The learners' names and colours, and their simulations, each kept until what it depends on moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

from paretoscope.core.caching import Cache
from paretoscope.core.pareto.asymptotics import min_resolved_t
from paretoscope.core.pareto.cover import CoverKind
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning.simulation import (
    SPREAD_WEIGHTS,
    ExcessCurve,
    ExcessSeries,
    simulate,
)
from paretoscope.core.pareto.learning.tasks import COVER_LEARNERS, Task, smooth_task
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.covers import COVER_STYLES
from paretoscope.ui.scenes.common.fronts import MAX_RISKS
from paretoscope.ui.settings import steps

T_STOPS = (*steps(0.005, 0.2, 0.0025), *steps(0.21, 0.5, 0.01))

NS = (*(step * 10**power for power in range(5) for step in (1, 2, 5)), 100_000)
_WS = steps(0.0, 1.0, 0.05)


@dataclass(frozen=True)
class LearnerStyle:
    name: str
    colour: str
    dash: str = "solid"
    symbol: str = "circle"
    needs_article: bool = False

    @property
    def markup(self) -> str:
        """The name in its colour."""
        return coloured(self.name, self.colour)


def _on_naive_cover(kind: CoverKind) -> LearnerStyle:
    cover = COVER_STYLES[kind]
    return LearnerStyle(
        f"{cover.name} cover", cover.colour, symbol=cover.symbol, needs_article=True
    )


LEARNER_STYLES = {
    "pareto": LearnerStyle("Pareto ERM", theme.COVER, symbol=theme.COVER_SYMBOL),
    "euclidean": _on_naive_cover("euclidean"),
    "simplex": _on_naive_cover("simplex"),
    "weights": LearnerStyle("exponential weights", theme.MU),
    "front": LearnerStyle("ERM on the front", theme.FRONT),
    "all": LearnerStyle("ERM on all models", theme.MUTED, symbol="circle-open"),
    "adaptive": LearnerStyle("adaptive ERM", theme.BETTER),
    "minimax": LearnerStyle("best worst case", theme.INK, dash="dot"),
    "leader": LearnerStyle("best mean", theme.INK, dash="dash"),
}

VERBS = {1: "beats", 0: "is level with", -1: "loses to"}
"""By the sign of one learner's gain over another."""


def usable_stops(shape: Shape) -> tuple[float, ...]:
    """The stops from the least t that the page on covers allows for `shape`.

    Below it, a cover counts the points of the front's sample and says nothing about the front.
    """
    least = min_resolved_t(shape)
    return tuple(t for t in T_STOPS if t >= least) or T_STOPS[-1:]


class Source(Protocol):
    """Where a simulation's models come from: a smooth front, or a table."""

    @property
    def benchmarks(self) -> Sequence[str]:
        """A table's column names. A smooth front has none."""

    @property
    def risk_counts(self) -> range:
        """The numbers of benchmarks that it comes in."""

    @property
    def curves(self) -> Cache:
        """Where its simulations are kept."""

    def task(self, n_risks: int, w: float, c: float) -> Task:
        """A target on this many of its benchmarks."""


@dataclass(frozen=True)
class SmoothFront:
    """A family of fronts. It is nobody's data, so all visitors share its simulations."""

    shape: Shape
    benchmarks = ()
    curves = Cache(4096)

    @property
    def risk_counts(self) -> range:
        return range(2, 3) if self.shape.family == "drawn" else range(1, MAX_RISKS + 1)

    def task(self, n_risks: int, w: float, c: float) -> Task:
        return _smooth_task(replace(self.shape, n_risks=n_risks), w=w, c=c)


_smooth_task = lru_cache(maxsize=128)(smooth_task)


@dataclass(frozen=True)
class Setup:
    """A front or a table, with a target on it and a tolerance."""

    source: Source
    n_risks: int
    w: float = SPREAD_WEIGHTS[0]
    c: float = 0.0
    t: float = 0.0
    is_mean: bool = False
    """Whether curves are means over `SPREAD_WEIGHTS`, in place of the one target `w`."""

    @property
    def tasks(self) -> list[Task]:
        """The targets that a curve is the mean over."""
        ws = SPREAD_WEIGHTS if self.is_mean else [self.w]
        return [self.source.task(self.n_risks, w, self.c) for w in ws]

    @property
    def task(self) -> Task:
        return self.source.task(self.n_risks, self.w, self.c)

    def by_weight(self) -> dict[float, "Setup"]:
        """This setup at each weight on the axis of w."""
        return {w: replace(self, w=w) for w in _WS}

    def by_risk_count(self) -> dict[float, "Setup"]:
        """This setup at each number of benchmarks on the axis of K."""
        return {n_risks: replace(self, n_risks=n_risks) for n_risks in self.source.risk_counts}

    def curve(self, learner: str, ns: tuple[int, ...], quick: bool) -> ExcessCurve:
        """Simulate `learner` at each of `ns`, unless the result is already kept."""
        # A result depends on t only through the cover, which many values of t share.
        uses_cover = learner in (*COVER_LEARNERS, "weights")
        cover = self.task.models.cover(self.t).indices.tobytes() if uses_cover else None
        return self.source.curves.get(
            (replace(self, t=0.0), cover, learner, ns, quick),
            lambda: simulate(self.tasks, learner, ns, t=self.t, quick=quick),
        )

    def series(self, learner: str, quick: bool) -> ExcessSeries:
        """The excess of `learner` at each of `NS`."""
        return ExcessSeries.of(NS, [self.curve(learner, NS, quick)])

    def excess(self, learner: str, n: int, quick: bool) -> float:
        """The mean excess risk of `learner` with `n` samples."""
        return float(self.curve(learner, (n,), quick).mean[0])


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
