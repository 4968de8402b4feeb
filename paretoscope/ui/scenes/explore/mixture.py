"""What if my task is this mixture of the benchmarks?"""

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Table
from paretoscope.ui.markup import coloured, plain

from .shown import LIT, Rows, Shown, model_dots, row_of, short_name

_RANKED = 14
_MAX_WINNERS = 10
_MAX_LISTED = 40


def mixture_frame(shown: Shown) -> Frame:
    comparison, on, w = shown.comparison, shown.values["on"], shown.values["w"]
    best = int(shown.behind.argmin())
    win = next((one for one in shown.exploration.wins(on) if one.row == best), None)
    who = coloured(short_name(comparison, best, 40), theme.TARGET)
    headline = f"With one benchmark there is nothing to mix, and {who} is the best model."
    if len(comparison.benchmarks) > 1:
        headline = (
            f"If your task is {number(100 * w)}&#37; {plain(on, 40)} and "
            f"{number(100 * (1 - w))}&#37; the other benchmarks, {who} "
        )
        headline += "is the best model" if (shown.behind == 0).sum() == 1 else "ties for the lead"
        if win:
            is_always = (win.start, win.end) == (0, 1)
            headline += ". It is best " + (
                "at every w" if is_always else f"from w = {win.start:.2f} to {win.end:.2f}"
            )
        headline += "."
    is_changed = abs(w - shown.exploration.share_of(on)) > 1e-6 and len(comparison.benchmarks) > 1
    weighted = "by your weights" if shown.workspace.choices.weights else "equally"
    return Frame(
        {"ranking": _ranking(shown), "wins": _wins(shown), "never": _never_best(shown)},
        headline=headline,
        buttons=[Button("Use as my weights", use="mixture", is_main=True)] * is_changed,
        notes=[f"The other benchmarks share the rest {weighted}."],
        grid=["ranking wins", "ranking never"],
        rows=(1.35, 1),
    )


def _ranking(shown: Shown) -> Figure:
    comparison, behind, on = shown.comparison, shown.behind, shown.values["on"]
    order, lit = np.argsort(behind, kind="stable"), row_of(comparison.names, shown.lit)
    rows = order[(np.arange(len(order)) < _RANKED) | np.isin(order, lit)]
    places = 1 + np.searchsorted(behind[order], behind[rows])
    names = [
        f"{short_name(comparison, row, 21)} · {place:,}"
        for row, place in zip(rows, places, strict=True)
    ]
    names = [
        coloured(name, LIT) if row in lit else name for row, name in zip(rows, names, strict=True)
    ]
    last = min(_RANKED, len(order)) - 1
    # The scale holds the last row at any w, so that it stands still in a drag.
    reach = (
        max(np.partition(shown.exploration.behind(on, w), last)[last] for w in (0, 0.5, 1)) or 1.0
    )
    factor, unit = describe.amounts.loss_axis(comparison)
    frame = Rows(names, factor * reach, f"behind the best, in {plain(unit)}")
    x, y = np.minimum(behind[rows] / reach, 1.03), frame.heights
    is_front = comparison.solver.front[rows]
    details = np.array(
        [f"{plain(describe.amounts.loss(comparison, gap))} behind" for gap in behind[rows]]
    )
    dots = [
        model_dots(comparison, rows[m], x[m], y[m], colour, details[m].tolist(), name=name, size=11)
        for m, colour, name in (
            (is_front, theme.FRONT, "on the front"),
            (~is_front, theme.BEATEN, "beaten"),
        )
    ]
    stems = plot.segments(np.c_[np.zeros(len(x)), x], np.c_[y, y], theme.BEATEN, width=2)
    ring = plot.rings(x[np.isin(rows, lit)], y[np.isin(rows, lit)], LIT, size=19)
    return Figure(
        "The ranking at this w", [*frame.traces, stems, *dots, ring], frame.layout, click="model"
    )


def _wins(shown: Shown) -> Figure:
    comparison, on, w = shown.comparison, shown.values["on"], shown.values["w"]
    wins = every = shown.exploration.wins(on)
    if len(wins) > _MAX_WINNERS:
        widest = sorted(wins, key=lambda one: (not one.start <= w <= one.end, one.start - one.end))
        wins = sorted(widest[:_MAX_WINNERS], key=lambda one: one.start)
    rows = np.array([one.row for one in wins])
    names = [short_name(comparison, row) for row in rows]
    names = [
        coloured(name, LIT) if comparison.names[row] == shown.lit else name
        for row, name in zip(rows, names, strict=True)
    ]
    frame = Rows(names, 1.0, f"weight w of {plain(on, 30)}", min_rows=2)
    ends, y = np.array([(one.start, one.end) for one in wins]), frame.heights
    details = [f"best from w = {start:.2f} to {end:.2f}" for start, end in ends]
    traces = [
        plot.segments(ends, np.c_[y, y], theme.FRONT, width=9),
        model_dots(comparison, rows, ends.mean(axis=1), y, theme.FRONT, details, size=9),
        plot.line([w, w], [0, 1], theme.TARGET, width=2),
    ]
    caption = f"{len(wins)} of the {len(every):,} winners are drawn." * (len(wins) < len(every))
    return Figure(
        "Who is best at each w",
        [*frame.traces, *traces],
        frame.layout,
        caption=caption,
        click="model",
    )


def _never_best(shown: Shown) -> Table:
    title, header = (
        "On the front, but best for no mixture at all",
        ("Model", "It loses to a blend of"),
    )
    # Solving for every model would hold up a drag of K.
    if shown.quick and not shown.exploration.knows_never_best:
        return Table(title, header, [], caption="This is worked out when the slider is released.")
    comparison, found = shown.comparison, shown.exploration.never_best
    rows = [
        (
            short_name(comparison, row, 40),
            listed([short_name(comparison, one) for one in blend], limit=3),
        )
        for row, blend in list(found.blends.items())[:_MAX_LISTED]
    ]
    caption = f"That holds for {len(found.blends):,} of the front's {count(len(comparison.front), 'model')}."
    if found.unchecked:
        caption += f" A further {found.unchecked:,} were not checked, for lack of time."
    elif not rows:
        caption = (
            "There is none: each model on the front is best for some mixture of the benchmarks."
        )
    return Table(title, header if rows else (), rows, caption=caption)
