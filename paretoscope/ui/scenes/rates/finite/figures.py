"""Each pool's excess error, against the number of items and the number of benchmarks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paretoscope.core.examples import POOLS, Outcome, Pool
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace

from .words import POOL_NAMES, POOL_STYLES, wins_and_losses

NS = (5, 10, 20, 50, 100, 200, 500, 1000, 3000)

Curves = Mapping[Pool, Sequence[Outcome]]


def against_n(curves: Curves, n: int, benchmarks: Sequence[str], top: float) -> Figure:
    """`curves` have one outcome for each of `NS`. Points above `top` are drawn at it."""
    return Figure(
        f"Against n, with {count(len(benchmarks), 'benchmark')}",
        _traces(NS, curves, n, top),
        plot.plane(plot.axis("target samples n", (NS[0], NS[-1]), log=True), _error_axis(top)),
        labels=_labels(NS, curves, (1, 2, 6), top),
        caption=f"The benchmarks are these kinds of digit: {', '.join(benchmarks)}.",
    )


def against_k(curves: Curves, n: int, n_benchmarks: int, top: float) -> Figure:
    """`curves` have one outcome for each number of benchmarks, from 1 on."""
    ks = range(1, len(curves["all"]) + 1)
    return Figure(
        f"Against K, with {count(n, 'sample')}",
        _traces(ks, curves, n_benchmarks, top),
        plot.plane(plot.axis("benchmarks K", (0.7, len(ks) + 0.3), dtick=1), _error_axis(top)),
        labels=_labels(ks, curves, (1, 3, 4), top),
        caption=wins_and_losses(curves),
    )


def _error_axis(top: float) -> dict[str, Any]:
    return plot.axis("excess error, in points", (-0.03 * top, 1.08 * top))


def _traces(xs: Sequence[int], curves: Curves, at: int, top: float) -> list[Trace]:
    traces = [plot.line([at, at], [0, top], theme.MUTED, width=1, dash="dot")]
    for pool, outcomes in curves.items():
        ys = np.array([100 * found.mean for found in outcomes]).clip(max=top)
        hover = [f"{100 * o.mean:.2f} points, {count(o.size, 'model')}" for o in outcomes]
        marks = plot.points(
            xs, ys, POOL_STYLES[pool].colour, size=8, symbol=POOL_STYLES[pool].symbol, hover=hover
        )
        traces.append(
            plot.line(xs, ys, POOL_STYLES[pool].colour) | marks | {"mode": "lines+markers"}
        )
    return traces


def _labels(xs: Sequence[int], curves: Curves, places: Sequence[int], top: float) -> list[Label]:
    """The curves' names, and the values of points that are drawn at the top but lie above it."""
    names, beyond = [], []
    for pool, at in zip(POOLS, places, strict=True):
        ys, colour = [100 * found.mean for found in curves[pool]], POOL_STYLES[pool].colour
        names.append(Label(xs[at], min(ys[at], top), POOL_NAMES[pool], colour, "above"))
        beyond += [
            Label(x, top, f"↑ {number(y, 2)}", colour, "below")
            for x, y in zip(xs, ys, strict=True)
            if y > top
        ]
    return beyond + names
