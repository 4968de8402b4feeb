"""The views of /rates that simulate the learners: against n, at the floor, against w and against K."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.learning.simulation import ZERO_EXCESS, ExcessCurve, ExcessSeries
from paretoscope.core.pareto.learning.tasks import COVER_LEARNERS, LEARNERS_WITHOUT_DATA, candidates
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.fronts import handles, risk_plane, shape_of
from paretoscope.ui.settings import Values

from .learners import (
    LEARNER_STYLES,
    NS,
    VERBS,
    Setup,
    SmoothFront,
    Source,
    series_across,
    series_at,
)

_FLOOR_LEARNERS = ("pareto", "all", "adaptive")
_MAX_READOUTS = 4
_COLUMNS = (1, 2.2)

_SPAN = (2e-4, 0.5)
# The Pareto cover is drawn last, so that it lies on top.
_DRAWING_ORDER = ("euclidean", "simplex", "pareto")
_MAX_DRAWN = 300

_FLOOR_NOTE = "Adaptive ERM also tries the √n models that lie closest behind the front."
# Where a curve levels off above this share of the goal, a slight change in height moves the crossing far.
_NEAR_GOAL = 0.75
_NONE_CHOSEN = "Switch on a learner to see how its excess risk falls."
_BY_N_TITLE = "Excess risk against the number of samples"
_PARETO = LEARNER_STYLES["pareto"].markup


def _setup(values: Values, table: Source | None) -> Setup:
    if table:
        setup = Setup(table, len(table.benchmarks), t=values["t"])
    else:
        shape = shape_of(values)
        # The number of benchmarks stays out of the source, so that all K share the view against K.
        front = SmoothFront(replace(shape, n_risks=2))
        setup = Setup(front, shape.n_risks, c=values["c"], t=values["t"])
    # A mean does not depend on w, so all values of w share its simulations.
    return (
        replace(setup, is_mean=True)
        if values["targets"] == "mean"
        else replace(setup, w=values["w"])
    )


def prepare_curves(values: Values, table: Source | None = None) -> Iterator[float]:
    """Run the simulations that the chosen view needs, yielding the share done after each."""
    setup = _setup(values, table)
    view, at_n = values["view"], (values["n"],)
    runs: list[tuple[Setup, tuple[int, ...]]] = [(setup, at_n)]
    if view == "w":
        runs += [(variant, at_n) for variant in setup.by_weight().values()]
    elif view == "K":
        runs += [(variant, at_n) for variant in setup.by_risk_count().values()]
    else:
        runs.append((setup, NS))
    learners = _FLOOR_LEARNERS if view == "floor" else values["learners"]
    jobs = [(variant, learner, ns) for learner in learners for variant, ns in runs]
    for done, (variant, learner, ns) in enumerate(jobs, start=1):
        variant.curve(learner, ns, quick=False)
        yield done / len(jobs)


# Against the number of samples.


def draw_by_n(values: Values, quick: bool, table: Source | None = None) -> Frame:
    setup = _setup(values, table)
    learners, n, goal = values["learners"], values["n"], values["goal"]
    runs = {learner: setup.curve(learner, NS, quick) for learner in learners}
    series = {learner: setup.series(learner, quick) for learner in learners}
    figure = _excess_figure(
        _BY_N_TITLE,
        series,
        _n_axis(),
        at=n,
        label_at=(7, 4, 1, 11, 7, 13),
        level=Label(NS[-2], goal, f"goal {number(goal)}", theme.TARGET, "above"),
        marks=[_goal_marker(learner, run, goal) for learner, run in runs.items()],
    )
    now = {learner: series_at(setup, learner, n, quick) for learner in learners}
    more = _goal_notes(setup, runs, goal, unlisted=learners[_MAX_READOUTS:])
    return Frame(
        {"front": _front_figure(setup, learners, handles(values)), "excess": figure},
        headline=_samples_headline(now, series, setup),
        readouts=[
            _goal_readout(learner, runs, series, goal) for learner in learners[:_MAX_READOUTS]
        ],
        notes=[_note(setup, series, *more)],
        columns=_COLUMNS,
    )


def _samples_headline(
    now: Mapping[str, ExcessSeries], series: Mapping[str, ExcessSeries], setup: Setup
) -> str:
    """How the first learner stands against the next two. `now` has each one's excess at the chosen n."""
    if not now:
        return _NONE_CHOSEN
    first, *rivals = list(now)[:3]
    targets = "on average over targets" if setup.is_mean else f"at w = {number(setup.w)}"
    start = f"With {count(int(now[first].x[0]), 'sample')}, {targets}, {_named(first)}"
    if not rivals:
        return f"{start} has an excess risk of {_excess_text(now[first].mean[0])}."
    by_sign: dict[int, list[str]] = {}
    for rival in rivals:
        by_sign.setdefault(int(now[first].gain_over(now[rival]).sign[0]), []).append(_named(rival))
    verdicts = [f"{VERBS[sign]} {' and '.join(names)}" for sign, names in by_sign.items()]
    ahead_at = now[first].x[0] if set(by_sign) == {1} else 0
    lead = _lead(series[first], [series[rival] for rival in rivals], ahead_at)
    return f"{start} {' and '.join(verdicts)}.{lead}"


