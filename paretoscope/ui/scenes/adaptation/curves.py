"""The estimators' simulated curves: their names and styles, and the figures that show them.

`slider` is the value at which a vertical line is drawn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.experiment import (
    DETECTION_LEVEL,
    Curves,
    Experiment,
    detection_point,
    peak,
)
from paretoscope.core.invariance.models import default_scm
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured

SHIFTS = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0)
"""The shifts at which a curve against the shift is simulated."""
SAMPLE_SIZES = (24, 30, 50, 100, 200, 400, 1000)
"""The sizes at which a curve against n is simulated."""

_SCM = default_scm()


def experiment(kind: str) -> Experiment:
    """The experiment on the default model, with the collection whose key is `kind`."""
    return Experiment(_SCM, collection(_SCM, kind))


@dataclass(frozen=True)
class Style:
    colour: str = theme.MUTED
    dash: str = "solid"
    width: float = 1.8
    label_position: float = 0.5
    """Where the name stands, as a share of the way along the visible part of the curve."""


_STYLES = {
    "cautious": Style(theme.CAUTIOUS, width=3.5, label_position=0.6),
    "two_stage": Style(theme.TWO_STAGE, width=3, label_position=0.9),
    "shrinkage": Style(theme.SHRINKAGE, label_position=0.3),
    "target_only": Style(theme.INK, "dash", label_position=0.8),
    "source": Style(theme.SHIFTED, label_position=0.55),
    "erm": Style(theme.MUTED, "dashdot", label_position=0.75),
    "aggregation": Style(theme.INK, "dot", width=2.5, label_position=0.9),
    "oracle": Style(theme.INVARIANT, "dot", width=2.5, label_position=0.75),
}


def style_of(method: str) -> Style:
    """An estimator that has no style of its own is a plain grey line."""
    return _STYLES.get(method, Style())


def name_of(method: str) -> str:
    """The estimator's name on this page, which speaks of blending and not of aggregation."""
    return "plain blend" if method == "aggregation" else estimator(method).label


def coloured_name(method: str) -> str:
    return coloured(name_of(method), style_of(method).colour)


TWO_STAGE = coloured_name("two_stage")
CAUTIOUS = coloured_name("cautious")
RED_AREA = "In the red area, a fit to the target alone does better."
RECONSTRUCTION = "The two-stage estimator is our reconstruction of the talk's."
_ROUNDING_ERROR = 1e-9


def times(ratio: float) -> str:
    """A ratio as a factor, such as "2.5×"."""
    return f"{number(ratio, 2)}×" if ratio >= 0.005 else "about 0×"


def excess_text(excess: float) -> str:
    return number(excess if excess > _ROUNDING_ERROR else 0, 2)


_RATIO_SPAN = (0.04, 4.0)
_WIDE_RATIO_SPAN = (0.02, 200.0)
_EXCESS_SPAN = (3e-4, 3.0)
_PERCENT_SPAN = (-2, 104)
_FIT_NARROW_SPAN = {"cautious", "two_stage", "shrinkage", "target_only", "oracle"}
"""Any other estimator can be many times worse than target-only, and needs the wide axis."""
_WITH_BANDS = ("two_stage", "shrinkage", "target_only")
_CLOSE_TOGETHER = ("cautious", "two_stage", "shrinkage")
"""Of these curves, one that is not the highest has its name below it."""
_NEARLY_ZERO = 1e-6
"""Stands for 0 on a logarithmic axis. It is far below every axis, so the curve leaves the plot."""


def excess_figure(
    title: str,
    curves: Curves,
    methods: Sequence[str],
    *,
    slider: float | None,
    as_ratio: bool = True,
    name_curves: bool = True,
    mark_peak_of: str | None = None,
    span: tuple[float, float] | None = None,
    log: bool = True,
) -> Figure:
    """The mean excess risk of `methods`, or with `as_ratio` that divided by target-only's.

    Curves against n have quartile bands too. The highest ratio of the estimator `mark_peak_of` is
    ringed and named, if it is clearly above the start of its curve. `span` and `log` set the
    vertical axis, which otherwise suits the methods.
    """
    span = span or _excess_span(methods, as_ratio)
    x = curves.x
    unit = curves.mean("target_only") if as_ratio else 1.0
    means = {method: curves.mean(method) / unit for method in methods}
    marks = _peak_labels(curves, mark_peak_of, span) if mark_peak_of else []

    background, lines, labels = [], [], list(marks)
    if as_ratio:
        background.append(plot.rectangles(x[0], 1, x[-1], span[1], theme.ALERT, opacity=0.05))
    for method, mean in means.items():
        if curves.against == "n" and method in _WITH_BANDS:
            low, high = np.maximum(curves.quartiles(method) / unit, _NEARLY_ZERO)
            background.append(plot.band(x, low, high, style_of(method).colour, opacity=0.1))
        lines.append(_mean_line(curves, method, mean))
        # A curve that is out of sight is named in every figure, or it would seem to be missing.
        if name_curves or not _visible(mean, span).size:
            labels.append(_name_label(method, x, means, span))
    if slider is not None:
        background.append(_slider_line(slider, span))

    y_title = "excess risk ÷ target only" if as_ratio else "mean excess risk"
    return Figure(
        title,
        [*background, *reversed(lines), _rings(marks, style_of(mark_peak_of or "").colour)],
        plot.plane(_x_axis(curves), plot.axis(y_title, span, log=log)),
        labels=labels,
    )


