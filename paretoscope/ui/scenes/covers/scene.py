"""The page /covers: its controls, and the covers of a smooth front against t, K and its shape."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.asymptotics import (
    hardest_p,
    hardest_shape,
    min_resolved_t,
    predicted_size,
    round_up_to_grid,
    sample_for,
    size_curve,
    size_rate,
    sizes_at,
)
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.pareto.fronts import Front, Shape, cover_constant
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.covers import ROWS_NOTE
from paretoscope.ui.scenes.common.fronts import (
    MAX_RISKS,
    P_STOPS,
    WITH_THREE_RISKS,
    front_settings,
    handles,
    shape_of,
)
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from .comparison import (
    SIDE_BY_SIDE_VIEWS,
    ShownFront,
    beside_curve,
    beside_naive_sizes,
    current_cover,
    line_with_markers,
    models_axis,
    naive_lines,
    round_ticks,
    shape_axis,
    side_by_side,
)
from .pictures import in_rows, on_curve, on_line, on_surface, on_triangle

_T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in np.geomspace(0.005, 0.5, 160)}))

VIEWS = {
    "size": "equal size",
    "radius": "equal radius",
    "t": "by t",
    "K": "by K",
    "shape": "by shape",
}

_PS_FOR_TWO_RISKS = (0.6, 0.7, 0.8, 1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 7.0, 10.0)
_PS_FOR_MORE_RISKS = (0.6, 1.0, 1.3, 1.65, 2.0, 3.0, 5.0, 10.0)
_PEAK_KS = (2, 3, 5, 8)
"""The numbers of risks for which the hardest shape is shown."""


def covers_scene(workspace: Workspace) -> Scene:
    return Scene("covers", _page_settings(), _draw)


def _page_settings() -> list[Setting]:
    return [
        Slider(
            "t",
            "Tolerance t",
            _T_STOPS,
            default=0.03,
            help="How much worse a stand-in may be, on each benchmark.",
        ),
        *front_settings(p=4.0),
        Choice("view", "Compare", VIEWS, default="size"),
        Choice(
            "picture",
            "Picture",
            {"triangle": "2D", "3d": "3D"},
            default="triangle",
            menu=True,
            when=WITH_THREE_RISKS,
        ),
    ]


def _draw(values: Values, quick: bool) -> Frame:
    view = values["view"]
    # Beside a curve, the cover gets the same short search as the curve's own points.
    effort: Effort = "normal" if view in SIDE_BY_SIDE_VIEWS and not quick else "quick"
    shape = shape_of(values)
    stops = _usable_ts(shape, with_other_shapes=view == "shape")
    t = round_up_to_grid(shape, max(values["t"], stops[0]))
    shown = _shown_front(shape, t, values, effort, quick)
    if view in SIDE_BY_SIDE_VIEWS:
        frame = side_by_side(shown, view)
    else:
        frame = {"t": _by_t, "K": _by_k, "shape": _by_shape}[view](shown, shape, quick)
    return replace(frame, stops={"t": stops}, follow={"t": t} if t != values["t"] else {})


def _shown_front(shape: Shape, t: float, values: Values, effort: Effort, quick: bool) -> ShownFront:
    # The coarse sample serves only if it stands for the same t as the fine one.
    sample = sample_for(shape, t, quick=quick and round_up_to_grid(shape, t, quick=True) == t)
    front = sample.front

    def picture(entry: ComparedCover, title: str) -> Figure:
        if shape.n_risks == 2:
            return on_curve(entry, front.risks, t, title, handles(values))
        if shape.n_risks == 1:
            return on_line(entry, title)
        if shape.n_risks > 3:
            return in_rows(entry, front.risks, title)
        if values["picture"] == "3d":
            return on_surface(entry, shape, front.risks, title)
        return on_triangle(entry, front.coordinates, title)

    red_note, notes = _red_note(shape.n_risks), _sample_notes(front)
    return ShownFront(sample.comparison, t, effort, picture, red_note, notes)


def _red_note(n_risks: int) -> str:
    if n_risks > 3:
        row = coloured("red row", theme.ALERT)
        return f"If a list is no cover, a {row} below it shows the model that it serves worst."
    return f"{coloured('Red', theme.ALERT)} parts of the front have no stand-in at this t."


def _sample_notes(front: Front) -> list[str]:
    n_points, n_risks = front.risks.shape
    notes = [ROWS_NOTE] if n_risks > 3 else []
    if n_risks > 2:
        notes.append(
            f"The covers are for a sample of {n_points:,} models from the front. The slider for t "
            "ends where that sample becomes too coarse."
        )
    return notes


def _prediction(shape: Shape, t: float) -> Readout:
    general = f"θ · C / t<sup>{shape.n_risks - 1}</sup>, taking θ = 1"
    formula = {1: "C", 2: "C / t", 3: "1.5 · C / t²"}.get(shape.n_risks, general)
    constant = number(cover_constant(shape))
    predicted = predicted_size(shape, t)
    size = number(predicted) if predicted >= 1 else "less than one"
    return Readout("The formula for small t gives", size, f"{formula}; C = {constant}", theme.MU)


def _resolved_t(shapes: Sequence[Shape]) -> float:
    """The first stop of the slider that all these fronts' samples resolve."""
    least = max(map(min_resolved_t, shapes))
    return next((t for t in _T_STOPS if t >= least), least)


