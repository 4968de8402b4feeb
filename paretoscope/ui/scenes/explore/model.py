"""Where does this model stand? Its figure is also where ranges of scores are marked."""

from typing import Any

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import Place, find_model, place_of
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import pareto_mask, top_by_mean
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Brush, Button, Figure, Frame, Table, Trace
from paretoscope.ui.markup import coloured, invitation, plain
from paretoscope.ui.scenes.common.table_figures import estimate_rings

from .shown import LIT, Shown, model_dots, short_name, words

_MAX_AXES = 20
_MAX_LINE_POINTS = 700
_MAX_BETTER = 8
_MAX_MATCHES = 2
_MAX_LISTED = 60


def model_frame(shown: Shown) -> Frame:
    everyone, text = shown.exploration.everyone, shown.values["model"]
    found = find_model(shown.exploration.table, text) if text else [_first_to_show(shown)]
    row, others = int(found[0]), found[1:]
    place = place_of(everyone, row, shown.exploration.is_chosen)
    is_exact = everyone.names[row] == text
    notes = [f"{count(len(found), 'model')} match your search."] * (
        len(others) > 0 and not is_exact
    )
    if not shown.exploration.is_chosen[row]:
        notes.append("It lies outside the marked ranges, and is compared with the models inside.")
    return Frame(
        {
            "lines": _lines(shown, row, place),
            "scores": _scores(everyone, row, place),
            "better": _better(everyone, row, place),
        },
        headline=_headline(everyone, row, place),
        buttons=[
            Button(f"Or {short_name(everyone, one)}", {"model": everyone.names[one]})
            for one in ([] if is_exact else others[:_MAX_MATCHES])
        ],
        notes=notes,
        grid=["lines scores", "lines better"],
        columns=(1.3, 1),
        rows=(1.7, 1),
    )


def _first_to_show(shown: Shown) -> int:
    """Until a model is chosen, the best beaten one shows what the picture can tell."""
    everyone, rows = shown.exploration.everyone, np.flatnonzero(shown.exploration.is_chosen)
    rows = rows if len(rows) else np.arange(len(everyone.names))
    best = rows[top_by_mean(everyone.risks[rows], _MAX_LISTED)]
    return int(best[pareto_mask(everyone.risks[best]).argmin()])


def _headline(comparison: Comparison, row: int, place: Place) -> str:
    name = coloured(short_name(comparison, row, 50), LIT)
    best = int(place.places.argmin())
    benchmark = plain(comparison.benchmarks[best], 30)
    strength = f"It is strongest on {benchmark}, in place {place.places[best]:,}."
    if len(place.better):
        who = coloured(count(len(place.better), "model"), theme.BETTER)
        if len(place.better) <= 2:
            who = listed(
                [coloured(short_name(comparison, one, 40), theme.BETTER) for one in place.better]
            )
        need = (
            f"more than {plain(comparison.amount(place.depth))}"
            if place.depth
            else "anything at all"
        )
        return (
            f"{name} is beaten all round by {who}. To reach the front it must gain {need} on "
            f"every benchmark, or enough on one. {strength}"
        )
    stay = ""
    if place.margin:
        margin = plain(comparison.amount(place.margin, up=False))
        stay = f", and would have to lose about {margin} on every benchmark to leave it"
    return f"{name} is {coloured('on the front', theme.FRONT)}{stay}. {strength}"


def _scores(comparison: Comparison, row: int, place: Place) -> Table:
    rows = []
    for k in np.argsort(place.places, kind="stable")[:_MAX_LISTED].tolist():
        name, score = comparison.benchmarks[k], comparison.scores[row, k]
        cells = [
            plain(name, 30),
            f"about {number(score)}" if comparison.is_estimated[row, k] else f"{score:.4g}",
            f"{place.places[k]:,}",
        ]
        if len(place.better):
            cells.append(f"over {plain(comparison.own_amount(name, place.gains[k]))}")
        rows.append(cells)
    header = ["Benchmark", "Score", "Place", "Gain needed here alone"][: len(rows[0])]
    caption = f"These are {len(rows)} of {len(place.places):,}." * (len(rows) < len(place.places))
    return Table("Its benchmarks, strongest first", header, rows, caption=caption)


def _better(comparison: Comparison, row: int, place: Place) -> Table:
    leads = (comparison.risks[row] - comparison.risks[place.better[:_MAX_LISTED]]).min(axis=1)
    rows = [
        (short_name(comparison, one, 40), plain(comparison.amount(lead, up=False)))
        for one, lead in zip(place.better, leads, strict=False)
    ]
    caption = f"It beats {count(place.n_worse, 'model')} all round."
    if len(rows) < len(place.better):
        caption = f"These are {len(rows)} of {len(place.better):,}. {caption}"
    if not rows:
        return Table("No model beats it all round", (), [], caption=caption)
    return Table("Who beats it all round", ("Model", "Its smallest lead"), rows, caption=caption)


