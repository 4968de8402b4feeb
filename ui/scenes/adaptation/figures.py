"""The estimators' names and colours, and the figures of their simulated curves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from paretoscope.core.invariance.experiment import DETECTED, Curves, detection_point, peak
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import coloured

SHIFTS = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0)
NS = (24, 30, 50, 100, 200, 400, 1000)
_RATIO_SPAN = (0.04, 4.0)
_WIDE_RATIO_SPAN = (0.02, 200.0)
_EXCESS_SPAN = (3e-4, 3.0)


@dataclass(frozen=True)
class Style:
    name: str
    colour: str
    dash: str = "solid"
    width: float = 1.8

    @property
    def words(self) -> str:
        return coloured(self.name, self.colour)


STYLES = {
    "two_stage": Style("two-stage", theme.TWO_STAGE, width=3.5),
    "shrinkage": Style("shrinkage", theme.SHRINKAGE, width=2.5),
    "target_only": Style("target only", theme.INK, "dash"),
    "source": Style("source model", theme.SHIFTED),
    "erm": Style("ERM", theme.MUTED, "dashdot"),
    "aggregation": Style("no guard", theme.INK, "dot"),
    "oracle": Style("oracle", theme.INVARIANT, "dot", 2.5),
}
_BANDED = ("two_stage", "shrinkage", "target_only")
_LABEL_AT = dict(zip(STYLES, (0.85, 0.65, 0.3, 0.55, 0.75, 0.95, 0.75), strict=True))


def shift_axis() -> dict[str, Any]:
    return plot.axis("shift s", (-0.1, SHIFTS[-1] + 0.1), dtick=2)


def n_axis() -> dict[str, Any]:
    span = (NS[0] * 0.97, NS[-1] * 1.05)
    return plot.axis("target samples n", span, log=True, tickvals=NS[1:])


def excess_figure(
    title: str,
    curves: Curves,
    methods: Sequence[str],
    *,
    at: float,
    is_ratio: bool = True,
    is_named: bool = True,
    points: Sequence[Label] = (),
) -> Figure:
    """Means, with a line at the slider's place `at`; against n, with quartile bands too.

    What lies below the axis, 0 included, is drawn along its foot. `points` are ringed and named.
    """
    is_wide = not {"source", "erm", "aggregation"}.isdisjoint(methods)
    span = (_WIDE_RATIO_SPAN if is_wide else _RATIO_SPAN) if is_ratio else _EXCESS_SPAN
    x, foot, by_n = curves.x, span[0] * 1.06, curves.against == "n"
    unit = curves.mean("target_only") if is_ratio else 1.0
    bands: list[Trace] = []
    lines, labels = [], list(points)
    means = {method: curves.mean(method) / unit for method in methods}
    for method, exact in means.items():
        style, mean = STYLES[method], np.maximum(exact, foot)
        if by_n and method in _BANDED:
            low, high = np.maximum(curves.quartiles(method) / unit, foot)
            outline = np.r_[x, x[::-1]], np.r_[low, high[::-1]]
            bands.append(plot.area(*outline, style.colour, opacity=0.1))
        hover = [
            f"{style.name} at {curves.against} = {a:g}: {b:.2g}"
            for a, b in zip(x, exact, strict=True)
        ]
        line = plot.line(x, mean, style.colour, width=style.width, dash=style.dash, hover=hover)
        lines.append(line | {"meta": method})
        if is_named and (inside := np.flatnonzero(mean < span[1] / 1.3)).size:
            where = inside[round(_LABEL_AT[method] * (len(inside) - 1))]
            rival = means.get("shrinkage" if method == "two_stage" else "two_stage", exact)
            is_under = method in _BANDED[:2] and exact[where] < rival[where]
            side = "below" if is_under else "above"
            labels.append(Label(x[where], mean[where], style.name, style.colour, side))
    height = "excess risk ÷ target only's" if is_ratio else "mean excess risk"
    worse = [plot.rectangles(x[0], 1, x[-1], span[1], theme.ALERT, opacity=0.05)] * is_ratio
    return Figure(
        title,
        [*worse, *bands, _guide(at, span), *reversed(lines), _rings(points)],
        plot.plane(n_axis() if by_n else shift_axis(), plot.axis(height, span, log=True)),
        labels=labels,
    )


def detection_figure(title: str, lines: Mapping[str, Curves], *, at: float, own: str) -> Figure:
    """Detection rates by their names; the one called `own` is the slider's, and is drawn bold."""
    by_n = lines[own].against == "n"
    ends = lines[own].x[[0, -1]]
    data = [_guide(at, (0, 100)), plot.line(ends, [100 * DETECTED] * 2, theme.BEATEN, dash="dot")]
    points = []
    for place, (name, curves) in enumerate(lines.items()):
        rate = 100 * curves.detection
        hover = [f"{name}: {share:.0f}%" for share in rate]
        style = _stroke(place, name == own)
        data.append(plot.line(curves.x, rate, theme.TWO_STAGE, name=name, hover=hover, **style))
        if (point := detection_point(curves)) is not None and point > curves.x[0]:
            points.append(Label(point, 100 * DETECTED, ""))
    return Figure(
        title,
        [*data, _rings(points)],
        plot.plane(
            n_axis() if by_n else shift_axis(),
            plot.axis("runs that end on invariant subsets, %", (-2, 104)),
        ),
    )


