"""The app's pictures of a result as Plotly figures, for a notebook or a program of your own."""

from math import log10

import orjson
import plotly.graph_objects as go

from paretoscope.core import Backtest, InputError, Plan, Recommendation

from .frame import Figure, Frame, to_json
from .scenes.benchmarks import decision_frame, list_frame, trust_frame


def figures(result: Recommendation | Plan | Backtest) -> dict[str, go.Figure]:
    r"""The figures that the page shows for a result, by name.

    Parameters
    ----------
    result
        What `recommend`, `plan` or `backtest` returns.

    Examples
    --------
    >>> from paretoscope.core import recommend
    >>> list(figures(recommend(b"model,a,b\nA,90,60\nB,60,85\nC,50,50\n", 1)))
    ['front', 'curve']
    """
    panels = _frame(result).panels.items()
    return {name: _plotly(panel) for name, panel in panels if isinstance(panel, Figure)}


def _frame(result: object) -> Frame:
    match result:
        case Recommendation():
            return list_frame(result)
        case Plan():
            return decision_frame(result)
        case Backtest():
            return trust_frame(result)
    raise InputError(
        f"There are no figures of a {type(result).__name__}. Pass what recommend, plan or "
        "backtest returns."
    )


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
