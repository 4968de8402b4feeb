"""Who is on the front, and who stands in for whom?"""

from typing import Any

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import StandIns
from paretoscope.core.arrays import Indices, Mask
from paretoscope.core.phrases import count, listed
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import estimate_rings

from .shown import (
    LIT,
    Rows,
    Shown,
    light,
    model_dots,
    row_name,
    row_of,
    sentences,
    short_name,
    some_of,
)

_MAX_GROUPS = 18
_MAX_LINES = 20
_MAX_DOTS = 200
_MAX_LABELS = 14
_MAX_LISTED = 300
_LOG_SPAN = 50


def front_frame(shown: Shown) -> Frame:
    found = _stand_ins(shown)
    return Frame(
        {"groups": _groups(shown, found), "columns": two_columns(shown, found.cover.indices)},
        headline=_headline(shown, found),
        buttons=[Button("List the front", {"view": "list"})],
        notes=_mixture_notes(shown, found.cover.indices),
        columns=(1.25, 1),
    )


def _mixture_notes(shown: Shown, members: Indices) -> list[str]:
    """How well the cover serves the mixture that w sets."""
    comparison = shown.comparison
    if len(comparison.benchmarks) == 1:
        return []
    winner, best = _winner(shown, members), members[shown.behind[members].argmin()]
    verb = "is best" if len(shown.winners) == 1 else "ties for the lead"
    note = f"If your task is {shown.mixture_words}, {short_name(comparison, winner, 40)} {verb}."
    if winner in members:
        return [f"{note} It is in the cover."]
    loss = plain(describe.amounts.loss(comparison, shown.behind[best]))
    return [f"{note} The cover's best, {short_name(comparison, best, 40)}, is {loss} behind it."]


def _winner(shown: Shown, members: Indices) -> int:
    """The best model at this w. In a tie it is one of the `members`, if possible."""
    return int(shown.winners[np.isin(shown.winners, members).argmax()])


def list_frame(shown: Shown) -> Frame:
    """The same as a table, which has room for every name."""
    found, comparison = _stand_ins(shown), shown.comparison
    member_of = dict(
        zip(found.rows.tolist(), zip(found.member, found.gaps, strict=True), strict=True)
    )
    front, rows = shown.exploration.front, []
    for row in front[:_MAX_LISTED].tolist():
        name = row_name(shown, row, 60)
        if row in found.cover.indices:
            rows.append((name, coloured("in the cover", theme.COVER), ""))
        elif row in member_of:
            member, gap = member_of[row]
            behind = plain(comparison.amount(gap, limit=shown.t))
            rows.append((name, short_name(comparison, member, 60), behind))
    header = ("Model", "Its stand-in", "which is behind it by at most")
    caption = some_of(len(rows), len(front), "models")
    table = Table("The front, best on average first", header, rows, caption=caption)
    return Frame(
        {"list": table},
        headline=_headline(shown, found),
        buttons=[Button("Back to the picture", {"view": "front"})],
    )


def _stand_ins(shown: Shown) -> StandIns:
    return shown.exploration.stand_ins(shown.t, "quick" if shown.quick else "normal")


def _headline(shown: Shown, found: StandIns) -> str:
    comparison, size = shown.comparison, len(found.cover.indices)
    n_front, models = len(comparison.front), count(len(comparison.names), "model")
    start = (
        f"On {count(len(comparison.benchmarks), 'benchmark')}, "
        f"{coloured(f'{n_front:,} of {models}', theme.FRONT)} {'is' if n_front == 1 else 'are'} "
        f"on the front: no other model beats {'it' if n_front == 1 else 'them'} all round."
    )
    who = f"A cover of {coloured(count(size, 'model'), theme.COVER)}"
    if size <= 2:
        who = listed(
            [coloured(short_name(comparison, row, 40), theme.COVER) for row in found.cover.indices]
        )
    proof = "" if found.cover.is_optimal else " A smaller cover may exist."
    return f"{start} {who} can stand in for all, {shown.within(found.cover.radius)}.{proof}"


