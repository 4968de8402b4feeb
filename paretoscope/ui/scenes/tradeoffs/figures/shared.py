"""The parts of the figures that are the same for a smooth front and for a table."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.tradeoffs.selection import Selection
from paretoscope.ui.scenes.tradeoffs.words import MAX_RATIO, ratio_text

# Each band of gain-to-loss ratios has a name, and the largest ratio in it.
_BANDS = {"ratio up to 2": 2.0, "2 to 5": 5.0, "5 to 20": 20.0, "over 20": np.inf}


def model_traces(
    selection: Selection,
    x: Floats,
    y: Floats,
    *,
    legend: Literal["relations", "ratios"] | None = None,
) -> list[Trace]:
    """Every model at (x, y). The legend explains either the relations or the ratios."""
    models, better, worse = selection.models, selection.related.better, selection.related.worse

    def dots(rows: Indices, colour: str, name: str = "", **style: Any) -> Trace:
        hover = (
            [plain(models.names[row], 60) for row in rows]
            if models.names
            else [f"model {row}" for row in rows]
        )
        return plot.points(
            x[rows], y[rows], colour, name=name, hover=hover, customdata=rows, **style
        )

    beaten, front = models.beaten, models.front
    drawn = np.r_[front, beaten]
    worse_name = "it dominates these" if legend == "relations" else ""
    better_name = "these dominate it" if legend == "relations" else ""
    traces = [
        dots(beaten[~(better | worse)[beaten]], theme.BEATEN, size=5),
        dots(beaten[worse[beaten]], theme.ALERT, worse_name, size=5, symbol="x"),
    ]
    bands = np.searchsorted(list(_BANDS.values()), models.ratios * (1 - 1e-9))
    for band, (band_name, colour) in enumerate(zip(_BANDS, theme.RATIOS, strict=True)):
        in_band = bands == band
        name = band_name if legend == "ratios" else ""
        traces.append(
            dots(front[in_band], colour, name, size=8, symbol=_symbols(selection.proper[in_band]))
        )
    traces.append(
        dots(drawn[better[drawn]], theme.BETTER, better_name, size=7, symbol="triangle-down")
    )
    traces.append(dots(np.array([selection.picked]), theme.INK, size=16, symbol="circle-open"))
    return traces


def _symbols(is_proper: Mask) -> list[str]:
    return np.where(is_proper, "circle", "circle-open").tolist()


def picked_label(selection: Selection, x: Floats, y: Floats) -> Label:
    names, row = selection.models.names, selection.picked
    name = plain(names[row], 24) if names else "ringed model"
    return Label(x[row], y[row], name, side="above")


def quadrants(x: float, y: float, best: Sequence[float], worst: Sequence[float]) -> list[Trace]:
    """Shade what dominates the point (x, y) and what it dominates, out to the corners given."""
    return [
        plot.rectangles(x, y, best[0], best[1], theme.BETTER, opacity=0.12),
        plot.rectangles(x, y, worst[0], worst[1], theme.ALERT, opacity=0.07),
    ]


def ratio_figure(selection: Selection, places: Floats, axis: dict[str, Any]) -> Figure:
    """The gain-to-loss ratio of each front model, at `places` along `axis`, against the limit."""
    left, right = axis["range"]
    floor = 0.1 if selection.models.names else 0.8
    ratios = selection.models.ratios.clip(floor * 1.1, MAX_RATIO)
    return Figure(
        "How much a move can gain for each point it loses",
        [
            plot.rectangles(left, floor, right, selection.limit, theme.FRONT, opacity=0.1),
            plot.line([left, right], [selection.limit] * 2, theme.INK, width=1.5, dash="dash"),
            plot.points(
                places,
                ratios,
                theme.FRONT,
                symbol=_symbols(selection.proper),
                hover=[f"ratio {ratio_text(ratio)}" for ratio in selection.models.ratios],
                customdata=selection.models.front,
            ),
        ],
        plot.plane(
            axis, plot.axis("gain-to-loss ratio", (floor, MAX_RATIO * 1.3), log=True, dtick=1)
        ),
        labels=[
            Label(
                left + 0.62 * (right - left), selection.limit, "○ improper", theme.MUTED, "above"
            ),
            Label(left + 0.15 * (right - left), selection.limit, "● proper", theme.FRONT, "below"),
        ],
        caption=f"Ratios over {MAX_RATIO} are drawn at the top.",
        click="model",
    )
