"""How monotone is the visitor's task in the benchmarks? Its violations and its moduli."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from paretoscope.core.advice.monotone import HeldOut, Quartiles, hold_out
from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.monotonicity import QUANTILE, Neighbourhood, quantile_moduli
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.digits import all_digits
from paretoscope.ui.scenes.monotonicity.modulus import (
    CLICK_HINT,
    OMEGA,
    REGION_COLOUR,
    front_points,
    k_axis,
    modulus_figure,
    plane_region,
    study_readouts,
    with_pair,
)
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from .shown import Shown, light, row_of, short_name
from .task import task_choice, task_scores

_MAX_DOTS = 300
_QUANTILE_STEPS = 25


def violations_frame(shown: Shown) -> Frame:
    held = _held_out(shown)
    panels: dict[str, Figure | Table] = {
        "list": _violations_table(held),
        "pairs": _violations_figure(held, shown.lit),
    }
    return _frame(shown, held, panels, _violations_headline(held))


def modulus_frame(shown: Shown) -> Frame:
    held, marked = _held_out(shown), shown.values["from"]
    lit = next(iter(row_of(held.comparison.names, shown.lit).tolist()), None)
    around = held.study.around(lit if marked is None else marked, shown.t)
    panels = {
        "space": _rivals_figure(held, around, shown.t, shown.t_stops[-1]),
        "modulus": _modulus(shown, held, around),
    }
    return _frame(shown, held, panels, _modulus_headline(held, around, shown.t))


def subsets_frame(shown: Shown) -> Frame:
    held = _held_out(shown)
    panels = _subset_figures(held, shown.t, shown.t_stops[-1])
    return _frame(shown, held, panels, _subsets_headline(held), with_subsets=True)


def violations_scene(workspace: Workspace) -> Scene:
    """The violations alone, for a lecture that has not come to the modulus yet."""

    def draw(values: Values, quick: bool) -> Frame:
        task = task_scores(workspace, values["column"])
        held = workspace.memo(
            ("held out", task.name), lambda: hold_out(workspace.comparison(), task)
        )
        return Frame(
            {"pairs": _violations_figure(held), "counts": _violations_by_size(held)},
            headline=_subsets_headline(held),
            notes=_notes(held, with_subsets=True),
        )

    return Scene("violations", [replace(task_choice(workspace), clears=())], draw)


def _held_out(shown: Shown) -> HeldOut:
    column, better = shown.values["column"], shown.values["better"]
    task = task_scores(shown.workspace, column, better)
    key = ("held out", column, better, shown.workspace.testing)
    return shown.exploration.cache.get(key, lambda: hold_out(shown.exploration.chosen, task))


def _frame(
    shown: Shown,
    held: HeldOut,
    panels: Mapping[str, Figure | Table],
    headline: str,
    *,
    with_subsets: bool = False,
) -> Frame:
    columns = [1.0] * len(panels)
    if shown.workspace.example_key == "digits":
        panels, columns = {**panels, "digits": all_digits(held.task.name)}, [*columns, 0.65]
    return Frame(
        panels,
        headline=headline,
        readouts=study_readouts(held.study, shown.t, lambda loss: plain(held.task.amount(loss))),
        notes=_notes(held, with_subsets=with_subsets),
        columns=columns,
    )


def _model_name(held: HeldOut, row: int, limit: int = 32) -> str:
    return short_name(held.comparison, row, limit)


def _notes(held: HeldOut, *, with_subsets: bool) -> list[str]:
    comparison, study = held.comparison, held.study
    notes = [
        f"This compares {count(len(comparison.names), 'model')} on "
        f"{count(len(comparison.benchmarks), 'benchmark')}, apart from the task. Noise in the scores "
        "can also cause violations."
    ]
    if held.is_thinned:
        notes.append("They are the best on average, of a table too large for all.")
    if study.upper.thinned:
        notes.append(
            f"The table is too large for every pair: {OMEGA} tries the target's best models and a "
            "sample of the others as rivals, so its true value may be higher."
        )
    if study.violations.thinned:
        sample = count(study.violations.n_models, "model")
        notes.append(f"Violations and the lower modulus are those of a sample of {sample}.")
    if with_subsets and held.subsets.thinned:
        notes.append(f"These curves use a sample of {count(held.subsets.n_models, 'model')}.")
    return notes


def _dots(held: HeldOut, places: Floats) -> list[Trace]:
    """Every model that there is room to draw, with its name."""
    front = held.study.front
    beaten, best = (plot.at_most(np.flatnonzero(rows), _MAX_DOTS) for rows in (~front, front))
    x, y = places[:, beaten]
    return [
        plot.points(x, y, theme.BEATEN, size=5, hover=[_model_name(held, row) for row in beaten]),
        front_points(places, best, size=7, hover=[_model_name(held, row) for row in best]),
    ]


def _thinning_note(held: HeldOut) -> str:
    n_front = int(held.study.front.sum())
    crowded = max(n_front, len(held.study.front) - n_front) > _MAX_DOTS
    return "Only some models are drawn." if crowded else ""


def _excess_axis(column: str, span: Iterable[float]) -> dict[str, Any]:
    return plot.axis(f"excess risk on {plain(column, 24)}", span)


# The view of the modulus.


def _modulus(shown: Shown, held: HeldOut, around: Neighbourhood) -> Figure:
    """Both moduli, each with a version that no single odd pair decides."""
    study, t_end = held.study, shown.t_stops[-1]
    span = _modulus_span(held, t_end)
    figure = modulus_figure(study, around, shown.t, t_end, span, diagonal=held.shares_unit)
    ts = np.linspace(0, t_end, _QUANTILE_STEPS)
    upper, lower = shown.exploration.cache.get(
        (held, "quantiles"), lambda: quantile_moduli(study.risks, study.target_risks, ts)
    )
    lines = [
        plot.line(
            ts,
            upper,
            theme.TARGET,
            name=f"{100 * QUANTILE:.0f}&#37; of pairs lose less",
            width=1.5,
            dash="dash",
        ),
        plot.line(
            ts,
            lower,
            theme.INK,
            name=f"{100 * QUANTILE:.0f}&#37; of leads gain more",
            width=1.3,
            dash="dot",
        ),
    ]
    return replace(figure, data=[*lines, *figure.data])


def _rivals_figure(held: HeldOut, around: Neighbourhood, t: float, t_end: float) -> Figure:
    """The marked model's rivals: on the benchmarks if there are two, and else by their lead."""
    study, pair = held.study, around.pair
    if len(held.comparison.benchmarks) == 2:
        title = "The models on the two benchmarks"
        places = (study.risks - study.risks.min(axis=0)).T
        spans = np.array([plot.padded(values) for values in places])
        region = plane_region(places[:, pair.model] - t, spans[:, 1])
        x_axis, y_axis = map(_excess_axis, held.comparison.benchmarks, spans)
    else:
        title = f"Every model, compared with {_model_name(held, pair.model)}"
        places = np.array([around.gaps, study.target_risks - study.target_risks.min()])
        low, high = plot.padded(places[1], 0.1)
        left, right = plot.padded([0, t_end, np.ptp(study.risks[study.front], axis=0).max()])
        region = plot.rectangles(left, low, t, high, REGION_COLOUR, opacity=0.1, edge=1)
        x_axis = plot.axis("largest lead on any benchmark", (left, right))
        y_axis = _excess_axis(held.task.name, (low, high))
    caption = f"Shaded models lead the marked one by at most t. {CLICK_HINT} {_thinning_note(held)}"
    traces, layout = [region, *_dots(held, places)], plot.plane(x_axis, y_axis)
    figure = Figure(title, traces, layout, caption=caption.rstrip(), click="from")
    names = [_model_name(held, row, 24) for row in (pair.model, pair.rival)]
    return with_pair(figure, places, study, around, names)


