"""A cover against μ: its histogram, and its distance and size as t falls."""

from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import MAX_T, MIN_T, Convergence, LimitComparison
from paretoscope.core.pareto.fronts import Shape, mu_marginal
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.density.traces import cover_markers

from .words import scaled_name

_TOP = 1.7
_QUICK_CAPTION = "The covers on the line come from a short search, and may not be the shortest."


def histogram_figure(shape: Shape, found: LimitComparison) -> Figure:
    """Heights are shares of μ's peak, so that the axis holds still while the front bends."""
    marginal = mu_marginal(shape)
    bars, peak = marginal.histogram(found.places), marginal.density.max()
    heights = bars.heights / peak
    shown = plot.at_most(np.arange(len(marginal.places)), 201)
    rug = np.sort(found.places.ravel())
    rug = rug[plot.at_most(np.arange(len(rug)), 600)]
    label_at = int(np.searchsorted(marginal.cumulative, 0.85))
    tallest = int(heights.argmax())
    title, axis = "Where the cover's models sit", "place along the front"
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
        title,
        [
            plot.rectangles(
                bars.edges[:-1], 0, bars.edges[1:], heights, theme.COVER, opacity=0.25, edge=1
            ),
            plot.line(marginal.places[shown], marginal.density[shown] / peak, theme.MU, width=3),
            plot.line(
                plot.strokes(np.c_[rug, rug]),
                plot.strokes(np.tile([-0.1, -0.03], (len(rug), 1))),
                theme.COVER,
                width=1,
            ),
        ],
        plot.plane(
            plot.axis(axis, (-0.01, 1.01)), plot.axis("density (μ's peak = 1)", (-0.12, _TOP))
        ),
        labels=[
            Label(marginal.places[label_at], marginal.density[label_at] / peak, "μ", theme.MU),
            Label(
                bars.edges[tallest : tallest + 2].mean(),
                min(heights[tallest], _TOP - 0.15),
                "the cover",
                theme.COVER,
                "above",
            ),
        ],
        caption=caption,
    )


def distance_figure(shape: Shape, found: LimitComparison, curve: Convergence) -> Figure:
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


def size_figure(shape: Shape, found: LimitComparison, curve: Convergence) -> Figure:
    """Sizes are multiples of the limit, so that one axis serves every shape of front."""
    name, axis = scaled_name(shape.n_risks), _t_axis(shape)
    left, right = (10**end for end in axis["range"])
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
            Label(
                left * (right / left) ** 0.15,
                1,
                f"{limit} {number(found.limit)}",
                theme.MU,
                "above",
            ),
        ],
        caption=caption if shape.n_risks == 2 else _QUICK_CAPTION,
    )


def _path(ts: Floats, heights: Floats, t: float, height: float) -> list[Trace]:
    hover = [f"t = {number(x, 2)}: {number(y)}" for x, y in zip(ts, heights, strict=True)]
    return [
        plot.line(ts, heights, theme.COVER, hover=hover),
        cover_markers(np.array([t]), np.array([height]), size=13),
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
