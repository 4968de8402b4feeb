"""How a cover is drawn on several pages: the style of each kind, its rows, and one member's reach."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.cover import CoverKind
from paretoscope.core.pareto.dominance import gap_table
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured

from .fronts import risk_plane


@dataclass(frozen=True)
class CoverStyle:
    name: str
    """The name as it reads inside a sentence."""
    colour: str
    symbol: str

    @property
    def title(self) -> str:
        """The name at the start of a label."""
        return self.name.capitalize()


COVER_STYLES: dict[CoverKind, CoverStyle] = {
    "pareto": CoverStyle("Pareto", theme.COVER, theme.COVER_SYMBOL),
    "euclidean": CoverStyle("Euclidean", theme.EUCLIDEAN, theme.EUCLIDEAN_SYMBOL),
    "simplex": CoverStyle("simplex", theme.SIMPLEX, theme.SIMPLEX_SYMBOL),
}

ROWS_NOTE = "Each row is one model. A stronger colour means a lower risk on that benchmark."
_MAX_SPACED_ROWS = 70


_MAX_DRAWN = 161
_RISK_TOP = 1.05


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


def cover_rows(risks: Floats) -> Figure:
    """The rows of a Pareto cover whose models have these `risks`."""
    return replace(member_rows("The models of the cover", risks, theme.COVER), caption=ROWS_NOTE)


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


def stand_in(risks: Floats, row: int, t: float) -> tuple[Figure, str]:
    """Draw what the model in `row` covers at `t`, and say what share of the front that is.

    `risks` is a front of two risks, in order.
    """
    covered = np.flatnonzero(gap_table(risks[[row]], risks)[0] <= t)
    x, y = risks[row]
    whole, stretch = (
        risks[plot.at_most(rows, _MAX_DRAWN)] for rows in (np.arange(len(risks)), covered)
    )
    reach = plot.rectangles(x - t, y - t, _RISK_TOP, _RISK_TOP, theme.COVER, opacity=0.08, edge=1)
    traces = [
        reach | {"name": "your model is at most t worse"},
        plot.line(whole[:, 0], whole[:, 1], theme.FRONT, name="the front", width=2),
        plot.line(
            stretch[:, 0], stretch[:, 1], theme.COVER, name="it stands in for this stretch", width=6
        ),
        plot.diamonds([x], [y], size=17),
    ]
    labels = [Label(x + 0.02, y + 0.02, "your model", theme.COVER)]
    figure = Figure("One model on the front", traces, risk_plane(top=_RISK_TOP), labels=labels)
    return figure, coloured(f"{len(covered) / len(risks):.0%} of the front", theme.COVER)