def _modulus_span(held: HeldOut, t_end: float) -> tuple[float, float]:
    """A vertical range that holds both moduli up to `t_end`, and the line ω̄ = t if it is drawn."""
    study = held.study
    last_lead = min(t_end, study.lower.leads.max(initial=0.0))
    diagonal_end = t_end if held.shares_unit else 0.0
    heights = np.r_[0, study.lower([0, last_lead]), study.upper(t_end), diagonal_end]
    return plot.padded(heights[np.isfinite(heights)], 0.12)


def _modulus_headline(held: HeldOut, around: Neighbourhood, t: float) -> str:
    pair, target = around.pair, plain(held.task.name, 40)
    within = plain(held.comparison.amount(t))
    is_worst = pair.model == held.study.attaining(t).model
    if pair.loss == 0:
        who = "No front model loses" if is_worst else f"{_model_name(held, pair.model)} never loses"
        return f"{who} on {target} to a model that is at most {within} better on every benchmark."
    model = coloured(_model_name(held, pair.model), theme.FRONT)
    loss = coloured(plain(held.task.amount(pair.loss)), theme.TARGET)
    opening = "In the worst case, " if is_worst else ""
    return (
        f"{opening}{model} trails <b>{_model_name(held, pair.rival)}</b> by at most {within} on every "
        f"benchmark, yet loses {loss} to it on {target}."
    )


# The view of the violations.


