"""A list of models to try as a frame: the answer, the list, and two pictures."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paretoscope.core import Recommendation
from paretoscope.core.advice import describe
from paretoscope.core.advice.costs import cost_against_quality
from paretoscope.core.arrays import Indices
from paretoscope.core.defaults import DEFAULT_SIZE
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import (
    TablePictures,
    estimate_rings,
    member_glyph,
    member_symbol,
    t_stops,
)

_MAX_ROWS = 40
_MAX_POINTS = 400
_MAX_LABELS = 6
# Costs that span more than this factor get a logarithmic axis.
_LOG_SPAN = 20


def list_frame(
    result: Recommendation,
    *,
    pictures: TablePictures | None = None,
    axes: Sequence[str] = (),
    cost: str | None = None,
    with_bound: bool = True,
) -> Frame:
    """`axes` are two or three benchmarks to draw in place of all, and `cost` a cost column."""
    front = _front(pictures or TablePictures(result.comparison), result, axes)
    curve = _beside_the_list(result, cost)
    advice, bound = map(plain, describe.recommendation.answer(result, with_bound=with_bound))
    radius = plain(describe.radius.statement(result))
    notes = describe.recommendation.limits(result, with_bound=with_bound)
    notes += describe.comparison.choice_notes(result.comparison)
    return Frame(
        {"list": _table(result, cost), "front": front, **({"curve": curve} if curve else {})},
        headline=f"{coloured(advice, theme.COVER)} {bound} <i>{radius}</i>",
        notes=list(map(plain, notes)),
        grid=("list front", "curve front") if curve else (),
        columns=(1, 1),
        rows=(0, 1) if curve else (),
    )


def _table(result: Recommendation, cost: str | None) -> Table:
    names = result.models[:_MAX_ROWS]
    costs = describe.recommendation.main_costs(result.comparison, cost)
    columns = describe.recommendation.table(result, _MAX_ROWS, costs)
    caption = []
    if result.comparison.is_estimated[result.indices[:_MAX_ROWS]].any():
        caption.append("≈ includes estimated scores.")
    if more := len(result.indices) - len(names):
        caption.append(f"And {more:,} more: the download has them all.")
    if others := [name for name in result.comparison.cost_columns if name not in costs]:
        caption.append(f"The download also has {plain(listed(others, limit=3))}.")
    return Table(
        "Your list, in the order to try",
        ["Model", *(plain(header, 40) for header, _ in columns)],
        [
            [
                coloured(f"{member_glyph(place)}&nbsp;", theme.COVER) + f"<b>{plain(name, 70)}</b>",
                *(plain(texts[place]) for _, texts in columns),
            ]
            for place, name in enumerate(names)
        ],
        caption=" ".join(caption),
    )


def _beside_the_list(result: Recommendation, cost: str | None) -> Figure | None:
    if result.is_about_radius:
        return _size_curve(result)
    if len(result.costs.columns):
        return _cost_figure(result, cost or result.costs.columns[0])
    return _hidden_losses(result) if result.hidden.losses else None


def _front(pictures: TablePictures, result: Recommendation, axes: Sequence[str]) -> Figure:
    names = pictures.comparison.benchmarks
    if len(names) == 1:
        return pictures.ranking(result)
    columns = [0, 1] if len(names) == 2 else [names.index(name) for name in axes]
    if len(columns) == 3:
        return pictures.space(result, columns)
    return pictures.scatter(result, *columns) if columns else pictures.parallel(result)


def _cost_figure(result: Recommendation, column: str) -> Figure:
    """Every model's quality against one cost, with the best that each cost buys."""
    comparison = result.comparison
    found = cost_against_quality(comparison, column)
    costs, quality = found.costs, found.quality
    is_estimated = np.count_nonzero(comparison.is_estimated, axis=1) > 0

    def models(rows: Indices, colour: str, **style: Any) -> Trace:
        hover = [
            f"<b>{plain(comparison.names[row], 90)}</b><br>{plain(column, 40)}: {number(costs[row])}"
            f"<br>mean: {number(quality[row])}{' (partly estimated)' if is_estimated[row] else ''}"
            for row in rows.tolist()
        ]
        return plot.points(costs[rows], quality[rows], colour, hover=hover, **style)

    drawn, best = plot.at_most(found.known, _MAX_POINTS), plot.at_most(found.best, _MAX_POINTS)
    places = np.flatnonzero(np.isfinite(costs[result.indices]))[:_MAX_POINTS]
    members = result.indices[places]
    name = f"the best for its {'speed' if column in comparison.speeds else 'cost'}"
    traces = [
        plot.line(costs[best], quality[best], theme.FRONT, name=name, width=1.5, shape="hv"),
        models(drawn, theme.BEATEN, size=5),
        models(best, theme.FRONT, size=6),
        models(members, theme.COVER, size=12, symbol=[member_symbol(at) for at in places]),
    ]
    if is_estimated.any():
        rows = np.union1d(drawn, members)
        rows = rows[is_estimated[rows]]
        traces.append(estimate_rings(costs[rows], quality[rows], 10) | {"name": "partly estimated"})
    known = costs[found.known] if len(found.known) else np.array([1.0])
    is_log = known.min() > 0 and known.max() > _LOG_SPAN * known.min()
    span = np.exp(plot.padded(np.log(known))) if is_log else plot.padded(known)
    unknown = len(costs) - len(found.known)
    return Figure(
        f"Quality against {plain(column, 40)}",
        traces,
        plot.plane(
            plot.axis(plain(column, 40), span, log=is_log),
            plot.axis("mean", plot.padded(quality, 0.12)),
        ),
        caption=f"Not drawn, for lack of this figure: {count(unknown, 'model')}."
        if unknown
        else "",
    )


