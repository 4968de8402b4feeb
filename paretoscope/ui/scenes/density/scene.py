"""The page /density: its controls, and how a smooth front's cover nears the limit μ as t falls."""

from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import (
    MAX_T,
    MIN_T,
    Convergence,
    LimitComparison,
    compare_with_limit,
    convergence,
    min_resolved_t,
)
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.mu import mu_marginal, relative_density
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import (
    WITH_THREE_RISKS,
    front_settings,
    shape_of,
)
from paretoscope.ui.settings import Choice, Pick, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

from .pictures import CENTRE_POINT, CURVE_POINTS, chosen_normal, front_figure

# Half of the stops lie above 0.04, which is all that fronts of three or more risks can use.
_T_GRID = np.r_[np.geomspace(MIN_T, 0.04, 60), np.geomspace(0.04, MAX_T, 70), 0.01]
_T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in _T_GRID}))

_THETAS = {2: "θ = 1", 3: "θ = 3/2"}
_MIN_MODELS = 8

ONE_BENCHMARK_WARNING = (
    "With one benchmark the front is a single model, the best one. It is the cover "
    "at every t, and μ lies entirely on it. Raise K to see μ spread out."
)

_TOP = 1.7
_QUICK_CAPTION = "The covers on the line come from a short search, and may not be the shortest."


def density_scene(workspace: Workspace) -> Scene:
    return Scene("density", _page_settings(), _draw)


def _page_settings() -> list[Setting]:
    return [
        Slider(
            "t",
            "Tolerance t",
            _T_STOPS,
            default=0.01,
            plays=(_T_STOPS[-1], _T_STOPS[0]),
            help="How much worse a stand-in may be, on each benchmark.",
        ),
        *front_settings(p=2.0),
        Choice("view", "Show", {"where": "Places", "limit": "Convergence"}, default="where"),
        Choice(
            "picture",
            "Draw as",
            {"triangle": "2D", "3d": "3D"},
            default="triangle",
            when={**WITH_THREE_RISKS, "view": ["where"]},
        ),
        Pick("at", "Point of the curve", default=round(0.3 * CURVE_POINTS)),
        Pick("spot", "Point of the triangle", default=CENTRE_POINT),
    ]


def _draw(values: Values, quick: bool) -> Frame:
    shape, asked_t = shape_of(values), values["t"]
    if shape.n_risks == 1:
        return Frame(warning=ONE_BENCHMARK_WARNING)
    least = min_resolved_t(shape)
    stops = [t for t in _T_STOPS if t >= least]
    found = compare_with_limit(shape, max(asked_t, stops[0]), quick=quick)
    readouts = _readouts(shape, found)
    if values["view"] == "limit":
        curve = convergence(shape)
        panels = {
            "distance": _distance_figure(shape, found, curve),
            "size": _size_figure(shape, found, curve),
        }
        headline = _size_headline(shape, found)
    else:
        panels = {
            "front": front_figure(shape, found, values),
            "histogram": _histogram_figure(shape, found),
        }
        headline = _place_headline(shape, found)
        if shape.n_risks <= 3:
            normal = chosen_normal(shape, values)
            entries = ", ".join(f"{entry:.2f}" for entry in normal)
            level = f"{relative_density(normal)[0]:.0%} of μ's peak"
            readouts.append(Readout("Normal ν", f"({entries})", level))
    return Frame(
        panels,
        headline=headline,
        readouts=readouts,
        notes=_notes(shape, found),
        columns=(1, 1.15),
        stops={"t": stops},
        follow={"t": found.t} if found.t > asked_t else {},
    )


def _scaled_name(n_risks: int) -> str:
    """The markup of t^(K−1)·N."""
    return "t·N" if n_risks == 2 else f"t<sup>{n_risks - 1}</sup>·N"


