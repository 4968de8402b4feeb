"""The lesson on density, on a table, which has no limit: its covers fill up its front as t falls."""

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.recommend import recommend_from
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.asymptotics import CoverSeries, cover_series, front_distance
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import TablePictures

from .shown import Shown

_MAX_PER_ROW = 80

_ONE_MODEL_WARNING = (
    "One model of this table is at least as good as every other on every chosen "
    "benchmark. It alone is the cover at every t, so there is no spread to show."
)

_N_TOLERANCES = 11


def density_frame(shown: Shown) -> Frame:
    comparison, t, cache = shown.with_small_front(), shown.t, shown.exploration.cache
    solver = comparison.solver
    n_front = len(solver.distinct)
    if n_front == 1:
        return Frame(warning=_ONE_MODEL_WARNING)

    ts = np.linspace(0, shown.t_stops[-1], _N_TOLERANCES)
    series = cache.get("density covers", lambda: cover_series(solver, ts))
    cover = recommend_from(comparison, t=t, effort="quick" if shown.quick else "normal")
    rows = np.asarray(cover.indices)
    distance = front_distance(solver, rows)
    if shown.values["view"] == "limit":
        sizes = np.array([len(members) for members in series.members])
        title = "Kolmogorov distance from the whole front"
        panels = {
            "distance": _against_t(series, series.distances, t, distance, title, top=1),
            "size": _against_t(series, sizes, t, len(rows), "Models in the cover", top=n_front),
        }
    else:
        pictures = cache.get("density pictures", lambda: TablePictures(comparison))
        is_plane = len(comparison.benchmarks) == 2
        panels = {
            "front": pictures.scatter(cover, 0, 1) if is_plane else pictures.parallel(cover),
            "ladder": _covers_by_t(comparison, series, t, rows),
        }
    size, front = count(len(rows), "model"), coloured(f"the {n_front:,} on the front", theme.FRONT)
    proof = "the fewest possible" if cover.is_optimal else "not proved minimal"
    return Frame(
        panels,
        headline=f"At t = {number(t)} the cover keeps {coloured(size, theme.COVER)} of {front}. A table has "
        "no limiting density: as t falls, the cover simply becomes the whole front.",
        readouts=[
            Readout("Cover", size, proof, theme.COVER),
            Readout("Whole front", count(n_front, "model"), "the cover at t = 0", theme.FRONT),
            Readout(
                "Kolmogorov distance between them",
                number(distance, 2),
                "the largest on any benchmark",
            ),
        ],
    )


def _covers_by_t(comparison: Comparison, series: CoverSeries, t: float, rows: Indices) -> Figure:
    """One row of dots for each cover of `series`, and one for `rows`, the cover at `t`."""
    widest = int(np.ptp(comparison.risks[comparison.front], axis=0).argmax())
    scores = comparison.scores[:, widest]
    *covers, now = (plot.at_most(members, _MAX_PER_ROW) for members in (*series.members, rows))
    heights = np.repeat(series.ts, [len(members) for members in covers])
    span = plot.padded(scores[comparison.solver.distinct])
    names = [plain(comparison.names[row], 60) for row in now]
    is_thinned = len(series.members[0]) > _MAX_PER_ROW
    thinned = f" At most {_MAX_PER_ROW} of a row are drawn." if is_thinned else ""
    return Figure(
        "Where the covers sit as t falls",
        [
            plot.points(
                scores[np.concatenate(covers[1:])], heights[len(covers[0]) :], theme.BEATEN
            ),
            plot.points(scores[covers[0]], heights[: len(covers[0])], theme.FRONT),
            plot.line(span, [t, t], theme.COVER, width=1, dash="dot"),
            plot.diamonds(scores[now], np.full(len(now), t), size=11, hover=names),
        ],
        plot.plane(
            plot.axis(f"score on {plain(comparison.benchmarks[widest], 22)}", span),
            plot.axis("tolerance t", plot.padded(series.ts)),
        ),
        caption=f"Each row is the cover that a short search found at one t. "
        f"The lowest row is the whole front.{thinned}",
    )


def _against_t(
    series: CoverSeries, heights: Floats, t: float, height: float, title: str, top: float
) -> Figure:
    """A line through `heights`, one for each cover of `series`, and a marker at (`t`, `height`)."""
    return Figure(
        title,
        [
            plot.line(series.ts, heights, theme.COVER),
            plot.diamonds([t], [height], size=13),
        ],
        plot.plane(
            plot.axis("tolerance t", plot.padded(series.ts, 0.03)),
            plot.axis("", plot.padded([0, top])),
        ),
        labels=[Label(t, height, number(height, 2), theme.COVER, "above")],
        caption=f"The line joins the covers that a short search found at {len(series.ts)} values of t.",
    )
