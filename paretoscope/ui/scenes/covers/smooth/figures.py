"""The size of a smooth front's cover, against t, against K and against the front's shape."""

from functools import cache

import numpy as np

from paretoscope.core.pareto.asymptotics import (
    hardest_p,
    min_resolved_t,
    predicted_size,
    size_curve,
    size_rate,
    sizes_at,
)
from paretoscope.core.pareto.cover import CoverComparison
from paretoscope.core.pareto.fronts import Shape, cover_constant
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.scenes.common.fronts import MAX_RISKS, P_STOPS
from paretoscope.ui.scenes.covers.settings import T_STOPS
from paretoscope.ui.scenes.covers.traces import (
    bound_band,
    cover_marker,
    line_with_markers,
    models_axis,
    naive_lines,
    round_ticks,
    shape_axis,
)

from .shapes import PEAK_KS, resolved_t, shapes_by_k, shapes_by_p

_RATE_NAME = "(1/t)<sup>K−1</sup>: a rate, not a bound"
_PREDICTION_NAME = "formula for small t"


def against_t(
    shape: Shape, comparison: CoverComparison, t: float, size: int, quick: bool
) -> Figure:
    n_risks, least = shape.n_risks, resolved_t([shape])
    ts = np.geomspace(least, T_STOPS[-1], 28 if n_risks <= 2 else 7)
    start = max(least, min_resolved_t(shape, quick=quick))
    curve = size_curve(shape, ts[ts >= start], quick=quick)
    # In a drag the curve may start late, and is then drawn on to the cover that is on show.
    x, y = curve.ts, curve.sizes
    if t < curve.ts[0]:
        x, y = np.r_[t, x], np.r_[size, y]
    span = (0.0045, 0.6) if n_risks <= 2 else (0.015, 0.6)
    top = 400 if n_risks <= 2 else 10_000
    rates = [size_rate(n_risks, end) for end in span]
    predicted = [predicted_size(shape, end) for end in span]
    bounds = curve.sizes if quick else curve.bounds
    traces = [
        bound_band(curve.ts, curve.sizes, bounds),
        plot.line(x, y, theme.COVER, name="Pareto", width=4),
        *naive_lines(comparison, ts, top),
        plot.line(span, predicted, theme.MU, name=_PREDICTION_NAME, width=1.5, dash="dash"),
        plot.line(span, rates, theme.MUTED, name=_RATE_NAME, width=1.5, dash="dot"),
        cover_marker(t, size),
    ]
    caption = "Where a line turns vertical, no list of that kind reaches a smaller t."
    if n_risks > 2:
        caption = "The size of the shortest possible cover lies in the shaded band."
    x_axis = plot.axis("tolerance t", span, log=True, **round_ticks(*span))
    return Figure(
        "Models needed at each t", traces, plot.plane(x_axis, models_axis(top)), caption=caption
    )


def against_k(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    shapes, ks = shapes_by_k(shape), np.arange(1, MAX_RISKS + 1)
    sizes = sizes_at(shapes, t, quick=quick)
    # The curve ends at the first K whose sample does not resolve t, even if a later one does.
    sizes[np.isnan(sizes.cumsum())] = np.nan
    coarse_t = resolved_t(shapes)
    coarse_sizes = sizes_at(shapes, coarse_t, quick=quick).tolist() if t < coarse_t else []
    rates = [size_rate(each.n_risks, t) for each in shapes]
    predicted = [predicted_size(each, t) for each in shapes]
    traces = [
        line_with_markers(ks, sizes, theme.COVER, name="Pareto cover at this t", width=3),
        line_with_markers(
            ks[: len(coarse_sizes)], coarse_sizes, theme.tint(theme.COVER, 0.5), width=1.5
        ),
        plot.line(ks, predicted, theme.MU, name=_PREDICTION_NAME, width=1.5, dash="dash"),
        plot.line(ks, rates, theme.MUTED, name=_RATE_NAME, width=1.5, dash="dot"),
        cover_marker(shape.n_risks, size),
    ]
    caption = "Above K = 2, these are the shortest covers that we found."
    labels = []
    if coarse_sizes:
        labels.append(Label(7.4, coarse_sizes[-1], f"t = {coarse_t:g}", theme.COVER, "above"))
        caption += f" Large K needs a larger t, so the pale curve uses t = {coarse_t:g}. "
        caption += f"The other lines use t = {t:.3g}."
    if shape.family == "drawn":
        caption += " A drawn front has only two benchmarks, so the curves show the flat front."
    return Figure(
        "Models needed at each K",
        traces,
        plot.plane(plot.axis("benchmarks K", (0.7, 8.4), dtick=1), models_axis(100_000)),
        labels=labels,
        caption=caption,
    )


def against_shape(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    shapes = shapes_by_p(shape.n_risks)
    ps = [each.p for each in shapes]
    predicted = [predicted_size(each, t) for each in shapes]
    traces = [
        line_with_markers(
            ps, sizes_at(shapes, t, quick=quick), theme.COVER, name="Pareto cover", width=3
        ),
        plot.line(ps, predicted, theme.MU, name=_PREDICTION_NAME, width=1.5, dash="dash"),
    ]
    if shape.family == "lp":
        traces.append(cover_marker(shape.p, size))
    else:
        traces.append(plot.line([0.55, 11], [size, size], theme.INK, name="this front", width=1.5))
    top = 150 if shape.n_risks <= 2 else 500
    return Figure(
        "Models needed for each shape", traces, plot.plane(shape_axis(), models_axis(top))
    )


@cache
def constants() -> Figure:
    """The cover constant against p, each K scaled to its own peak."""
    traces, labels = [], []
    for n_risks, opacity in zip(PEAK_KS, (1, 0.8, 0.6, 0.45), strict=True):
        peak = hardest_p(n_risks)
        ps = sorted([*np.geomspace(P_STOPS[0], P_STOPS[-1], 36).tolist(), peak])
        values = np.array([cover_constant(Shape("lp", p, n_risks)) for p in ps])
        values /= values.max()
        traces.append(plot.line(ps, values, theme.tint(theme.MU, opacity), width=2))
        labels.append(Label(peak, 1.0, f"{n_risks}", theme.MU, "above"))
    traces.append(plot.points([label.x for label in labels], [1] * len(labels), theme.MU))
    labels.append(Label(0.85, 1.06, "K =", theme.MU, "left"))
    y_axis = plot.axis("cover size ÷ largest size", (0, 1.14))
    return Figure(
        "The hardest shape, for small t", traces, plot.plane(shape_axis(), y_axis), labels=labels
    )
