"""Figures of the simulated curves. Each has a vertical line at `slider`, the slider's value."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.experiment import DETECTION_LEVEL, Curves, detection_point, peak
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace

from .simulations import SAMPLE_SIZES, SHIFTS
from .styles import style_of
from .words import times

_RATIO_SPAN = (0.04, 4.0)
_WIDE_RATIO_SPAN = (0.02, 200.0)
_EXCESS_SPAN = (3e-4, 3.0)
_PERCENT_SPAN = (-2, 104)
_FIT_NARROW_SPAN = {"two_stage", "shrinkage", "target_only", "oracle"}
"""Any other estimator can be many times worse than target-only, and needs the wide axis."""
_WITH_BANDS = ("two_stage", "shrinkage", "target_only")
_NEIGHBOURS = {"two_stage": "shrinkage", "shrinkage": "two_stage"}
"""These two curves run close together, so the lower one has its name below it."""


def excess_figure(
    title: str,
    curves: Curves,
    methods: Sequence[str],
    *,
    slider: float,
    as_ratio: bool = True,
    name_curves: bool = True,
    mark_peak: bool = False,
) -> Figure:
    """Each estimator's mean excess risk, or with `as_ratio` that divided by target-only's.

    Curves against n have quartile bands too. With `mark_peak`, the two-stage estimator's highest
    ratio is ringed and named, if it is clearly above the start of its curve.
    """
    span = _excess_span(methods, as_ratio)
    # A logarithmic axis has no 0, so what lies below it is drawn along its foot.
    foot = span[0] * 1.06
    x = curves.x
    unit = curves.mean("target_only") if as_ratio else 1.0
    means = {method: curves.mean(method) / unit for method in methods}
    marks = _peak_labels(curves) if mark_peak else []

    background, lines, labels = [], [], list(marks)
    if as_ratio:
        background.append(plot.rectangles(x[0], 1, x[-1], span[1], theme.ALERT, opacity=0.05))
    for method, mean in means.items():
        if curves.against == "n" and method in _WITH_BANDS:
            low, high = np.maximum(curves.quartiles(method) / unit, foot)
            background.append(_band(x, low, high, style_of(method).colour, opacity=0.1))
        lines.append(_mean_line(curves, method, mean, foot))
        if name_curves:
            labels += _name_labels(method, x, means, foot, top=span[1])

    y_title = "excess risk ÷ target only's" if as_ratio else "mean excess risk"
    return Figure(
        title,
        [*background, _slider_line(slider, span), *reversed(lines), _rings(marks)],
        plot.plane(_x_axis(curves), plot.axis(y_title, span, log=True)),
        labels=labels,
    )


def _excess_span(methods: Sequence[str], as_ratio: bool) -> tuple[float, float]:
    if not as_ratio:
        return _EXCESS_SPAN
    return _RATIO_SPAN if set(methods) <= _FIT_NARROW_SPAN else _WIDE_RATIO_SPAN


def _mean_line(curves: Curves, method: str, mean: Floats, foot: float) -> Trace:
    style, name = style_of(method), estimator(method).label
    hover = [
        f"{name} at {curves.against} = {x:g}: {y:.2g}" for x, y in zip(curves.x, mean, strict=True)
    ]
    y = np.maximum(mean, foot)
    line = plot.line(curves.x, y, style.colour, width=style.width, dash=style.dash, hover=hover)
    return line | {"meta": method}


def _name_labels(
    method: str, x: Floats, means: Mapping[str, Floats], foot: float, *, top: float
) -> list[Label]:
    """The estimator's name on its curve, or no label if the whole curve is above the axis."""
    style, mean = style_of(method), means[method]
    visible = np.flatnonzero(mean < top / 1.3)
    if not visible.size:
        return []
    index = visible[round(style.label_position * (len(visible) - 1))]
    neighbour = _NEIGHBOURS.get(method, "")
    is_lower = neighbour in means and mean[index] < means[neighbour][index]
    side = "below" if is_lower else "above"
    return [Label(x[index], max(mean[index], foot), estimator(method).label, style.colour, side)]


def _peak_labels(curves: Curves) -> list[Label]:
    top = peak(curves, "two_stage")
    if not top.rises:
        return []
    return [Label(top.x, top.ratio, f"hardest: {times(top.ratio)}", theme.TWO_STAGE, "above")]


