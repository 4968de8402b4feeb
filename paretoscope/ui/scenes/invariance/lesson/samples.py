"""The pictures of the data: the features in the source, and what the shift does to one of them."""

from dataclasses import replace

import numpy as np

from paretoscope.core.invariance.candidates import margin_structure
from paretoscope.core.invariance.models import RESPONSE, default_scm
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.invariance.graph import sketch_figure
from paretoscope.ui.settings import Values

_SCM = default_scm()
_SHIFTED = _SCM.features.index(_SCM.shifts[0].node)
_SOURCE_X, _SOURCE_Y = _SCM.sample(400, 0.0, np.random.default_rng(0))
_N_TARGET = 30
_COLUMNS = (1, 1.5)


def one_feature(values: Values, quick: bool) -> Frame:
    name = values["feature"]
    index = _SCM.features.index(name)
    slope = _SCM.source_fits([(index,)])[0, index]
    without, alone = margin_structure(_SCM, [(), (index,)], 0.0).risks
    traces = [
        _source_dots(index),
        plot.line([-3.5, 3.5], [-3.5 * slope, 3.5 * slope], theme.INK),
    ]
    labels = [Label(3.5, 3.5 * slope, "the prediction", side="above")]
    role = "a cause" if name in _SCM.parents(RESPONSE) else "an effect"
    return Frame(
        {
            "data": _cloud("Samples from the source", traces, name, 5, labels),
            "graph": sketch_figure(replace(_SCM, shifts=()), (name,)),
        },
        grid=["graph data"],
        headline=f"<b>{name}</b> is {role} of Y. Predicting from it lowers the risk from "
        f"{without:.1f}, with no feature, to <b>{alone:.1f}</b>.",
        columns=_COLUMNS,
    )


def shift(values: Values, quick: bool) -> Frame:
    s = values["s"]
    x, y = _SCM.sample(_N_TARGET, s, np.random.default_rng(1))
    traces = [
        _source_dots(_SHIFTED, "source"),
        plot.points(
            x[:, _SHIFTED], y, theme.TARGET, name="target", size=12, symbol=theme.TARGET_SYMBOL
        ),
    ]
    target = coloured("target", theme.TARGET)
    headline = f"With no shift, the {target} follows the same rules as the source."
    if s:
        headline = f"In the {target}, X4 spreads <b>{_spread(s) / _spread(0):.2f} times</b> as "
        headline += "widely as in the source."
    return Frame(
        # A phone stacks the panels in this order, so the one that moves comes first.
        {"data": _cloud("Samples from both", traces, "X4", 16, []), "graph": sketch_figure(_SCM)},
        grid=["graph data"],
        headline=headline,
        columns=_COLUMNS,
    )


def _spread(s: float) -> float:
    return float(_SCM.deviations(s)[_SHIFTED])


def _source_dots(index: int, name: str = "") -> Trace:
    return plot.points(_SOURCE_X[:, index], _SOURCE_Y, theme.BEATEN, name=name, size=5)


def _cloud(
    title: str, traces: list[Trace], feature: str, reach: float, labels: list[Label]
) -> Figure:
    layout = plot.plane(plot.axis(f"feature {feature}", (-reach, reach)), plot.axis("Y", (-6, 6)))
    return Figure(title, traces, layout, labels=labels)
