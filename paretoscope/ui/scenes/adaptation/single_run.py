"""The view that follows one run of the two-stage estimator. Every run has the same five steps."""

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.invariance.single_run import Run, RunRound, one_run
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

from .curves import RECONSTRUCTION, TWO_STAGE, excess_text, experiment

Span = tuple[float, float]

KINDS_LEGEND = f"{coloured('● invariant', theme.INVARIANT)}, {coloured('■ shifted', theme.SHIFTED)}"
LEGEND = f"{KINDS_LEGEND}, {coloured('✖ dropped', theme.ALERT)}"
EXCESS_SPAN = (2e-4, 30.0)
_GUARD_SPAN = (0.1, 3000.0)
_DISTANCE_SPAN = (1e-3, 30.0)
_MIN_LABELLED_WEIGHT = 0.005

_MAX_NAMED = 4
_NOTHING_TO_BLEND = "The guard left no candidate, so there is nothing to blend."


class CandidateRows:
    """The rows that the figures share. They are sorted by source risk, which no slider changes."""

    def __init__(self, experiment: Experiment) -> None:
        self.names = [subset_name(subset) for subset in experiment.subsets]
        self.invariant = experiment.invariant
        worst_first = np.argsort(-experiment.excess(experiment.candidates, 0.0), kind="stable")
        self.y = np.argsort(worst_first)
        self.top = len(self.names) + 0.3

    def marks(self, values: Floats, span: Span, *, kept: Mask, dropped: Mask) -> list[Trace]:
        """A mark at the value of each candidate that is either kept or dropped."""
        x = _within(values, span)
        groups = (
            (kept & self.invariant, theme.INVARIANT, "circle"),
            (kept & ~self.invariant, theme.SHIFTED, "square"),
            (dropped, theme.ALERT, theme.ALERT_SYMBOL),
        )
        return [
            plot.points(
                x[group],
                self.y[group],
                colour,
                size=11,
                symbol=symbol,
                hover=[
                    f"{self.names[row]}: {number(values[row])}" for row in np.flatnonzero(group)
                ],
            )
            for group, colour, symbol in groups
        ]

    def labels_below(self, values: Floats, span: Span) -> list[Label]:
        """The true value beside each mark that had to be moved up to the start of the axis."""
        x = _within(values, span)
        return [
            Label(x[row], self.y[row], f"← {excess_text(values[row])}", theme.MUTED)
            for row in np.flatnonzero(values < x)
        ]

    def band(self, start: float, end: float) -> Trace:
        """Shading across all rows, over the values that are allowed."""
        return plot.rectangles(start, -1, end, self.top + 1, theme.TWO_STAGE, opacity=0.12, edge=1)

    def figure(
        self, title: str, x_title: str, span: Span, data: list[Trace], labels: list[Label]
    ) -> Figure:
        y_axis = plot.axis("", (-0.7, self.top + 0.4), tickvals=self.y, ticktext=self.names)
        layout = plot.plane(plot.axis(x_title, span, log=True), y_axis, margin={"l": 70})
        return Figure(title, data, layout, labels=labels)

    def empty_figure(self, title: str, x_title: str, span: Span) -> Figure:
        """A figure whose step is still to come. It has the same traces, all without points."""
        none = np.zeros(len(self.names), dtype=bool)
        band = plot.area([], [], theme.TWO_STAGE, opacity=0.12, edge=1)
        marks = self.marks(np.zeros(len(none)), span, kept=none, dropped=none)
        return self.figure(title, x_title, span, [band, *marks], [])


