"""The lesson on covers, on a table: its covers on two benchmarks, and their sizes against t and K."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.advice.comparison import Comparison, covered_corners
from paretoscope.core.arrays import Indices
from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.asymptotics import solvers_on_first_columns
from paretoscope.core.pareto.cover import ComparedCover, CoverComparison, CoverSolver
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.covers import COVER_STYLES
from paretoscope.ui.scenes.common.fronts import MAX_RISKS
from paretoscope.ui.scenes.covers.comparison import (
    ShownFront,
    beside_curve,
    beside_naive_sizes,
    current_cover,
    line_with_markers,
    models_axis,
    naive_lines,
    round_ticks,
    side_by_side,
)
from paretoscope.ui.scenes.covers.pictures import MAX_MARKERS, member_marks, missed_rows, no_axis

from .shown import Shown


def side_by_side_frame(shown: Shown) -> Frame:
    effort: Effort = "quick" if shown.quick else "normal"
    return side_by_side(_front(shown, effort), shown.values["view"].removeprefix("equal-"))


def by_t_frame(shown: Shown) -> Frame:
    # Beside a curve, the cover gets the same short search as the curve's own points.
    front, stops = _front(shown, "quick"), shown.t_stops
    curve = shown.exploration.cache.get("cover sizes", lambda: _against_t(front.comparison, stops))
    # The axis is logarithmic, so t = 0 is marked at the next stop.
    marker = current_cover(max(shown.t, stops[1]), front.size)
    return beside_naive_sizes(front, replace(curve, data=[*curve.data, marker]))


def _front(shown: Shown, effort: Effort) -> ShownFront:
    table, t = shown.with_small_front(), shown.t
    names = table.benchmarks
    axes = [names.index(name) for name in (shown.axes if len(names) > 2 else names)]
    note = f"The covers use all {len(names):,} benchmarks, but only two are drawn."
    return ShownFront(
        comparison=shown.exploration.cache.get("covers", lambda: CoverComparison(table.solver)),
        t=t,
        effort=effort,
        picture=lambda entry, title: _on_table(entry, table, axes, t, title),
        red_note=f"{coloured('Red', theme.ALERT)} models have no stand-in at this t.",
        notes=[note] if len(names) > 2 else [],
    )


def _on_table(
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
        plot_axes.append(no_axis())

    def names(rows: Indices) -> list[str]:
        return [plain(comparison.names[row], 90) for row in rows.tolist()]

    def dots(rows: Indices, colour: str, **style: Any) -> Trace:
        return plot.points(places[rows, 0], places[rows, 1], colour, hover=names(rows), **style)

    members = plot.at_most(entry.indices, 3 * MAX_MARKERS)
    traces = [
        dots(plot.at_most(comparison.front, MAX_MARKERS), theme.FRONT, size=5),
        dots(missed_rows(entry), theme.ALERT, size=9, symbol=theme.ALERT_SYMBOL),
        member_marks(entry, places, size=12, hover=names(members)),
    ]
    if len(comparison.benchmarks) == 2:
        x, y = covered_corners(comparison, members, t).T
        worst = [spans[k][0 if comparison.higher_is_better[k] else 1] for k in axes]
        colour = COVER_STYLES[entry.kind].colour
        traces.insert(0, plot.rectangles(x, y, worst[0], worst[1], colour, opacity=0.08, edge=1))
    return Figure(title, traces, plot.plane(*plot_axes))


def _against_t(comparison: CoverComparison, stops: Sequence[float]) -> Figure:
    """The curves alone, which do not depend on t. The caller adds the marker."""
    curve, span = comparison.solver.curve(effort="quick"), (stops[1], stops[-1])
    n_front = len(comparison.solver.distinct)
    top = max(10.0, 1.5 * n_front)
    # Radius 0 lies off the left end of a logarithmic axis.
    radii = np.r_[span[1], np.maximum(curve.radii, span[0] / 2)]
    traces = [
        plot.line(radii, np.r_[1, curve.sizes], theme.COVER, name="Pareto", width=3, shape="vh"),
        *naive_lines(comparison, stops[1:], top, shape="hv"),
        plot.line(span, [n_front] * 2, theme.FRONT, name="the whole front", width=1),
    ]
    x_axis = plot.axis("tolerance t", (0.9 * span[0], span[1]), log=True, **round_ticks(*span))
    caption = "As t falls, a cover grows until it holds the table's whole front."
    if not curve.is_optimal.all():
        caption += " Some of the Pareto covers are not proved minimal."
    layout = plot.plane(x_axis, models_axis(top))
    return Figure("Models needed at each t", traces, layout, caption=caption)


def by_k_frame(shown: Shown) -> Frame:
    table, front = shown.comparison, _front(shown, "quick")
    counts = _risk_counts(len(table.benchmarks))
    solvers = shown.exploration.cache.get(
        "first columns",
        lambda: solvers_on_first_columns(table.solver, counts, order=table.name_order.argsort()),
    )
    size = coloured(count(len(table.solver.distinct), "model"), theme.FRONT)
    return beside_curve(
        front,
        _against_k(table, solvers, shown.t),
        f"On {count(len(table.benchmarks), 'benchmark')} the front holds {size}. At t = "
        f"{number(shown.t)}, the Pareto cover needs {coloured(f'{front.size:,}', theme.COVER)}.",
    )


def _risk_counts(n_benchmarks: int) -> list[int]:
    """Every number of benchmarks up to `MAX_RISKS`, and a few more up to all of them."""
    last_small = min(MAX_RISKS, n_benchmarks)
    larger = np.linspace(last_small, n_benchmarks, 4).astype(int)
    return sorted({*range(1, last_small), *larger.tolist()})


def _against_k(comparison: Comparison, solvers: Sequence[CoverSolver], t: float) -> Figure:
    ks = [solver.risks.shape[1] for solver in solvers]
    covers = [solver.cover(t, effort="quick") for solver in solvers]
    sizes, whole = [len(c.indices) for c in covers], [len(s.distinct) for s in solvers]
    hover = [f"up to {plain(comparison.benchmarks[k - 1], 60)}" for k in ks]
    traces = [
        plot.band(ks, sizes, [cover.size_bound for cover in covers], theme.COVER),
        line_with_markers(ks, whole, theme.FRONT, name="the whole front", width=1.5, hover=hover),
        line_with_markers(ks, sizes, theme.COVER, name="Pareto cover", width=3, hover=hover),
        current_cover(ks[-1], sizes[-1]),
    ]
    x_axis = plot.axis("the first K benchmarks", (0.7, ks[-1] + 0.4), dtick=1 + ks[-1] // 16)
    caption = "Benchmarks are added in the table's order."
    if not all(cover.is_optimal for cover in covers):
        caption += " Where a cover is not proved minimal, the shortest one lies in the shaded band."
    layout = plot.plane(x_axis, models_axis(max(10.0, 1.5 * whole[-1])))
    return Figure("Models needed at each K", traces, layout, caption=caption)
