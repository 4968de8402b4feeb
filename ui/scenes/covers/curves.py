"""The size of a Pareto cover against t, against K and against the front's shape."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.pareto.cover import CoverComparison, CoverSolver
from paretoscope.core.pareto.fronts import Shape, cover_constant, smooth
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.common.fronts import MOST_RISKS, P_STOPS

from .pictures import LOOKS

T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in np.geomspace(0.005, 0.5, 160)}))
N_PAR = "N<sub>par</sub>"
_RATE = "(1/t)<sup>K−1</sup>: a rate, not a bound"
_PREDICTED = "predicted as t → 0"
_P_ON_LINE = (0.6, 0.7, 0.8, 1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 7.0, 10.0)
_P_ABOVE = (0.6, 1.0, 1.3, 1.65, 2.0, 3.0, 5.0, 10.0)
PEAK_KS = (2, 3, 5, 8)
_LONGEST_NAIVE = 1000


def resolved_t(shapes: Sequence[Shape]) -> float:
    """The first stop of the slider that all these fronts' samples resolve."""
    least = max(map(smooth.least_t, shapes))
    return next((t for t in T_STOPS if t >= least), least)


def bent(n_risks: int) -> list[Shape]:
    """The ℓp fronts on the curve against shape."""
    return [Shape("lp", p, n_risks) for p in (_P_ON_LINE if n_risks <= 2 else _P_ABOVE)]


def hardest(n_risks: int) -> Shape:
    """The ℓp front that needs the most models as t → 0."""
    return Shape("lp", round(smooth.hardest_p(max(n_risks, 2)), 2), n_risks)


def with_every_k(shape: Shape) -> list[Shape]:
    """This front for K = 1 to 8. A drawn one has two risks, so the flat one stands in for it."""
    family = Shape("lp", p=1) if shape.family == "drawn" else shape
    return [replace(family, n_risks=k) for k in range(1, MOST_RISKS + 1)]


def _here(x: float, size: int) -> Trace:
    return plot.points([x], [size], theme.COVER, size=14, symbol=theme.COVER_SYMBOL)


def marked(figure: Figure, x: float, size: int) -> Figure:
    return replace(figure, data=[*figure.data, _here(x, size)])


