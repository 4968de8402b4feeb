"""Short ways to write the Plotly traces and layouts that scenes are made of."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import theme
from .frame import Trace

NO_TICKS: dict[str, Any] = {"showticklabels": False, "ticks": "", "showline": False}
CAMERA = {"eye": {"x": 1.9, "y": -0.95, "z": 0.6}, "center": {"x": 0, "y": 0, "z": -0.18}}


def _trace(x: ArrayLike, y: ArrayLike, name: str, hover: Any, extra: dict[str, Any]) -> Trace:
    trace: Trace = {"type": "scatter", "x": np.asarray(x), "y": np.asarray(y), "hoverinfo": "skip"}
    if name:
        trace["name"] = name
    if hover is not None:
        trace.update(hovertext=hover, hoverinfo="text")
    return trace | extra


def points(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    *,
    name: str = "",
    size: float = 7,
    symbol: str | Sequence[str] = "circle",
    hover: str | Sequence[str] | None = None,
    **extra: Any,
) -> Trace:
    """Markers. Large ones get a rim in the page's colour, to stand out from a crowd."""
    marker: dict[str, Any] = {"color": colour, "size": size, "symbol": symbol}
    if size >= 10:
        is_open = isinstance(symbol, str) and symbol.endswith("-open")
        marker["line"] = {"color": colour if is_open else theme.PAPER, "width": 2 if is_open else 1}
    return _trace(x, y, name, hover, {"mode": "markers", "marker": marker, **extra})


def stars(x: ArrayLike, y: ArrayLike, *, size: float, **style: Any) -> Trace:
    """The marker of the target, or of the best model for it."""
    return points(x, y, theme.TARGET, size=size, symbol=theme.TARGET_SYMBOL, **style)


def diamonds(x: ArrayLike, y: ArrayLike, *, size: float = 7, **style: Any) -> Trace:
    """The marker of a Pareto cover's models."""
    return points(x, y, theme.COVER, size=size, symbol=theme.COVER_SYMBOL, **style)


def rings(
    x: ArrayLike, y: ArrayLike, colour: str = theme.INK, *, size: float, **style: Any
) -> Trace:
    """Open circles, which single out the points inside them."""
    return points(x, y, colour, size=size, symbol="circle-open", **style)


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    *,
    name: str = "",
    width: float = 2.5,
    dash: str = "solid",
    shape: str = "linear",
    hover: str | Sequence[str] | None = None,
    **extra: Any,
) -> Trace:
    """A line; NaN breaks it. The shape "hv" draws a right-continuous step function."""
    style = {"color": colour, "width": width, "dash": dash, "shape": shape}
    return _trace(x, y, name, hover, {"mode": "lines", "line": style, **extra})


def curve_with_dot(
    x: ArrayLike,
    y: ArrayLike,
    at: int,
    colour: str,
    *,
    end: int | None = None,
    width: float = 3,
    size: float = 12,
) -> list[Trace]:
    """A curve through its first `end` points, with a dot on the one at the slider's place `at`."""
    xs, ys = np.asarray(x), np.asarray(y)
    return [
        line(xs[:end], ys[:end], colour, width=width),
        points(xs[[at]], ys[[at]], colour, size=size),
    ]


def area(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    *,
    name: str = "",
    opacity: float = 0.15,
    edge: float = 0,
) -> Trace:
    """Filled polygons, separated by NaN."""
    fill = {"fill": "toself", "fillcolor": theme.tint(colour, opacity)}
    return line(x, y, theme.tint(colour, 0.6), name=name, width=edge) | fill


def band(x: ArrayLike, one: ArrayLike, other: ArrayLike, colour: str, **style: Any) -> Trace:
    """The area between two curves over the same `x`."""
    return area(np.r_[x, np.flip(x)], np.r_[one, np.flip(other)], colour, **style)


def strokes(rows: ArrayLike) -> NDArray[np.float64]:
    """Many lines of equal length (one a row) as one, which draws far faster than many traces."""
    lines = np.asarray(rows, dtype=float)
    if not lines.size:
        return lines
    breaks = np.full(len(lines), np.nan)
    return np.column_stack([lines, breaks]).ravel()