def _opening(found: LimitComparison) -> str:
    kind = "shortest cover" if found.cover.is_optimal else "shortest cover that we found"
    models = coloured(count(len(found.places), "model"), theme.COVER)
    return f"At t = {number(found.t, 2)}, the {kind} has {models}."


def _place_headline(shape: Shape, found: LimitComparison) -> str:
    mu = coloured("μ", theme.MU)
    if len(found.places) < _MIN_MODELS:
        return f"{_opening(found)} That is too few to show the shape of {mu}."
    if shape.family == "lp" and shape.p == 1:
        return f"{_opening(found)} On a flat front, {mu} is spread evenly."
    return f"{_opening(found)} {mu} is highest where the benchmarks trade most evenly."


def _size_headline(shape: Shape, found: LimitComparison) -> str:
    size = found.predicted_size
    amount = coloured("less than one" if size < 1 else f"{size:,.0f}", theme.MU)
    predicted = f"{_opening(found)} The formula for small t predicts {amount}"
    if not found.is_limit_known:
        return f"{predicted}, times an unknown overlap θ of at least 1."
    return f"{predicted}."


def _readouts(shape: Shape, found: LimitComparison) -> list[Readout]:
    cover, n_risks = found.cover, shape.n_risks
    proof = f"not proved minimal; at least {cover.size_bound:,} needed"
    if cover.is_optimal:
        proof = "the fewest possible" if n_risks == 2 else "the fewest for the sample"
    limit = f"tends to {number(found.limit)}, with {_THETAS.get(n_risks)}"
    if not found.is_limit_known:
        limit = f"tends to at least {number(found.limit)}"
    return [
        Readout("Models in the cover, N", f"{len(found.places):,}", proof, theme.COVER),
        Readout(
            "Kolmogorov distance from μ",
            number(found.distance, 2),
            "0 is a perfect match" if n_risks == 2 else "along one lean",
            theme.MU,
        ),
        Readout(_scaled_name(n_risks), number(found.scaled_size), limit),
    ]


def _notes(shape: Shape, found: LimitComparison) -> list[str]:
    if shape.n_risks == 2:
        return []
    notes = [
        f"The cover is for a sample of {len(found.front.risks):,} models from the front. The slider "
        "for t ends where that sample becomes too coarse."
    ]
    if shape.n_risks == 3 and shape.p < 1:
        notes.append("The triangle squeezes a hollow front's corners, so models look closer there.")
    if shape.n_risks > 3:
        notes.append(
            f"With {shape.n_risks} benchmarks, a cover follows μ only at a far smaller t. Until "
            "then, the front's edges decide its size."
        )
    return notes


def _histogram_figure(shape: Shape, found: LimitComparison) -> Figure:
    """Heights are shares of μ's peak, so that the axis holds still while the front bends."""
    marginal = mu_marginal(shape)
    bars, peak = marginal.histogram(found.places), marginal.density.max()
    heights = bars.heights / peak
    shown = plot.at_most(np.arange(len(marginal.places)), 201)
    # On a lattice many ticks coincide, and each would cost time to draw.
    rug = np.unique(found.places.round(4))
    rug = rug[plot.at_most(np.arange(len(rug)), 600)]
    label_at = int(np.searchsorted(marginal.cumulative, 0.85))
    tallest = int(heights.argmax())
    bar_top = bars.edges[tallest : tallest + 2].mean(), min(heights[tallest], _TOP - 0.15)
    axis = "place along the front"
    caption = "Each tick is one model of the cover. Place 0 is the end that is best on benchmark 1."
    if shape.n_risks > 2:
        axis = "lean toward one benchmark"
        caption = (
            "A lean of 1 is the corner that is best on a benchmark. The bars count each model "
            f"{shape.n_risks} times, once for its lean toward each benchmark."
        )
    elif shape.family == "quadratic":
        axis = "place x, with risk 1 = x²"
    return Figure(
        "Where the cover's models sit",
        [
            plot.rectangles(
                bars.edges[:-1], 0, bars.edges[1:], heights, theme.COVER, opacity=0.25, edge=1
            ),
            plot.line(marginal.places[shown], marginal.density[shown] / peak, theme.MU, width=3),
            plot.segments(rug[:, None], [-0.1, -0.03], theme.COVER, width=1),
        ],
        plot.plane(
            plot.axis(axis, (-0.01, 1.01)), plot.axis("density (μ's peak = 1)", (-0.12, _TOP))
        ),
        labels=[
            Label(marginal.places[label_at], marginal.density[label_at] / peak, "μ", theme.MU),
            Label(*bar_top, "the cover", theme.COVER, "above"),
        ],
        caption=caption,
    )


