"""The figures of a table's covers as t falls."""

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.asymptotics import CoverSeries
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.common.table_figures import TablePictures
from paretoscope.ui.scenes.density.traces import cover_markers

_MAX_PER_ROW = 80


def front_figure(pictures: TablePictures, result: Recommendation) -> Figure:
    if len(pictures.comparison.benchmarks) == 2:
        return pictures.scatter(result, 0, 1)
    return pictures.parallel(result)


def covers_by_t(comparison: Comparison, series: CoverSeries, t: float, rows: Indices) -> Figure:
    """One row of dots for each cover of `series`, and one for `rows`, the cover at `t`."""
    widest = int(np.ptp(comparison.risks[comparison.front], axis=0).argmax())
    scores = comparison.scores[:, widest]
    covers, now = (
        [plot.at_most(members, _MAX_PER_ROW) for members in series.members],
        plot.at_most(rows, _MAX_PER_ROW),
    )
    heights = np.repeat(series.ts, [len(members) for members in covers])
    span = plot.padded(scores[comparison.solver.distinct])
    names = [plain(comparison.names[row], 60) for row in now]
    thinned = (
        f" At most {_MAX_PER_ROW} of a row are drawn."
        if len(series.members[0]) > _MAX_PER_ROW
        else ""
    )
    return Figure(
        "Where the covers sit as t falls",
        [
            plot.points(
                scores[np.concatenate(covers[1:])], heights[len(covers[0]) :], theme.BEATEN
            ),
            plot.points(scores[covers[0]], heights[: len(covers[0])], theme.FRONT),
            plot.line(span, [t, t], theme.COVER, width=1, dash="dot"),
            cover_markers(scores[now], np.full(len(now), t), size=11)
            | {"hovertext": names, "hoverinfo": "text"},
        ],
        plot.plane(
            plot.axis(f"score on {plain(comparison.benchmarks[widest], 22)}", span),
            plot.axis("tolerance t", plot.padded(series.ts)),
        ),
        caption=f"Each row is the cover that a short search found at one t. "
        f"The lowest row is the whole front.{thinned}",
    )


def against_t(
    series: CoverSeries, heights: Floats, t: float, height: float, title: str, top: float
) -> Figure:
    """A line through `heights`, one for each cover of `series`, and a marker at (`t`, `height`)."""
    return Figure(
        title,
        [
            plot.line(series.ts, heights, theme.COVER),
            cover_markers(np.array([t]), np.array([height]), size=13),
        ],
        plot.plane(
            plot.axis("tolerance t", plot.padded(series.ts, 0.03)),
            plot.axis("", plot.padded([0, top])),
        ),
        labels=[Label(t, height, number(height, 2), theme.COVER, "above")],
        caption=f"The line joins the covers that a short search found at {len(series.ts)} values of t.",
    )