def segments(xs: ArrayLike, ys: ArrayLike, colour: str, **style: Any) -> Trace:
    """A line for each row of `xs` and `ys`, as one trace. A single row serves for all."""
    across, up = np.broadcast_arrays(xs, ys)
    return line(strokes(across), strokes(up), colour, **style)


def rectangles(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str, **style: Any
) -> Trace:
    """Rectangles between opposite corners, as one trace."""
    left, low, right, high = np.broadcast_arrays(*(np.atleast_1d(v) for v in (x0, y0, x1, y1)))
    xs = strokes(np.column_stack([left, right, right, left, left]))
    ys = strokes(np.column_stack([low, low, high, high, low]))
    return area(xs, ys, colour, **style)


def dots_3d(
    places: ArrayLike, colour: str, *, size: float, symbol: str = "circle", **extra: Any
) -> Trace:
    """Markers in a `box`, one for each row of `places`."""
    marker = {"color": colour, "size": size, "symbol": symbol}
    return in_space(places, "scatter3d", mode="markers", marker=marker, **extra)


def in_space(places: ArrayLike, kind: str, **style: Any) -> Trace:
    """A trace of this Plotly type in a `box`, through the rows of `places`."""
    return {
        "type": kind,
        **dict(zip("xyz", np.transpose(places), strict=True)),
        "hoverinfo": "skip",
        **style,
    }


def surface(places: ArrayLike, triangles: ArrayLike, **style: Any) -> Trace:
    """A surface in a `box`. Each row of `triangles` names three rows of `places`."""
    return in_space(
        places, "mesh3d", **dict(zip("ijk", np.transpose(triangles), strict=True)), **style
    )


def if_wider(trace: Trace, pixels: int) -> Trace:
    """A trace that the browser draws only while the axes are at least this wide."""
    return trace | {"meta": {"minWidth": pixels}}


def for_editing(trace: Trace) -> Trace:
    """A mark that only helps to edit the figure. Slides leave it out."""
    return trace | {"meta": {"isForEditing": True}}


def axis(title: str, span: Iterable[float], *, log: bool = False, **extra: Any) -> dict[str, Any]:
    """An axis with a fixed range, given in the data's units, so that it holds still in a drag."""
    ends = [math.log10(end) if log else float(end) for end in span]
    layout: dict[str, Any] = {"title": {"text": title}, "range": ends, "type": "linear"}
    if log:
        # A short axis gets ticks at 1, 2 and 5 times each power of ten, which Plotly calls "D2".
        decades = abs(ends[1] - ends[0])
        layout.update(type="log", dtick="D2" if decades < 2.3 else 1)
        # Numbers between 0.0001 and 10,000 are short enough to write out.
        if max(map(abs, ends)) < 4:
            layout["exponentformat"] = "none"
    return layout | extra


def plane(x: dict[str, Any], y: dict[str, Any], **extra: Any) -> dict[str, Any]:
    """The layout of a figure with two axes."""
    return {"xaxis": x, "yaxis": y, **extra}


def bare_plane(
    x_span: Iterable[float], y_span: Iterable[float], *, margin: int = 0, **y_options: Any
) -> dict[str, Any]:
    """The layout of a diagram, whose axes are not drawn."""
    x, y = axis("", x_span, visible=False), axis("", y_span, visible=False, **y_options)
    return plane(x, y, margin=dict.fromkeys("lrtb", margin))


def box(axes: dict[str, Any]) -> dict[str, Any]:
    """The layout of a figure with three axes, which the user can turn."""
    scene = {"aspectmode": "cube", "camera": CAMERA, **axes}
    return {"scene": scene, "margin": dict.fromkeys("lrtb", 0), "dragmode": "turntable"}


def padded(values: ArrayLike, share: float = 0.06) -> tuple[float, float]:
    """The range of `values`, widened on both sides by this share of its length."""
    low, high = float(np.min(values)), float(np.max(values))
    # Equal values span nothing, so their size serves instead, or 1 if they are zero.
    length = (high - low) or abs(high) or 1.0
    return low - share * length, high + share * length


def at_most(rows: NDArray[np.intp], limit: int) -> NDArray[np.intp]:
    """An even selection of `rows`, for drawing only."""
    if len(rows) <= limit:
        return rows
    return rows[np.linspace(0, len(rows) - 1, limit).astype(int)]