def _hidden_losses(result: Recommendation) -> Figure:
    """What such a list lost on each hidden benchmark, and the bound that follows."""
    comparison = result.comparison
    factor, unit = describe.amounts.loss_axis(comparison)
    names = sorted(result.hidden.losses, key=result.hidden.losses.__getitem__)
    losses = [result.hidden.losses[name] for name in names]
    places, heights = np.arange(len(names)), factor * np.array(losses)
    hover = [
        plain(f"{name}: {describe.amounts.loss(comparison, loss)}")
        for name, loss in zip(names, losses, strict=True)
    ]
    bound, ends = factor * (result.loss_bound or 0), (-0.6, len(names) - 0.4)
    top = heights.max() or factor * comparison.usual_span / 10 or 1.0
    worst = [at for at in places[::-1][:_MAX_LABELS] if heights[at] > 0]
    return Figure(
        "What such a list lost on a benchmark that it had not seen",
        [
            plot.line(ends, [bound, bound], theme.MUTED, width=1.5, dash="dash"),
            plot.points(places, heights, theme.COVER, size=9, hover=hover),
        ],
        plot.plane(
            plot.axis("each hidden benchmark", ends, showgrid=False, **plot.NO_TICKS),
            plot.axis(plain(unit), (-0.1 * top, 1.25 * top)),
            margin={"b": 26},
        ),
        labels=[
            Label(ends[0], bound, "the bound", theme.MUTED, "above"),
            *(Label(at, heights[at], plain(names[at], 20), theme.COVER, "left") for at in worst),
        ],
    )


def _size_curve(result: Recommendation) -> Figure:
    """The fewest models that reach each tolerance."""
    comparison = result.comparison
    curve, t_end = comparison.solver.curve(), t_stops(comparison)[-1]
    radii, sizes = np.append(curve.radii[::-1], t_end), np.append(curve.sizes[::-1], 1)
    t, size = min(result.radius if result.t is None else result.t, t_end), len(result.indices)
    hover = [
        f"{count(int(n), 'model')}: t = {number(r)}" for n, r in zip(sizes, radii, strict=True)
    ]
    top = max(int(sizes[0]), min(len(comparison.names), 2 * DEFAULT_SIZE))
    is_proved = bool(curve.is_optimal.all())
    ticks = [
        n
        for n in (1, 2, 5, 10, 20, 50, 200, 1000, 10**4, 10**5)
        if top <= 300 or n not in (2, 10, 50)
    ]
    return Figure(
        "Fewest models for each t"
        if is_proved
        else "Fewest models found for each t (not all proved)",
        [
            plot.line(radii, sizes, theme.FRONT, shape="hv", hover=[*hover[:-1], "1 model"]),
            plot.points([t], [size], theme.COVER, size=13, hover="your list"),
        ],
        plot.plane(
            plot.axis(plain(comparison.unit_sentence), (-0.02 * t_end, t_end * 1.02)),
            plot.axis("models", (0.75, top * 2.2), log=True, tickmode="array", tickvals=ticks),
        ),
        labels=[Label(t, size, "your list", theme.COVER, "above")],
    )
