"""Where is my task? Its scores, and the mixture of benchmarks that matches them."""

from dataclasses import replace

import numpy as np

from paretoscope.core import Mixture
from paretoscope.core.advice.mixture import TaskScores, fit_from
from paretoscope.core.advice.monotone import example_with_targets
from paretoscope.core.examples import example_items
from paretoscope.core.phrases import count, number
from paretoscope.core.tables import TASK_COLUMN, BenchmarkTable, apply_edits
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Label, Readout
from paretoscope.ui.markup import invitation, plain
from paretoscope.ui.settings import Choice
from paretoscope.ui.workspace import Workspace

from .shown import Rows, Shown, light, model_dots, short_name

RESULTS = "my results"
_MAX_DOTS = 300
_MAX_LABELS = 8
_MAX_WEIGHTS = 14


def task_choice(workspace: Workspace) -> Choice:
    """Which column is the task. It opens on what the visitor is most likely to have meant as one."""
    table = _table_with_tasks(workspace)
    new_tasks = example_items().targets if workspace.example_key == "digits" else ()
    options = {name: f"{name} (new task)" if name in new_tasks else name for name in table.columns}
    known = table.scores.notna().mean()
    sparse = [
        name for name in options if table.columns[name].role == "benchmark" and known[name] < 0.5
    ]
    # The later a column stands here, the likelier it is to be meant.
    likely = [*options, *workspace.advice().tasks, *new_tasks, *sparse]
    if workspace.testing.results and RESULTS not in options:
        options[RESULTS] = RESULTS
        likely.append(RESULTS)
    default = TASK_COLUMN if known.get(TASK_COLUMN) else likely[-1]
    return Choice(
        "column", "My task", options, default=default, menu=True, clears=("from", "better")
    )


def _table_with_tasks(workspace: Workspace) -> BenchmarkTable:
    """The digits gain their new tasks as columns."""
    if workspace.example_key != "digits":
        return workspace.table
    return workspace.memo("tasks", lambda: apply_edits(example_with_targets(), workspace.edits))


def task_scores(workspace: Workspace, column: str, better: str | None = None) -> TaskScores:
    """The scores of one of the options of `task_choice`. `better` overrules their direction."""

    def make() -> TaskScores:
        table = _table_with_tasks(workspace)
        if column not in table.scores and (results := workspace.item_results()):
            return TaskScores.of_results(results, table.scores.index.tolist())
        return TaskScores.of_column(table, column, column not in workspace.choices.lower)

    task = workspace.memo(("task", column, workspace.testing), make)
    return replace(task, higher_is_better=better == "higher") if better else task


def fitted(shown: Shown) -> Mixture:
    column, better = shown.values["column"], shown.values["better"]
    task = task_scores(shown.workspace, column, better)
    return shown.exploration.cache.get(
        ("fit", column, better, shown.workspace.testing),
        lambda: fit_from(shown.exploration.chosen, task),
    )


def task_frame(shown: Shown) -> Frame:
    fit = fitted(shown)
    frame = fit_frame(fit, shown.lit)
    if fit.task.name in shown.exploration.table.benchmarks:
        hint = invitation(
            f"The benchmark {plain(fit.task.name, 30)} plays your task here. Choose another under "
            "“My task”, or type your own scores."
        )
        frame = replace(frame, notes=[*frame.notes, hint])
    if not fit.predicts:
        return frame
    use = Button("Use as my weights", use="task", is_main=not fit.warnings)
    return replace(frame, buttons=[use])