def detection_figure(
    title: str, curves_by_name: Mapping[str, Curves], *, slider: float, bold: str
) -> Figure:
    """Detection rates, ringed where they reach the level for good. One name is drawn `bold`."""
    main = curves_by_name[bold]
    level = 100 * DETECTION_LEVEL
    data = [
        _slider_line(slider, (0, 100)),
        plot.line(main.x[[0, -1]], [level, level], theme.BEATEN, dash="dot"),
    ]
    crossings = []
    for position, (name, curves) in enumerate(curves_by_name.items()):
        rates = 100 * curves.detection
        hover = [f"{name}: {rate:.0f}%" for rate in rates]
        stroke = _stroke(position, is_bold=name == bold)
        data.append(plot.line(curves.x, rates, theme.TWO_STAGE, name=name, hover=hover, **stroke))
        point = detection_point(curves)
        if point is not None and point > curves.x[0]:
            crossings.append(Label(point, level, ""))
    y_axis = plot.axis("runs that end on invariant subsets, %", _PERCENT_SPAN)
    return Figure(title, [*data, _rings(crossings)], plot.plane(_x_axis(main), y_axis))


def hump_figure(
    title: str, curves_by_n: Mapping[int, Curves], *, slider: float, bold: int
) -> Figure:
    """The two-stage estimator's ratio to target-only for several n, of which one is drawn `bold`."""
    lines, labels, humps, heights = [], [], [], []
    for position, n in enumerate(sorted(curves_by_n)):
        ratios, top = curves_by_n[n].ratio("two_stage"), peak(curves_by_n[n], "two_stage")
        stroke = _stroke(position, is_bold=n == bold)
        lines.append(plot.line(SHIFTS, ratios, theme.TWO_STAGE, **stroke))
        # A curve is named at its hump, or near its right end if it has none.
        x, y = (top.x, top.ratio) if top.is_hump else (SHIFTS[-2], ratios[-2])
        label = Label(x, y, f"n = {n:,}", theme.TWO_STAGE, "above")
        labels.append(label)
        if top.is_hump:
            humps.append(label)
        heights.append(top.ratio)
    span = (0, 1.05 if max(heights) <= 1 else 3.2)
    target_only = plot.line(SHIFTS, [1] * len(SHIFTS), theme.INK, width=1.8, dash="dash")
    return Figure(
        title,
        [_slider_line(slider, span), target_only, *lines, _rings(humps)],
        plot.plane(_shift_axis(), plot.axis("two-stage's excess ÷ target only's", span)),
        labels=[*labels, Label(SHIFTS[-2], 1, "target only", side="below")],
    )


def endings_figure(title: str, curves: Curves, *, slider: float) -> Figure:
    """The shares of the two-stage estimator's three endings, stacked."""
    outcomes = curves.outcomes["two_stage"]
    invariant = [outcome.invariant_share for outcome in outcomes]
    shifted = [outcome.shifted_share for outcome in outcomes]
    fallback = [outcome.fallback_share for outcome in outcomes]
    data = []
    low = np.zeros(len(outcomes))
    for name, shares, colour, opacity in (
        ("on invariant subsets", invariant, theme.INVARIANT, 0.45),
        ("keeps a shifted subset", shifted, theme.SHIFTED, 0.45),
        ("falls back to target only", fallback, theme.INK, 0.07),
    ):
        high = low + 100 * np.array(shares)
        data.append(_band(curves.x, low, high, colour, name=name, opacity=opacity))
        low = high
    data.append(_slider_line(slider, (0, 100), theme.INK))
    return Figure(title, data, plot.plane(_shift_axis(), plot.axis("runs, %", _PERCENT_SPAN)))


def _x_axis(curves: Curves) -> dict[str, Any]:
    if curves.against == "s":
        return _shift_axis()
    span = (SAMPLE_SIZES[0] * 0.97, SAMPLE_SIZES[-1] * 1.05)
    return plot.axis("target samples n", span, log=True, tickvals=SAMPLE_SIZES[1:])


def _shift_axis() -> dict[str, Any]:
    return plot.axis("shift s", (-0.1, SHIFTS[-1] + 0.1), dtick=2)


def _stroke(position: int, *, is_bold: bool) -> dict[str, Any]:
    """A line style that tells apart the curves of different n, which share one colour."""
    if is_bold:
        return {"width": 3.5}
    return {"width": 1.8, "dash": "dot" if position == 0 else "dash"}


def _band(x: Floats, low: Floats, high: Floats, colour: str, **style: Any) -> Trace:
    """The area between two curves."""
    outline_x, outline_y = np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])
    return plot.area(outline_x, outline_y, colour, **style)


def _slider_line(x: float, span: tuple[float, float], colour: str = theme.BEATEN) -> Trace:
    return plot.line([x, x], span, colour, width=1.2)


def _rings(points: Sequence[Label]) -> Trace:
    x, y = [point.x for point in points], [point.y for point in points]
    return plot.points(x, y, theme.TWO_STAGE, size=12, symbol="circle-open")