def _lead(mine: ExcessSeries, rivals: Sequence[ExcessSeries], ahead_at: float) -> str:
    """A sentence on the numbers of samples at which a learner is clearly first, and clearly not.

    It is known to be first at `ahead_at` samples, so an earlier end of its lead was only a pause.
    """
    until = min(mine.leads_until(rival) or 0 for rival in rivals)
    overtaken = [n for rival in rivals if (n := mine.trails_from(rival))]
    parts = [f"leads up to n = {until:,.0f}"] if until and until >= ahead_at else []
    if overtaken:
        parts.append(f"trails from n = {min(overtaken):,.0f}")
    return f" It {' and '.join(parts)}." if parts else ""


def samples_needed(learner: str, curve: ExcessCurve, goal: float) -> str:
    """The samples that a learner needs, to the two digits that a simulation supports."""
    if curve.never_reaches(goal):
        return "never"
    n = curve.samples_for(goal)
    if n is None:
        return f"over {NS[-1]:,} samples"
    if learner in LEARNERS_WITHOUT_DATA:
        return "no samples"
    rounded = int(float(f"{n:.2g}"))
    return "1 sample" if rounded == 1 else f"{rounded:,} samples"


def _goal_readout(
    learner: str, curves: Mapping[str, ExcessCurve], series: Mapping[str, ExcessSeries], goal: float
) -> Readout:
    style, curve = LEARNER_STYLES[learner], curves[learner]
    detail = f"to reach an excess of {number(goal)}"
    if curve.never_reaches(goal):
        detail = f"it levels off at {_excess_text(curve.best)}"
        return Readout(f"{style.name} reaches the goal", "never", detail, style.colour)
    if curve.best > _NEAR_GOAL * goal:
        detail = "a rough figure: it levels off near the goal"
    elif learner != "pareto" and "pareto" in curves and (n := curve.samples_for(goal)):
        around_n = slice(max(bisect_left(NS, n) - 1, 0), bisect_left(NS, n) + 1)
        if not series[learner].gain_over(series["pareto"]).sign[around_n].any():
            detail = "not clearly different from Pareto ERM"
    return Readout(
        f"{style.name} needs", samples_needed(learner, curve, goal), detail, style.colour
    )


def _goal_notes(
    setup: Setup, curves: Mapping[str, ExcessCurve], goal: float, *, unlisted: Sequence[str]
) -> list[str]:
    """What the learners `unlisted` in the read-outs need, and why a curve may end as it does."""
    notes = [
        f"{LEARNER_STYLES[learner].markup}: {samples_needed(learner, curves[learner], goal)}."
        for learner in unlisted
    ]
    if any(curves[learner].best < ZERO_EXCESS for learner in curves if learner in COVER_LEARNERS):
        notes.append("A cover that happens to hold the best model falls to 0 by luck.")
    floor = fmean(task.floor for task in setup.tasks)
    if floor > ZERO_EXCESS:
        notes.append(f"No learner that stays on the front can go below {_excess_text(floor)}.")
    return notes


def _goal_marker(learner: str, curve: ExcessCurve, goal: float) -> Trace:
    """A dot where the curve comes down to `goal`. It is empty if the curve starts at or below it."""
    ns = [curve.samples_for(goal) or np.nan] if curve.mean[0] > goal else []
    return plot.points(ns, [goal] * len(ns), LEARNER_STYLES[learner].colour, size=11)


