"""The pictures of a smooth front: its shape, and which of its trade-offs are proper."""

import numpy as np

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.tradeoffs import is_proper, model_space, proper_share
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.tradeoffs.words import ratio_text
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding, compared

LIMIT = 5.0
STARTING_P = 2.5
N_PLACES = 41


def shape(values: Values, quick: bool) -> Frame:
    p = values["p"]
    risks = Shape("lp", p=p).front(201).risks
    x, y = risks.T
    middle = np.abs(x - y).argmin()
    behind = plot.area([*x, 1.05, 1.05, 0], [*y, 0, 1.05, 1.05], theme.BEATEN, opacity=0.25)
    traces = [
        behind,
        plot.line(x, y, theme.FRONT, width=4),
        plot.points(x[[middle]], y[[middle]], theme.INK, size=12),
    ]
    labels = [
        Label(x[middle], y[middle], "the balanced model"),
        Label(0.9, 0.95, "dominated models", theme.MUTED, "left"),
    ]
    kind = "hollow" if p < 1 else "flat" if p == 1 else "bulging"
    return Frame(
        {"front": _figure(traces, labels)},
        headline=f"The front is {coloured(kind, theme.FRONT)}. Its balanced model has a risk of "
        f"{risks[middle].mean():.2f} on both benchmarks.",
    )


def one_deal(values: Values, quick: bool) -> Frame:
    space, row = model_space(Shape("lp", p=STARTING_P)), values["place"] - 1
    (x, y), ratio = space.risks[row], space.ratios[row]
    ring = plot.points([x], [y], theme.INK, size=19, symbol="circle-open")
    verdict = "a proper trade-off" if is_proper(ratio, LIMIT) else "an improper trade-off"
    return Frame(
        {"front": _figure([*_deals(STARTING_P), ring], [Label(x, y, "this model")])},
        headline=f"The best move from here gains <b>{ratio_text(ratio)}×</b> what it loses. "
        f"This model is {coloured(verdict, theme.FRONT)}.",
    )


def all_deals(values: Values, quick: bool) -> Frame:
    share = coloured(f"{_share(values['p']):.0%} of the models", theme.FRONT)
    return Frame(
        {"front": _figure(_deals(values["p"]), [])},
        headline=f"On this front, {share} are proper trade-offs.",
    )


def change_in_share(values: Values) -> Finding:
    before, after = _share(STARTING_P), _share(values["p"])
    return Finding(compared(after, before), f"The share goes from {before:.0%} to {after:.0%}.")


def _share(p: float) -> float:
    return proper_share(Shape("lp", p=p), LIMIT)


def _deals(p: float) -> list[Trace]:
    space = model_space(Shape("lp", p=p))
    risks, proper = space.risks[: len(space.ratios)], is_proper(space.ratios, LIMIT)
    x, y = risks.T
    return [
        plot.points(x[proper], y[proper], theme.FRONT, name="proper", size=10),
        plot.points(
            x[~proper], y[~proper], theme.FRONT, name="improper", size=9, symbol="circle-open"
        ),
    ]


def _figure(traces: list[Trace], labels: list[Label]) -> Figure:
    return Figure("An ideal front, on two benchmarks", traces, risk_plane(), labels=labels)