def _groups(shown: Shown, found: StandIns) -> Figure:
    """Each member of the cover with those that it stands in for. Gaps are over all K benchmarks."""
    comparison, n_members = shown.comparison, len(found.cover.indices)
    lit = row_of(comparison.names, shown.lit)
    sizes = np.bincount(found.member, minlength=len(comparison.names))
    members = _members_to_draw(shown, found, sizes, lit)
    in_groups = np.flatnonzero(np.isin(found.member, members))
    at = np.union1d(in_groups[: 2 * _MAX_DOTS], in_groups[np.isin(found.rows[in_groups], lit)])
    is_complete = len(found.rows) + n_members == len(comparison.names)
    lines = _lines(shown, found, members, at)

    def name_of(row: int) -> str:
        if row not in members:
            return row_name(shown, row, 28)
        size = f" +{sizes[row]:,}" if is_complete and sizes[row] else ""
        return coloured(row_name(shown, row, 24 if size else 26), theme.COVER) + size

    factor, unit = describe.amounts.loss_axis(comparison)
    reach = min(shown.t, comparison.span) or shown.t_stops[1]
    title = f"lead, in {plain(unit)}"
    frame = Rows([name_of(row) for row in lines], factor * reach, title)

    # A model without a line of its own is a dot on its stand-in's line.
    heights = np.full(len(comparison.names), np.nan)
    heights[lines] = frame.heights
    rows, stand_ins = np.r_[members, found.rows[at]], np.r_[members, found.member[at]]
    is_member, has_line = np.isin(rows, members), np.isin(rows, lines)
    x = np.r_[np.zeros(len(members)), found.gaps[at] / reach]
    y = heights[np.where(has_line, rows, stand_ins)]
    details = np.array(["in the cover"] * len(members) + _leads(comparison, found, at))

    def dots(which: Mask, colour: str, **style: Any) -> Trace:
        hover = details[which].tolist()
        return model_dots(comparison, rows[which], x[which], y[which], colour, hover, **style)

    is_front, is_lit = comparison.solver.front[rows], np.isin(rows, lit)
    is_winner = rows == _winner(shown, found.cover.indices)
    # A branch goes down from the stand-in, and then across to the model.
    branch_x, branch_y = np.outer(x, [0, 0, 1]), np.c_[heights[stand_ins], y, y]
    traces = [
        *frame.traces,
        plot.segments(
            branch_x[has_line], branch_y[has_line], theme.tint(theme.COVER, 0.5), width=2
        ),
        dots(~is_front, theme.BEATEN, name="beaten", size=6),
        dots(is_front & ~is_member, theme.FRONT, name="on the front", size=9),
        dots(is_member, theme.COVER, name="in the cover", size=14, symbol=theme.COVER_SYMBOL),
        plot.stars(x[is_winner], y[is_winner], size=15, name="best at this w"),
        plot.rings(x[is_lit], y[is_lit], LIT, size=19),
    ]
    caption = sentences(
        "Under each member of the cover are the models that it stands in for, each at its largest "
        "lead over it on any benchmark.",
        "The + counts them, beaten ones too." if is_complete else "",
        some_of(len(members), n_members, "groups"),
        "" if is_complete and len(at) == len(in_groups) else "Only the best models are drawn.",
    )
    return Figure("Who stands in for whom", traces, frame.layout, caption=caption, click="model")


def _lines(shown: Shown, found: StandIns, members: Indices, at: Indices) -> list[int]:
    """The models that get a named line: each member, and under it some of `found.rows[at]`.

    Room goes first to the lit model, and then to those of the front that lead their stand-ins most.
    """
    rows, gaps = found.rows[at], found.gaps[at]
    is_lit = np.isin(rows, row_of(shown.comparison.names, shown.lit))
    wanted = np.flatnonzero(is_lit | shown.comparison.solver.front[rows])
    named = at[wanted[np.lexsort((-gaps[wanted], ~is_lit[wanted]))][: _MAX_LINES - len(members)]]
    lines = []
    for member in members.tolist():
        lines += [member, *found.rows[named[found.member[named] == member]].tolist()]
    return lines


