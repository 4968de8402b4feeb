"""The lesson on trade-offs, on a table: its models in a grid, two of its benchmarks, and its ratios."""

import math
from dataclasses import replace

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.tradeoffs import gain_to_loss
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.tradeoffs.selection import (
    Models,
    Selection,
    model_traces,
    picked_label,
    quadrants,
    ratio_figure,
    select,
    selection_frame,
)

from .shown import Shown, row_of

_MAX_DRAWN = 400


def tradeoffs_frame(shown: Shown) -> Frame:
    comparison, values = shown.comparison, shown.values
    models = shown.exploration.cache.get("tradeoffs", lambda: _table_models(comparison))
    ringed = next(iter(row_of(comparison.names, shown.lit).tolist()), None)
    selection = select(
        models, values["ratio"], ringed if values["ringed"] is None else values["ringed"]
    )
    ranks = np.argsort(np.argsort(selection.models.ratios)).astype(float) + 1
    rank_axis = plot.axis("front models, sorted by ratio", plot.padded(ranks))
    panels = {
        "models": _grid(selection),
        "risks": _plane(selection, comparison, *shown.axes),
        "ratios": ratio_figure(selection, ranks, rank_axis),
    }
    panels = {name: replace(figure, click="ringed") for name, figure in panels.items()}
    return selection_frame(selection, panels, float(selection.proper.mean()), values, "ringed")


def _table_models(comparison: Comparison) -> Models:
    drawn = plot.at_most(np.arange(len(comparison.front)), _MAX_DRAWN)
    return Models(
        risks=comparison.risks,
        front=comparison.front[drawn],
        beaten=plot.at_most(np.flatnonzero(~comparison.solver.front), _MAX_DRAWN),
        ratios=gain_to_loss(comparison.risks[comparison.front], drawn),
        front_size=len(comparison.front),
        names=comparison.names,
    )


def _grid(selection: Selection) -> Figure:
    n_models = len(selection.models.names)
    width = math.ceil(math.sqrt(n_models))
    rows, columns = np.divmod(np.arange(n_models), width)
    x, y = columns.astype(float), -rows.astype(float)
    return Figure(
        "Model space: one dot for each model",
        model_traces(selection, x, y, legend="relations"),
        plot.bare_plane((-1, width), (y[-1] - 1, 1), margin=4),
        labels=[picked_label(selection, x, y)],
    )


def _plane(selection: Selection, comparison: Comparison, x_name: str, y_name: str) -> Figure:
    x, y = _behind_the_best(comparison, x_name), _behind_the_best(comparison, y_name)
    x_span, y_span = plot.padded(x), plot.padded(y)
    traces = model_traces(selection, x, y, legend="ratios")
    n_risks = len(comparison.benchmarks)
    # The quadrants show dominance only if every benchmark is on an axis.
    if n_risks == len({x_name, y_name}):
        best, worst = zip(x_span, y_span, strict=True)
        traces = quadrants(x[selection.picked], y[selection.picked], best, worst) + traces
    return Figure(
        "Risk space" if n_risks <= 2 else f"Risk space: 2 of the {n_risks:,} benchmarks",
        traces,
        plot.plane(
            plot.axis(f"{plain(x_name, 17)}: gap to best", x_span),
            plot.axis(f"{plain(y_name, 17)}: gap to best", y_span),
        ),
        labels=[picked_label(selection, x, y)],
    )


def _behind_the_best(comparison: Comparison, benchmark: str) -> Floats:
    column = comparison.benchmarks.index(benchmark)
    return comparison.losses[:, column] - comparison.best_losses[column]
