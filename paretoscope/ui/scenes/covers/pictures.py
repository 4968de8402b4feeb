"""One cover on a smooth front, with what it leaves uncovered, for any number of risks."""

from collections.abc import Collection
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.surfaces import lattice
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.scenes.common import triangle
from paretoscope.ui.scenes.common.covers import COVER_STYLES, member_rows
from paretoscope.ui.scenes.common.fronts import risk_box, risk_plane

CURVE_MARKS = ("has a stand-in", "the front", "no stand-in", "on the list", "served worst")
"""What the traces of `on_curve` show, in the order in which they are drawn."""
MAX_MARKERS = 220
_CURVE_POINTS = 121
_SURFACE_SIDE = 16
_TOP = 1.05


def member_marks(entry: ComparedCover, places: Floats, *, size: int = 10, **extra: Any) -> Trace:
    style = COVER_STYLES[entry.kind]
    x, y = places[plot.at_most(entry.indices, 3 * MAX_MARKERS)].T
    if entry.kind == "simplex":
        size += 3  # A triangle looks smaller than a square of its size.
    return plot.points(x, y, style.colour, size=size, symbol=style.symbol, **extra)


def _worst(entry: ComparedCover, places: Floats) -> Trace:
    x, y = places[entry.uncovered[:1]].T
    hover = "the model that is served worst"
    return plot.points(x, y, theme.ALERT, size=12, symbol=theme.ALERT_SYMBOL, hover=hover)


def missed_rows(entry: ComparedCover) -> Indices:
    return plot.at_most(entry.uncovered, MAX_MARKERS)


def on_curve(
    entry: ComparedCover,
    risks: Floats,
    t: float,
    title: str,
    handles: str = "",
    *,
    legend: Collection[str] = CURVE_MARKS,
) -> Figure:
    """Two risks. Each member covers the quadrant that starts t below and t left of it.

    `legend` holds those of `CURVE_MARKS` that the figure should explain.
    """
    drawn = plot.at_most(np.arange(len(risks)), _CURVE_POINTS)
    risks = risks.round(4)  # Tiny risks would keep many digits, and make the frame large.
    x, y = (risks[plot.at_most(entry.indices, MAX_MARKERS)] - t).T
    stairs_x = np.r_[x.repeat(2), _TOP, _TOP, x[0]]
    stairs_y = np.r_[_TOP, y.repeat(2), _TOP, _TOP]
    front, missed = risks[drawn], _stretches(risks, entry.uncovered, drawn)
    traces = [
        plot.area(stairs_x, stairs_y, COVER_STYLES[entry.kind].colour, opacity=0.1, edge=1),
        plot.line(front[:, 0], front[:, 1], theme.FRONT, width=2),
        plot.line(missed[:, 0], missed[:, 1], theme.ALERT, width=5),
        member_marks(entry, risks),
        _worst(entry, risks),
    ]
    named = [
        trace | {"name": mark} if mark in legend else trace
        for trace, mark in zip(traces, CURVE_MARKS, strict=True)
    ]
    return Figure(title, named, risk_plane(top=_TOP), handles=handles)


def _stretches(risks: Floats, rows: Indices, drawn: Indices) -> Floats:
    """The runs of `rows` along the front: their ends, the drawn points between, and breaks."""
    inside = np.zeros(len(risks) + 2, dtype=bool)
    inside[rows + 1] = True
    edges = np.flatnonzero(inside[1:] != inside[:-1])
    kept = np.unique(np.r_[edges - 1, edges, drawn].clip(0, len(risks) - 1))
    return np.where(inside[kept + 1, None], risks[kept], np.nan)


def on_triangle(entry: ComparedCover, coordinates: Floats, title: str) -> Figure:
    """Three risks, face on."""
    places = triangle.to_plane(coordinates).T
    is_missed = np.zeros(len(places))
    is_missed[entry.uncovered] = 1
    _, missed = triangle.shaded(coordinates, is_missed, theme.ALERT, opacities=(0, 0.35))
    members = member_marks(entry, places, size=8)
    return triangle.figure(title, [missed, triangle.outline(), members, _worst(entry, places)])


def on_surface(entry: ComparedCover, shape: Shape, risks: Floats, title: str) -> Figure:
    """Three risks, as a surface that can be turned."""
    grid, style = lattice(_SURFACE_SIDE), COVER_STYLES[entry.kind]
    # Plotly has no triangular marker in three dimensions.
    symbol = "circle" if entry.kind == "simplex" else style.symbol
    traces = [
        plot.surface(
            shape.front(len(grid.points)).risks, grid.cells, color=theme.FRONT, opacity=0.25
        ),
        plot.dots_3d(risks[missed_rows(entry)], theme.ALERT, size=2),
        plot.dots_3d(risks[entry.indices], style.colour, size=4, symbol=symbol),
    ]
    return Figure(title, traces, risk_box(1, dtick=0.5))


def on_line(entry: ComparedCover, title: str) -> Figure:
    """One risk, whose front is a single model."""
    layout = plot.plane(plot.axis("risk on the one benchmark", (-0.05, _TOP)), no_axis())
    label = Label(0, 0, "the best model is the whole front", theme.MUTED)
    return Figure(title, [member_marks(entry, np.zeros((1, 2)))], layout, labels=[label])


def in_rows(entry: ComparedCover, risks: Floats, title: str) -> Figure:
    """Four or more risks. In a picture of only two of them, many members would coincide."""
    colour = COVER_STYLES[entry.kind].colour
    return member_rows(title, risks[entry.indices], colour, missed=risks[entry.uncovered[:1]])


def no_axis() -> dict[str, Any]:
    return plot.axis("", (-1, 1), showgrid=False, **plot.NO_TICKS)