def candidates_figure(rows: CandidateRows, run: Run, left: Mask, *, show_result: bool) -> Figure:
    """The true excess risks of the candidates, of which those in `left` are still in the run."""
    height = [-1, rows.top + 1]
    target_only = float(_within(run.target_only_excess, EXCESS_SPAN))
    data = [plot.line([target_only, target_only], height, theme.INK, dash="dash", width=2)]
    labels = [Label(target_only, rows.top - 0.2, "target only", theme.INK)]
    if show_result:
        result = float(_within(run.excess, EXCESS_SPAN))
        data.append(plot.line([result, result], height, theme.TWO_STAGE, width=2))
        labels.append(Label(result, -0.3, "result", theme.TWO_STAGE))
    else:
        data.append(plot.line([], [], theme.TWO_STAGE, width=2))
    data += rows.marks(run.candidate_excess, EXCESS_SPAN, kept=left, dropped=~left)
    labels += rows.labels_below(run.candidate_excess, EXCESS_SPAN)
    return rows.figure("The candidates", "true excess risk", EXCESS_SPAN, data, labels)


def guard_figure(rows: CandidateRows, run: Run, n_rows: int, *, is_done: bool) -> Figure:
    """The guard's test of each candidate, on `n_rows` target rows."""
    title, x_title = f"The guard, on {n_rows} samples", "distance from the target's fit"
    if not is_done:
        return rows.empty_figure(title, x_title, _GUARD_SPAN)
    threshold = run.guard_threshold
    data = [
        rows.band(_GUARD_SPAN[0], threshold),
        *rows.marks(run.guard_statistic, _GUARD_SPAN, kept=run.accepted, dropped=~run.accepted),
    ]
    text = f"kept up to {number(threshold, 2)}"
    labels = [Label(threshold, rows.top - 0.2, text, theme.TWO_STAGE)]
    return rows.figure(title, x_title, _GUARD_SPAN, data, labels)


def round_figure(rows: CandidateRows, rounds_done: tuple[RunRound, ...], n_rows: int) -> Figure:
    """The latest round of localisation, on `n_rows` target rows."""
    where, x_title = f"on the other {n_rows} samples", "squared distance from the blend"
    if not rounds_done:
        return rows.empty_figure(f"The blend, {where}", x_title, _DISTANCE_SPAN)
    latest = rounds_done[-1]
    data = [
        rows.band(_DISTANCE_SPAN[0], latest.radius),
        *rows.marks(latest.distances, _DISTANCE_SPAN, kept=latest.kept, dropped=latest.dropped),
    ]
    x = _within(latest.distances, _DISTANCE_SPAN)
    labels = [
        Label(x[row], rows.y[row], f"weight {latest.weights[row]:.0%}")
        for row in np.flatnonzero(latest.weights >= _MIN_LABELLED_WEIGHT)
    ]
    text = f"kept up to {number(latest.radius, 2)}"
    labels.append(Label(latest.radius, rows.top - 0.2, text, theme.TWO_STAGE))
    return rows.figure(f"Round {len(rounds_done)}, {where}", x_title, _DISTANCE_SPAN, data, labels)


def _within(values: ArrayLike, span: Span) -> Floats:
    """Move values that are beyond the axis to just inside its ends."""
    return np.clip(values, span[0] * 1.25, span[1] / 1.25)


# One sentence for each step.


def _at_start(rows: CandidateRows, run: Run) -> str:
    best = _name(rows, int(run.candidate_excess.argmin()))
    return (
        f"The best of the {len(rows.names)} candidates is {best}. The estimator is not told this."
    )


def after_guard(rows: CandidateRows, run: Run) -> str:
    if not run.accepted.any():
        return "The guard drops every candidate: all are too far from the target's own fit."
    if run.accepted.all():
        return "The guard keeps every candidate: all are near enough to the target's own fit."
    return f"The guard keeps {_names(rows, run.accepted)}, and drops the rest."


