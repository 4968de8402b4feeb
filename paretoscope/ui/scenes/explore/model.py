"""Where does this model stand? Its figure is also where ranges of scores are marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import Place, place_of
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.dominance import pareto_mask, top_by_mean
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Brush, Button, Figure, Frame, Table, Trace
from paretoscope.ui.markup import coloured, invitation, plain
from paretoscope.ui.scenes.common.table_figures import estimate_rings

from .shown import LIT, Shown, model_dots, sentences, short_name, some_of, words

_MAX_AXES = 20
_MAX_LINE_POINTS = 700
_MAX_BETTER = 8
_MAX_MATCHES = 2
_MAX_LISTED = 60


def model_frame(shown: Shown) -> Frame:
    everyone, text = shown.exploration.everyone, shown.values["model"]
    found = shown.matches if text else [_first_to_show(shown)]
    row, others = int(found[0]), found[1:]
    place = place_of(everyone, row, shown.exploration.is_chosen)
    is_exact = everyone.names[row] == text
    notes = []
    if not text:
        notes.append(
            invitation("This model is only an example. Search for your own, or click its line.")
        )
    elif len(others) and not is_exact:
        notes.append(f"{count(len(found), 'model')} match your search.")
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
    benchmark, has = (
        plain(comparison.benchmarks[best], 30),
        "shares" if place.is_tied[best] else "has",
    )
    strength = (
        f"It is strongest on {benchmark}, "
        f"where it {has} place {place.places[best]:,} of {place.n_models:,}."
    )
    if len(place.better):
        who = coloured(count(len(place.better), "model"), theme.BETTER)
        if len(place.better) <= 2:
            who = listed(
                [coloured(short_name(comparison, one, 40), theme.BETTER) for one in place.better]
            )
        return f"{name} is beaten all round by {who}. {_way_to_front(comparison, row, place)} {strength}"
    stay = ""
    if place.margin:
        margin = plain(comparison.amount(place.margin, up=False))
        stay = f", and stays there unless a score of its own falls by about {margin} or more"
    return f"{name} is {coloured('on the front', theme.FRONT)}{stay}. {strength}"


def _way_to_front(comparison: Comparison, row: int, place: Place) -> str:
    """The least gain on one benchmark, and the gain on all of them if that is less."""
    gaps = (comparison.risks[row] - comparison.risks[place.better]).max(axis=0)
    easiest = int(gaps.argmin())
    name, gain = comparison.benchmarks[easiest], place.gains[easiest]
    way = f"{_gain(comparison.own_amount(name, gain), gain)} on {plain(name, 30)}"
    if place.depth < gaps[easiest]:
        amount = describe.amounts.gap(comparison, place.depth, of="the range")
        way += f", or with {_gain(amount, place.depth)} on every benchmark"
    return f"It would reach the front with {way}."


def _gain(amount: str, size: float) -> str:
    return f"a gain of over {plain(amount)}" if size else "any gain"


def _scores(comparison: Comparison, row: int, place: Place) -> Table:
    rows = []
    for k in np.argsort(place.places, kind="stable")[:_MAX_LISTED].tolist():
        name, score = comparison.benchmarks[k], comparison.scores[row, k]
        cells = [
            plain(name, 30),
            f"about {number(score)}" if comparison.is_estimated[row, k] else number(score, 4),
            f"{place.places[k]:,}, shared" if place.is_tied[k] else f"{place.places[k]:,}",
        ]
        if len(place.better):
            gain = place.gains[k]
            cells.append(f"over {plain(comparison.own_amount(name, gain))}" if gain else "any")
        rows.append(cells)
    header = ["Benchmark", "Score", "Place", "Gain here to reach the front"][: len(rows[0])]
    caption = some_of(len(rows), len(place.places), "benchmarks")
    return Table("Its benchmarks, strongest first", header, rows, caption=caption)


def _better(comparison: Comparison, row: int, place: Place) -> Table:
    leads = (comparison.risks[row] - comparison.risks[place.better[:_MAX_LISTED]]).min(axis=1)
    rows = [
        (
            short_name(comparison, one, 40),
            plain(comparison.amount(lead, up=False)) if lead else "a tie",
        )
        for one, lead in zip(place.better, leads, strict=False)
    ]
    worse = count(place.n_worse, "model") if place.n_worse else "no model"
    caption = sentences(
        some_of(len(rows), len(place.better), "models"), f"It beats {worse} all round."
    )
    if not rows:
        return Table("No model beats it all round", (), [], caption=caption)
    return Table("Who beats it all round", ("Model", "Its smallest lead"), rows, caption=caption)


def _lines(shown: Shown, row: int, place: Place) -> Figure:
    """A row for each benchmark and a line for each model. Further right is better."""
    everyone, is_chosen = shown.exploration.everyone, shown.exploration.is_chosen
    names = _benchmarks_to_draw(shown)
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
    is_estimated = everyone.is_estimated[row, columns]
    traces = [
        plot.segments([0, 1], np.c_[ys, ys], theme.MUTED, width=1),
        bundle(outside, theme.tint(theme.BEATEN, 0.15), width=1),
        bundle(beaten, theme.tint(theme.BEATEN, 0.55), name="beaten", width=1),
        bundle(front, theme.tint(theme.FRONT, 0.45), name="on the front", width=1),
        _marked_ranges(shown, names),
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
    caption = sentences(
        "One line a model.",
        invitation(
            "Click one to choose it. Drag along a row to keep only that range, in every picture."
        ),
        some_of(len(names), len(everyone.benchmarks), "benchmarks"),
        some_of(len(front) + len(beaten), int(is_chosen.sum()), "models"),
    )
    return Figure(
        "Every model on every benchmark",
        traces,
        _lines_layout(names),
        caption=caption,
        click="model",
        brush=Brush("ranges", list(zip(names, worst.tolist(), best.tolist(), strict=True))),
    )


def _benchmarks_to_draw(shown: Shown) -> Sequence[str]:
    """Of too many, those with a marked range and those that add most, in the table's order."""
    names = shown.exploration.everyone.benchmarks
    if len(names) <= _MAX_AXES:
        return names
    marked = [name for name, _, _ in shown.values["ranges"]]
    first = [name for name in dict.fromkeys([*marked, *shown.explorations.order]) if name in names]
    return [name for name in names if name in first[:_MAX_AXES]]


