"""The size of a table's cover, against t and against the number of benchmarks."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.pareto.cover import CoverComparison, CoverSolver
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.covers.traces import (
    bound_band,
    cover_marker,
    line_with_markers,
    models_axis,
    naive_lines,
    round_ticks,
)


def against_t(comparison: CoverComparison, stops: Sequence[float]) -> Figure:
    """The curves alone, which do not depend on t. The caller adds the marker."""
    curve, span = comparison.solver.curve(effort="quick"), (stops[1], stops[-1])
    top = max(10.0, 1.5 * len(comparison.solver.distinct))
    # Radius 0 lies off the left end of a logarithmic axis.
    radii = np.r_[span[1], np.maximum(curve.radii, span[0] / 2)]
    traces = [
        plot.line(radii, np.r_[1, curve.sizes], theme.COVER, name="Pareto", width=3, shape="vh"),
        *naive_lines(comparison, stops[1:], top, shape="hv"),
        plot.line(
            span,
            [len(comparison.solver.distinct)] * 2,
            theme.FRONT,
            name="the whole front",
            width=1,
        ),
    ]
    x_axis = plot.axis("tolerance t", (0.9 * span[0], span[1]), log=True, **round_ticks(*span))
    caption = "As t falls, a cover grows until it holds the table's whole front."
    if not curve.is_optimal.all():
        caption += " Some of the Pareto covers are not proved minimal."
    return Figure(
        "Models needed at each t",
        traces,
        plot.plane(x_axis, models_axis(top)),
        caption=caption,
    )


def against_k(comparison: Comparison, solvers: Sequence[CoverSolver], t: float) -> Figure:
    ks = [solver.risks.shape[1] for solver in solvers]
    covers = [solver.cover(t, effort="quick") for solver in solvers]
    sizes, whole = [len(c.indices) for c in covers], [len(s.distinct) for s in solvers]
    hover = [f"up to {plain(comparison.benchmarks[k - 1], 60)}" for k in ks]
    traces = [
        bound_band(ks, sizes, [cover.size_bound for cover in covers]),
        line_with_markers(ks, whole, theme.FRONT, name="the whole front", width=1.5, hover=hover),
        line_with_markers(ks, sizes, theme.COVER, name="Pareto cover", width=3, hover=hover),
        cover_marker(ks[-1], sizes[-1]),
    ]
    x_axis = plot.axis("the first K benchmarks", (0.7, ks[-1] + 0.4), dtick=1 + ks[-1] // 16)
    caption = "Benchmarks are added in the order in which they were chosen."
    if not all(cover.is_optimal for cover in covers):
        caption += " Where a cover is not proved minimal, the shortest one lies in the shaded band."
    return Figure(
        "Models needed at each K",
        traces,
        plot.plane(x_axis, models_axis(max(10.0, 1.5 * whole[-1]))),
        caption=caption,
    )