def after_first_round(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return _NOTHING_TO_BLEND
    first = run.rounds[0]
    if first.members.sum() == 1:
        return f"Only {_names(rows, first.members)} is left, so it gets all the weight."
    blends = f"The first round blends {count(int(first.members.sum()), 'candidate')}"
    if first.dropped.any():
        return f"{blends}. It drops {_names(rows, first.dropped)} as too far from the blend."
    return f"{blends}. All are near the blend, so none is dropped."


def _after_later_rounds(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return _NOTHING_TO_BLEND
    if len(run.rounds) == 1:
        return "The first round dropped no candidate, so no further round is needed."
    dropped = run.rounds[0].kept & ~run.survivors
    if dropped.any():
        return f"Later rounds drop {_names(rows, dropped)}, and round {len(run.rounds)} drops none."
    return (
        f"The second round keeps {_names(rows, run.survivors)}. It drops none, so it is the last."
    )


def at_end(rows: CandidateRows, run: Run) -> str:
    if not run.rounds:
        return f"No candidate passed the guard, so {TWO_STAGE} falls back to target only."
    result = _names(rows, run.chosen)
    if run.chosen.sum() > 1:
        result = f"a blend of {result}"
    compares = "beats" if run.excess < run.target_only_excess else "loses to"
    return (
        f"The result is {result}. It {compares} target only, with an excess risk of "
        f"{excess_text(run.excess)} against {excess_text(run.target_only_excess)}."
    )


def _name(rows: CandidateRows, index: int) -> str:
    return coloured(rows.names[index], theme.INVARIANT if rows.invariant[index] else theme.MUTED)


def _names(rows: CandidateRows, chosen: Mask) -> str:
    """The chosen candidates by name, or only their number if they are many."""
    indices = np.flatnonzero(chosen).tolist()
    if len(indices) > _MAX_NAMED:
        return count(len(indices), "candidate")
    return listed([_name(rows, index) for index in indices])


_SENTENCES = (
    _at_start,
    after_guard,
    after_first_round,
    _after_later_rounds,
    at_end,
)
N_STEPS = len(_SENTENCES)
_GUARD_STEP, _FIRST_ROUND_STEP = 2, 3
_NOTE = (
    f"{LEGEND}. The estimator sees neither the colours nor the true excess risks. {RECONSTRUCTION}"
)


def run_frame(values: Values, quick: bool) -> Frame:
    """The frame for the settings' `values`. One run is cheap, so `quick` changes nothing."""
    chosen, n, step = experiment(values["collection"]), values["n"], values["step"]
    run = one_run(chosen, n, values["s"], number=values["run"] - 1)
    rows = CandidateRows(chosen)
    is_over = step == N_STEPS
    first_round = run.rounds[:1] if step == _FIRST_ROUND_STEP else ()
    rounds_done = run.rounds if step > _FIRST_ROUND_STEP else first_round
    if step < _GUARD_STEP:
        left = np.ones_like(run.accepted)
    else:
        left = rounds_done[-1].kept if rounds_done else run.accepted

    target_only = excess_text(run.target_only_excess)
    return Frame(
        {
            "candidates": candidates_figure(rows, run, left, show_result=is_over),
            "guard": guard_figure(rows, run, n // 2, is_done=step >= _GUARD_STEP),
            "round": round_figure(rows, rounds_done, n - n // 2),
        },
        headline=f"<b>Step {step} of {N_STEPS}.</b> {_SENTENCES[step - 1](rows, run)}",
        readouts=[
            Readout("Candidates left", str(left.sum()), f"of {len(left)}"),
            _excess_so_far(run, rounds_done, is_over),
            Readout("Excess risk of target only", target_only, f"on all {n:,} samples"),
        ],
        notes=[_NOTE],
    )


def _excess_so_far(run: Run, rounds_done: tuple[RunRound, ...], is_over: bool) -> Readout:
    if is_over:
        value, detail = excess_text(run.excess), "of the result"
    elif rounds_done:
        value, detail = excess_text(rounds_done[-1].excess), "of the blend so far"
    else:
        value, detail = "–", "there is no blend yet"
    return Readout("Excess risk of two-stage", value, detail, theme.TWO_STAGE)
