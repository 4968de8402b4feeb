"""The page /question: what it costs to choose among all models, among a few, and to keep only one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.example_runs import REPETITIONS, Outcome, run_erm, single_model_tolerance
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.digits import (
    Stage,
    all_digits,
    funnel,
    task_choice,
    task_sentence,
)
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

N_STOPS = (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500)


FEW_T = 0.05
"""The tolerance of the cover that stands for "a few", in units of error rate."""


# The keys are the sign of the gain from picking among a few.
_VERDICTS = {
    1: "Here, fewer is better.",
    0: "That is too close to call.",
    -1: "Here, the short list does worse.",
}
_NOTE = (
    f"Excess risk is how much more often your choice errs than the best model, averaged over "
    f"{REPETITIONS} draws of the samples."
)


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


def question_scene(workspace: Workspace) -> Scene:
    n = Slider("n", "Samples n from the new task", N_STOPS, default=8)
    return Scene("question", [n, task_choice()], _draw)


def outcome_curves(task: str) -> tuple[list[Outcome], list[Outcome], list[Outcome]]:
    """The outcomes on `task` at each of `N_STOPS`, with all models, with a few, and with one."""
    return (
        [run_erm("all", task, stop) for stop in N_STOPS],
        [run_erm("cover", task, stop, t=FEW_T) for stop in N_STOPS],
        [run_erm("cover", task, stop, t=single_model_tolerance()) for stop in N_STOPS],
    )


def _draw(values: Values, quick: bool) -> Frame:
    n, task = values["n"], values["task"]
    everything, few, one = outcome_curves(task)
    now = N_STOPS.index(n)
    return Frame(
        {
            "digits": all_digits(task),
            "models": _lists_figure(everything[now].size, few[now].size, one[now].size),
            "cost": costs_figure(everything, few, one, n),
        },
        headline=fewer_headline(everything[now], few[now], n),
        notes=[task_sentence(task), _NOTE],
        columns=(0.8, 1, 1.4),
    )


def fewer_headline(everything: Outcome, few: Outcome, n: int) -> str:
    all_name = coloured(f"all {everything.size}", theme.MUTED)
    few_name = coloured(f"just {few.size}", theme.COVER)
    verdict = _VERDICTS[int(few.gain_over(everything).sign)]
    return (
        f"With {count(n, 'sample')}, the excess risk is <b>{100 * everything.mean:.1f}</b> points if "
        f"you choose among {all_name} models, and <b>{100 * few.mean:.1f}</b> among {few_name}. {verdict}"
    )


def _lists_figure(n_all: int, n_few: int, n_one: int) -> Figure:
    stages = [
        Stage(n_all, f"all {n_all} models", _ALL.colour, rows=7),
        Stage(n_few, f"just {n_few}, by benchmark scores", _FEW.colour, _FEW.symbol, size=14),
        Stage(n_one, f"only {n_one}, the best all-rounder", _ONE.colour, _ONE.symbol, size=14),
    ]
    return funnel("Three lists to choose from", stages, across=30)


def costs_figure(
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