def _n_axis() -> dict[str, Any]:
    ticks = NS[::3]
    texts = [f"{n:,}" for n in ticks]
    return plot.axis(
        "target samples n", (1, NS[-1] * 1.3), log=True, tickvals=ticks, ticktext=texts
    )


# The floor.


def draw_floor(values: Values, quick: bool) -> Frame:
    setup = _setup(values, None)
    series = {learner: setup.series(learner, quick) for learner in _FLOOR_LEARNERS}
    floor, n = _excess_text(setup.task.floor), values["n"]
    level = Label(
        NS[-2], max(setup.task.floor, _foot_of(_SPAN)), f"floor {floor}", theme.TARGET, "below"
    )
    figure = _excess_figure(_BY_N_TITLE, series, _n_axis(), at=n, label_at=(12, 7, 10), level=level)
    detail = f"the least excess among the front's {count(len(setup.task.models.front), 'model')}"
    return Frame(
        {"front": _front_figure(setup, _FLOOR_LEARNERS, handles(values)), "excess": figure},
        headline=_floor_headline(setup, n, setup.excess("adaptive", n, quick)),
        readouts=[
            Readout("The floor", floor, detail, theme.TARGET),
            *_readouts(setup, _FLOOR_LEARNERS, n, quick),
        ],
        notes=[_note(setup, series, _FLOOR_NOTE)],
        columns=_COLUMNS,
    )


def _floor_headline(setup: Setup, n: int, adaptive_excess: float) -> str:
    floor = setup.task.floor
    if floor < ZERO_EXCESS:
        return (
            f"At c = {number(setup.c)} the best model is on the front, so there is no floor. "
            "Raise c to move it behind the front."
        )
    return (
        f"The best model is behind the front, so {_PARETO} cannot go below {_excess_text(floor)}. With "
        f"{count(n, 'sample')}, {LEARNER_STYLES['adaptive'].markup} is at {_excess_text(adaptive_excess)}."
    )


# Against the target's weight w, and against the number of benchmarks.


def draw_by_w(values: Values, quick: bool, table: Source | None = None) -> Frame:
    setup = _setup(values, table)
    learners, n, setups = values["learners"], values["n"], setup.by_weight()
    series = {learner: series_across(setups, learner, n, quick) for learner in learners}
    figure = _excess_figure(
        "Excess risk against the target's mixture",
        series,
        plot.axis("weight w" if table else "weight w of the first benchmark", (-0.01, 1.01)),
        at=setup.w,
        label_at=(1, 10, 1, 6, 14),
        span=_span_at(n),
    )
    return Frame(
        {"front": _front_figure(setup, learners, handles(values)), "excess": figure},
        headline=_wins_and_losses_headline(series, "w", n),
        readouts=_readouts(setup, learners, n, quick),
        notes=[_note(setup, series)],
        columns=_COLUMNS,
    )


def draw_by_k(values: Values, quick: bool, table: Source | None = None) -> Frame:
    setup = _setup(values, table)
    learners, n, setups = values["learners"], values["n"], setup.by_risk_count()
    if len(setups) == 1:
        why = (
            "This table has one benchmark"
            if setup.source.benchmarks
            else "A drawn front has two benchmarks"
        )
        warning = f"{why}, so K cannot vary. This is the excess risk against w instead."
        return replace(draw_by_w(values, quick, table), warning=warning)
    series = {learner: series_across(setups, learner, n, quick) for learner in learners}
    axis = plot.axis("benchmarks K", (0.7, len(setups) + 0.3), dtick=1)
    figure = _excess_figure(
        "Excess risk against the number of benchmarks",
        series,
        axis,
        at=setup.n_risks,
        label_at=(2, 1, 5, 3, 6, 4),
        span=_span_at(n),
    )
    models = "has a front of about 200 points"
    if setup.source.benchmarks:
        models = "uses the table's first K benchmarks"
    return Frame(
        {"sizes": _sizes_figure(setups, axis), "excess": figure},
        headline=_wins_and_losses_headline(series, "K", n) + _saturation_sentence(setups),
        readouts=_readouts(setup, learners, n, quick),
        notes=[_note(setup, series, f"Each K {models}, and a target of its own.")],
        columns=_COLUMNS,
    )


