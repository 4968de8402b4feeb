"""The figures for a table: its models in a grid, two of its benchmarks, and its ratios."""

import math

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats
from paretoscope.ui import plot
from paretoscope.ui.frame import Figure
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.tradeoffs.selection import Selection
from paretoscope.ui.settings import Values

from .shared import model_traces, picked_label, quadrants, ratio_figure


def table_panels(selection: Selection, comparison: Comparison, values: Values) -> dict[str, Figure]:
    ranks = np.argsort(np.argsort(selection.models.ratios)).astype(float) + 1
    rank_axis = plot.axis("front models, sorted by ratio", plot.padded(ranks))
    return {
        "models": _grid(selection),
        "risks": _plane(selection, comparison, values["x"], values["y"]),
        "ratios": ratio_figure(selection, ranks, rank_axis),
    }


def _grid(selection: Selection) -> Figure:
    n_models = len(selection.models.names)
    width = math.ceil(math.sqrt(n_models))
    rows, columns = np.divmod(np.arange(n_models), width)
    x, y = columns.astype(float), -rows.astype(float)
    return Figure(
        "Model space: one dot for each model",
        model_traces(selection, x, y, legend="relations"),
        plot.plane(
            plot.axis("", (-1, width), visible=False),
            plot.axis("", (y[-1] - 1, 1), visible=False),
            margin=dict.fromkeys("lrtb", 4),
        ),
        labels=[picked_label(selection, x, y)],
        click="model",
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
        click="model",
    )


def _behind_the_best(comparison: Comparison, benchmark: str) -> Floats:
    column = comparison.benchmarks.index(benchmark)
    return comparison.losses[:, column] - comparison.best_losses[column]
