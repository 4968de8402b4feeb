"""A list of models to try as a frame: the answer, the list, and two pictures."""

from collections.abc import Sequence

from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import Groups, quick_summary
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import TablePictures

from .list_figures import cost_figure, hidden_losses_figure, size_curve
from .list_tables import recommendation_table, shortlist_table


def list_frame(
    result: Shortlist,
    *,
    pictures: TablePictures | None = None,
    axes: Sequence[str] = (),
    cost: str | None = None,
    groups: Groups = (),
) -> Frame:
    """`axes` are two or three benchmarks to draw in place of all, and `cost` a cost column."""
    front = _front(pictures or TablePictures(result.comparison), result, axes)
    if isinstance(result, Recommendation):
        listing, curve = recommendation_table(result), _beside_the_list(result, cost)
        answer = describe.recommendation.answer(result)
        second_line = describe.recommendation.radius(result)
        notes = [plain(note) for note in describe.recommendation.limits(result)]
    else:
        listing, curve = shortlist_table(result), size_curve(result)
        answer = describe.shortlist.answer(result)
        summary = describe.backtest.summary(result.comparison, quick_summary(result, groups=groups))
        second_line = f"{describe.shortlist.own_task_caveat(result)} {summary}"
        notes = [plain(note) for note in describe.shortlist.caveats(result, with_own_task=False)]
        if result.promises_nothing:
            notes[0] = coloured(notes[0], theme.INK)
    notes += map(plain, describe.comparison.choice_notes(result.comparison))
    advice = coloured(plain(answer.advice), theme.COVER)
    return Frame(
        {"list": listing, "front": front, **({"curve": curve} if curve else {})},
        headline=f"{advice} {plain(answer.promise)} <i>{plain(second_line)}</i>",
        notes=notes,
        grid=("list front", "curve front") if curve else (),
        columns=(1, 1),
        rows=(0, 1) if curve else (),
    )


def _beside_the_list(result: Recommendation, cost: str | None) -> Figure | None:
    if len(result.costs.columns):
        return cost_figure(result, cost or result.costs.columns[0])
    return hidden_losses_figure(result) if result.hidden.losses else None


def _front(pictures: TablePictures, result: Shortlist, axes: Sequence[str]) -> Figure:
    names = pictures.comparison.benchmarks
    if len(names) == 1:
        return pictures.ranking(result)
    columns = [0, 1] if len(names) == 2 else [names.index(name) for name in axes]
    if len(columns) == 3:
        return pictures.space(result, columns)
    return pictures.scatter(result, *columns) if columns else pictures.parallel(result)
