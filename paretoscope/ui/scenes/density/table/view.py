"""The frames for the visitor's table."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.advice.recommend import recommend_from
from paretoscope.core.pareto.asymptotics import cover_series, front_distance
from paretoscope.ui.frame import Frame
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.common.fronts import table_with_small_front
from paretoscope.ui.scenes.common.table_figures import TablePictures
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words

_N_TOLERANCES = 11


def draw(workspace: Workspace, t_stops: Sequence[float], values: Values, quick: bool) -> Frame:
    comparison, t = table_with_small_front(workspace), values["table_t"]
    solver = comparison.solver
    n_front = len(solver.distinct)
    if n_front == 1:
        return Frame(warning=words.ONE_MODEL_WARNING)
    ts = np.linspace(0, t_stops[-1], _N_TOLERANCES)
    series = workspace.memo("density covers", lambda: cover_series(solver, ts))
    cover = recommend_from(comparison, t=t, effort="quick" if quick else "normal")
    rows = np.asarray(cover.indices)
    distance = front_distance(solver, rows)
    if values["view"] == "limit":
        sizes = np.array([len(members) for members in series.members])
        distance_title = "Kolmogorov distance from the whole front"
        panels = {
            "distance": figures.against_t(
                series, series.distances, t, distance, distance_title, top=1
            ),
            "size": figures.against_t(
                series, sizes, t, len(rows), "Models in the cover", top=n_front
            ),
        }
    else:
        pictures = workspace.memo("density pictures", lambda: TablePictures(comparison))
        panels = {
            "front": figures.front_figure(pictures, cover),
            "ladder": figures.covers_by_t(comparison, series, t, rows),
        }
    return Frame(
        panels,
        headline=words.headline(len(rows), n_front, t),
        readouts=words.readouts(cover, n_front, distance),
        notes=[plain(comparison.unit_sentence)],
    )
