"""The axes and traces that all the figures of a cover's size share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.pareto.cover import CoverComparison
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Trace
from paretoscope.ui.scenes.common.cover_styles import COVER_STYLES

_MAX_NAIVE_SIZE = 1000


def cover_marker(x: float, size: int) -> Trace:
    """The mark of the cover that is on show."""
    return plot.points([x], [size], theme.COVER, size=14, symbol=theme.COVER_SYMBOL)


def line_with_markers(x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> Trace:
    marker = {"color": colour, "size": 6}
    return plot.line(x, y, colour, **style) | {"mode": "lines+markers", "marker": marker}


def models_axis(top: float) -> dict[str, Any]:
    return plot.axis("models", (0.8, top), log=True, **round_ticks(1, top))


def shape_axis() -> dict[str, Any]:
    ticks = {"tickvals": [0.6, 1, 2, 4, 10], "ticktext": ["0.6", "1 (flat)", "2", "4", "10"]}
    return plot.axis("shape p", (0.55, 11), log=True, tickmode="array", **ticks)


def round_ticks(low: float, high: float) -> dict[str, Any]:
    factors = (1, 2, 5) if high / low < 2000 else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    ticks = [factor * 10.0**power for power in powers for factor in factors]
    return {"tickmode": "array", "tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}


def naive_lines(
    comparison: CoverComparison, ts: ArrayLike, top: float, *, shape: str = "linear"
) -> list[Trace]:
    """The naïve sizes at the rising `ts`. A line up to `top` marks a radius that no size gets below."""
    traces, x = [], np.asarray(ts, dtype=float)
    max_size = min(comparison.max_size or _MAX_NAIVE_SIZE, _MAX_NAIVE_SIZE)
    for kind, covers in comparison.naive.items():
        sizes, last = covers.sizes(x, max_size=max_size), covers.for_radius(x[0], max_size=max_size)
        wall = np.array([top, len(last.cover.indices)] if last.is_never else [])
        reached = ~np.isnan(sizes)
        across = np.r_[np.full(len(wall), last.cover.radius), x[reached]]
        up = np.r_[wall, sizes[reached]]
        style = COVER_STYLES[kind]
        traces.append(plot.line(across, up, style.colour, name=style.title, width=2, shape=shape))
    return traces


def bound_band(x: ArrayLike, sizes: ArrayLike, bounds: ArrayLike) -> Trace:
    """The band between the sizes found and their proved lower bounds."""
    return plot.area(np.r_[x, np.flip(x)], np.r_[sizes, np.flip(bounds)], theme.COVER)