def _violations_headline(held: HeldOut) -> str:
    found, target = held.study.violations, plain(held.task.name, 40)
    if not found.comparable:
        return "No model is as good as another on every benchmark, so monotonicity says nothing."
    share = coloured(f"{number(100 * found.share, 2)}&#37;", theme.ALERT)
    how_many = f"{found.count:,} ({share})" if found.count else "none"
    return (
        f"In {count(found.comparable, 'pair')}, one model is at least as good on every benchmark. "
        f"In {how_many} of them, it is worse on {target}."
    )


def _violations_table(held: HeldOut) -> Table:
    found = held.study.violations
    rows = [
        (
            coloured(_model_name(held, pair.model, 50), theme.ALERT),
            _model_name(held, pair.rival, 50),
            plain(held.task.amount(pair.loss)),
        )
        for pair in found.worst
    ]
    return Table(
        f"The {len(rows)} worst violations" if found.count > len(rows) else "The violations",
        ("No worse on any benchmark", f"Better on {plain(held.task.name, 24)}", "By"),
        rows,
        caption="" if rows else "There are none.",
    )


def _violations_figure(held: HeldOut, lit: str | None = None) -> Figure:
    study = held.study
    behind = (study.risks - study.risks.min(axis=0)).mean(axis=1)
    places = np.array([behind, study.target_risks - study.target_risks.min()])
    pairs = np.array([(p.model, p.rival) for p in study.violations.worst], int).reshape(-1, 2)
    x, y = places[:, pairs]
    ring, labels = light(lit, held.comparison.names, *places)
    labels += [
        Label(places[0, row], places[1, row], _model_name(held, row, 24), theme.ALERT, "above")
        for row in list(dict.fromkeys(pairs[:, 0].tolist()))[:3]
        if held.comparison.names[row] != lit
    ]
    return Figure(
        "Each red line is one of the worst violations",
        [
            plot.segments(x, y, theme.tint(theme.ALERT, 0.4), width=1),
            *_dots(held, places),
            plot.points(x[:, 0], y[:, 0], theme.ALERT, size=8, symbol=theme.ALERT_SYMBOL),
            ring,
        ],
        plot.plane(
            plot.axis("mean benchmark excess risk", plot.padded(places[0])),
            _excess_axis(held.task.name, plot.padded(places[1])),
        ),
        labels=labels,
        caption=_thinning_note(held),
    )


# The view of more and more benchmarks.


def _subsets_headline(held: HeldOut) -> str:
    subsets = held.subsets
    first, last = (count(round(n), "violation") for n in subsets.violations.median[[0, -1]])
    if len(subsets.sizes) == 1:
        return f"The one other benchmark leaves {first}. Choose more benchmarks to see the count change."
    return (
        f"One benchmark typically leaves {first}, and all {subsets.sizes[-1]} leave "
        f"{coloured(last, theme.ALERT)}: adding a benchmark never adds one."
    )


def _band(sizes: Sequence[int], values: Quartiles, colour: str, dash: str = "solid") -> list[Trace]:
    return [
        plot.band(sizes, values.low, values.high, colour),
        plot.line(sizes, values.median, colour, dash=dash),
        plot.points(sizes, values.median, colour, hover=[number(v) for v in values.median]),
    ]


def _violations_by_size(held: HeldOut) -> Figure:
    subsets = held.subsets
    tried = "all subsets" if subsets.is_exhaustive else f"{len(subsets.moduli[0])} random subsets"
    return Figure(
        "Violations, as benchmarks are added",
        _band(subsets.sizes, subsets.violations, theme.ALERT),
        plot.plane(
            k_axis(subsets.sizes),
            plot.axis(
                "violations", plot.padded([0, subsets.violations.high.max()]), tickformat=",~r"
            ),
        ),
        caption=f"We tried {tried} of K benchmarks. The line is their median, and the band "
        "holds the middle half.",
    )


def _subset_figures(held: HeldOut, t: float, t_end: float) -> dict[str, Figure | Table]:
    subsets = held.subsets
    sizes, at_t, at_zero = subsets.sizes, subsets.modulus(t), subsets.modulus(0.0)
    top = subsets.modulus(t_end).high.max()
    return {
        "violations": _violations_by_size(held),
        "modulus": Figure(
            "The modulus, as benchmarks are added",
            [*_band(sizes, at_zero, theme.ALERT, "dot"), *_band(sizes, at_t, theme.TARGET)],
            plot.plane(
                k_axis(sizes), plot.axis("difference in target risk", plot.padded([0, top]))
            ),
            labels=[
                Label(sizes[-1], at_t.median[-1], f"{OMEGA}(t)", theme.TARGET, "above"),
                Label(sizes[-1], at_zero.median[-1], f"{OMEGA}(0)", theme.ALERT, "above"),
            ],
            caption="The modulus need not fall, because more benchmarks also put more models on the front.",
        ),
    }