def fit_frame(fit: Mixture, lit: str | None = None) -> Frame:
    """The fitted weights, and how well they predict models left out."""
    amount, unknown = fit.task.amount, fit.predictions.drop(fit.task.scores.index, errors="ignore")
    n_models = len(fit.predictions)
    readouts = [
        Readout("Score known for", count(n_models - len(unknown), "model"), f"of {n_models:,}"),
        Readout("Typical miss of the fit", plain(amount(fit.error)), "", theme.TARGET),
        Readout("Typical miss of equal weights", plain(amount(fit.equal_error))),
        Readout("Typical miss of guessing the mean", plain(amount(fit.mean_error))),
    ]
    notes = [f"<b>{plain(warning)}</b>" for warning in fit.warnings]
    if fit.predicts and len(unknown):
        best = str(unknown.idxmax() if fit.task.higher_is_better else unknown.idxmin())
        notes.append(
            f"Of the models without a score, the most promising is <b>{plain(best, 50)}</b>, "
            f"with a predicted {number(unknown[best])}."
        )
    if len(fit.known) < n_models - len(unknown):
        notes.append(f"The fit uses a sample of {count(len(fit.known), 'model')}.")
    return Frame(
        {"fit": _predictions(fit, lit), "weights": _weights(fit)},
        headline=plain(fit.headline),
        readouts=readouts,
        notes=[*notes, "This way of fitting is ours, and not the talk's."],
    )


def _predictions(fit: Mixture, lit: str | None) -> Figure:
    comparison, name = fit.comparison, plain(fit.task.name, 30)
    names = fit.known.index.tolist()
    rows = fit.predictions.index.get_indexer(fit.known.index)
    x, y = fit.predictions.to_numpy()[rows], fit.known.to_numpy()
    span, at = plot.padded(np.r_[x, y], 0.08), plot.at_most(np.arange(len(rows)), _MAX_DOTS)
    ring, labels = light(lit, names, x, y)
    best = int(y.argmax() if fit.task.higher_is_better else y.argmin())
    named = dict.fromkeys([best, *np.argsort(-abs(x - y))[:_MAX_LABELS].tolist()])
    labels += [
        Label(x[i], y[i], short_name(comparison, rows[i]), theme.INK, "left")
        for i in named
        if names[i] != lit
    ]
    details = [f"predicted {number(x[i])}, scored {number(y[i])}" for i in at]
    return Figure(
        "Each model, predicted from the others",
        [
            plot.line(span, span, theme.MUTED, width=1, dash="dash"),
            model_dots(comparison, rows[at], x[at], y[at], theme.TARGET, details, size=8),
            ring,
        ],
        plot.plane(
            plot.axis(f"predicted score on {name}", span), plot.axis(f"true score on {name}", span)
        ),
        labels=labels,
        caption="The mixture is stretched and shifted to match the known scores, as equal weights are. "
        "A perfect fit would put every model on the line. "
        "The best model and the largest misses are named.",
        click="model",
    )


def _weights(fit: Mixture) -> Figure:
    ranges = fit.weight_ranges
    names = sorted(ranges, key=lambda name: -fit.weights[name])[:_MAX_WEIGHTS]
    shares, ends = (
        np.array([fit.weights[name] for name in names]),
        np.array([ranges[name] for name in names]),
    )
    reach = max(ends.max(), shares.max())
    frame = Rows([plain(name, 24) for name in names], 100 * reach, "share of the mixture, in &#37;")
    y, colour = frame.heights, theme.TARGET if fit.predicts else theme.BEATEN
    hover = [
        f"{plain(name, 40)}: {share:.0%}".replace("%", "&#37;")
        for name, share in zip(names, shares, strict=True)
    ]
    caption = (
        "Benchmarks resemble each other, so single weights are uncertain. Each bar holds 8 of 10 "
        "refits on resampled models."
    )
    if len(names) < len(ranges):
        caption += f" These are the {len(names)} largest of {len(ranges):,}."
    bars = plot.segments(ends / reach, np.c_[y, y], theme.tint(colour, 0.35), width=8)
    traces = [*frame.traces, bars, plot.points(shares / reach, y, colour, size=12, hover=hover)]
    return Figure("The fitted mixture", traces, frame.layout, caption=caption)