@lru_cache(maxsize=256)
def _usable_ts(shape: Shape, *, with_other_shapes: bool) -> tuple[float, ...]:
    """The stops of the slider that `shape` resolves, each with a t of its own.

    `with_other_shapes` asks the same of the fronts on the curve against shape.
    """
    shapes = [shape]
    if with_other_shapes:
        shapes += [hardest_shape(shape.n_risks), *_shapes_by_p(shape.n_risks)]
    least = _resolved_t(shapes)
    # A lattice rounds t up, and the slider then rests on the stop nearest to that t. A stop is kept
    # only if it is that one, or an arrow key could not get past it.
    kept: list[float] = []
    for stop in (stop for stop in reversed(_T_STOPS) if stop >= least):
        t = round_up_to_grid(shape, stop)
        if not kept or kept[-1] - t > t - stop:
            kept.append(stop)
    return tuple(reversed(kept)) or (least,)


# The size against t.


def _by_t(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    n_risks, least, t = shape.n_risks, _resolved_t([shape]), shown.t
    ts = np.geomspace(least, _T_STOPS[-1], 28 if n_risks <= 2 else 7)
    start = max(least, min_resolved_t(shape, quick=quick))
    curve = size_curve(shape, ts[ts >= start], quick=quick)
    # In a drag the curve may start late, and is then drawn on to the cover that is on show.
    x, y = curve.ts, curve.sizes
    if t < curve.ts[0]:
        x, y = np.r_[t, x], np.r_[shown.size, y]
    span, top = ((0.0045, 0.6), 400) if n_risks <= 2 else ((0.015, 0.6), 10_000)
    traces = [
        plot.band(curve.ts, curve.sizes, curve.sizes if quick else curve.bounds, theme.COVER),
        plot.line(x, y, theme.COVER, name="Pareto", width=4),
        *naive_lines(shown.comparison, ts, top),
        _formula_line(span, [predicted_size(shape, end) for end in span]),
        _rate_line(span, [size_rate(n_risks, end) for end in span]),
        current_cover(t, shown.size),
    ]
    caption = "Where a line turns vertical, no list of that kind reaches a smaller t."
    if n_risks > 2:
        caption = "The size of the shortest possible cover lies in the shaded band."
    x_axis = plot.axis("tolerance t", span, log=True, **round_ticks(*span))
    layout = plot.plane(x_axis, models_axis(top))
    figure = Figure("Models needed at each t", traces, layout, caption=caption)
    return beside_naive_sizes(shown, figure, _prediction(shape, t))


def _formula_line(x: ArrayLike, sizes: ArrayLike) -> Trace:
    return plot.line(x, sizes, theme.MU, name="formula for small t", width=1.5, dash="dash")


def _rate_line(x: ArrayLike, sizes: ArrayLike) -> Trace:
    name = "(1/t)<sup>K−1</sup>: a rate, not a bound"
    return plot.line(x, sizes, theme.MUTED, name=name, width=1.5, dash="dot")


# The size against K.


def _by_k(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    t, needed = shown.t, coloured(count(shown.size, "model"), theme.COVER)
    rate = number(size_rate(shape.n_risks, t))
    return beside_curve(
        shown,
        _against_k(shape, t, shown.size, quick),
        f"With {count(shape.n_risks, 'benchmark')} and t = {number(t)}, the Pareto cover has {needed}. "
        "Each further benchmark brings more trade-offs to cover.",
        readouts=[
            _prediction(shape, t),
            Readout(
                "The rate (1/t)<sup>K−1</sup>", rate, "ignores the shape; not a bound", theme.MUTED
            ),
        ],
        notes=[_late_limit_note()],
    )


@cache
def _late_limit_note() -> str:
    """An example of how late the limit sets in."""
    shape, t = Shape("lp", p=1, n_risks=8), 0.1
    cover = sample_for(shape, t).solver.cover(t, effort="quick")
    return (
        f"With many benchmarks, the formula needs a far smaller t. For the flat front at "
        f"K = {shape.n_risks} and t = {t:g} it predicts {predicted_size(shape, t):.0f} models, but the "
        f"cover that we found has {len(cover.indices):,}."
    )


def _against_k(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    # A drawn front has two risks, so the flat one stands in for it.
    family = Shape("lp", p=1) if shape.family == "drawn" else shape
    ks = range(1, MAX_RISKS + 1)
    shapes = [replace(family, n_risks=k) for k in ks]
    sizes = sizes_at(shapes, t, quick=quick)
    # The curve ends at the first K whose sample does not resolve t, even if a later one does.
    sizes[np.isnan(sizes.cumsum())] = np.nan
    coarse_t = _resolved_t(shapes)
    coarse_sizes = sizes_at(shapes, coarse_t, quick=quick).tolist() if t < coarse_t else []
    traces = [
        line_with_markers(ks, sizes, theme.COVER, name="Pareto cover at this t", width=3),
        line_with_markers(
            ks[: len(coarse_sizes)], coarse_sizes, theme.tint(theme.COVER, 0.5), width=1.5
        ),
        _formula_line(ks, [predicted_size(each, t) for each in shapes]),
        _rate_line(ks, [size_rate(k, t) for k in ks]),
        current_cover(shape.n_risks, size),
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


# The size against the front's shape.


def _by_shape(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    t, hardest = shown.t, hardest_shape(shape.n_risks)
    hardest_size = shown.size
    if shape != hardest:
        hardest_size = int(size_curve(hardest, [t], quick=quick).sizes[0])
    ks = ", ".join(map(str, _PEAK_KS[1:]))
    ps = ", ".join(f"{hardest_p(n_risks):.2f}" for n_risks in _PEAK_KS[1:])
    peaks = (
        f"The flat front is the hardest only for K = 2. For K = {ks}, the hardest p is about {ps}."
    )
    frame = beside_curve(
        shown,
        _against_shape(shape, t, shown.size, quick),
        _shape_headline(shape, shown.size, hardest_size, t),
        readouts=[_prediction(shape, t)],
        notes=[peaks, _late_limit_note()],
    )
    return replace(frame, panels={**frame.panels, "constants": _constants()}, columns=(1, 1.2, 1.1))


def _shape_headline(shape: Shape, size: int, hardest: int, t: float) -> str:
    """`size` is the size of this front's cover, and `hardest` that of the hardest front's."""
    if shape.n_risks == 1:
        return "One benchmark has no trade-offs, so one model is enough whatever the shape."
    here = coloured(count(size, "model"), theme.COVER)
    peak = hardest_p(shape.n_risks)
    where = "the flat front" if shape.n_risks == 2 else f"the front with p = {peak:.2f}"
    if hardest < size or shape.n_risks > 3:
        return (
            f"At t = {number(t)} this front needs {here}, and {where} needs {hardest:,}. That front "
            "becomes the hardest one only at a much smaller t."
        )
    return (
        f"At t = {number(t)} this front needs {here}. For small t the hardest shape is {where}, "
        f"which needs {hardest:,} here."
    )


def _shapes_by_p(n_risks: int) -> list[Shape]:
    """The ℓp fronts on the curve against shape."""
    ps = _PS_FOR_TWO_RISKS if n_risks <= 2 else _PS_FOR_MORE_RISKS
    return [Shape("lp", p, n_risks) for p in ps]


def _against_shape(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    shapes = _shapes_by_p(shape.n_risks)
    ps = [each.p for each in shapes]
    traces = [
        line_with_markers(
            ps, sizes_at(shapes, t, quick=quick), theme.COVER, name="Pareto cover", width=3
        ),
        _formula_line(ps, [predicted_size(each, t) for each in shapes]),
    ]
    if shape.family == "lp":
        traces.append(current_cover(shape.p, size))
    else:
        traces.append(plot.line([0.55, 11], [size, size], theme.INK, name="this front", width=1.5))
    top = 150 if shape.n_risks <= 2 else 500
    return Figure(
        "Models needed for each shape", traces, plot.plane(shape_axis(), models_axis(top))
    )


@cache
def _constants() -> Figure:
    """The cover constant against p, each K scaled to its own peak."""
    traces, labels = [], []
    for n_risks, opacity in zip(_PEAK_KS, (1, 0.8, 0.6, 0.45), strict=True):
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