def _wins_and_losses_headline(series: Mapping[str, ExcessSeries], symbol: str, n: int) -> str:
    """Where along the axis Pareto ERM beats the first other learner, and where it loses."""
    rivals = [learner for learner in series if learner != "pareto"]
    if "pareto" not in series or not rivals:
        return f"Switch on {_PARETO} and another learner to see where each wins."
    mine = series["pareto"]
    signs = mine.gain_over(series[rivals[0]]).sign
    start = f"With {count(n, 'sample')}, against {_named(rivals[0])}, {_PARETO}"
    if not signs.any():
        return f"{start} is level at every {symbol} shown, within the simulation's noise."

    def where(verb: str, is_so: Mask) -> str:
        if not is_so.any():
            return f"never clearly {verb}"
        return f"{verb} for {symbol} = {_stretches(mine.x, is_so)}"

    return f"{start} {where('wins', signs > 0)}, and {where('loses', signs < 0)}."


def _stretches(x: Floats, is_in: Mask) -> str:
    """Name the runs of `x` that `is_in` marks, as in "0–0.1, 0.5 and 0.9–1"."""
    runs = [list(run) for inside, run in groupby(range(len(x)), is_in.__getitem__) if inside]
    spans = [f"{x[run[0]]:g}" if len(run) == 1 else f"{x[run[0]]:g}–{x[run[-1]]:g}" for run in runs]
    return listed(spans, limit=len(spans))


def _saturation_sentence(setups: Mapping[float, Setup]) -> str:
    """A sentence on the K from which the cover holds most of the front, if there is one."""
    crowded = []
    for n_risks, setup in reversed(list(setups.items())):
        if n_risks == 1 or not setup.task.models.cover_holds_most_of_front(setup.t):
            break
        crowded.append(n_risks)
    return f" From K = {crowded[-1]} the cover holds most of the front." if crowded else ""


def _span_at(n: int) -> tuple[float, float]:
    """A closer range for figures at one n. It has two settings, so that it seldom moves."""
    return (4e-3, 0.3) if n <= 100 else _SPAN


def _sizes_figure(setups: Mapping[float, Setup], x_axis: dict[str, Any]) -> Figure:
    """How many models the cover and the front hold at each K."""
    ks = list(setups)
    front = [len(setup.task.models.front) for setup in setups.values()]
    cover = [len(setup.task.models.cover(setup.t).indices) for setup in setups.values()]
    middle = min(2, len(ks) - 1)
    return Figure(
        "Models to choose among",
        [
            plot.line(ks, front, theme.FRONT),
            plot.line(ks, cover, theme.COVER),
            plot.diamonds(ks, cover, hover=list(map(str, cover))),
        ],
        plot.plane(x_axis, plot.axis("models", (0.8, 2 * max(*front, 110)), log=True)),
        labels=[
            Label(ks[middle], front[middle], "the front", theme.FRONT, "above"),
            Label(ks[middle], cover[middle], "Pareto cover", theme.COVER),
        ],
    )


# What the four views share.


def _foot_of(span: tuple[float, float]) -> float:
    """The height, just inside the axis, at which smaller values are drawn."""
    return span[0] * 1.06


def _excess_figure(
    title: str,
    series: Mapping[str, ExcessSeries],
    x_axis: dict[str, Any],
    *,
    at: float,
    label_at: Sequence[int],
    level: Label | None = None,
    marks: Sequence[Trace] = (),
    span: tuple[float, float] = _SPAN,
) -> Figure:
    """Mean excess risks, a line at the slider's place `at`, and perhaps a level.

    The curves take their labels' positions, as places along the axis, from `label_at` in turn.
    What lies below the axis, 0 included, is drawn along its foot.
    """
    lines, labels = [], []
    foot = _foot_of(span)
    for place, (learner, one) in enumerate(series.items()):
        style, mean = LEARNER_STYLES[learner], np.maximum(one.mean, foot)
        hover = [
            f"{style.name} at {x:g}: {number(y, 2)}" for x, y in zip(one.x, one.mean, strict=True)
        ]
        width = 3.5 if learner == "pareto" else 2.2
        line = plot.line(one.x, mean, style.colour, width=width, dash=style.dash, hover=hover)
        lines.append(line | {"meta": learner})
        where = min(label_at[place % len(label_at)], len(mean) - 1)
        is_top = mean[where] >= np.median([s.mean[where] for s in series.values()])
        side = "above" if is_top or mean[where] < 2 * foot else "below"
        labels.append(Label(one.x[where], mean[where], style.name, style.colour, side))
    guides = [plot.line([at, at], span, theme.BEATEN, width=1.2)]
    if level:
        guides.append(plot.line([1, NS[-1]], [level.y] * 2, level.colour, width=1.5, dash="dash"))
        labels.insert(0, level)
    return Figure(
        title,
        [*guides, *reversed(lines), *marks],
        plot.plane(x_axis, plot.axis("mean excess risk", span, log=True)),
        labels=labels,
    )


