"""Curves of risk against the shift. Each is named where it ends, so a steep one keeps its name."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.ui import plot
from paretoscope.ui.frame import Label, Trace

_NAME_ROOM = 0.36
"""The room for names to the right of the curves, as a share of their length."""


def cut_off(shifts: Sequence[float], risks: Floats, ceiling: float) -> tuple[Floats, Floats]:
    """The x and y of a curve, up to where it first passes the `ceiling`. It must start below."""
    x, above = np.array(shifts, dtype=float), np.flatnonzero(risks > ceiling)
    if not above.size:
        return x, risks
    end = above[0]
    crossing = np.interp(ceiling, risks[end - 1 : end + 1], x[end - 1 : end + 1])
    return np.r_[x[:end], crossing], np.r_[risks[:end], ceiling]


def curves_trace(
    shifts: Sequence[float], risks: Floats, ceiling: float, colour: str, **style: Any
) -> Trace:
    """A curve for each row of `risks`, as one trace in the `style` of `plot.line`."""
    curves = [cut_off(shifts, row, ceiling) for row in risks]
    x, y = ([value for curve in curves for value in (*curve[axis], np.nan)] for axis in (0, 1))
    return plot.line(x, y, colour, **style)


def end_label(
    shifts: Sequence[float], risks: Floats, ceiling: float, name: str, colour: str
) -> Label:
    """The `name` at the end of a curve, with an arrow if the curve goes on above the `ceiling`."""
    x, y = cut_off(shifts, risks, ceiling)
    if risks.max() > ceiling:
        return Label(x[-1], y[-1], f"{name} ↑", colour, "above")
    return Label(x[-1], y[-1], name, colour)


def axis_with_names(last_shift: float) -> dict[str, Any]:
    """The axis of the shift, with room for the names after the `last_shift`."""
    ticks = list(range(0, int(last_shift) + 1, 2))
    span = (-0.15, last_shift * (1 + _NAME_ROOM))
    return plot.axis("shift s", span, tickmode="array", tickvals=ticks)
