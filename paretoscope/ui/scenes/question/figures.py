"""The figures of the opening page: the three sets of models, and what a pick from each loses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.examples import Outcome
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.scenes.common.funnel import Stage, funnel

from .settings import N_STOPS


@dataclass(frozen=True)
class _Style:
    """How one curve is drawn. Its label is `word` and the number of models, at n = `label_n`."""

    word: str
    colour: str
    symbol: str
    dash: str
    label_n: int


_ALL = _Style("all", theme.MUTED, "circle", "solid", label_n=25)
_FEW = _Style("just", theme.COVER, theme.COVER_SYMBOL, "solid", label_n=25)
_ONE = _Style("only", theme.INK, "circle-open", "dash", label_n=200)


def shrinking(n_all: int, n_few: int, n_one: int) -> Figure:
    stages = [
        Stage(n_all, f"all {n_all} models", _ALL.colour, rows=7),
        Stage(
            n_few,
            f"just {n_few}, by benchmark scores",
            _FEW.colour,
            _FEW.symbol,
            size=14,
        ),
        Stage(n_one, f"only {n_one}, the best all-rounder", _ONE.colour, _ONE.symbol, size=14),
    ]
    return funnel("Three lists to choose from", stages, across=30)


def costs(
    everything: Sequence[Outcome], few: Sequence[Outcome], one: Sequence[Outcome], n: int
) -> Figure:
    """Each curve has one outcome for each of `N_STOPS`."""
    curves = {_ALL: everything, _FEW: few, _ONE: one}
    top = 1.12 * max(100 * outcome.mean for curve in curves.values() for outcome in curve)
    traces = [plot.line([n, n], [0, top], theme.MUTED, width=1, dash="dot")]
    # Of the two falling curves, the upper has room on its right and the lower on its left.
    at = N_STOPS.index(_ALL.label_n)
    upper, lower = sorted((_ALL, _FEW), key=lambda style: -curves[style][at].mean)
    sides = {upper: "right", lower: "left", _ONE: "above"}
    labels = []
    for style, curve in curves.items():
        points = 100 * np.array([outcome.mean for outcome in curve])
        now = points[N_STOPS.index(n)]
        traces += [
            plot.line(N_STOPS, points, style.colour, width=3.5, dash=style.dash),
            plot.points(
                [n], [now], style.colour, size=14, symbol=style.symbol, hover=f"{now:.2f} points"
            ),
        ]
        name = f"<b>{style.word} {curve[0].size}</b>"
        height = points[N_STOPS.index(style.label_n)]
        lift = {"right": 0.015, "left": -0.015, "above": 0}[sides[style]] * top
        labels.append(Label(style.label_n, height + lift, name, style.colour, sides[style]))
    n_span = (0.9 * N_STOPS[0], 1.1 * N_STOPS[-1])
    return Figure(
        "How far your choice is behind the best model",
        traces,
        plot.plane(
            plot.axis("samples n", n_span, log=True, tickvals=[3, 10, 30, 100, 300]),
            plot.axis("average excess risk, in points", (-0.04 * top, top)),
        ),
        labels=labels,
    )
