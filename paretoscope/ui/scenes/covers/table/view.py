"""The frames for the visitor's table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paretoscope.core.pareto.asymptotics import solvers_on_first_columns
from paretoscope.core.pareto.cover import CoverComparison
from paretoscope.core.pareto.dominance import Effort
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.scenes.covers.frames import (
    ShownFront,
    beside_curve,
    side_by_side,
    with_naive_sizes,
)
from paretoscope.ui.scenes.covers.pictures import on_table
from paretoscope.ui.scenes.covers.settings import SIDE_BY_SIDE_VIEWS
from paretoscope.ui.scenes.covers.traces import cover_marker
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words


def draw(workspace: Workspace, t_stops: Sequence[float], values: Values, effort: Effort) -> Frame:
    shown, view = _shown_front(workspace, values, effort), values["view"]
    if view in SIDE_BY_SIDE_VIEWS:
        return side_by_side(shown, view)
    if view == "K":
        return _by_k(workspace, shown)
    frame = _by_t(workspace, shown, t_stops)
    return frame if view == "t" else replace(frame, headline=words.NO_SHAPE_HEADLINE)


def _shown_front(workspace: Workspace, values: Values, effort: Effort) -> ShownFront:
    table, t = fronts.table_with_small_front(workspace), values["table_t"]
    names = table.benchmarks
    drawn = (values["x"], values["y"]) if len(names) > 2 else names
    axes = [names.index(name) for name in drawn]
    return ShownFront(
        comparison=workspace.memo("cover comparison", lambda: CoverComparison(table.solver)),
        t=t,
        effort=effort,
        picture=lambda entry, title: on_table(entry, table, axes, t, title),
        red_note=f"{coloured('Red', theme.ALERT)} models have no stand-in at this t.",
        notes=words.table_notes(workspace.name, table),
    )


def _by_t(workspace: Workspace, shown: ShownFront, t_stops: Sequence[float]) -> Frame:
    curve = workspace.memo("cover sizes", lambda: figures.against_t(shown.comparison, t_stops))
    # The axis is logarithmic, so t = 0 is marked at the next stop.
    marker = cover_marker(max(shown.t, t_stops[1]), shown.size)
    return with_naive_sizes(shown, replace(curve, data=[*curve.data, marker]))


def _by_k(workspace: Workspace, shown: ShownFront) -> Frame:
    table = workspace.comparison()
    counts = _risk_counts(len(table.benchmarks))
    solvers = workspace.memo(
        "first columns",
        lambda: solvers_on_first_columns(table.solver, counts, order=table.name_order.argsort()),
    )
    curve = figures.against_k(table, solvers, shown.t)
    return beside_curve(shown, curve, words.k_headline(table, shown.size, shown.t))


def _risk_counts(n_benchmarks: int) -> list[int]:
    """Every number of benchmarks up to `MAX_RISKS`, and a few more up to all of them."""
    last_small = min(fronts.MAX_RISKS, n_benchmarks)
    larger = np.linspace(last_small, n_benchmarks, 4).astype(int)
    return sorted({*range(1, last_small), *larger.tolist()})