def _marked_ranges(shown: Shown, names: Sequence[str]) -> Trace:
    """A box over each marked range, on the row of its benchmark among `names`."""
    boxes = []
    for name, *ends in shown.values["ranges"]:
        if name in names:
            worst, best = shown.explorations.ends(name)
            left, right = (np.clip(ends, min(worst, best), max(worst, best)) - worst) / (
                best - worst or 1
            )
            boxes.append((left, names.index(name) - 0.22, right, names.index(name) + 0.22))
    left, top, right, bottom = np.reshape(boxes, (-1, 4)).T
    return plot.rectangles(left, top, right, bottom, theme.TARGET, opacity=0.2, edge=1.5)


def _lines_layout(names: Sequence[str]) -> dict[str, Any]:
    bare: dict[str, Any] = {**plot.NO_TICKS, "showgrid": False, "fixedrange": True}
    ticks: dict[str, Any] = {
        "showticklabels": True,
        "tickvals": np.arange(len(names)),
        "ticktext": [plain(name, 20) for name in names],
        "automargin": True,
        "ticklabelstandoff": 34,
    }
    return plot.plane(
        plot.axis("better →", (-0.06, 1.06), **bare),
        plot.axis("", (len(names) - 0.6, -0.4), **(bare | ticks)),
        margin={"r": 34, "b": 24},
        dragmode=False,
    )


def _front_and_beaten(shown: Shown, most: int) -> tuple[Indices, Indices]:
    """Rows of `everyone`, up to `most` in all: the best on average, whose front needs no other rows."""
    risks, rows = shown.exploration.everyone.risks, np.flatnonzero(shown.exploration.is_chosen)
    if not len(rows):
        return rows, rows
    best = rows[top_by_mean(risks[rows], most)]
    is_front = pareto_mask(risks[best])
    return best[is_front], best[~is_front]
