"""The opening: what it costs to pick among all models, among a few, and to keep only one."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.examples import REPETITIONS, Outcome, picking, tolerance_of_one
from paretoscope.core.phrases import count
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.funnel import Stage, funnel, task_choice
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

N_STOPS = (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500)
FEW_T = 0.05
"""The tolerance of the cover that stands for "a few", in units of error rate."""
_COLOURS = (theme.MUTED, theme.COVER, theme.INK)
_SYMBOLS = ("circle", theme.COVER_SYMBOL, "circle-open")
_VERDICTS = {
    "wins": "Here, fewer is better.",
    "level": "Here, that is a tie within the noise.",
    "loses": "Here, shrinking cost more than it saved.",
}


def question_scene(workspace: Workspace) -> Scene:
    n = Slider("n", "Samples n from the new task", N_STOPS, default=8)
    return Scene("question", [n, task_choice()], _draw)


def _draw(values: Values, quick: bool) -> Frame:
    n, task = values["n"], values["task"]
    curves = [[picking(task, m, t=t) for m in N_STOPS] for t in (None, FEW_T, tolerance_of_one())]
    everything, few, one = (curve[N_STOPS.index(n)] for curve in curves)
    names = (f"all {everything.size}", f"just {few.size}", f"only {one.size}")
    stages = [
        Stage(everything.size, f"H: {names[0]} models", theme.MUTED, rows=7),
        Stage(
            few.size, f"{names[1]}, kept for their benchmark scores", theme.COVER, _SYMBOLS[1], 14
        ),
        Stage(one.size, f"or {names[2]}, the best all-rounder?", theme.INK, _SYMBOLS[2], 14),
    ]
    return Frame(
        {
            "models": funnel("How far can H shrink?", stages, across=30),
            "cost": _costs(curves, names, n),
        },
        headline=f"With {count(n, 'sample')}, the pick among {coloured(names[0], theme.MUTED)} ends "
        f"<b>{100 * everything.mean:.1f}</b> points behind the best model, and the pick among "
        f"{coloured(names[1], theme.COVER)} ends <b>{100 * few.mean:.1f}</b> behind. "
        + _VERDICTS[few.against(everything)],
        readouts=[
            Readout(
                "Models that you can query", str(everything.size), "but not merge or fine-tune"
            ),
            Readout("One given target", f"“{task}”", "not the worst case", theme.TARGET),
            Readout("Evidence from it", count(n, "sample"), "to pick the best by"),
        ],
        notes=[f"Our digit classifiers; means of {REPETITIONS} resamples of real test items."],
        columns=(1, 1.25),
    )


def _costs(curves: Sequence[Sequence[Outcome]], names: Sequence[str], n: int) -> Figure:
    means = 100 * np.array([[found.mean for found in curve] for curve in curves])
    top, now = 1.12 * float(means.max()), means[:, N_STOPS.index(n)]
    traces = [plot.line([n, n], [0, top], theme.MUTED, width=1, dash="dot")]
    for ys, y, colour, symbol, dash in zip(
        means, now, _COLOURS, _SYMBOLS, ("solid", "solid", "dash"), strict=True
    ):
        traces.append(plot.line(N_STOPS, ys, colour, width=3.5, dash=dash))
        traces.append(
            plot.points([n], [y], colour, size=14, symbol=symbol, hover=f"{y:.2f} points")
        )
    places = zip((7, 9, -3), means, names, _COLOURS, ("right", "left", "above"), strict=True)
    ticks = {"tickvals": [3, 10, 30, 100, 300]}
    return Figure(
        "What the pick loses on the new task",
        traces,
        plot.plane(
            plot.axis("samples n", (0.9 * N_STOPS[0], 1.1 * N_STOPS[-1]), log=True, **ticks),
            plot.axis("extra error, in points", (-0.04 * top, top)),
        ),
        labels=[
            Label(N_STOPS[at], ys[at], f"<b>{name}</b>", colour, side)
            for at, ys, name, colour, side in places
        ],
    )
