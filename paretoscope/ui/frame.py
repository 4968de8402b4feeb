"""What a scene shows for one choice of settings. Every string here is markup (see `ui.markup`)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
import orjson

from . import theme

Trace = dict[str, Any]


@dataclass(frozen=True)
class Label:
    """Words beside a point. The browser keeps labels apart; later ones give way or are dropped."""

    x: float
    y: float
    text: str
    colour: str = theme.INK
    side: str = "right"
    """Where to try first: right, left, above or below."""


@dataclass(frozen=True)
class Figure:
    """A Plotly figure as plain dictionaries, far cheaper to build than graph objects.

    Traces with a name make up the legend.
    """

    title: str
    data: Sequence[Trace]
    layout: Mapping[str, Any]
    _: KW_ONLY
    labels: Sequence[Label] = ()
    label_margin: int = 0
    """Pixels right of the axes for the labels. A narrow figure has neither this margin nor labels."""
    caption: str = ""
    click: str = ""
    """The setting that takes a clicked point's `customdata`."""
    handles: str = ""
    """The `Curve` setting whose points can be dragged in this figure."""
    brush: "Brush | None" = None
    kind: str = "figure"


@dataclass(frozen=True)
class Brush:
    """Lets a drag along a figure's rows mark a range, in the `Ranges` setting of this `key`.

    The row at y = i has the name `axes[i][0]`, and its two numbers are the values at x = 0 and 1.
    """

    key: str
    axes: Sequence[tuple[str, float, float]]


@dataclass(frozen=True)
class Table:
    """A small table that moves with the sliders."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    _: KW_ONLY
    caption: str = ""
    kind: str = "table"


@dataclass(frozen=True)
class Readout:
    """A computed number with its name."""

    label: str
    value: str
    detail: str = ""
    colour: str = theme.INK


@dataclass(frozen=True)
class Button:
    """A button under the headline. It sets `changes`, or else sends the page the request `use`."""

    label: str
    changes: Mapping[str, Any] | None = None
    use: str = ""
    is_main: bool = False


@dataclass(frozen=True)
class Frame:
    """Panels by name, laid out on `grid`: rows of names, as in CSS `grid-template-areas`.

    Without a grid the panels stand in one row. `columns` and `rows` are relative sizes, and a row of
    size 0 is as high as its table needs. The `headline` and any `warning` stand above the
    panels, and the `readouts` and `notes` below.
    """

    panels: Mapping[str, Figure | Table] = field(default_factory=dict)
    _: KW_ONLY
    headline: str = ""
    readouts: Sequence[Readout] = ()
    buttons: Sequence[Button] = ()
    notes: Sequence[str] = ()
    warning: str = ""
    grid: Sequence[str] = ()
    columns: Sequence[float] = ()
    rows: Sequence[float] = ()
    follow: Mapping[str, float | str] = field(default_factory=dict)
    """Values for controls that only report, such as the tolerance that a chosen size achieves."""
    stops: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """For sliders of which only a part works at these settings, the declared stops that do.

    The slider then offers only these, so they must not depend on its own value or on `quick`. If
    the scene draws another value than it was given, it also names that value in `follow`.
    """


def to_json(content: Any) -> bytes:
    """JSON for the browser. NaN becomes null, which Plotly reads as a break in a line."""
    return orjson.dumps(content, default=_from_numpy)


def _from_numpy(value: Any) -> Any:
    if not isinstance(value, np.ndarray | np.generic):
        raise TypeError(f"{type(value).__name__} cannot be part of a frame")
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return _shortened(value).tolist()
    return value.tolist()


def _shortened(values: np.ndarray) -> np.ndarray:
    """Drop digits that no screen shows, on a linear axis or a logarithmic one."""
    finite = values[np.isfinite(values)]
    if not finite.size:
        return values
    # A linear axis resolves a share of the range, and a logarithmic one a share of the least value.
    finest = float(np.ptp(finite))
    if finite.min() > 0:
        finest = min(finest, float(finite.min()))
    if not 1e-12 < finest < 1e12:
        return values
    return values.astype(float).round(4 - math.floor(math.log10(finest)))
