"""What a table has in place of a limit: its covers fill up its front as t falls."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import Shortlist, choose
from paretoscope.core.pareto.fronts import Ladder, front_distance, table_ladder
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.fronts import modest_table
from paretoscope.ui.scenes.common.table_figures import TablePictures
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from .front import members

_RUNGS = 11
_ROW = 80


def table_frame(workspace: Workspace, stops: Sequence[float], values: Values, quick: bool) -> Frame:
    comparison, t = modest_table(workspace), values["table_t"]
    solver, whole = comparison.solver, len(comparison.solver.distinct)
    if whole == 1:
        return Frame(
            warning="One model of this table is at least as good as every other on every chosen "
            "benchmark. It alone is the cover at every t, so there is no spread to show."
        )
    ladder = workspace.memo(
        "density ladder", lambda: table_ladder(solver, np.linspace(0, stops[-1], _RUNGS))
    )
    result = choose(comparison, t=t, effort="quick" if quick else "normal")
    rows = np.asarray(result.indices)
    distance = front_distance(solver, rows)
    if values["view"] == "limit":
        sizes = np.array([len(rung) for rung in ladder.members])
        panels = {
            "distance": _against_t(
                ladder, ladder.distances, t, distance, "Kolmogorov distance from the whole front", 1
            ),
            "size": _against_t(ladder, sizes, t, len(rows), "Models in the cover", whole),
        }
    else:
        pictures = workspace.memo("density pictures", lambda: TablePictures(comparison))
        panels = {"front": _front(pictures, result), "ladder": _ladder(comparison, ladder, t, rows)}
    proof = "the fewest possible" if result.is_optimal else "not proved minimal"
    return Frame(
        panels,
        headline=f"At t = {number(t)} the cover keeps "
        f"{coloured(count(len(rows), 'model'), theme.COVER)} of "
        f"{coloured(f'the {whole:,} on the front', theme.FRONT)}. A finite table has no limit μ: "
        "as t falls, its cover becomes its whole front.",
        readouts=[
            Readout("Cover", count(len(rows), "model"), proof, theme.COVER),
            Readout("Whole front", count(whole, "model"), "the cover at t = 0", theme.FRONT),
            Readout("Distance between them", number(distance, 2), "the largest on any benchmark"),
        ],
        notes=[plain(comparison.unit_sentence)],
    )


def _front(pictures: TablePictures, result: Shortlist) -> Figure:
    if len(pictures.comparison.benchmarks) == 2:
        return pictures.scatter(result, 0, 1)
    return pictures.parallel(result)


def _ladder(comparison: Comparison, ladder: Ladder, t: float, rows: np.ndarray) -> Figure:
    widest = int(np.ptp(comparison.risks[comparison.front], axis=0).argmax())
    scores = comparison.scores[:, widest]
    rungs, now = [plot.at_most(rung, _ROW) for rung in ladder.members], plot.at_most(rows, _ROW)
    heights = np.repeat(ladder.ts, [len(rung) for rung in rungs])
    span = plot.padded(scores[comparison.solver.distinct])
    names = [plain(comparison.names[row], 60) for row in now]
    thinned = f" At most {_ROW} of a row are drawn." if len(ladder.members[0]) > _ROW else ""
    return Figure(
        "Where the covers sit as t falls",
        [
            plot.points(scores[np.concatenate(rungs[1:])], heights[len(rungs[0]) :], theme.BEATEN),
            plot.points(scores[rungs[0]], heights[: len(rungs[0])], theme.FRONT),
            plot.line(span, [t, t], theme.COVER, width=1, dash="dot"),
            members(scores[now], np.full(len(now), t), size=11)
            | {"hovertext": names, "hoverinfo": "text"},
        ],
        plot.plane(
            plot.axis(
                f"{plain(comparison.benchmarks[widest], 40)}, where the front is widest", span
            ),
            plot.axis("tolerance t", plot.padded(ladder.ts)),
        ),
        caption=f"Each row is a quick cover, not proved minimal; the lowest is the front.{thinned}",
    )


def _against_t(
    ladder: Ladder, heights: np.ndarray, t: float, height: float, title: str, top: float
) -> Figure:
    return Figure(
        title,
        [
            plot.line(ladder.ts, heights, theme.COVER),
            members(np.array([t]), np.array([height]), size=13),
        ],
        plot.plane(
            plot.axis("tolerance t", plot.padded(ladder.ts, 0.03)),
            plot.axis("", plot.padded([0, top])),
        ),
        labels=[Label(t, height, number(height, 2), theme.COVER, "above")],
        caption=f"The line joins quick covers at {_RUNGS} values of t.",
    )