def _dotted(x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> Trace:
    marker = {"color": colour, "size": 6}
    return plot.line(x, y, colour, **style) | {"mode": "lines+markers", "marker": marker}


def _models_axis(top: float) -> dict[str, Any]:
    return plot.axis("models", (0.8, top), log=True, **_round_ticks(1, top))


def _round_ticks(low: float, high: float) -> dict[str, Any]:
    factors = (1, 2, 5) if high / low < 2000 else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    ticks = [factor * 10.0**power for power in powers for factor in factors]
    return {"tickmode": "array", "tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}


def _naive_lines(
    contest: CoverComparison, ts: ArrayLike, top: float, *, shape: str = "linear"
) -> list[Trace]:
    """The naïve sizes at the rising `ts`. A wall marks the radius that no size gets below."""
    traces, x = [], np.asarray(ts, dtype=float)
    max_size = min(contest.max_size or _LONGEST_NAIVE, _LONGEST_NAIVE)
    for kind, covers in contest.naive.items():
        sizes, last = covers.sizes(x, max_size=max_size), covers.for_radius(x[0], max_size=max_size)
        wall = np.array([top, len(last.cover.indices)] if last.is_never else [])
        reached, look = ~np.isnan(sizes), LOOKS[kind]
        across = np.r_[np.full(len(wall), last.cover.radius), x[reached]]
        style: dict[str, Any] = {"name": look.name, "width": 2, "shape": shape}
        traces.append(plot.line(across, np.r_[wall, sizes[reached]], look.colour, **style))
    return traces


def _band(x: ArrayLike, sizes: ArrayLike, bounds: ArrayLike) -> Trace:
    """Between the size found and its proved lower bound."""
    return plot.area(np.r_[x, np.flip(x)], np.r_[sizes, np.flip(bounds)], theme.COVER)


def against_t(shape: Shape, contest: CoverComparison, t: float, size: int, quick: bool) -> Figure:
    n_risks, least = shape.n_risks, resolved_t([shape])
    ts = np.geomspace(least, T_STOPS[-1], 28 if n_risks <= 2 else 7)
    start = max(least, smooth.least_t(shape, quick=quick))
    curve = smooth.size_curve(shape, ts[ts >= start], quick=quick)
    # In a drag the curve may start late, and is then drawn on to the cover that is on show.
    lead = int(t < curve.ts[0])
    span, top = ((0.0045, 0.6), 400) if n_risks <= 2 else ((0.015, 0.6), 10_000)
    ends = np.array(span)
    predicted = [smooth.predicted_size(shape, end) for end in span]
    bounds = curve.sizes if quick else curve.bounds
    traces = [
        _band(curve.ts, curve.sizes, bounds),
        plot.line(
            np.r_[[t] * lead, curve.ts],
            np.r_[[size] * lead, curve.sizes],
            theme.COVER,
            name="Pareto",
            width=4,
        ),
        *_naive_lines(contest, ts, top),
        plot.line(ends, predicted, theme.MU, name=_PREDICTED, width=1.5, dash="dash"),
        plot.line(ends, ends ** (1 - n_risks), theme.MUTED, name=_RATE, width=1.5, dash="dot"),
        _here(t, size),
    ]
    caption = "Both axes are logarithmic. A vertical line means that no size gets further."
    if n_risks > 2:
        caption = "Band: down to a proved lower bound. Curves end where the sample gets too coarse."
    x_axis = plot.axis("tolerance t", span, log=True, **_round_ticks(*span))
    return Figure(
        "Models needed, against t", traces, plot.plane(x_axis, _models_axis(top)), caption=caption
    )


def table_against_t(contest: CoverComparison, stops: Sequence[float]) -> Figure:
    """All but the marker, which `marked` adds: nothing else moves with t."""
    curve, span = contest.solver.curve(effort="quick"), (stops[1], stops[-1])
    top = max(10.0, 1.5 * len(contest.solver.distinct))
    # Radius 0 lies off the left end of a logarithmic axis.
    radii = np.r_[span[1], np.maximum(curve.radii, span[0] / 2)]
    traces = [
        plot.line(radii, np.r_[1, curve.sizes], theme.COVER, name="Pareto", width=3, shape="vh"),
        *_naive_lines(contest, stops[1:], top, shape="hv"),
        plot.line(
            span, [len(contest.solver.distinct)] * 2, theme.FRONT, name="the whole front", width=1
        ),
    ]
    x_axis = plot.axis("tolerance t", (0.9 * span[0], span[1]), log=True, **_round_ticks(*span))
    return Figure(
        "Models needed, against t",
        traces,
        plot.plane(x_axis, _models_axis(top)),
        caption="A finite table has no limit as t → 0: its sizes stop at the whole front."
        + ("" if curve.is_optimal.all() else " Not all Pareto sizes are proved minimal."),
    )


def _sizes(shapes: Sequence[Shape], t: float, quick: bool) -> list[float]:
    """N_par of each front at t, or NaN where its sample does not resolve t."""
    curves = (smooth.size_curve(shape, [t], quick=quick) for shape in shapes)
    return [float(curve.sizes[0]) if len(curve.sizes) else np.nan for curve in curves]


def against_k(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    shapes, ks = with_every_k(shape), np.arange(1, MOST_RISKS + 1)
    sizes, coarse = _sizes(shapes, t, quick), resolved_t(shapes)
    # Past the first K that its sample cannot resolve, a stray size would float alone.
    sizes = np.where(np.isnan(np.cumsum(sizes)), np.nan, sizes).tolist()
    wide = _sizes(shapes, coarse, quick) if t < coarse else []
    predicted = [smooth.predicted_size(each, t) for each in shapes]
    traces = [
        _dotted(ks, sizes, theme.COVER, name=f"{N_PAR} at this t", width=3),
        _dotted(ks[: len(wide)], wide, theme.tint(theme.COVER, 0.5), width=1.5),
        plot.line(ks, predicted, theme.MU, name=_PREDICTED, width=1.5, dash="dash"),
        plot.line(ks, t ** (1.0 - ks), theme.MUTED, name=_RATE, width=1.5, dash="dot"),
        _here(shape.n_risks, size),
    ]
    caption = "Sizes above K = 2 are the best found, not proved minimal."
    if wide:
        caption += f" Samples resolve every K only from t = {coarse:g}, the pale curve; "
        caption += f"the other lines are for t = {t:.3g}."
    if shape.family == "drawn":
        caption += " A drawn front has two risks, so the curves are the flat front's."
    return Figure(
        "Models needed, against K",
        traces,
        plot.plane(plot.axis("benchmarks K", (0.7, 8.4), dtick=1), _models_axis(100_000)),
        labels=[Label(7.4, wide[-1], f"t = {coarse:g}", theme.COVER, "above")] if wide else [],
        caption=caption,
    )


def leading_solvers(comparison: Comparison) -> list[CoverSolver]:
    """The table on its first 1, 2, … benchmarks: every count up to 8, and a few beyond."""
    n_risks = len(comparison.benchmarks)
    beyond = np.linspace(min(MOST_RISKS, n_risks), n_risks, 4).astype(int)
    counts = sorted({*range(1, min(MOST_RISKS, n_risks)), *beyond.tolist()})
    front = comparison.risks[comparison.solver.distinct]
    return [*(CoverSolver(front[:, :k]) for k in counts[:-1]), comparison.solver]


def table_against_k(comparison: Comparison, solvers: Sequence[CoverSolver], t: float) -> Figure:
    ks = [solver.risks.shape[1] for solver in solvers]
    covers = [solver.cover(t, effort="quick") for solver in solvers]
    sizes, whole = [len(c.indices) for c in covers], [len(s.distinct) for s in solvers]
    hover = [f"up to {plain(comparison.benchmarks[k - 1], 60)}" for k in ks]
    traces = [
        _band(ks, sizes, [cover.size_bound for cover in covers]),
        _dotted(ks, whole, theme.FRONT, name="the whole front", width=1.5, hover=hover),
        _dotted(ks, sizes, theme.COVER, name=N_PAR, width=3, hover=hover),
        _here(ks[-1], sizes[-1]),
    ]
    x_axis = plot.axis("the first K benchmarks", (0.7, ks[-1] + 0.4), dtick=1 + ks[-1] // 16)
    proved = all(cover.is_optimal for cover in covers)
    return Figure(
        "Models needed, against K",
        traces,
        plot.plane(x_axis, _models_axis(max(10.0, 1.5 * whole[-1]))),
        caption="Benchmarks join in the order chosen for the table."
        + ("" if proved else " Sizes not proved minimal have a band down to their lower bound."),
    )


def _p_axis() -> dict[str, Any]:
    ticks = {"tickmode": "array", "tickvals": [0.6, 1, 2, 4, 10]}
    ticks["ticktext"] = ["0.6", "1 flat", "2", "4", "10"]
    return plot.axis("shape p", (0.55, 11), log=True, **ticks)


def against_shape(shape: Shape, t: float, size: int, quick: bool) -> Figure:
    shapes = bent(shape.n_risks)
    ps = [each.p for each in shapes]
    predicted = [smooth.predicted_size(each, t) for each in shapes]
    traces = [
        _dotted(ps, _sizes(shapes, t, quick), theme.COVER, name=f"{N_PAR} of ℓp fronts", width=3),
        plot.line(ps, predicted, theme.MU, name=_PREDICTED, width=1.5, dash="dash"),
        _here(shape.p, size)
        if shape.family == "lp"
        else plot.line([0.55, 11], [size, size], theme.INK, name="this front", width=1.5),
    ]
    top = 150 if shape.n_risks <= 2 else 500
    return Figure("Models needed, against shape", traces, plot.plane(_p_axis(), _models_axis(top)))


@cache
def constants() -> Figure:
    """The cover constant against p, each K scaled to its own peak."""
    traces, labels = [], []
    for n_risks, opacity in zip(PEAK_KS, (1, 0.8, 0.6, 0.45), strict=True):
        peak = smooth.hardest_p(n_risks)
        ps = sorted([*np.geomspace(P_STOPS[0], P_STOPS[-1], 36).tolist(), peak])
        values = np.array([cover_constant(Shape("lp", p, n_risks)) for p in ps])
        values /= values.max()
        traces.append(plot.line(ps, values, theme.tint(theme.MU, opacity), width=2))
        labels.append(Label(peak, 1.0, f"{n_risks}", theme.MU, "above"))
    traces.append(plot.points([label.x for label in labels], [1] * len(labels), theme.MU))
    labels.append(Label(0.85, 1.06, "K =", theme.MU, "left"))
    y_axis = plot.axis("cover constant, share of its peak", (0, 1.14))
    return Figure(
        "The hardest shape as t → 0", traces, plot.plane(_p_axis(), y_axis), labels=labels
    )
