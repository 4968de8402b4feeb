"""Who is on the front, and who stands in for whom?"""

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.exploring import StandIns
from paretoscope.core.arrays import Indices
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.table_figures import estimate_rings

from .shown import LIT, Rows, Shown, light, model_dots, row_of, short_name

_MAX_ROWS = 18
_MAX_DOTS = 200
_MAX_LABELS = 14
_MAX_LISTED = 300
_LOG_SPAN = 50


def front_frame(shown: Shown) -> Frame:
    found = _stand_ins(shown)
    best = found.cover.indices[shown.behind[found.cover.indices].argmin()]
    comparison, winner = shown.comparison, int(shown.behind.argmin())
    on_mixture = f"With w = {number(shown.values['w'])} on {plain(shown.values['on'], 30)}"
    note = f"{on_mixture}, the best model is {short_name(comparison, winner, 40)}"
    if shown.behind[best] > 0:
        loss = plain(describe.amounts.loss(comparison, shown.behind[best]))
        note += f", and the cover's best, {short_name(comparison, best, 40)}, is {loss} behind it."
    else:
        note += "." if best != winner else ", which is in the cover."
    return Frame(
        {
            "groups": _groups(shown, found, winner),
            "columns": two_columns(shown, found.cover.indices),
        },
        headline=_headline(shown, found),
        notes=[note],
        columns=(1.25, 1),
    )


def list_frame(shown: Shown) -> Frame:
    """The same as a table, which has room for every name."""
    found, comparison = _stand_ins(shown), shown.comparison
    member_of = dict(
        zip(found.rows.tolist(), zip(found.member, found.gaps, strict=True), strict=True)
    )
    front, rows = shown.exploration.ranked[: len(comparison.front)], []
    for row in front[:_MAX_LISTED].tolist():
        name = short_name(comparison, row, 60)
        name = coloured(name, LIT) if comparison.names[row] == shown.lit else name
        if row in found.cover.indices:
            rows.append((name, coloured("in the cover", theme.COVER), ""))
        elif row in member_of:
            member, gap = member_of[row]
            behind = plain(comparison.amount(gap, limit=shown.t))
            rows.append((name, short_name(comparison, member, 60), behind))
    header = ("Model", "Its stand-in", "which is behind it by at most")
    caption = f"These are {len(rows):,} of {len(front):,}." * (len(rows) < len(front))
    table = Table("The front, best on average first", header, rows, caption=caption)
    return Frame({"list": table}, headline=_headline(shown, found))


def _stand_ins(shown: Shown) -> StandIns:
    return shown.exploration.stand_ins(shown.t, "quick" if shown.quick else "normal")


def _headline(shown: Shown, found: StandIns) -> str:
    comparison, size = shown.comparison, len(found.cover.indices)
    n_front, models = len(comparison.front), count(len(comparison.names), "model")
    start = (
        f"On {count(len(comparison.benchmarks), 'benchmark')}, "
        f"{coloured(f'{n_front:,} of {models}', theme.FRONT)} {'is' if n_front == 1 else 'are'} "
        "on the front, which means that no other model is better all round."
    )
    who = coloured(count(size, "model"), theme.COVER)
    if size <= 2:
        who = listed(
            [coloured(short_name(comparison, row, 40), theme.COVER) for row in found.cover.indices]
        )
    how = "with no loss on any benchmark"
    if shown.t:
        how = f"to within {plain(comparison.amount(shown.t))} on every benchmark"
    proof = "" if found.cover.is_optimal else " A smaller cover may exist."
    return f"{start} {who} can stand in for all, {how}.{proof}"


