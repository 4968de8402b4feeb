"""A list of models with any number of risks, one row each, so that none can hide another."""

from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace

ROWS_NOTE = "Each row is one model. A stronger colour means a lower risk on that benchmark."
_MAX_SPACED_ROWS = 70


def member_rows(title: str, risks: Floats, colour: str, *, missed: Floats | None = None) -> Figure:
    """Draw `risks` (from 0 to 1) under `title`, a row for each model, shaded in `colour`.

    With `missed`, a strip under the list is kept for its rows, which are drawn in red.
    """
    n_risks = risks.shape[1]
    by_best_benchmark = np.lexsort((-risks.min(axis=1), -risks.argmin(axis=1)))
    traces = [_cells(risks[by_best_benchmark], colour, low=0, high=1)]
    if missed is not None and len(missed):
        traces.append(_cells(missed, theme.ALERT, low=-0.09, high=-0.03))
    layout = plot.plane(
        plot.axis("benchmark", (0.5, n_risks + 0.5), dtick=1, showgrid=False),
        plot.axis(
            "one row for each model",
            (0 if missed is None else -0.1, 1),
            showgrid=False,
            **plot.NO_TICKS,
        ),
        margin={"l": 30},
    )
    return Figure(title, traces, layout)


def _cells(risks: Floats, colour: str, *, low: float, high: float) -> Trace:
    """A heat map whose rows share the height from `low` to `high`."""
    cells: dict[str, Any] = {
        "type": "heatmap",
        "x": np.arange(risks.shape[1] + 1) + 0.5,
        "y": np.linspace(low, high, len(risks) + 1),
        "z": risks.round(2),
    }
    return cells | {
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, theme.tint(colour, 1)], [1, theme.tint(colour, 0.12)]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2 if len(risks) <= _MAX_SPACED_ROWS else 0,
        "hovertemplate": "risk %{z}<extra></extra>",
    }
