"""The learners' names and colours, and the figures of their excess risks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from paretoscope.core.pareto.learning import WITHOUT_DATA, candidates
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common import fronts

from .curves import NS, Series, Setup

SPAN = (2e-4, 0.5)
_MOST_DRAWN = 300


@dataclass(frozen=True)
class Style:
    name: str
    colour: str
    dash: str = "solid"

    @property
    def words(self) -> str:
        return coloured(self.name, self.colour)


STYLES = {
    "pareto": Style("Pareto ERM", theme.COVER),
    "euclidean": Style("Euclidean cover", theme.EUCLIDEAN),
    "simplex": Style("simplex cover", theme.SIMPLEX),
    "weights": Style("exponential weights", theme.MU),
    "front": Style("ERM on the Pareto set", theme.FRONT),
    "all": Style("ERM on all", theme.MUTED),
    "adaptive": Style("adaptive ERM", theme.BETTER),
    "minimax": Style("best worst case", theme.INK, "dot"),
    "leader": Style("best mean", theme.INK, "dash"),
}
_SYMBOLS = {
    "euclidean": theme.EUCLIDEAN_SYMBOL,
    "simplex": theme.SIMPLEX_SYMBOL,
    "pareto": theme.COVER_SYMBOL,
}


def span_at(n: int) -> tuple[float, float]:
    """A closer range for figures at one n. It has two settings, so that it seldom moves."""
    return (4e-3, 0.3) if n <= 100 else SPAN


def n_axis() -> dict[str, Any]:
    ticks = NS[::3]
    words = [f"{n:,}" for n in ticks]
    return plot.axis(
        "target samples n", (1, NS[-1] * 1.3), log=True, tickvals=ticks, ticktext=words
    )


def excess_figure(
    title: str,
    series: Mapping[str, Series],
    x_axis: dict[str, Any],
    *,
    at: float,
    label_at: Sequence[int],
    level: Label | None = None,
    marks: Sequence[Trace] = (),
    span: tuple[float, float] = SPAN,
    has_bands: bool = True,
) -> Figure:
    """Means with quartile bands, a line at the slider's place `at`, and perhaps a level.

    What lies below the axis, 0 included, is drawn along its foot.
    """
    bands, lines, labels = [], [], []
    foot = span[0] * 1.06
    for place, (learner, one) in enumerate(series.items()):
        style, mean = STYLES[learner], np.maximum(one.mean, foot)
        if has_bands and learner not in WITHOUT_DATA:
            outline = np.maximum(np.r_[one.low, one.high[::-1]], foot)
            opacity = 0.1 if len(series) <= 4 else 0.06
            bands.append(
                plot.area(np.r_[one.x, one.x[::-1]], outline, style.colour, opacity=opacity)
            )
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
        [*bands, *guides, *reversed(lines), *marks],
        plot.plane(x_axis, plot.axis("mean excess risk", span, log=True)),
        labels=labels,
    )


def front_figure(setup: Setup, learners: Sequence[str], handles: str) -> Figure:
    """The models on two risks, with the covers in use and the target's best model."""
    task = setup.task
    risks, is_front = task.models.risks, task.models.solver.front
    x, y = risks[:, 0], risks[:, min(1, setup.n_risks - 1)]
    behind, front = (plot.at_most(np.flatnonzero(m), _MOST_DRAWN) for m in (~is_front, is_front))
    is_curve = setup.n_risks == 2 and not setup.benchmarks
    data = [
        plot.points(x[behind], y[behind], theme.BEATEN, size=4),
        plot.line(x[front], y[front], theme.FRONT, width=2)
        if is_curve
        else plot.points(x[front], y[front], theme.FRONT, size=4),
    ]
    for learner, symbol in _SYMBOLS.items():
        if learner in learners:
            rows = plot.at_most(candidates(task, learner, t=setup.t), _MOST_DRAWN)
            size = 10 if setup.n_risks <= 2 or setup.benchmarks else 6
            data.append(
                plot.points(x[rows], y[rows], STYLES[learner].colour, size=size, symbol=symbol)
            )
    best = int(task.excess.argmin())
    data.append(
        plot.points(x[[best]], y[[best]], theme.TARGET, size=16, symbol=theme.TARGET_SYMBOL)
    )
    layout = fronts.risk_plane(1, min(2, setup.n_risks), top=1.17)
    if names := setup.benchmarks:
        titles = [f"error on {plain(name, 24)}" for name in (names[0], names[:2][-1])]
        layout = plot.plane(
            plot.axis(titles[0], plot.padded(x)), plot.axis(titles[1], plot.padded(y))
        )
    n_cover = len(task.models.cover(setup.t).indices)
    return Figure(
        f"{coloured(f'{n_cover:,}', theme.COVER)} of {count(len(risks), 'model')} cover the front",
        data,
        layout,
        labels=[Label(x[best], y[best], "best for the target", theme.TARGET)],
        handles=handles,
    )


def sizes_figure(setups: Mapping[float, Setup], x_axis: dict[str, Any]) -> Figure:
    """How many models the cover and the front hold at each K."""
    ks, models = list(setups), [(setup.task.models, setup.t) for setup in setups.values()]
    front = [len(one.front) for one, _ in models]
    cover = [len(one.cover(t).indices) for one, t in models]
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
            Label(ks[middle], front[middle], "Pareto set", theme.FRONT, "above"),
            Label(ks[middle], cover[middle], "Pareto cover", theme.COVER),
        ],
    )
