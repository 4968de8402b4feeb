"""Models with one of them ringed, as a smooth front and a table both show and describe them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.tradeoffs import Relations, is_proper, relations
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured, invitation, plain
from paretoscope.ui.settings import Values

_MAX_RATIO = 300
"""Larger gain-to-loss ratios are neither written out nor drawn to scale."""

# Each band of gain-to-loss ratios has a name, and the largest ratio in it.
_BANDS = {"ratio up to 2": 2.0, "2 to 5": 5.0, "5 to 20": 20.0, "over 20": np.inf}


@dataclass(frozen=True, eq=False)
class Models:
    """What the figures need of a family's models or of a table's.

    `front` and `beaten` are the rows to draw, and `ratios` belong to `front`.
    """

    risks: Floats
    front: Indices
    beaten: Indices
    ratios: Floats
    front_size: int
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Selection:
    """The models, with the user's gain-to-loss limit and the row that was clicked."""

    models: Models
    limit: float
    picked: int
    related: Relations

    @property
    def proper(self) -> Mask:
        """Which of the drawn front models are proper trade-offs."""
        return is_proper(self.models.ratios, self.limit)


def select(models: Models, limit: float, picked: int | None) -> Selection:
    """Until a model is clicked, a dominated one near the middle stands in for the click."""
    if picked is None or picked >= len(models.risks):
        rows = models.beaten if len(models.beaten) else models.front
        centre = np.quantile(models.risks[rows], 0.42, axis=0)
        distances = np.abs(models.risks[rows] - centre).max(axis=1)
        picked = int(rows[distances.argmin()])
    return Selection(models, limit, picked, relations(models.risks, picked))


def selection_frame(
    selection: Selection,
    panels: Mapping[str, Figure],
    proper_share: float,
    values: Values,
    key: str = "model",
) -> Frame:
    """The `panels`, with words about the front and the model that the setting `key` rings."""
    models = selection.models
    return Frame(
        panels,
        headline=_headline(selection),
        readouts=_readouts(models, proper_share),
        notes=_notes(models, is_drawn_front=values.get("front") == "drawn"),
        stops={key: sorted([*models.front.tolist(), *models.beaten.tolist()])},
        follow={} if selection.picked == values[key] else {key: selection.picked},
        columns=(1, 1.4, 1)[: len(panels)],
    )


def ratio_text(ratio: float) -> str:
    return f"over {_MAX_RATIO}" if ratio > _MAX_RATIO else number(ratio, 2)


def _headline(selection: Selection) -> str:
    better, worse = int(selection.related.better.sum()), int(selection.related.worse.sum())
    names = selection.models.names
    name = f"<b>{plain(names[selection.picked], 50) if names else 'The ringed model'}</b>"
    if better:
        return (
            f"{name} is dominated by {coloured(count(better, 'model'), theme.BETTER)}, so it is not "
            f"on the front. It dominates {coloured(count(worse, 'model'), theme.ALERT)}."
        )
    opening = f"{name} is {coloured('on the front', theme.FRONT)}."
    # A large front is thinned, and only the drawn models have a ratio.
    ratios = selection.models.ratios[selection.models.front == selection.picked]
    if not ratios.any():
        return opening
    ratio = float(ratios[0])
    verdict = "a proper" if is_proper(ratios, selection.limit)[0] else "an improper"
    return (
        f"{opening} A move to another model can gain {ratio_text(ratio)} times what it loses, so "
        f"with a limit of {selection.limit:g} it is <b>{verdict} trade-off</b>."
    )


def _readouts(models: Models, proper_share: float) -> list[Readout]:
    is_surface = models.risks.shape[1] > 2 and not models.names
    total = f"of {count(len(models.risks), 'model')}"
    return [
        Readout("On the front", f"{models.front_size:,}", total, theme.FRONT),
        Readout(
            "Proper trade-offs",
            f"{proper_share:.0%}",
            "of the front's area" if is_surface else "of the front's models",
            theme.FRONT,
        ),
        Readout(
            "Lowest gain-to-loss ratio",
            ratio_text(models.ratios.min()) if models.ratios.any() else "none",
            "on the front",
            theme.FRONT,
        ),
    ]


def _notes(models: Models, *, is_drawn_front: bool) -> list[str]:
    notes = []
    if is_drawn_front:
        notes.append(
            invitation(
                "Drag the three squares to reshape the front. The next pages keep it under “All controls”."
            )
        )
    if not models.ratios.any():
        notes.append("The front is a single point, so there is nothing to trade off.")
    elif models.risks.shape[1] > 2:
        notes.append("Dominance counts all benchmarks, including any that a figure does not show.")
    if len(models.front) + len(models.beaten) < len(models.risks):
        notes.append(
            f"Only some models are drawn, and the share of proper ones is from {len(models.front):,} "
            f"of the front's {models.front_size:,}."
        )
    return notes


def model_traces(
    selection: Selection, x: Floats, y: Floats, *, legend: Literal["relations", "ratios", ""] = ""
) -> list[Trace]:
    """Every model at (x, y). The legend explains either the relations or the ratios."""
    models, better, worse = selection.models, selection.related.better, selection.related.worse

    def dots(rows: Indices, colour: str, name: str = "", **style: Any) -> Trace:
        hover = [plain(models.names[row], 60) if models.names else f"model {row}" for row in rows]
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
    ratios = selection.models.ratios.clip(floor * 1.1, _MAX_RATIO)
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
            axis, plot.axis("gain-to-loss ratio", (floor, _MAX_RATIO * 1.3), log=True, dtick=1)
        ),
        labels=[
            Label(
                left + 0.62 * (right - left), selection.limit, "○ improper", theme.MUTED, "above"
            ),
            Label(left + 0.15 * (right - left), selection.limit, "● proper", theme.FRONT, "below"),
        ],
        caption=f"Ratios over {_MAX_RATIO} are drawn at the top.",
        click="model",
    )
