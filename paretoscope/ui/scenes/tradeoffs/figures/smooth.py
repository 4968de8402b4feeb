"""The figures for a smooth front: its model space, its risk space and its ratios."""

from dataclasses import replace
from typing import Any

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.tradeoffs import (
    ModelSpace,
    model_space,
    proper_shares,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.scenes.common import fronts, triangle
from paretoscope.ui.scenes.tradeoffs.selection import Selection
from paretoscope.ui.settings import Values

from .shared import model_traces, picked_label, quadrants, ratio_figure


def smooth_panels(selection: Selection, values: Values) -> dict[str, Figure]:
    shape = fronts.shape_of(values)
    space = model_space(shape)
    dials = _dials(selection, space)
    if shape.n_risks == 1:
        return {"models": dials, "risks": _line(selection, space, dials.layout["yaxis"])}
    is_3d = shape.n_risks == 3 and values["view"] == "3d"
    risks = _box(selection) if is_3d else _plane(selection, values)
    if shape.n_risks == 2:
        efforts = space.mixes[selection.models.front, 0]
        ratios = ratio_figure(selection, efforts, dials.layout["xaxis"])
    elif shape.n_risks == 3:
        ratios = _triangle(selection, space.mixes)
    else:
        ratios = _against_k(selection, values)
    return {"models": dials, "risks": risks, "ratios": ratios}


def _dials(selection: Selection, space: ModelSpace) -> Figure:
    x, y = space.mixes[:, 0], space.wastes
    return Figure(
        "Model space: two dials build each model",
        model_traces(selection, x, y, legend="relations"),
        plot.plane(
            plot.axis("dial 1: focus on benchmark 1", (-0.05, 1.05)),
            plot.axis("dial 2: tuning error", (-0.95, 0.95)),
        ),
        labels=[Label(0.15, 0, "Pareto set", theme.FRONT, "below"), picked_label(selection, x, y)],
        click="model",
    )


def _line(selection: Selection, space: ModelSpace, waste_axis: dict[str, Any]) -> Figure:
    """A single risk is drawn against the waste, so that the models do not hide one another."""
    x, y = space.risks[:, 0], space.wastes
    return Figure(
        "Risk space",
        model_traces(selection, x, y),
        plot.plane(plot.axis("risk on the one benchmark", (-0.05, 0.5)), waste_axis),
        labels=[Label(x[0], 0, "Pareto front", theme.FRONT), picked_label(selection, x, y)],
        click="model",
    )


def _plane(selection: Selection, values: Values) -> Figure:
    risks = selection.models.risks
    x, y = risks[:, 0], risks[:, 1]
    is_whole = risks.shape[1] == 2
    traces, labels = model_traces(selection, x, y, legend="ratios"), [picked_label(selection, x, y)]
    if is_whole:
        traces = quadrants(x[selection.picked], y[selection.picked], (-1, -1), (2, 2)) + traces
        at = len(selection.models.front) - 1
        labels.append(Label(x[at], y[at], "Pareto front", theme.FRONT))
    return Figure(
        "Risk space" if is_whole else f"Risk space: 2 of the {risks.shape[1]} risks",
        traces,
        fronts.risk_plane(top=1.37),
        labels=labels,
        click="model",
        handles=fronts.handles(values),
        caption="Each dot behind the front is two models, with opposite tuning errors.",
    )


def _box(selection: Selection) -> Figure:
    risks = selection.models.risks
    traces = []
    for flat in model_traces(selection, risks[:, 0], risks[:, 1], legend="ratios"):
        rows = flat["customdata"]
        colour, size, symbol = (flat["marker"][key] for key in ("color", "size", "symbol"))
        # In three dimensions Plotly has no triangle, and draws a cross very large.
        marker = {
            "color": colour,
            "size": size * (0.35 if symbol == "x" else 0.65),
            "symbol": "diamond" if symbol == "triangle-down" else symbol,
        }
        traces.append(flat | {"type": "scatter3d", "z": risks[rows, 2], "marker": marker})
    return Figure(
        "Risk space: drag to turn",
        traces,
        fronts.risk_box(1.35),
        click="model",
        caption="On the front, ● is a proper trade-off and ○ an improper one.",
    )


def _triangle(selection: Selection, mixes: Floats) -> Figure:
    only_front = replace(
        selection, models=replace(selection.models, beaten=selection.models.beaten[:0])
    )
    x, y = triangle.to_plane(mixes)
    return Figure(
        "The front, face on: ● proper, ○ improper",
        [triangle.outline(), *model_traces(only_front, x, y)],
        triangle.layout(),
        labels=triangle.corner_labels(),
        click="model",
    )


def _against_k(selection: Selection, values: Values) -> Figure:
    counts = range(2, fronts.MAX_RISKS + 1)
    shares = 100 * proper_shares(fronts.shape_of(values), selection.limit, counts)
    now = shares[counts.index(values["K"])]
    return Figure(
        "Proper trade-offs at each K",
        [
            plot.line(counts, shares, theme.FRONT),
            plot.points([values["K"]], [now], theme.FRONT, size=12),
        ],
        plot.plane(
            plot.axis("benchmarks K", (1.7, counts[-1] + 0.3), dtick=1),
            plot.axis("% of the front", (-4, 104)),
        ),
        caption="Ratios grow with K, because losses can be spread over more benchmarks. Raise the "
        "limit to keep some models proper.",
    )