def _front_figure(setup: Setup, learners: Sequence[str], handles: str) -> Figure:
    """The models on two risks, with the covers in use and a single target's best model."""
    task = setup.task
    risks = task.rates if setup.source.benchmarks else task.models.risks
    is_front = task.models.solver.front
    second = min(1, setup.n_risks - 1)
    x, y = risks[:, 0], risks[:, second]
    behind, front = (plot.at_most(np.flatnonzero(m), _MAX_DRAWN) for m in (~is_front, is_front))
    is_curve = setup.n_risks == 2 and not setup.source.benchmarks
    data = [
        plot.points(x[behind], y[behind], theme.BEATEN, size=4),
        plot.line(x[front], y[front], theme.FRONT, width=2)
        if is_curve
        else plot.points(x[front], y[front], theme.FRONT, size=4),
    ]
    for learner in _DRAWING_ORDER:
        if learner in learners:
            rows = plot.at_most(candidates(task, learner, t=setup.t), _MAX_DRAWN)
            size = 10 if setup.n_risks <= 2 or setup.source.benchmarks else 6
            style = LEARNER_STYLES[learner]
            data.append(plot.points(x[rows], y[rows], style.colour, size=size, symbol=style.symbol))
    # Stars for all the targets of a mean would hide the covers.
    best = [] if setup.is_mean else [int(task.excess.argmin())]
    data.append(plot.stars(x[best], y[best], size=16))
    layout = risk_plane(top=1.17)
    layout["yaxis"]["title"] = {"text": f"risk on benchmark {second + 1}"}
    if setup.source.benchmarks:
        titles = [f"error on {plain(setup.source.benchmarks[k], 24)}" for k in (0, second)]
        layout = plot.plane(
            plot.axis(titles[0], plot.padded(x)), plot.axis(titles[1], plot.padded(y))
        )
    n_cover = len(task.models.cover(setup.t).indices)
    return Figure(
        f"{coloured(f'{n_cover:,}', theme.COVER)} of {count(len(risks), 'model')} cover the front",
        data,
        layout,
        labels=[Label(x[row], y[row], "best for the target", theme.TARGET) for row in best],
        handles=handles,
    )


def _readouts(setup: Setup, learners: Sequence[str], n: int, quick: bool) -> list[Readout]:
    detail = f"at n = {n:,}, w = {number(setup.w)}, K = {setup.n_risks}"
    readouts = []
    for learner in learners[:_MAX_READOUTS]:
        style, value = LEARNER_STYLES[learner], _excess_text(setup.excess(learner, n, quick))
        readouts.append(Readout(f"{style.name}: excess risk", value, detail, style.colour))
    return readouts


def _excess_text(value: float) -> str:
    return "under 0.0001" if 1e-12 < value < 1e-4 else number(round(value, 10), 2)


def _named(learner: str) -> str:
    style = LEARNER_STYLES[learner]
    return f"the {style.markup}" if style.needs_article else style.markup


def _note(setup: Setup, series: Mapping[str, ExcessSeries], *more: str) -> str:
    """How the curves were made, and what to keep in mind about this setup."""
    runs = sorted({one.repetitions for one in series.values()})
    parts = []
    if runs:
        amount = f"{runs[0]:,}" if len(runs) == 1 else f"{runs[0]:,} to {runs[-1]:,}"
        parts.append(f"Each curve is the mean of {amount} simulated runs.")
    parts.append("Smaller values than the axis shows are drawn along its bottom.")
    if set(series) & set(LEARNERS_WITHOUT_DATA):
        parts.append("“Best mean” and “best worst case” choose by the benchmarks alone.")
    if setup.n_risks > 2 and not setup.source.benchmarks:
        parts.append(f"{len(setup.task.models.front)} sampled points stand for the front.")
    if not setup.task.models.cover(setup.t).is_optimal:
        parts.append("A smaller cover may exist.")
    return " ".join([*parts, *more])