def _lines(shown: Shown, row: int, place: Place) -> Figure:
    """A row for each benchmark and a line for each model. Further right is better."""
    everyone, is_chosen = shown.exploration.everyone, shown.exploration.is_chosen
    names = everyone.benchmarks
    if len(names) > _MAX_AXES:
        marked = [name for name, _, _ in shown.values["ranges"]]
        first = [
            name for name in dict.fromkeys([*marked, *shown.explorations.order]) if name in names
        ]
        names = tuple(name for name in names if name in first[:_MAX_AXES])
    columns, ys = [everyone.benchmarks.index(name) for name in names], np.arange(len(names))
    worst, best = np.transpose([shown.explorations.ends(name) for name in names])

    def across(scores: Floats) -> Floats:
        return np.clip((scores - worst) / np.where(best == worst, 1, best - worst), 0, 1)

    def bundle(rows: Indices, colour: str, **style: Any) -> Trace:
        return plot.segments(across(everyone.scores[rows][:, columns]), ys, colour, **style)

    def dots(rows: Indices, colour: str, size: float) -> Trace:
        scores = everyone.scores[rows][:, columns]
        details = [
            f"{plain(name, 40)}: {score:.5g}"
            for some in scores.tolist()
            for name, score in zip(names, some, strict=True)
        ]
        return model_dots(
            everyone,
            np.repeat(rows, len(ys)),
            across(scores).ravel(),
            np.tile(ys, len(rows)),
            colour,
            details,
            size=size,
        )

    most = _MAX_LINE_POINTS // len(names)
    front, beaten = _front_and_beaten(shown, most)
    outside = plot.at_most(np.flatnonzero(~is_chosen), most // 2)
    better, chosen = place.better[:_MAX_BETTER], np.array([row])
    marks = [
        (names.index(name), np.array(ends))
        for name, *ends in shown.values["ranges"]
        if name in names
    ]
    at = np.array([k for k, _ in marks])
    ends = np.array(
        [
            (np.clip(ends, *sorted((worst[k], best[k]))) - worst[k]) / (best[k] - worst[k] or 1)
            for k, ends in marks
        ]
    ).reshape(-1, 2)
    is_estimated = everyone.is_estimated[row, columns]
    traces = [
        plot.segments([0, 1], np.c_[ys, ys], theme.MUTED, width=1),
        bundle(outside, theme.tint(theme.BEATEN, 0.15), width=1),
        bundle(beaten, theme.tint(theme.BEATEN, 0.55), name="beaten", width=1),
        bundle(front, theme.tint(theme.FRONT, 0.45), name="on the front", width=1),
        plot.rectangles(
            ends[:, 0], at - 0.22, ends[:, 1], at + 0.22, theme.TARGET, opacity=0.2, edge=1.5
        ),
        bundle(better, theme.BETTER, name="beats it all round" if len(better) else "", width=2),
        bundle(chosen, LIT, name=short_name(everyone, row, 32), width=4),
        dots(beaten[: most // 2], theme.BEATEN, 4),
        dots(front[: most // 2], theme.FRONT, 4),
        dots(better, theme.BETTER, 7),
        dots(chosen, LIT, 11),
        estimate_rings(across(everyone.scores[row, columns])[is_estimated], ys[is_estimated], 18)
        | ({} if is_estimated.any() else {"name": ""}),
        words(
            np.full(len(ys), -0.02), ys, [number(one) for one in worst], "middle left", theme.MUTED
        ),
        words(
            np.full(len(ys), 1.02), ys, [number(one) for one in best], "middle right", theme.MUTED
        ),
    ]
    bare: dict[str, Any] = {**plot.NO_TICKS, "showgrid": False, "fixedrange": True}
    ticks: dict[str, Any] = {
        "showticklabels": True,
        "tickvals": ys,
        "ticktext": [plain(name, 18) for name in names],
        "automargin": True,
        "ticklabelstandoff": 22,
    }
    caption = "One line a model. " + invitation(
        "Click one to choose it. Drag along a row to keep only that range, in every picture."
    )
    if len(names) < len(everyone.benchmarks):
        caption += f" {len(names)} of the {len(everyone.benchmarks):,} benchmarks are drawn."
    if len(front) + len(beaten) < is_chosen.sum():
        caption += " Only some models are drawn."
    return Figure(
        "Every model on every benchmark",
        traces,
        plot.plane(
            plot.axis("better →", (-0.06, 1.06), **bare),
            plot.axis("", (len(ys) - 0.6, -0.4), **(bare | ticks)),
            margin={"r": 34, "b": 24},
            dragmode=False,
        ),
        caption=caption,
        click="model",
        brush=Brush("ranges", list(zip(names, worst.tolist(), best.tolist(), strict=True))),
    )


def _front_and_beaten(shown: Shown, most: int) -> tuple[Indices, Indices]:
    """Rows of `everyone`, up to `most` in all: the best on average, whose front needs no other rows."""
    risks, rows = shown.exploration.everyone.risks, np.flatnonzero(shown.exploration.is_chosen)
    if not len(rows):
        return rows, rows
    best = rows[top_by_mean(risks[rows], most)]
    is_front = pareto_mask(risks[best])
    return best[is_front], best[~is_front]
