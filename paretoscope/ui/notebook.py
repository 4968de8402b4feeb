"""The app's pictures of a result as Plotly figures, for a notebook or a program of your own."""

from collections.abc import Mapping
from html import unescape
from math import log10

import orjson
import plotly.graph_objects as go

from paretoscope.core import Backtest, BenchmarkTable, InputError, Mixture, Plan, Recommendation
from paretoscope.core.phrases import named, suggestion

from .choices import LINK_KEYS, Choices
from .frame import Figure, Frame, to_json
from .scenes.benchmarks import decision_frame, list_frame, trust_frame
from .scenes.explore import explore_scene, fit_frame
from .settings import Choice
from .workspace import Workspace


def figures(
    result: Recommendation | Plan | Backtest | Mixture | BenchmarkTable, **settings: object
) -> dict[str, go.Figure]:
    r"""The figures that a page shows for a result or a table, by name.

    Parameters
    ----------
    result
        What `recommend`, `plan`, `backtest`, `fit_mixture` or `read_table` returns.
    **settings
        For a table, the parameters of a link to /explore, such as `view="mixture", w=0.3`.

    Examples
    --------
    >>> from paretoscope.core import recommend
    >>> list(figures(recommend(b"model,a,b\nA,90,60\nB,60,85\nC,50,50\n", 1)))
    ['front', 'curve']
    """
    panels = _frame(result, settings).panels.items()
    return {name: _plotly(panel) for name, panel in panels if isinstance(panel, Figure)}


def _frame(result: object, settings: Mapping[str, object]) -> Frame:
    if isinstance(result, BenchmarkTable):
        return _explored(result, settings)
    if settings:
        raise InputError("Only a table's figures have settings. Pass what read_table returns.")
    match result:
        case Mixture():
            return fit_frame(result)
        case Recommendation():
            return list_frame(result)
        case Plan():
            return decision_frame(result)
        case Backtest():
            return trust_frame(result)
    raise InputError(
        f"There are no figures of a {type(result).__name__}. Pass what recommend, plan, "
        "backtest, fit_mixture or read_table returns."
    )


def _explored(table: BenchmarkTable, settings: Mapping[str, object]) -> Frame:
    link = {
        key: [str(one) for one in (value if isinstance(value, list | tuple) else [value])]
        for key, value in settings.items()
    }
    choices = Choices.guessed(table).following(link, table)
    scene = explore_scene(Workspace((), table, choices))
    known = {"missing", *LINK_KEYS, *(setting.key for setting in scene.settings)}
    if unknown := [key for key in settings if key not in known]:
        raise InputError(f"There is no setting {named(unknown)}.{suggestion(unknown[0], known)}")
    for setting in scene.settings:
        try:
            if setting.key in settings:
                setting.accept(settings[setting.key])
        except (TypeError, ValueError):
            choices_hint = (
                f" Choose from {named(setting.options, limit=20)}."
                if isinstance(setting, Choice)
                else ""
            )
            raise InputError(
                f"{setting.key} cannot be {settings[setting.key]!r}.{choices_hint}"
            ) from None
    frame = scene.frame(settings)
    if not frame.panels:
        raise InputError(unescape(frame.warning))
    return frame


def _plotly(figure: Figure) -> go.Figure:
    data, layout = orjson.loads(to_json([figure.data, figure.layout]))
    drawn = go.Figure([trace | {"showlegend": "name" in trace} for trace in data], layout)
    drawn.update_layout(
        title={"text": figure.title, "subtitle": {"text": figure.caption}},
        template="simple_white",
        legend={"orientation": "h", "y": -0.2},
        margin={"t": 80, "r": figure.label_margin or 20},
    )
    for label in figure.labels:
        # Plotly takes an annotation's place on a logarithmic axis as its logarithm.
        x, y = (
            log10(value) if layout[axis]["type"] == "log" else value
            for axis, value in (("xaxis", label.x), ("yaxis", label.y))
        )
        is_left = label.side == "left"
        drawn.add_annotation(
            x=x,
            y=y,
            text=label.text,
            font={"color": label.colour},
            showarrow=False,
            xanchor="right" if is_left else "left",
            xshift=-8 if is_left else 8,
        )
    return drawn