def _groups(shown: Shown, found: StandIns, winner: int) -> Figure:
    """A row for each member of the cover. Gaps are over all K benchmarks, so nothing is projected."""
    comparison, ranked = shown.comparison, shown.exploration.ranked
    members = ranked[np.isin(ranked, found.cover.indices)]
    sizes = np.bincount(found.member, minlength=len(ranked))
    lit = row_of(comparison.names, shown.lit)
    is_lit = np.isin(members, [*lit, *found.member[np.isin(found.rows, lit)]])
    drawn = members[np.sort(np.lexsort((-sizes[members], ~is_lit))[:_MAX_ROWS])]
    is_complete = len(found.rows) + len(members) == len(ranked)
    factor, unit = describe.amounts.loss_axis(comparison)
    reach = min(shown.t, comparison.span) or shown.t_stops[1]
    names = [
        short_name(comparison, row, 21) + (f" ({sizes[row]:,})" if is_complete else "")
        for row in drawn
    ]
    frame = Rows(names, factor * reach, f"lead over the stand-in, in {plain(unit)}")

    place = np.full(len(ranked), np.nan)
    place[drawn] = frame.heights
    at = np.flatnonzero(np.isfinite(place[found.member]))
    at = np.union1d(at[: 2 * _MAX_DOTS], at[np.isin(found.rows[at], lit)])
    rows = np.r_[drawn, found.rows[at]]
    x = np.r_[np.zeros(len(drawn)), found.gaps[at] / reach]
    y = np.r_[frame.heights, place[found.member[at]]]
    leads = (comparison.risks[found.member[at]] - comparison.risks[found.rows[at]]).argmax(axis=1)
    details = np.array(
        ["in the cover"] * len(drawn)
        + [
            f"{plain(comparison.amount(gap, up=False))} ahead of its stand-in, on "
            f"{plain(comparison.benchmarks[k], 40)}"
            if gap
            else "nowhere ahead of its stand-in"
            for gap, k in zip(found.gaps[at].tolist(), leads.tolist(), strict=True)
        ]
    )
    is_member, is_front = np.arange(len(rows)) < len(drawn), comparison.solver.front[rows]
    styles = (
        (~is_front, theme.BEATEN, "beaten", 6, "circle"),
        (is_front & ~is_member, theme.FRONT, "on the front", 9, "circle"),
        (is_member, theme.COVER, "in the cover", 14, theme.COVER_SYMBOL),
    )
    dots = [
        model_dots(
            comparison,
            rows[m],
            x[m],
            y[m],
            colour,
            details[m].tolist(),
            name=name,
            size=size,
            symbol=symbol,
        )
        for m, colour, name, size, symbol in styles
    ]
    ring, labels = light(shown.lit, [comparison.names[row] for row in rows], x, y)
    named = [i for i in np.lexsort((-x, ~is_front)) if x[i] and rows[i] not in lit][:_MAX_LABELS]
    labels += [
        Label(
            x[i],
            y[i],
            short_name(comparison, rows[i], 20),
            theme.FRONT if is_front[i] else theme.MUTED,
            "above",
        )
        for i in named
    ]
    caption = "Each row is a member of the cover, with the models that it stands in for."
    caption += " The number counts them, with those that it beats." * is_complete
    if len(drawn) < len(members):
        caption += f" The {len(drawn)} largest groups of {len(members):,} are drawn."
    if not is_complete or len(at) < np.isin(found.member, drawn).sum():
        caption += " Only the best of those models are drawn."
    star = plot.stars(x[rows == winner], y[rows == winner], size=15, name="best at this w")
    return Figure(
        "Who stands in for whom",
        [*frame.traces, *dots, star, ring],
        frame.layout,
        labels=labels,
        caption=caption,
        click="model",
    )


def two_columns(shown: Shown, members: Indices) -> Figure:
    """The models on any two of the table's columns, whether they are compared or not."""
    comparison, ranked = shown.comparison, shown.exploration.ranked
    names = (shown.values["x"], shown.values["y"])
    (x, x_estimated), (y, y_estimated) = map(shown.exploration.column, names)
    is_known = np.isfinite(x) & np.isfinite(y)
    front, beaten = np.split(ranked, [len(comparison.front)])
    groups = (plot.at_most(beaten, _MAX_DOTS), plot.at_most(front, _MAX_DOTS), members[:_MAX_DOTS])
    beaten, front, members = (rows[is_known[rows]] for rows in groups)
    axes = []
    for name in names:
        # The whole table sets the axes, so that they hold still while it is filtered.
        low, high = sorted(shown.explorations.ends(name))
        is_log = name in shown.exploration.table.cost_columns and high > _LOG_SPAN * low > 0
        span = (
            np.exp(plot.padded(np.log([low, high]))) if is_log else plot.padded([low, high], 0.08)
        )
        better = "lower" if name in shown.workspace.choices.lower else "higher"
        axes.append(plot.axis(f"{plain(name, 26)} ({better} is better)", span, log=is_log))
    drawn = np.union1d(np.r_[beaten, front], members)
    estimated = drawn[(x_estimated | y_estimated)[drawn]]
    ring, labels = light(shown.lit, comparison.names, x, y)
    labels += [
        Label(x[row], y[row], short_name(comparison, row), theme.COVER, "left")
        for row in members[:_MAX_LABELS]
        if comparison.names[row] != shown.lit
    ]
    traces = [
        model_dots(comparison, beaten, x[beaten], y[beaten], theme.BEATEN, size=5),
        model_dots(comparison, front, x[front], y[front], theme.FRONT, size=8),
        model_dots(
            comparison,
            members,
            x[members],
            y[members],
            theme.COVER,
            size=13,
            symbol=theme.COVER_SYMBOL,
        ),
        estimate_rings(x[estimated], y[estimated], 13) | ({} if len(estimated) else {"name": ""}),
        ring,
    ]
    captions = [
        "The front counts all K benchmarks, so a model on it can look beaten here."
        * (not set(comparison.benchmarks) <= set(names)),
        f"Not drawn, for lack of a value: {count(int((~is_known).sum()), 'model')}."
        * (not is_known.all()),
        "Only some models are drawn." * bool(len(drawn) < is_known.sum()),
    ]
    caption = " ".join(filter(None, captions))
    return Figure(
        "Any two columns", traces, plot.plane(*axes), labels=labels, caption=caption, click="model"
    )