def _members_to_draw(shown: Shown, found: StandIns, sizes: Indices, lit: Indices) -> Indices:
    """The lit model's member and those with the largest groups, best on average first."""
    front = shown.exploration.front
    members = front[np.isin(front, found.cover.indices)]
    is_lit = np.isin(members, [*lit, *found.member[np.isin(found.rows, lit)]])
    return members[np.sort(np.lexsort((-sizes[members], ~is_lit))[:_MAX_GROUPS])]


def _leads(comparison: Comparison, found: StandIns, at: Indices) -> list[str]:
    """Where the models at these places in `found` lead their stand-ins most, in words."""
    where = (comparison.risks[found.member[at]] - comparison.risks[found.rows[at]]).argmax(axis=1)
    return [
        f"{plain(comparison.amount(gap, up=False))} ahead of its stand-in, on "
        f"{plain(comparison.benchmarks[k], 40)}"
        if gap
        else "nowhere ahead of its stand-in"
        for gap, k in zip(found.gaps[at].tolist(), where.tolist(), strict=True)
    ]


def two_columns(shown: Shown, members: Indices) -> Figure:
    """The models on any two of the table's columns, whether they are compared or not."""
    comparison, ranked = shown.comparison, shown.exploration.ranked
    names = (shown.values["x"], shown.values["y"])
    (x, x_estimated), (y, y_estimated) = map(shown.exploration.column, names)
    is_known = np.isfinite(x) & np.isfinite(y)
    front, beaten = np.split(ranked, [len(comparison.front)])
    groups = (plot.at_most(beaten, _MAX_DOTS), plot.at_most(front, _MAX_DOTS), members[:_MAX_DOTS])
    beaten, front, members = (rows[is_known[rows]] for rows in groups)
    drawn = np.union1d(np.r_[beaten, front], members)
    estimated = drawn[(x_estimated | y_estimated)[drawn]]

    def dots(rows: Indices, colour: str, **style: Any) -> Trace:
        return model_dots(comparison, rows, x[rows], y[rows], colour, **style)

    ring, labels = light(shown.lit, comparison.names, x, y)
    labels += [
        Label(x[row], y[row], short_name(comparison, row), theme.COVER, "left")
        for row in members[:_MAX_LABELS]
        if comparison.names[row] != shown.lit
    ]
    traces = [
        dots(beaten, theme.BEATEN, size=5),
        dots(front, theme.FRONT, size=8),
        dots(members, theme.COVER, size=13, symbol=theme.COVER_SYMBOL),
        estimate_rings(x[estimated], y[estimated], 13) | ({} if len(estimated) else {"name": ""}),
        ring,
    ]
    captions = []
    if not set(comparison.benchmarks) <= set(names):
        captions.append("Other benchmarks count too, so a model on the front can look beaten here.")
    if not is_known.all():
        captions.append(
            f"Not drawn, for lack of a value: {count(int((~is_known).sum()), 'model')}."
        )
    if len(drawn) < is_known.sum():
        captions.append("Only some models are drawn.")
    layout = plot.plane(*(_column_axis(shown, name) for name in names))
    return Figure(
        "Any two columns",
        traces,
        layout,
        labels=labels,
        caption=sentences(*captions),
        click="model",
    )


def _column_axis(shown: Shown, name: str) -> dict[str, Any]:
    """The whole table sets an axis, so that it holds still while the table is filtered."""
    low, high = sorted(shown.explorations.ends(name))
    is_log = name in shown.exploration.table.cost_columns and high > _LOG_SPAN * low > 0
    span = np.exp(plot.padded(np.log([low, high]))) if is_log else plot.padded([low, high], 0.08)
    better = "lower" if name in shown.workspace.choices.lower else "higher"
    return plot.axis(f"{plain(name, 26)} ({better} is better)", span, log=is_log)