def _distance_figure(shape: Shape, found: LimitComparison, curve: Convergence) -> Figure:
    is_curve = shape.n_risks == 2
    title = "Distance between the cover and μ"
    if not is_curve:
        title += ", along one lean"
    return Figure(
        title,
        _path(curve.ts, curve.distances, found.t, found.distance),
        plot.plane(
            _t_axis(shape), _log_axis("Kolmogorov distance", (5e-4 if is_curve else 0.01, 1.2))
        ),
        labels=[Label(found.t, found.distance, number(found.distance, 2), theme.COVER, "above")],
        caption="Walk along the front, and compare how much of the cover and of μ you have passed. "
        "This is the largest difference.",
    )


def _size_figure(shape: Shape, found: LimitComparison, curve: Convergence) -> Figure:
    """Sizes are multiples of the limit, so that one axis serves every shape of front."""
    name, axis = _scaled_name(shape.n_risks), _t_axis(shape)
    left, right = (10**end for end in axis["range"])
    near_left = left * (right / left) ** 0.15
    limit = "limit" if found.is_limit_known else "lowest limit"
    ratio = found.scaled_size / found.limit
    # The top is the same for most shapes, and rises by powers of ten for the rest.
    highest = max(ratio, curve.scaled_sizes.max() / found.limit)
    top = 10.0 ** max(shape.n_risks - 1, np.ceil(np.log10(highest) + 0.1))
    height = _log_axis(f"{name} ÷ {limit}", (0.5, top))
    caption = f"N is the size of {coloured('the shortest cover', theme.COVER)}."
    return Figure(
        f"How close {name} is to its limit",
        [
            plot.line([left, right], [1, 1], theme.MU, dash="dash", width=2),
            *_path(curve.ts, curve.scaled_sizes / found.limit, found.t, ratio),
        ],
        plot.plane(axis, height),
        labels=[
            Label(found.t, ratio, f"× {number(ratio)}", theme.COVER, "above"),
            Label(near_left, 1, f"{limit} {number(found.limit)}", theme.MU, "above"),
        ],
        caption=caption if shape.n_risks == 2 else _QUICK_CAPTION,
    )


def _path(ts: Floats, heights: Floats, t: float, height: float) -> list[Trace]:
    hover = [f"t = {number(x, 2)}: {number(y)}" for x, y in zip(ts, heights, strict=True)]
    return [
        plot.line(ts, heights, theme.COVER, hover=hover),
        plot.diamonds([t], [height], size=13),
    ]


def _t_axis(shape: Shape) -> dict[str, Any]:
    low = MIN_T if shape.n_risks == 2 else 0.015
    return _log_axis("tolerance t", (low / 1.3, MAX_T * 1.3))


def _log_axis(title: str, span: tuple[float, float]) -> dict[str, Any]:
    decades = np.log10(span[1] / span[0])
    factors = (1, 2, 5) if decades < 2.5 else (1,)
    powers = range(-4, 15, 1 if decades < 7 else 2)
    ticks = [factor * 10.0**power for power in powers for factor in factors]
    labels = [number(tick, 1) for tick in ticks]
    return plot.axis(title, span, log=True, tickmode="array", tickvals=ticks, ticktext=labels)
