"""The map of regimes, over the shift and the number of samples."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.invariance.candidates import regime_map
from paretoscope.core.invariance.models import SCM, Subset
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Trace
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.settings import SHIFTS, SIZES


class _Fill(NamedTuple):
    name: str
    colour: str
    opacity: float


_REGIME_FILLS = {
    1: _Fill("1 best found", theme.TWO_STAGE, 0.55),
    2: _Fill("2 two tied", theme.TWO_STAGE, 0.27),
    3: _Fill("3 several tied", theme.TWO_STAGE, 0.08),
    0: _Fill("none passes", theme.MUTED, 0.45),
}
_HATCHING = {
    "shape": "/",
    "size": 9,
    "solidity": 0.15,
    "fgcolor": theme.PAPER,
    "bgcolor": theme.tint(theme.PAPER, 0),
}
_SIZE_TICKS: dict[str, Any] = {
    "tickmode": "array",
    "tickvals": [30, 100, 300, 1000, 3000, 10_000],
    "tickformat": "d",
    "showgrid": False,
}


def regime_figure(scenario: Scenario, shift: float, n: int) -> Figure:
    """The regimes of the scenario's candidates, with a point at the chosen shift and n."""
    point = plot.points([shift], [n], theme.INK, size=14, hover=f"s = {shift:g}, n = {n:,}")
    layout = plot.plane(
        plot.axis("shift s", (-0.15, SHIFTS[-1] + 0.15), showgrid=False),
        plot.axis("samples n", (0.88 * SIZES[0], 1.14 * SIZES[-1]), log=True, **_SIZE_TICKS),
    )
    caption = (
        "There is no guarantee in the hatched part. The best candidate is itself τ or more behind "
        "the best linear model there."
    )
    data = [*_regions(scenario.scm, scenario.subsets), point]
    return Figure("The regime at each s and n", data, layout, caption=caption)


@lru_cache(maxsize=32)
def _regions(scm: SCM, subsets: tuple[Subset, ...]) -> list[Trace]:
    """A cell for each pair of the sliders' stops, so the point always lies in its own regime."""
    regimes = regime_map(scm, subsets, SHIFTS, SIZES)
    regions = [
        _cells(regimes.numbers == number, fill)
        for number, fill in _REGIME_FILLS.items()
        if (regimes.numbers == number).any()
    ]
    no_guarantee = _cells(~regimes.proviso_holds, _Fill("", theme.ALERT, 0))
    return [*regions, no_guarantee | {"fillpattern": _HATCHING}]


def _cells(marked: Mask, fill: _Fill) -> Trace:
    """The marked cells. Neighbours in a row are joined into one rectangle, to keep the trace small."""
    x_borders = _borders(np.array(SHIFTS))
    y_borders = np.exp(_borders(np.log(SIZES))).round(1)
    changes = np.diff(np.pad(marked.astype(int), ((0, 0), (1, 1))))
    rows, starts = np.nonzero(changes == 1)
    _, ends = np.nonzero(changes == -1)
    corners = x_borders[starts], y_borders[rows], x_borders[ends], y_borders[rows + 1]
    trace = plot.rectangles(*corners, fill.colour, name=fill.name, opacity=fill.opacity)
    return trace | {"x": trace["x"].ravel(), "y": trace["y"].ravel()}


def _borders(stops: Floats) -> Floats:
    """The points halfway between the stops, and half a step beyond the first and the last."""
    extended = np.pad(stops, 1, mode="reflect", reflect_type="odd")
    return (extended[1:] + extended[:-1]) / 2