def _excess_span(methods: Sequence[str], as_ratio: bool) -> tuple[float, float]:
    if not as_ratio:
        return _EXCESS_SPAN
    return _RATIO_SPAN if set(methods) <= _FIT_NARROW_SPAN else _WIDE_RATIO_SPAN


def _mean_line(curves: Curves, method: str, mean: Floats) -> Trace:
    style, name = style_of(method), name_of(method)
    hover = [
        f"{name} at {curves.against} = {x:g}: {excess_text(y)}"
        for x, y in zip(curves.x, mean, strict=True)
    ]
    y = np.maximum(mean, _NEARLY_ZERO)
    line = plot.line(curves.x, y, style.colour, width=style.width, dash=style.dash, hover=hover)
    return line | {"meta": method}


def _visible(mean: Floats, span: tuple[float, float]) -> Indices:
    return np.flatnonzero((span[0] < mean) & (mean < span[1]))


def _name_label(
    method: str, x: Floats, means: Mapping[str, Floats], span: tuple[float, float]
) -> Label:
    """The estimator's name on its curve, or at the edge beyond which the whole curve lies."""
    style, name, mean = style_of(method), name_of(method), means[method]
    visible = _visible(mean, span)
    if not visible.size:
        middle = x[len(x) * 2 // 3]
        if mean.max() <= span[0]:
            return Label(middle, span[0] * 1.05, f"{name} ↓ off the scale", style.colour, "above")
        return Label(middle, span[1] / 1.05, f"{name} ↑ off the scale", style.colour, "below")
    index = visible[round(style.label_position * (len(visible) - 1))]
    is_lower = method in _CLOSE_TOGETHER and any(
        mean[index] < means[other][index] for other in _CLOSE_TOGETHER if other in means
    )
    return Label(x[index], mean[index], name, style.colour, "below" if is_lower else "above")


def _peak_labels(curves: Curves, method: str, span: tuple[float, float]) -> list[Label]:
    top = peak(curves, method)
    if not (top.rises and span[0] < top.ratio < span[1]):
        return []
    text = f"hardest: {times(top.ratio)}"
    return [Label(top.x, top.ratio, text, style_of(method).colour, "above")]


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
    for name, curves in curves_by_name.items():
        rates = 100 * curves.detection
        hover = [f"{name}: {rate:.0f}%" for rate in rates]
        stroke = _stroke(name, list(curves_by_name), bold)
        data.append(plot.line(curves.x, rates, theme.TWO_STAGE, name=name, hover=hover, **stroke))
        point = detection_point(curves)
        if point is not None and point > curves.x[0]:
            crossings.append(Label(point, level, ""))
    y_axis = plot.axis("detection rate, %", _PERCENT_SPAN)
    return Figure(title, [*data, _rings(crossings)], plot.plane(_x_axis(main), y_axis))


def hump_figure(
    title: str, curves_by_n: Mapping[int, Curves], *, slider: float, bold: int
) -> Figure:
    """The two-stage estimator's ratio to target-only for several n, of which one is drawn `bold`."""
    lines, labels, humps, heights = [], [], [], []
    for n in sorted(curves_by_n):
        ratios, top = curves_by_n[n].ratio("two_stage"), peak(curves_by_n[n], "two_stage")
        stroke = _stroke(n, sorted(curves_by_n), bold)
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
        plot.plane(shift_axis(), plot.axis("two-stage ÷ target only", span)),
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
        ("only invariant candidates", invariant, theme.INVARIANT, 0.45),
        ("target only", fallback, theme.INK, 0.07),
        ("a shifted candidate", shifted, theme.SHIFTED, 0.45),
    ):
        high = low + 100 * np.array(shares)
        data.append(plot.band(curves.x, low, high, colour, name=name, opacity=opacity))
        low = high
    data.append(_slider_line(slider, (0, 100), theme.INK))
    return Figure(title, data, plot.plane(shift_axis(), plot.axis("runs, %", _PERCENT_SPAN)))


def _x_axis(curves: Curves) -> dict[str, Any]:
    if curves.against == "s":
        return shift_axis()
    span = (SAMPLE_SIZES[0] * 0.97, SAMPLE_SIZES[-1] * 1.05)
    return plot.axis("target samples n", span, log=True, tickvals=SAMPLE_SIZES[1:])


def shift_axis() -> dict[str, Any]:
    return plot.axis("shift s", (-0.1, SHIFTS[-1] + 0.1), dtick=2)


def _stroke(curve: object, every: Sequence[object], bold: object) -> dict[str, Any]:
    """A line style that tells apart the curves of different n, which share one colour."""
    if curve == bold:
        return {"width": 3.5}
    first = next(each for each in every if each != bold)
    return {"width": 1.8, "dash": "dot" if curve == first else "dash"}


def _slider_line(x: float, span: tuple[float, float], colour: str = theme.BEATEN) -> Trace:
    return plot.line([x, x], span, colour, width=1.2)


def _rings(points: Sequence[Label], colour: str = theme.TWO_STAGE) -> Trace:
    return plot.rings([point.x for point in points], [point.y for point in points], colour, size=12)
