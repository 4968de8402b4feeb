"""One run of the two-stage estimator, a step at a time. Every figure has a row a candidate."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paretoscope.core.arrays import Mask
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import Run, Step, one_run
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.settings import Values

from .views import experiment
from .words import OURS, TWO_STAGE

STEPS = 7
"""The candidates, the guard, four rounds and the result. A shorter run rests on its result."""
_EXCESS_SPAN = (2e-4, 30.0)
_GUARD_SPAN = (0.1, 3000.0)
_DISTANCE_SPAN = (1e-3, 30.0)


class _Rows:
    """The candidates from top to bottom, in the order of their source risks, which no slider moves."""

    def __init__(self, kind: str) -> None:
        chosen = experiment(kind)
        self.names = [subset_name(subset) for subset in chosen.subsets]
        self.invariant = chosen.invariant
        self.y = np.argsort(np.argsort(-chosen.excess(chosen.candidates, 0.0), kind="stable"))
        self.top = len(self.names) + 0.3
        self.everyone = np.ones(len(self.names), dtype=bool)

    def listed(self, chosen: Mask) -> str:
        names = [self.words(at) for at in np.flatnonzero(chosen)]
        return ", ".join(names) if len(names) <= 4 else count(len(names), "candidate")

    def words(self, at: int | np.integer) -> str:
        return coloured(self.names[at], theme.INVARIANT if self.invariant[at] else theme.MUTED)

    def marks(self, values: NDArray, span: Sequence[float], kept: Mask, out: Mask) -> list[Trace]:
        """Values beyond the axis are drawn at its end."""
        x = np.clip(values, span[0] * 1.25, span[1] / 1.25)
        groups = (
            (kept & self.invariant, theme.INVARIANT, "circle"),
            (kept & ~self.invariant, theme.SHIFTED, "square"),
            (out, theme.ALERT, theme.ALERT_SYMBOL),
        )
        return [
            plot.points(
                x[rows],
                self.y[rows],
                colour,
                size=11,
                symbol=symbol,
                hover=[f"{self.names[at]}: {values[at]:.3g}" for at in np.flatnonzero(rows)],
            )
            for rows, colour, symbol in groups
        ]

    def figure(
        self, title: str, axis: str, span: Sequence[float], data: list[Trace], labels: list[Label]
    ) -> Figure:
        names = plot.axis("", (-0.7, self.top + 0.4), tickvals=self.y, ticktext=self.names)
        layout = plot.plane(plot.axis(axis, span, log=True), names, margin={"l": 70})
        return Figure(title, data, layout, labels=labels)

    def band(self, start: float, end: float | None) -> Trace:
        if end is None:
            return plot.area([], [], theme.TWO_STAGE, opacity=0.12, edge=1)
        return plot.rectangles(start, -1, end, self.top + 1, theme.TWO_STAGE, opacity=0.12, edge=1)


def draw(values: Values) -> Frame:
    kind, n, step = values["collection"], values["n"], values["step"]
    run = one_run(experiment(kind), n, values["s"], number=values["run"] - 1)
    rows, last = _Rows(kind), min(len(run.rounds) + 3, STEPS)
    step = min(step, last)
    is_over = step == last
    shown = len(run.rounds) if is_over else max(step - 2, 0)
    latest = run.rounds[shown - 1] if shown else None
    left = rows.everyone if step == 1 else run.accepted
    if latest:
        left = latest.members & ~latest.dropped
    return Frame(
        {
            "candidates": _candidates(rows, run, left, is_over),
            "guard": _guard(rows, run, step > 1, n // 2),
            "round": _round(rows, latest, shown, n - n // 2),
        },
        headline=f"<b>Step {step} of {last}.</b> "
        + (_result(rows, run) if is_over else _progress(rows, run, step, latest)),
        readouts=[
            Readout("Candidates left", str(left.sum()), f"of {len(left)}"),
            Readout(
                "two-stage: excess risk",
                _excess(latest.excess if latest else run.excess) if latest or is_over else "–",
                "the result" if is_over else "this round's blend" if latest else "no blend yet",
                theme.TWO_STAGE,
            ),
            Readout(
                "target only: excess risk", _excess(run.target_only_excess), f"on all {n} rows"
            ),
        ],
        notes=[
            f"{coloured('● invariant', theme.INVARIANT)}, {coloured('■ shifted', theme.SHIFTED)}, "
            f"{coloured('✖ dropped', theme.ALERT)}. The estimator sees neither the colours nor the "
            f"true excess. {OURS}"
        ],
    )


def _excess(value: float) -> str:
    return number(value if value > 1e-9 else 0, 2)


def _candidates(rows: _Rows, run: Run, left: Mask, is_over: bool) -> Figure:
    lines = [("target only", run.target_only_excess, theme.INK, "dash")]
    lines.append(("result", run.excess, theme.TWO_STAGE, "solid"))
    data, labels = [], []
    for place, (name, excess, colour, dash) in enumerate(lines):
        x = [float(np.clip(excess, _EXCESS_SPAN[0] * 1.25, _EXCESS_SPAN[1] / 1.25))] * 2
        is_shown = is_over or not place
        ends = (x, [-1, rows.top + 1]) if is_shown else ([], [])
        data.append(plot.line(*ends, colour, dash=dash, width=2))
        labels += [Label(x[0], -0.3 if place else rows.top - 0.2, name, colour)] * is_shown
    data += rows.marks(run.candidate_excess, _EXCESS_SPAN, left, ~left)
    return rows.figure("The candidates", "true excess risk", _EXCESS_SPAN, data, labels)


def _guard(rows: _Rows, run: Run, is_shown: bool, half: int) -> Figure:
    data = [
        rows.band(_GUARD_SPAN[0], run.threshold if is_shown else None),
        *rows.marks(run.statistic, _GUARD_SPAN, run.accepted & is_shown, ~run.accepted & is_shown),
    ]
    words = f"accepted up to {number(run.threshold, 2)}"
    labels = [Label(run.threshold, rows.top - 0.2, words, theme.TWO_STAGE)] * is_shown
    axis = "distance from least squares (F statistic)"
    return rows.figure(f"The guard, on {half} rows", axis, _GUARD_SPAN, data, labels)


def _round(rows: _Rows, step: Step | None, place: int, half: int) -> Figure:
    title, axis = f"on the other {half} rows", "mean squared distance from the blend"
    if step is None:
        nobody = ~rows.everyone
        data = [rows.band(0, None), *rows.marks(rows.y, _DISTANCE_SPAN, nobody, nobody)]
        return rows.figure(f"Localising, {title}", axis, _DISTANCE_SPAN, data, [])
    data = [
        rows.band(_DISTANCE_SPAN[0], step.radius),
        *rows.marks(step.distances, _DISTANCE_SPAN, step.members & ~step.dropped, step.dropped),
    ]
    x = np.clip(step.distances, _DISTANCE_SPAN[0] * 1.25, _DISTANCE_SPAN[1] / 1.25)
    labels = [
        Label(x[at], rows.y[at], f"weight {step.weights[at]:.0%}")
        for at in np.flatnonzero(step.weights >= 0.005)
    ]
    words = f"kept up to {number(step.radius, 2)}"
    labels.append(Label(step.radius, rows.top - 0.2, words, theme.TWO_STAGE))
    return rows.figure(f"Round {place}, {title}", axis, _DISTANCE_SPAN, data, labels)


def _progress(rows: _Rows, run: Run, step: int, latest: Step | None) -> str:
    if step == 1:
        best = rows.words(run.candidate_excess.argmin())
        return (
            f"Of {len(rows.names)} candidates the best is {best}, which the estimator cannot see."
        )
    if latest is None:
        accepted = rows.listed(run.accepted) or "no candidate"
        return f"The guard accepts those near the target's own fit: {accepted}."
    start = f"Round {step - 2} blends {rows.listed(latest.members)}"
    if latest.members.sum() == 1:
        return f"Only {rows.listed(latest.members)} is left, so there is nobody to drop."
    if latest.dropped.any():
        return f"{start}, and drops {rows.listed(latest.dropped)}: too far from the blend."
    return f"{start}. All are near the blend, so nobody is dropped."


def _result(rows: _Rows, run: Run) -> str:
    if not run.rounds:
        return f"No candidate passed the guard, so {TWO_STAGE} falls back to target only."
    used = run.weights > 1e-6
    verdict = "beats" if run.excess < run.target_only_excess else "loses to"
    return (
        f"The result is {'a blend of ' * int(used.sum() > 1)}{rows.listed(used)}. It {verdict} "
        f"target only, {_excess(run.excess)} against {_excess(run.target_only_excess)}."
    )