def hump_figure(title: str, by_n: Mapping[int, Curves], *, at: float, own: int) -> Figure:
    """The two-stage estimator's ratio to target-only for several n, with the peaks ringed."""
    tops = {n: peak(curves, "two_stage") for n, curves in sorted(by_n.items())}
    span = (0, 1.05 if max(top.ratio for top in tops.values()) <= 1 else 3.2)
    lines = [
        plot.line(SHIFTS, by_n[n].ratio("two_stage"), theme.TWO_STAGE, **_stroke(place, n == own))
        for place, n in enumerate(tops)
    ]
    places = {
        n: (top.x, top.ratio) if top.is_hump else (SHIFTS[-2], by_n[n].ratio("two_stage")[-2])
        for n, top in tops.items()
    }
    labels = {
        n: Label(x, y, f"n = {n:,}", theme.TWO_STAGE, "above") for n, (x, y) in places.items()
    }
    level = plot.line(SHIFTS, [1] * len(SHIFTS), theme.INK, width=1.8, dash="dash")
    return Figure(
        title,
        [_guide(at, span), level, *lines, _rings([labels[n] for n in tops if tops[n].is_hump])],
        plot.plane(shift_axis(), plot.axis("two-stage's excess ÷ target only's", span)),
        labels=[*labels.values(), Label(SHIFTS[-2], 1, "target only", side="below")],
    )


def endings_figure(title: str, curves: Curves, *, at: float) -> Figure:
    """The shares of the two-stage estimator's three endings, stacked."""
    x, outcomes = curves.x, curves.outcomes["two_stage"]
    layers = {
        ("on invariant subsets", theme.INVARIANT, 0.45): [each.invariant for each in outcomes],
        ("keeps a shifted subset", theme.SHIFTED, 0.45): [each.shifted for each in outcomes],
        ("falls back to target only", theme.INK, 0.07): [each.unaided for each in outcomes],
    }
    data, low = [], np.zeros(len(x))
    for (name, colour, opacity), shares in layers.items():
        high = low + 100 * np.array(shares)
        outline = np.r_[x, x[::-1]], np.r_[low, high[::-1]]
        data.append(plot.area(*outline, colour, name=name, opacity=opacity))
        low = high
    layout = plot.plane(shift_axis(), plot.axis("runs, %", (-2, 104)))
    return Figure(title, [*data, plot.line([at, at], [0, 100], theme.INK, width=1.2)], layout)


def _stroke(place: int, is_own: bool) -> dict[str, Any]:
    """Tells the curves of different n apart."""
    return {"width": 3.5} if is_own else {"width": 1.8, "dash": "dash" if place else "dot"}


def times(ratio: float) -> str:
    return f"{number(ratio, 2)}×" if ratio >= 0.005 else "0×"


def _guide(at: float, span: tuple[float, float]) -> Trace:
    return plot.line([at, at], span, theme.BEATEN, width=1.2)


def _rings(points: Sequence[Label]) -> Trace:
    x, y = [point.x for point in points], [point.y for point in points]
    return plot.points(x, y, theme.TWO_STAGE, size=12, symbol="circle-open")
