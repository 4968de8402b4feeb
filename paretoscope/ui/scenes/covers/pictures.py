"""One cover on its front, with what it leaves uncovered, for any number of risks."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from paretoscope.core.advice.comparison import Comparison, covered_corners
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.pareto.fronts import Shape, lattice
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.common import fronts, triangle
from paretoscope.ui.scenes.common.cover_styles import COVER_STYLES
from paretoscope.ui.scenes.common.member_rows import member_rows

CURVE_MARKS = ("has a stand-in", "the front", "no stand-in", "on the list", "served worst")
"""What the traces of `on_curve` show, in the order in which they are drawn."""
_MAX_MARKERS = 220
_CURVE_POINTS = 121
_SURFACE_SIDE = 16
_TOP = 1.05


def _xy(places: Floats) -> tuple[Floats, Floats]:
    return places[:, 0], places[:, 1]


def _members(entry: ComparedCover, places: Floats, *, size: int = 10, **extra: Any) -> Trace:
    style = COVER_STYLES[entry.kind]
    x, y = places[plot.at_most(entry.indices, 3 * _MAX_MARKERS)].T
    if entry.kind == "simplex":
        size += 3  # A triangle looks smaller than a square of its size.
    return plot.points(x, y, style.colour, size=size, symbol=style.symbol, **extra)


def _worst(entry: ComparedCover, places: Floats) -> Trace:
    x, y = places[entry.uncovered[:1]].T
    return plot.points(
        x,
        y,
        theme.ALERT,
        size=12,
        symbol=theme.ALERT_SYMBOL,
        hover="the model that is served worst",
    )


def _missed(entry: ComparedCover) -> Indices:
    return plot.at_most(entry.uncovered, _MAX_MARKERS)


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
    x, y = (risks[plot.at_most(entry.indices, _MAX_MARKERS)] - t).T
    stairs_x = np.r_[x.repeat(2), _TOP, _TOP, x[0]]
    stairs_y = np.r_[_TOP, y.repeat(2), _TOP, _TOP]
    traces = [
        plot.area(stairs_x, stairs_y, COVER_STYLES[entry.kind].colour, opacity=0.1, edge=1),
        plot.line(*_xy(risks[drawn]), theme.FRONT, width=2),
        plot.line(*_xy(_stretches(risks, entry.uncovered, drawn)), theme.ALERT, width=5),
        _members(entry, risks),
        _worst(entry, risks),
    ]
    named = [
        trace | {"name": mark} if mark in legend else trace
        for trace, mark in zip(traces, CURVE_MARKS, strict=True)
    ]
    return Figure(title, named, fronts.risk_plane(top=_TOP), handles=handles)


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
    traces = [missed, triangle.outline(), _members(entry, places, size=8), _worst(entry, places)]
    return Figure(title, traces, triangle.layout(), labels=triangle.corner_labels())


def on_surface(entry: ComparedCover, shape: Shape, risks: Floats, title: str) -> Figure:
    """Three risks, as a surface that can be turned."""
    grid, style = lattice(_SURFACE_SIDE), COVER_STYLES[entry.kind]
    surface = {
        "type": "mesh3d",
        **dict(zip("xyz", shape.front(len(grid.points)).risks.T, strict=True)),
        **dict(zip("ijk", grid.cells.T, strict=True)),
        "color": theme.FRONT,
        "opacity": 0.25,
        "hoverinfo": "skip",
    }

    def markers(rows: Indices, colour: str, **options: Any) -> Trace:
        x, y, z = risks[rows].T
        return plot.points(x, y, colour, **options) | {"type": "scatter3d", "z": z}

    # Plotly has no triangular marker in three dimensions.
    symbol = "circle" if entry.kind == "simplex" else style.symbol
    traces = [
        surface,
        markers(_missed(entry), theme.ALERT, size=2),
        markers(entry.indices, style.colour, size=4, symbol=symbol),
    ]
    return Figure(title, traces, fronts.risk_box(1, dtick=0.5))


def on_line(entry: ComparedCover, title: str) -> Figure:
    """One risk, whose front is a single model."""
    layout = plot.plane(plot.axis("risk on the one benchmark", (-0.05, _TOP)), _no_axis())
    label = Label(0, 0, "the best model is the whole front", theme.MUTED)
    return Figure(title, [_members(entry, np.zeros((1, 2)))], layout, labels=[label])


def in_rows(entry: ComparedCover, risks: Floats, title: str) -> Figure:
    """Four or more risks. In a picture of only two of them, many members would coincide."""
    colour = COVER_STYLES[entry.kind].colour
    return member_rows(title, risks[entry.indices], colour, missed=risks[entry.uncovered[:1]])


def on_table(
    entry: ComparedCover, comparison: Comparison, axes: Sequence[int], t: float, title: str
) -> Figure:
    """A table's front on two benchmarks, or on its only one, in the scores' own units."""
    places = comparison.scores[:, axes]
    spans = [plot.padded(column, 0.1) for column in places[comparison.front].T]
    titles = [
        f"{plain(comparison.benchmarks[k], 24)} "
        f"({'higher' if comparison.higher_is_better[k] else 'lower'} is better)"
        for k in axes
    ]
    plot_axes = [plot.axis(name, span) for name, span in zip(titles, spans, strict=True)]
    if len(axes) == 1:
        places = np.c_[places, np.zeros(len(places))]
        plot_axes.append(_no_axis())

    def names(rows: Indices) -> list[str]:
        return [plain(comparison.names[row], 90) for row in rows.tolist()]

    front, missed = plot.at_most(comparison.front, _MAX_MARKERS), _missed(entry)
    members = plot.at_most(entry.indices, 3 * _MAX_MARKERS)
    traces = [
        plot.points(*_xy(places[front]), theme.FRONT, size=5, hover=names(front)),
        plot.points(
            *_xy(places[missed]),
            theme.ALERT,
            size=9,
            symbol=theme.ALERT_SYMBOL,
            hover=names(missed),
        ),
        _members(entry, places, size=12, hover=names(members)),
    ]
    if len(comparison.benchmarks) == 2:
        x, y = covered_corners(comparison, members, t).T
        worst = [spans[k][0 if comparison.higher_is_better[k] else 1] for k in axes]
        colour = COVER_STYLES[entry.kind].colour
        traces.insert(0, plot.rectangles(x, y, worst[0], worst[1], colour, opacity=0.08, edge=1))
    return Figure(title, traces, plot.plane(*plot_axes))


def _no_axis() -> dict[str, Any]:
    return plot.axis("", (-1, 1), showgrid=False, **plot.NO_TICKS)
