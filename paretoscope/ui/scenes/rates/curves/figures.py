"""The figures of the learners' excess risks, and of the models that they choose among."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paretoscope.core.pareto.learning import (
    ExcessCurve,
    ExcessSeries,
    candidates,
)
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES

from .simulations import NS, Setup

SPAN = (2e-4, 0.5)
# The Pareto cover is drawn last, so that it lies on top.
_DRAWING_ORDER = ("euclidean", "simplex", "pareto")
_MAX_DRAWN = 300


def span_at(n: int) -> tuple[float, float]:
    """A closer range for figures at one n. It has two settings, so that it seldom moves."""
    return (4e-3, 0.3) if n <= 100 else SPAN


def foot_of(span: tuple[float, float]) -> float:
    """The height, just inside the axis, at which smaller values are drawn."""
    return span[0] * 1.06


def n_axis() -> dict[str, Any]:
    ticks = NS[::3]
    texts = [f"{n:,}" for n in ticks]
    return plot.axis(
        "target samples n", (1, NS[-1] * 1.3), log=True, tickvals=ticks, ticktext=texts
    )


def excess_figure(
    title: str,
    series: Mapping[str, ExcessSeries],
    x_axis: dict[str, Any],
    *,
    at: float,
    label_at: Sequence[int],
    level: Label | None = None,
    marks: Sequence[Trace] = (),
    span: tuple[float, float] = SPAN,
) -> Figure:
    """Mean excess risks, a line at the slider's place `at`, and perhaps a level.

    The curves take their labels' positions, as places along the axis, from `label_at` in turn.
    What lies below the axis, 0 included, is drawn along its foot.
    """
    lines, labels = [], []
    foot = foot_of(span)
    for place, (learner, one) in enumerate(series.items()):
        style, mean = LEARNER_STYLES[learner], np.maximum(one.mean, foot)
        hover = [f"{style.name} at {x:g}: {y:.2g}" for x, y in zip(one.x, one.mean, strict=True)]
        width = 3.5 if learner == "pareto" else 2.2
        line = plot.line(one.x, mean, style.colour, width=width, dash=style.dash, hover=hover)
        lines.append(line | {"meta": learner})
        where = min(label_at[place % len(label_at)], len(mean) - 1)
        is_top = mean[where] >= np.median([s.mean[where] for s in series.values()])
        side = "above" if is_top or mean[where] < 2 * foot else "below"
        labels.append(Label(one.x[where], mean[where], style.name, style.colour, side))
    guides = [plot.line([at, at], span, theme.BEATEN, width=1.2)]
    if level:
        guides.append(plot.line([1, NS[-1]], [level.y] * 2, level.colour, width=1.5, dash="dash"))
        labels.insert(0, level)
    return Figure(
        title,
        [*guides, *reversed(lines), *marks],
        plot.plane(x_axis, plot.axis("mean excess risk", span, log=True)),
        labels=labels,
    )


def goal_marker(learner: str, curve: ExcessCurve, goal: float) -> Trace:
    """A dot where the curve comes down to `goal`. It is empty if the curve starts at or below it."""
    ns = [curve.samples_for(goal) or np.nan] if curve.mean[0] > goal else []
    return plot.points(ns, [goal] * len(ns), LEARNER_STYLES[learner].colour, size=11)


def front_figure(setup: Setup, learners: Sequence[str], handles: str) -> Figure:
    """The models on two risks, with the covers in use and a single target's best model."""
    task = setup.task
    risks, is_front = task.models.risks, task.models.solver.front
    second = min(1, setup.n_risks - 1)
    x, y = risks[:, 0], risks[:, second]
    behind, front = (plot.at_most(np.flatnonzero(m), _MAX_DRAWN) for m in (~is_front, is_front))
    is_curve = setup.n_risks == 2 and not setup.benchmarks
    data = [
        plot.points(x[behind], y[behind], theme.BEATEN, size=4),
        plot.line(x[front], y[front], theme.FRONT, width=2)
        if is_curve
        else plot.points(x[front], y[front], theme.FRONT, size=4),
    ]
    for learner in _DRAWING_ORDER:
        if learner in learners:
            rows = plot.at_most(candidates(task, learner, t=setup.t), _MAX_DRAWN)
            size = 10 if setup.n_risks <= 2 or setup.benchmarks else 6
            style = LEARNER_STYLES[learner]
            data.append(plot.points(x[rows], y[rows], style.colour, size=size, symbol=style.symbol))
    # Stars for all the targets of a mean would hide the covers.
    best = [] if setup.is_mean else [int(task.excess.argmin())]
    data.append(plot.points(x[best], y[best], theme.TARGET, size=16, symbol=theme.TARGET_SYMBOL))
    layout = fronts.risk_plane(1, second + 1, top=1.17)
    if setup.benchmarks:
        titles = [f"error on {plain(setup.benchmarks[k], 24)}" for k in (0, second)]
        layout = plot.plane(
            plot.axis(titles[0], plot.padded(x)), plot.axis(titles[1], plot.padded(y))
        )
    n_cover = len(task.models.cover(setup.t).indices)
    return Figure(
        f"{coloured(f'{n_cover:,}', theme.COVER)} of {count(len(risks), 'model')} cover the front",
        data,
        layout,
        labels=[Label(x[row], y[row], "best for the target", theme.TARGET) for row in best],
        handles=handles,
    )


def sizes_figure(setups: Mapping[float, Setup], x_axis: dict[str, Any]) -> Figure:
    """How many models the cover and the front hold at each K."""
    ks = list(setups)
    front = [len(setup.task.models.front) for setup in setups.values()]
    cover = [len(setup.task.models.cover(setup.t).indices) for setup in setups.values()]
    middle = min(2, len(ks) - 1)
    return Figure(
        "Models to choose among",
        [
            plot.line(ks, front, theme.FRONT),
            plot.line(ks, cover, theme.COVER),
            plot.points(
                ks, cover, theme.COVER, symbol=theme.COVER_SYMBOL, hover=list(map(str, cover))
            ),
        ],
        plot.plane(x_axis, plot.axis("models", (0.8, 2 * max(*front, 110)), log=True)),
        labels=[
            Label(ks[middle], front[middle], "the front", theme.FRONT, "above"),
            Label(ks[middle], cover[middle], "Pareto cover", theme.COVER),
        ],
    )
