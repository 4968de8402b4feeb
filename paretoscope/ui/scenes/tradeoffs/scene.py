"""The page /tradeoffs: its controls, and a smooth front's model space beside its risk space."""

from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.tradeoffs import ModelSpace, model_space, proper_share, proper_shares
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.fronts import (
    MAX_RISKS,
    WITH_THREE_RISKS,
    front_settings,
    handles,
    risk_box,
    risk_plane,
    shape_of,
)
from paretoscope.ui.settings import Choice, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

from .selection import (
    Models,
    Selection,
    model_traces,
    picked_label,
    quadrants,
    ratio_figure,
    select,
    selection_frame,
)

_LIMITS = (*steps(1.0, 4.9, 0.1), *steps(5.0, 19.5, 0.5), *steps(20.0, 100.0, 5.0))
RATIO_LIMIT = Slider(
    "limit",
    "Gain-to-loss limit",
    _LIMITS,
    default=5.0,
    help="A model is a proper trade-off if no move gains more than this many times what it loses.",
)
# Each frame names the models that it draws, and a table may have any number of them.
MODEL_NUMBER = Slider(
    "model",
    "Ringed model",
    (0, 1),
    free=True,
    aside=True,
    help="Step through the models by their numbers, or click one in a figure.",
)


def tradeoffs_scene(workspace: Workspace) -> Scene:
    return Scene("tradeoffs", _page_settings(), _draw)


def _page_settings() -> list[Setting]:
    shape, *other_front_settings = front_settings(p=2.5)
    return [
        shape,
        RATIO_LIMIT,
        *other_front_settings,
        Choice(
            "view", "Draw as", {"flat": "2D", "3d": "3D"}, default="flat", when=WITH_THREE_RISKS
        ),
        MODEL_NUMBER,
    ]


def _draw(values: Values, quick: bool) -> Frame:
    shape = shape_of(values)
    space = model_space(shape)
    rows, n_front = np.arange(len(space.risks)), len(space.ratios)
    models = Models(space.risks, rows[:n_front], rows[n_front:], space.ratios, n_front)
    selection = select(models, values["limit"], values["model"])
    panels = _panels(selection, space, values)
    return selection_frame(selection, panels, proper_share(shape, selection.limit), values)


def _panels(selection: Selection, space: ModelSpace, values: Values) -> dict[str, Figure]:
    n_risks, dials = space.risks.shape[1], _dials(selection, space)
    if n_risks == 1:
        return {"models": dials, "risks": _line(selection, space, dials.layout["yaxis"])}
    is_3d = n_risks == 3 and values["view"] == "3d"
    risks = _box(selection) if is_3d else _plane(selection, values)
    if n_risks == 2:
        focus = space.mixes[selection.models.front, 0]
        ratios = ratio_figure(selection, focus, dials.layout["xaxis"])
    elif n_risks == 3:
        ratios = _face_on(selection, space.mixes)
    else:
        ratios = _against_k(selection, values)
    return {"models": dials, "risks": risks, "ratios": ratios}


def _dials(selection: Selection, space: ModelSpace) -> Figure:
    x, y = space.mixes[:, 0], space.tuning_errors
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


def _line(selection: Selection, space: ModelSpace, error_axis: dict[str, Any]) -> Figure:
    """A single risk is drawn against the tuning error, so that the models do not hide one another."""
    x, y = space.risks[:, 0], space.tuning_errors
    return Figure(
        "Risk space",
        model_traces(selection, x, y),
        plot.plane(plot.axis("risk on the one benchmark", (-0.05, 0.5)), error_axis),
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
        risk_plane(top=1.37),
        labels=labels,
        click="model",
        handles=handles(values),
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
        risk_box(1.35),
        click="model",
        caption="On the front, ● is a proper trade-off and ○ an improper one.",
    )


def _face_on(selection: Selection, mixes: Floats) -> Figure:
    models = replace(selection.models, beaten=selection.models.beaten[:0])
    x, y = triangle.to_plane(mixes)
    traces = [triangle.outline(), *model_traces(replace(selection, models=models), x, y)]
    return triangle.figure("The front, face on: ● proper, ○ improper", traces, click="model")


def _against_k(selection: Selection, values: Values) -> Figure:
    counts = range(2, MAX_RISKS + 1)
    shares = 100 * proper_shares(shape_of(values), selection.limit, counts)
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
